"""A figure's interval follows from its own kernel's noise, and holds what other runs find."""

from collections import defaultdict
from statistics import median

import pytest

from curvebench.analysis.observations import Estimate, estimate, observe
from curvebench.record import Result, Run
from tests.support.launches import launched
from tests.support.recorded import REPEATS, recorded
from tests.support.records import TED


def interval(result):
    result = Result.model_validate(result)
    assert Result.model_validate_json(result.model_dump_json()) == result
    return result.low, result.high


def hand_off(cycles):
    return {"metrics": [{"name": "hand-off", "value": cycles, "unit": "cycles"}]}


def test_launches_that_agree_leave_the_common_drift():
    assert interval(launched(TED, [100_200] * 15)) == pytest.approx((100_000, 100_400.4))


def test_more_launches_do_not_hide_that_they_disagree():
    many = launched(TED, [100_000 + 20 * step for step in range(-120, 121)])
    assert interval(many) == pytest.approx((98_400 / 1.002, 100_320))


@pytest.mark.parametrize(("variant", "reach"), [("split2", 1.01), ("split2-spawn", 1.042)])
def test_threads_allow_for_a_hand_off_and_new_threads_for_their_spread(variant, reach):
    result = launched(f"edwards25519.scalarmult.{variant}", [50_000] * 15) | hand_off(400)
    result["samples"] = [[49_000, 50_000, 51_000] * 11] * 15
    assert interval(result) == pytest.approx((50_000 / reach, 50_000 * reach))


@pytest.mark.parametrize(("cost", "high"), [(-1e300, 1002), (1e300, 2000)])
def test_an_absurd_hand_off_leaves_a_usable_interval(cost, high):
    assert interval(launched(TED, [1000] * 15) | hand_off(cost))[1] == pytest.approx(high)


def test_a_record_without_turns_keeps_its_stated_interval():
    stated = [each for each in recorded("rep1")["results"] if each["samples"]]
    assert [interval(each) for each in stated] == [(each["low"], each["high"]) for each in stated]


def test_intervals_hold_the_figure_of_all_recorded_runs():
    series = defaultdict(list)
    for result in observe(Run.model_validate(recorded(name)) for name in REPEATS):
        series[result.benchmark].append(estimate(result))
    held = [
        each.low <= median(other.value for other in runs) <= each.high
        for runs in series.values()
        for each in runs
    ]
    assert len(held) == 70
    assert sum(held) >= 0.93 * len(held)


def test_the_manuals_two_ways_to_divide():
    of, to = Estimate(80_000, 79_600, 80_400), Estimate(100_000, 99_500, 100_500)
    assert of / to == pytest.approx((0.8, 0.792, 0.808), abs=5e-4)
    assert of.change_from(to) == pytest.approx((0.8, 0.794, 0.806), abs=5e-4)
