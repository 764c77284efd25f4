"""From launches to samples and grades, on launches made to order."""

import math
from pathlib import Path

import pytest

from curvebench.core.microarchitectures import Microarchitecture
from curvebench_worker.measure import harness
from curvebench_worker.measure.audit import Audit
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.known_answers import Case
from curvebench_worker.measure.sampler import Sampler
from curvebench_worker.measure.timing import Timing
from tests.worker.fakes import launch, machine


def timing(threads=1, name="kernel"):
    return Timing(Path(name), Audit(Case("", "", "")), threads)


@pytest.fixture
def floor(tmp_path):
    return Floor(machine(), tmp_path)


def conclude(floor, launches, threads=1):
    subject = timing(threads)
    subject.launches = launches
    for each in launches:
        floor.observe(each.floors)
    return subject.conclude(floor, 60)


def test_only_gated_samples_count_less_the_empty_loop(floor):
    measured = conclude(floor, [launch(4000, rejected=64, operations=8)] * 7)
    assert measured.contention is None
    assert measured.samples == [[500.0] * 40] * 7
    assert measured.sampling.overhead == [60] * 7
    assert (measured.sampling.passed, measured.sampling.taken) == (280, 728)


@pytest.mark.parametrize(
    "launches", [[launch()] * 6, [launch(passed=29)] * 20, [launch(floor=0, passed=0, rejected=9)]]
)
def test_too_few_gated_samples_are_contended(floor, launches):
    assert "raise the budget" in conclude(floor, launches).contention


def test_the_commonest_cause_is_named(floor):
    interrupted = launch(passed=3, dropped={"busy": 2, "switched": 50})
    assert "another process kept interrupting" in conclude(floor, [interrupted]).contention


def test_launches_on_a_false_floor_are_left_out_even_in_the_majority(floor):
    launches = [launch(1900, floor=8000)] * 20 + [launch(1000)] * 7
    assert conclude(floor, launches).samples == [[1000.0] * 40] * 7


def test_one_low_floor_is_a_glitch(floor):
    assert len(conclude(floor, [launch(floor=4000), *[launch()] * 7]).samples) == 7
    assert floor.value == 5400


def test_the_issue_width_and_a_stored_floor_bound_the_next_run(tmp_path):
    assert Floor(machine(), tmp_path).ceiling == math.inf
    assert 5400 < Floor(machine(Microarchitecture("Six", 6, True)), tmp_path).ceiling < 6300
    for value in (5400, 5500):
        floor = Floor(machine(), tmp_path)
        floor.observe([value] * 3)
        floor.store()
    assert Floor(machine(), tmp_path).ceiling == pytest.approx(5400 * 1.03)


def test_near_and_far_helpers_are_never_mixed(floor):
    near, far = launch(1000, hand_off=470, threads=2), launch(2500, hand_off=1900, threads=2)
    measured = conclude(floor, [near] * 3 + [far] * 8, threads=2)
    assert measured.samples == [[2500.0] * 40] * 8
    assert measured.metrics[0].value == 1900


def test_a_result_keeps_a_bounded_and_even_share_of_many_launches(floor):
    launches = [launch(1000 + n, passed=20, rejected=64) for n in range(310)]
    measured = conclude(floor, launches)
    assert measured.contention
    assert [each[0] for each in measured.samples] == list(range(1000, 1310, 10))
    assert {len(each) for each in measured.samples} == {64}
    assert (len(measured.sampling.overhead), measured.sampling.taken) == (31, 310 * 84)


def sampled(monkeypatch, floor, timings, answer, budget=10, seed=1):
    calls = []

    def fake(program, **options):
        calls.append((program.name, options))
        return answer(program.name, options)

    monkeypatch.setattr(harness, "launch", fake)
    Sampler(machine(), floor, budget, seed).sample(timings, lambda *_: None)
    return calls


def test_launches_are_spread_over_the_run_and_long_kernels_get_more(monkeypatch, tmp_path):
    def order(seed):
        timings = [timing(name=name) for name in ("a", "b", "long")]
        answer = lambda name, _: launch(3e6 if name == "long" else 1e5)  # noqa: E731
        calls = sampled(monkeypatch, Floor(machine(), tmp_path), timings, answer, seed=seed)
        assert len({options["seed"] for _, options in calls}) == len(calls)
        return [name for name, _ in calls]

    names = order(1)
    assert [names.count(name) for name in ("a", "b", "long")] == [15, 15, 31]
    assert all(len(set(names[start : start + 3])) == 3 for start in range(0, 45, 3))
    assert names == order(1) != order(2)


def test_the_budget_bounds_the_wait_and_not_the_sampling(monkeypatch, floor):
    subject = timing()
    floor.observe([5400] * 3)
    calls = sampled(monkeypatch, floor, [subject], lambda _, o: launch(waited=o["wait"]), budget=5)
    assert sum(options["wait"] for _, options in calls) == pytest.approx(5, abs=0.01)
    assert len(subject.gated(floor)) == 7


def test_a_long_kernel_takes_half_the_samples_only_where_none_are_lost(monkeypatch, floor):
    def asked(cycles, threads=1, budget=10):
        answer = lambda *_: launch(cycles, threads=threads, hand_off=470)  # noqa: E731
        calls = sampled(monkeypatch, floor, [timing(threads)], answer, budget)
        return {options["samples"] for _, options in calls[1:]}

    assert asked(3e6) == {32}
    assert asked(1e5) == asked(3e6, threads=2) == asked(3e6, budget=0) == {64}


def busy(options, threads=1):
    return launch(passed=0, rejected=64, threads=threads, waited=options["wait"])


def test_one_busy_core_does_not_spend_the_budget_on_threaded_kernels(monkeypatch, floor):
    singles, pairs = [timing(name="single")], [timing(2, "pair") for _ in range(20)]
    floor.observe([5400] * 3)

    def answer(name, options):
        if name == "single":
            return launch()
        is_free = len(singles[0].launches) >= 5
        return launch(threads=2, hand_off=470) if is_free else busy(options, 2)

    sampled(monkeypatch, floor, singles + pairs, answer, budget=30)
    assert {len(each.gated(floor)) for each in singles + pairs} == {15}


def test_half_the_budget_is_kept_for_kernels_that_have_no_grade_yet(monkeypatch, floor):
    easy, hard = [timing(name="easy") for _ in range(10)], timing(name="hard")
    floor.observe([5400] * 3)

    def answer(name, options):
        if name == "easy":
            return launch(waited=min(options["wait"], 0.5))
        is_quiet = len(hard.launches) >= 8 and options["wait"] > 0
        return launch(waited=min(options["wait"], 0.5)) if is_quiet else busy(options)

    sampled(monkeypatch, floor, [*easy, hard], answer, budget=60)
    assert min(len(each.gated(floor)) for each in [*easy, hard]) >= 7
