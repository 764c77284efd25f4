"""The verdict on one ratio. Pure arithmetic on intervals; docs/claims.md states the same rule."""

from curvebench.core.papers.models import Expectation
from curvebench.protocol.claims import Verdict

TOLERANCE = 0.05

Interval = tuple[float, float]

_WITHIN = f"the paper's range, widened by {TOLERANCE:.0%}"
_UNDECIDED: tuple[Verdict, str] = (
    "untested",
    "The interval lies partly inside and partly outside what counts as a tie, so it cannot decide.",
)


def judge(
    expect: Expectation, published: Interval | None, measured: Interval
) -> tuple[Verdict, str]:
    """The verdict and its reason. `published` is None where the paper gives no number."""
    if expect == "above":
        return _below(_inverse(published) if published else None, _inverse(measured))
    if expect == "below":
        return _below(published, measured)
    if expect == "at-least":
        return _at_most(_inverse(published) if published else None, _inverse(measured))
    if expect == "at-most":
        return _at_most(published, measured)
    if expect == "equal":
        return _equal(published or (1, 1), measured)
    if published is None:
        raise ValueError("a claim of a size needs a published range")
    return _size(published, measured)


def _inverse(interval: Interval) -> Interval:
    return 1 / interval[1], 1 / interval[0]


def _widened(low: float, high: float) -> Interval:
    """By one factor on both sides, so that a ratio and its inverse get the same verdict."""
    return low / (1 + TOLERANCE), high * (1 + TOLERANCE)


def _below(published: Interval | None, measured: Interval) -> tuple[Verdict, str]:
    low, high = measured
    if published and published[0] > 1:
        # On this processor the paper's own table makes an exception to its claim.
        return _below(_inverse(published), _inverse(measured))
    if low <= 1 <= high:
        if published and low <= published[1] and published[0] <= high:
            return "no-difference", "The interval holds 1, and reaches the paper's range as well."
        return "no-difference", "The interval holds 1: the two are not distinguishable."
    if low > 1:
        return "reversed", "The interval lies on the other side of 1."
    if published is None:
        return "holds", "The interval lies on the paper's side of 1. The paper gives no number."
    least, most = _widened(*published)
    if high < least:
        return "stronger", f"The interval lies further from 1 than {_WITHIN}."
    if low > most:
        return "weaker", f"The interval lies on the paper's side of 1, but nearer than {_WITHIN}."
    return "holds", f"The interval lies on the paper's side of 1 and overlaps {_WITHIN}."


def _equal(published: Interval, measured: Interval) -> tuple[Verdict, str]:
    """An interval that merely holds 1 shows no equality: a noisy one always would."""
    low, high = measured
    least, most = _widened(min(published[0], 1), max(published[1], 1))
    if least <= low and high <= most:
        return "holds", f"The whole interval lies within 1 and {_WITHIN}."
    if high < least or low > most:
        return "reversed", f"The two differ: the whole interval lies outside 1 and {_WITHIN}."
    return _UNDECIDED


def _at_most(published: Interval | None, measured: Interval) -> tuple[Verdict, str]:
    low, high = measured
    paper_low, paper_high = published or (1, 1)
    least, most = _widened(min(paper_low, 1), max(paper_high, 1))
    if published and high < least:
        return "stronger", f"The interval lies on the paper's side of 1, beyond {_WITHIN}."
    if high <= most:
        return (
            "holds",
            f"The whole interval is on the paper's side, or ties within {TOLERANCE:.0%}.",
        )
    if low > most:
        return "reversed", f"The whole interval lies over {TOLERANCE:.0%} on the other side of 1."
    return _UNDECIDED


def _size(published: Interval, measured: Interval) -> tuple[Verdict, str]:
    least, most = _widened(*published)
    if measured[0] > most:
        return "stronger", f"The interval lies above {_WITHIN}."
    if measured[1] < least:
        return "weaker", f"The interval lies below {_WITHIN}."
    return "holds", f"The interval overlaps {_WITHIN}."
