"""The verdict on one ratio. Pure arithmetic on intervals; docs/claims.md states the same rule.

The paper's value alone cuts the ratios into regions. A verdict needs the whole measured interval
in one of them, so noise can withhold a verdict but never choose it.
"""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from curvebench.core.papers.models import Expectation
from curvebench.protocol.claims import Direction, Size, Verdict

RULE_VERSION = 2
EFFECT_TOLERANCE = 0.25
"""Of the effect, which is how much longer the slower side takes."""
RATIO_TOLERANCE = 0.05
"""For a size or a tie, which has no effect to take a share of."""
NO_EFFECT = 0.01

Interval = tuple[float, float]


class Outcome(NamedTuple):
    """What it would mean if the true ratio lay in a region."""

    verdict: Verdict
    direction: Direction | None
    size: Size | None
    meaning: str


class Region(NamedTuple):
    outcome: Outcome
    low: float
    high: float


STRONGER = Outcome("stronger", "confirmed", "larger", "a larger effect than the paper's")
HOLDS = Outcome("holds", "confirmed", "same", "about the paper's effect")
WEAKER = Outcome("weaker", "confirmed", "smaller", "a smaller effect than the paper's")
NO_DIFFERENCE = Outcome("no-difference", "absent", None, "no effect")
REVERSED = Outcome("reversed", "reversed", None, "the opposite effect")
_SAME_WAY = Outcome("holds", "confirmed", None, "an effect in the paper's direction")
_NO_WORSE = Outcome("holds", "confirmed", None, "a tie, or a gain that the paper allows")
_BETTER = Outcome("stronger", "confirmed", None, "a larger gain than the paper's")
_WORSE = Outcome("reversed", "reversed", None, "a difference that the paper rules out")
_SMALLER = Outcome("differs", None, "smaller", "a smaller ratio than the paper's")
_SAME_SIZE = Outcome("holds", None, "same", "about the paper's ratio")
_LARGER = Outcome("differs", None, "larger", "a larger ratio than the paper's")
_WITHIN_BOUND = Outcome("holds", "confirmed", None, "a ratio within the paper's bound")
_SHORT_OF_BOUND = Outcome("weaker", "confirmed", None, "an effect short of the paper's bound")


def tolerance(expect: Expectation) -> float:
    return EFFECT_TOLERANCE if expect in ("below", "above") else RATIO_TOLERANCE


def regions(expect: Expectation, published: Interval | None) -> list[Region]:
    """From 0 upwards. `published` is None where the paper gives no number."""
    if expect in ("below", "at-least"):
        mirrored = regions(
            "above" if expect == "below" else "at-most", published and _inverse(published)
        )
        return _inverted(mirrored)
    if expect == "above":
        return _above(published)
    if expect == "size":
        if published is None:
            raise ValueError("a claim of a size needs a published range")
        return _cut([_SMALLER, _SAME_SIZE, _LARGER], *_widened(*published))
    low, high = published or (1, 1)
    least, most = _widened(min(low, 1), max(high, 1))
    if expect == "equal":
        return _cut([_SMALLER, _SAME_SIZE, _LARGER], least, most)
    if published is None:
        return _cut([_NO_WORSE, _WORSE], most)
    return _cut([_BETTER, _NO_WORSE, _WORSE], least, most)


def bounded(expect: Expectation, bound: float) -> list[Region]:
    """For `below` or `above` a number that the paper sets. A bound has no tolerance."""
    if expect == "below":
        return _inverted(bounded("above", 1 / bound))
    if bound == 1:
        return _above(None)
    if bound < 1:
        return _cut([_WORSE, _WITHIN_BOUND], bound)
    none = 1 + min(NO_EFFECT, (bound - 1) / 2)
    return _cut([REVERSED, NO_DIFFERENCE, _SHORT_OF_BOUND, _WITHIN_BOUND], 1 / none, none, bound)


def reached(among: list[Region], measured: Interval) -> list[Outcome]:
    """All that the interval leaves possible."""
    low, high = measured
    return [region.outcome for region in among if region.low <= high and low <= region.high]


def explain(possible: list[Outcome]) -> str:
    *others, last = (outcome.meaning for outcome in possible)
    if not others:
        return f"The whole interval shows {last}."
    return f"The interval leaves open whether it is {', '.join(others)} or {last}."


def _above(published: Interval | None) -> list[Region]:
    if published is None or published == (1, 1):
        return _cut([REVERSED, NO_DIFFERENCE, _SAME_WAY], 1 / (1 + NO_EFFECT), 1 + NO_EFFECT)
    if published[1] <= 1:
        # On this processor the paper's own table makes an exception to its claim.
        return _inverted(_above(_inverse(published)))
    least, most = (ratio - 1 for ratio in published)
    # An effect that the paper reports must not count as none, however small it is.
    none = 1 + min(NO_EFFECT, most / 2)
    return _cut(
        [REVERSED, NO_DIFFERENCE, WEAKER, HOLDS, STRONGER],
        1 / none,
        none,
        max(none, 1 + least / (1 + EFFECT_TOLERANCE)),
        1 + most * (1 + EFFECT_TOLERANCE),
    )


def _cut(outcomes: list[Outcome], *borders: float) -> list[Region]:
    spans = zip(outcomes, pairwise([0, *borders, inf]), strict=True)
    return [Region(outcome, low, high) for outcome, (low, high) in spans if low < high]


def _inverted(original: list[Region]) -> list[Region]:
    return [Region(each.outcome, *_inverse((each.low, each.high))) for each in reversed(original)]


def _inverse(interval: Interval) -> Interval:
    low, high = interval
    return 1 / high, 1 / low if low else inf


def _widened(low: float, high: float) -> Interval:
    """By one factor on both sides, so that a ratio and its inverse get the same verdict."""
    return low / (1 + RATIO_TOLERANCE), high * (1 + RATIO_TOLERANCE)
