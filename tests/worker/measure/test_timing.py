"""From launches to samples and grades, on launches made to order."""

import math

import pytest

from curvebench.core.microarchitectures import Microarchitecture, find_microarchitecture
from curvebench_worker.measure.floor import Floor
from tests.worker.fakes import launch, machine, timing


@pytest.fixture
def floor(tmp_path):
    return Floor(machine(), tmp_path)


def conclude(floor, launches, threads=1):
    subject = timing(threads)
    for turn, each in enumerate(launches):
        subject.add(turn, each)
        floor.observe(each.floors)
    return subject.conclude(floor)


def test_only_gated_samples_count_less_the_empty_loop(floor):
    measured = conclude(floor, [launch(4000, rejected=64, operations=8)] * 7)
    assert measured.contention is None
    assert measured.samples == [[500.0] * 40] * 7
    assert measured.sampling.overhead == [60] * 7
    assert (measured.sampling.passed, measured.sampling.taken) == (280, 728)


@pytest.mark.parametrize(
    "launches",
    [
        [launch()] * 6,
        [launch(passed=29, rejected=35)] * 20,
        [launch(floor=0, passed=0, rejected=64)],
    ],
)
def test_too_few_gated_samples_are_contended(floor, launches):
    assert "raise the budget or give --until-quiet" in conclude(floor, launches).contention


def test_the_commonest_cause_is_named(floor):
    interrupted = launch(passed=3, rejected=52, dropped={"busy": 2, "switched": 50})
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


def test_a_result_keeps_a_bounded_number_of_disturbed_launches(floor):
    launches = [launch(1000 + n, passed=20, rejected=64) for n in range(310)]
    measured = conclude(floor, launches)
    assert measured.contention
    assert [each[0] for each in measured.samples] == list(range(1279, 1310))
    assert {len(each) for each in measured.samples} == {64}
    assert (len(measured.sampling.overhead), measured.sampling.taken) == (31, 310 * 84)


def test_each_counted_launch_keeps_its_turn(floor):
    launches = [launch(), launch(passed=5, rejected=59), *[launch()] * 6]
    assert conclude(floor, launches).sampling.turns == [0, 2, 3, 4, 5, 6, 7]


def test_a_lower_floor_takes_back_the_launches_that_a_false_one_let_in(floor):
    subject = timing()
    for turn, each in enumerate([launch(1900, floor=8000)] * 7 + [launch()] * 3):
        subject.add(turn, each)
        floor.observe(each.floors)
        assert len(subject.gated(floor)) == [0, 0, 3, 4, 5, 6, 7, 7, 7, 3][turn]


def test_a_steady_neighbour_on_zen_4_cannot_pass_for_a_quiet_core(tmp_path):
    zen_4 = find_microarchitecture("AuthenticAMD", 25, 17, None)
    assert 2750 < Floor(machine(zen_4), tmp_path).ceiling < 3200
