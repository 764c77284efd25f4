"""What follows from one ratio or several: only what no further measuring could change."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

from curvebench.analysis.claims.rule import Outcome
from curvebench.protocol.claims import Direction, Size, Verdict

T = TypeVar("T")


class Conclusion(NamedTuple):
    verdict: Verdict
    direction: Direction | None
    size: Size | None


def conclude(ratios: Sequence[Sequence[Outcome]]) -> Conclusion:
    """From the outcomes that are still possible for each ratio."""
    direction = _shared([{each.direction for each in possible} for possible in ratios])
    sizes = [{each.size for each in possible} for possible in ratios]
    # An effect has no size until it is known to be there.
    size = _shared(sizes) if direction in ("confirmed", None) else None
    verdict = _verdict([{each.verdict for each in possible} for possible in ratios])
    return Conclusion(verdict, direction, size)


def _verdict(ratios: list[set[Verdict]]) -> Verdict:
    # A ratio that exceeds the paper's effect does not speak against one that meets it.
    met: list[set[Verdict | None]] = [
        {"holds" if each == "stronger" else each for each in possible} for possible in ratios
    ]
    shared = _shared(met)
    if shared == "holds" and all("stronger" in possible for possible in ratios):
        return "stronger" if all(len(possible) == 1 for possible in ratios) else "inconclusive"
    return "inconclusive" if shared in ("unsettled", None) else shared


def _shared(ratios: list[set[T | None]]) -> T | Literal["mixed", "unsettled"] | None:
    """The answer that every ratio must give. One that the question does not fit abstains."""
    asked = [possible for possible in ratios if possible != {None}]
    if not asked:
        return None
    if not set.intersection(*asked):
        return "mixed"
    first, *others = set.union(*asked)
    return "unsettled" if others else first
