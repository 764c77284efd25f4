import pytest

from curvebench.analysis.pairing import paired_ratio
from curvebench.record import Result
from tests.support.records import make_result


def launched(cycles_by_turn, **stated):
    sampling = {"taken": 0, "passed": 0, "operations_per_sample": [], "overhead": []}
    return Result.model_validate(
        make_result(
            samples=[[cycles] * 30 for cycles in cycles_by_turn.values()],
            sampling=sampling | {"turns": list(cycles_by_turn)} | stated,
        )
    )


def test_what_both_sides_of_a_turn_share_drops_out():
    weather = {turn: 1000 + 37 * (turn % 7) for turn in range(20)}
    slower = {turn: 1.01 * cycles for turn, cycles in weather.items() if turn % 4}
    paired = paired_ratio(launched(slower | {99: 5000}), launched(weather))
    assert paired.pairs == 15
    assert tuple(paired.estimate) == pytest.approx((1.01, 1.01, 1.01))


def test_results_that_share_fewer_than_eight_turns_have_no_paired_ratio():
    early, late = (launched(dict.fromkeys(range(n, n + 15), 1000)) for n in (0, 8))
    assert paired_ratio(early, late) is None
    assert paired_ratio(early, Result.model_validate(make_result())) is None


def test_samples_overrule_stated_medians():
    result = launched(dict.fromkeys(range(8), 1000), medians=[1] * 8)
    assert result.sampling.medians == [1000] * 8
