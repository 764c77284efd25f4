"""Which kernels are launched side by side, and when more launches would add nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import quantiles
from typing import TypeVar

from curvebench.analysis.pairing import ratio_by_turn
from curvebench.record.result import MAX_SAMPLES
from curvebench.record.statistics import median_interval
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.timing import SAMPLES_PER_LAUNCH, Timing

# Half the interval's width, as a share of the figure. Separate runs gain nothing from less.
_PRECISION = 0.003
# Of the 95% interval of a median, for normal values: 2 * 1.96 * 1.253 / 1.349.
_WIDTH_PER_QUARTILE_RANGE = 3.64
_MOST_LAUNCHES = 255
_PAIRS_FOR_A_CLAIM = 31
_MOST_PAIRS = MAX_SAMPLES // SAMPLES_PER_LAUNCH

_Key = TypeVar("_Key")


@dataclass(frozen=True)
class Group:
    """Its members take turns: in each, they run one after the other on the same inputs."""

    members: Sequence[Timing]
    unsettled: Callable[[Floor], list[Timing]]
    """The members that are worth more than the usual number of launches."""


def groups_of(timings: Mapping[_Key, Timing], together: Iterable[Sequence[_Key]]) -> list[Group]:
    """`together` names kernels that a claim compares. Those linked through others join them."""
    joined = {name: [name] for name in timings}
    for names in together:
        present = [name for name in names if name in joined]
        merged = list(dict.fromkeys(other for name in present for other in joined[name]))
        joined |= dict.fromkeys(merged, merged)
    distinct = dict.fromkeys(map(tuple, joined.values()))
    return [until_precise([timings[name] for name in names]) for names in distinct]


def until_precise(members: list[Timing]) -> Group:
    least = _PAIRS_FOR_A_CLAIM if len(members) > 1 else 0

    def is_unsettled(timing: Timing, floor: Floor) -> bool:
        middles = [each.middle for each in timing.gated(floor)]
        if len(middles) < least or (interval := median_interval(middles)) is None:
            return True
        lower, middle, upper = quantiles(middles)
        # Or it would stop whenever the interval happened to be narrower than it should.
        expected = _WIDTH_PER_QUARTILE_RANGE * (upper - lower) / sqrt(len(middles))
        is_wide = max(interval[1] - interval[0], expected) > 2 * _PRECISION * abs(middle)
        return is_wide and len(middles) < _MOST_LAUNCHES

    return Group(members, lambda floor: [each for each in members if is_unsettled(each, floor)])


def until_decided(baseline: Timing, candidate: Timing, threshold: float) -> Group:
    """Until the change's whole interval lies on one side of the threshold, in percent."""
    limit = 1 + threshold / 100

    def unsettled(floor: Floor) -> list[Timing]:
        before, after = (
            {each.turn: each.middle for each in side.gated(floor) if each.middle > 0}
            for side in (baseline, candidate)
        )
        most = max(len(baseline.gated(floor)), len(candidate.gated(floor)))
        if baseline.failure or candidate.failure or most >= _MOST_PAIRS:
            return []
        paired = ratio_by_turn(after, before)
        decided = paired and not paired.estimate.low <= limit < paired.estimate.high
        return [] if decided else [baseline, candidate]

    return Group([baseline, candidate], unsettled)
