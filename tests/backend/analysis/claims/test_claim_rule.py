"""The verdict on one ratio, and what several ratios settle between them."""

from itertools import product
from math import exp, inf, isclose
from typing import get_args

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from curvebench.analysis.claims.concluding import conclude
from curvebench.analysis.claims.rule import reached, regions
from curvebench.core.papers.models import Expectation

# Most borders lie near 1.
ratios = (st.floats(-0.1, 0.1) | st.floats(-3, 3)).map(exp)
intervals = st.tuples(ratios, ratios).map(sorted).map(tuple)
expectations = st.sampled_from(get_args(Expectation))
papers = st.none() | intervals
nested = st.lists(ratios, min_size=4, max_size=4).map(sorted)
OPPOSITE = {"below": "above", "above": "below", "at-most": "at-least", "at-least": "at-most"}


def judge(expect, published, *measured):
    return conclude([reached(regions(expect, published), each) for each in measured])


def inverse(interval):
    return interval and (1 / interval[1], 1 / interval[0])


@pytest.mark.parametrize(
    ("expect", "published", "measured", "verdict"),
    [
        ("above", (1.4, 1.4), (1.321, 1.499), "holds"),
        ("above", (1.4, 1.4), (1.319, 1.4), "inconclusive"),
        ("above", (1.4, 1.4), (1.4, 1.501), "inconclusive"),
        ("above", (1.4, 1.4), (1.501, 9), "stronger"),
        ("above", (1.4, 1.4), (1.011, 1.319), "weaker"),
        ("above", (1.4, 1.4), (1.009, 1.1), "inconclusive"),
        ("above", (1.4, 1.4), (0.991, 1.009), "no-difference"),
        ("above", (1.4, 1.4), (0.98, 1.02), "inconclusive"),
        ("above", (1.4, 1.4), (0.8, 0.99), "reversed"),
        # A wider interval around a stronger effect is no agreement.
        ("below", (0.842, 0.86), (0.786, 0.8), "stronger"),
        ("below", (0.842, 0.86), (0.786, 0.83), "inconclusive"),
        # Nor is it a tie if it holds both 1 and the paper's range.
        ("below", (0.923, 0.935), (0.899, 1.04), "inconclusive"),
        # A small effect can be met, and can be missed.
        ("below", (0.972, 0.974), (0.968, 0.978), "holds"),
        ("below", (0.972, 0.974), (0.981, 0.989), "weaker"),
        ("below", (0.992, 0.992), (0.991, 0.993), "holds"),
        ("below", (0.992, 0.992), (0.998, 1.002), "no-difference"),
        ("below", None, (0.5, 0.99), "holds"),
        ("below", None, (0.5, 0.995), "inconclusive"),
        ("below", None, (1.011, 1.2), "reversed"),
        ("below", (0.641, 1.047), (0.95, 0.98), "holds"),
        ("below", (1.047, 1.047), (1.04, 1.05), "holds"),
        ("below", (1.047, 1.047), (0.9, 0.95), "reversed"),
        ("equal", (1.17, 1.3), (0.99, 1.36), "holds"),
        ("equal", (1.17, 1.3), (0.5, 2.0), "inconclusive"),
        ("equal", (1.17, 1.3), (2.54, 2.59), "differs"),
        ("equal", None, (0.9, 0.95), "differs"),
        ("at-most", (0.92, 0.93), (0.99, 1.04), "holds"),
        ("at-most", (0.92, 0.93), (0.8, 0.85), "stronger"),
        ("at-most", (0.92, 0.93), (0.8, 0.9), "inconclusive"),
        ("at-most", (0.92, 0.93), (0.99, 1.1), "inconclusive"),
        ("at-most", (0.92, 0.93), (1.06, 1.1), "reversed"),
        ("at-most", None, (0.5, 1.04), "holds"),
        ("at-least", (1.02, 1.02), (0.97, 1.0), "holds"),
        ("at-least", (1.02, 1.02), (1.2, 1.3), "stronger"),
        ("at-least", (1.02, 1.02), (0.85, 0.9), "reversed"),
        ("size", (0.72, 0.72), (0.7, 0.71), "holds"),
        ("size", (0.72, 0.72), (0.6, 0.71), "inconclusive"),
        ("size", (0.72, 0.72), (0.6, 0.61), "differs"),
        ("size", (22, 27), (42.5, 43.3), "differs"),
    ],
)
def test_the_rule(expect, published, measured, verdict):
    assert judge(expect, published, measured).verdict == verdict


def test_a_size_that_differs_says_which_way_and_has_no_direction():
    assert judge("size", (22, 27), (42, 44)) == ("differs", None, "larger")
    assert judge("size", (22, 27), (10, 11)) == ("differs", None, "smaller")
    assert judge("size", (22, 27), (10, 11), (42, 44)) == ("differs", None, "mixed")


STRONGER, HOLDS, WEAKER, TIE, REVERSED = ((x, x) for x in (2, 1.4, 1.1, 1, 0.5))
HOLDS_OR_STRONGER, HOLDS_OR_WEAKER, ANYTHING = (1.4, 2), (1.1, 1.4), (0, inf)


@pytest.mark.parametrize(
    ("measured", "expected"),
    [
        ([STRONGER, STRONGER], ("stronger", "confirmed", "larger")),
        ([HOLDS, STRONGER], ("holds", "confirmed", "mixed")),
        ([HOLDS, HOLDS_OR_STRONGER], ("holds", "confirmed", "unsettled")),
        ([STRONGER, HOLDS_OR_STRONGER], ("inconclusive", "confirmed", "unsettled")),
        ([HOLDS, HOLDS, HOLDS, HOLDS_OR_WEAKER], ("inconclusive", "confirmed", "unsettled")),
        ([HOLDS, ANYTHING], ("inconclusive", "unsettled", None)),
        ([WEAKER, HOLDS_OR_STRONGER], ("mixed", "confirmed", "mixed")),
        ([HOLDS, WEAKER, ANYTHING], ("mixed", "unsettled", None)),
        ([WEAKER, WEAKER, WEAKER, TIE], ("mixed", "mixed", None)),
        ([REVERSED, REVERSED], ("reversed", "reversed", None)),
        ([TIE, TIE], ("no-difference", "absent", None)),
    ],
)
def test_a_claim_of_several_ratios(measured, expected):
    assert judge("above", (1.4, 1.4), *measured) == expected


@given(expectations, st.lists(st.tuples(papers, nested), min_size=1, max_size=4))
def test_narrower_intervals_never_change_what_was_decided(expect, claim):
    assume(expect != "size" or all(published for published, _ in claim))
    wide, narrow = (
        conclude([reached(regions(expect, paper), (ends[i], ends[j])) for paper, ends in claim])
        for i, j in ((0, 3), (1, 2))
    )
    assert wide.verdict in ("inconclusive", narrow.verdict)
    assert wide.direction in ("unsettled", narrow.direction)
    assert wide.size in (None, "unsettled", narrow.size)


@given(expectations, st.lists(st.tuples(intervals, intervals), min_size=1, max_size=3))
def test_a_claim_is_inconclusive_only_if_it_could_still_end_two_ways(expect, claim):
    possible = [reached(regions(expect, paper), measured) for paper, measured in claim]
    endings = {conclude([[each] for each in ending]).verdict for ending in product(*possible)}
    assert "inconclusive" not in endings
    assert conclude(possible).verdict == (endings.pop() if len(endings) == 1 else "inconclusive")


@given(expectations, papers, intervals)
def test_a_ratio_and_its_inverse_get_the_same_verdict(expect, published, measured):
    assume(published or expect != "size")
    # Division rounds, which matters on a border.
    borders = [region.low for region in regions(expect, published)]
    assume(not any(isclose(end, border) for end in measured for border in borders))
    assume(all(end == 1 or not isclose(end, 1) for end in published or ()))
    mirrored = judge(OPPOSITE.get(expect, expect), inverse(published), inverse(measured))
    assert judge(expect, published, measured)[:2] == mirrored[:2]


@given(expectations, ratios)
def test_the_papers_own_value_holds(expect, value):
    assume(not isclose(value, 1))
    assert judge(expect, (value, value), (value, value)).verdict == "holds"


@given(st.sampled_from(["below", "above"]), papers, intervals)
def test_no_difference_is_said_only_within_one_percent(expect, published, measured):
    if judge(expect, published, measured).verdict == "no-difference":
        assert 0.99 < measured[0] <= measured[1] < 1.01
