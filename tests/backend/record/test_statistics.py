from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curvebench.record.statistics import is_enough, median_interval, median_sequence, summarise


@pytest.mark.parametrize("count", range(6, 80))
def test_the_interval_is_the_narrowest_with_95_percent_coverage(count):
    low, high = median_interval(range(1, count + 1))

    def coverage(rank):
        return sum(comb(count, below) for below in range(rank, count - rank + 1)) / 2**count

    assert high == count + 1 - low
    assert coverage(low) >= 0.95 > coverage(low + 1)


def test_five_launches_give_no_interval_and_one_sample_no_spread():
    assert median_interval([1, 2, 3, 4, 5]) is None
    alone = summarise([[200_000]])
    assert (alone.cycles, alone.low, alone.high, alone.q1, alone.q3) == (200_000, *[None] * 4)


def test_a_launch_with_many_samples_has_one_vote():
    assert summarise([[100, 101, 102], [103], [900] * 50]).cycles == 103


@given(st.lists(st.lists(st.floats(1, 1e9), min_size=1, max_size=5), min_size=6, max_size=20))
def test_the_figure_lies_in_its_interval_whatever_the_order(launches):
    summary = summarise(launches)
    assert summary.low <= summary.cycles <= summary.high
    assert summarise(launches[::-1]) == summary


def test_enough_is_seven_launches_of_thirty():
    assert is_enough([[1] * 30] * 7)
    assert not is_enough([[1] * 30] * 6)
    assert not is_enough([[1] * 30] * 6 + [[1] * 29])


def chance_of_ever_missing(interval, looks):
    """Exact, by counting the sign patterns that have not missed yet."""
    alive, missed = {0: 1.0}, 0.0
    for count in range(1, looks + 1):
        alive = {n: (alive.get(n, 0) + alive.get(n - 1, 0)) / 2 for n in range(count + 1)}
        low, high = interval(range(1, count + 1)) or (0, count + 1)
        missed += sum(alive.pop(n) for n in range(count + 1) if not low <= n < high)
    return missed


def test_only_the_sequence_survives_a_look_after_every_value():
    assert 0.02 < chance_of_ever_missing(median_sequence, 400) <= 0.05
    assert chance_of_ever_missing(median_interval, 400) > 0.25


def test_the_sequence_starts_at_eight_values():
    assert median_sequence(range(7)) is None
    assert median_sequence(range(8)) == (0, 7)
