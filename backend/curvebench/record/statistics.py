"""Figures from samples. Pure functions, used alike by workers and the server."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, quantiles

MIN_LAUNCHES = 7
MIN_SAMPLES = 30
# Hours apart on a shared host, all kernels' figures move together by this share.
COMMON_DRIFT = 0.002

Launches = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Summary:
    cycles: float
    low: float | None
    high: float | None
    q1: float | None
    q3: float | None


def is_enough(launches: Launches) -> bool:
    return sizes_are_enough([len(each) for each in launches])


def sizes_are_enough(sizes: Sequence[int]) -> bool:
    return len(sizes) >= MIN_LAUNCHES and min(sizes) >= MIN_SAMPLES


def median_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """The narrowest pair of order statistics that holds the median with 95% confidence or more.

    Fewer than six values have no such pair.
    """
    count = len(values)
    rank, tail, term = 0, 1, 1
    # `tail` of the 2^count sign patterns leave at most `rank` values below the median.
    while 40 * tail <= 1 << count:
        term = term * (count - rank) // (rank + 1)
        rank, tail = rank + 1, tail + term
    if rank == 0:
        return None
    ordered = sorted(values)
    return ordered[rank - 1], ordered[-rank]


def median_sequence(values: Sequence[float]) -> tuple[float, float] | None:
    """Order statistics that hold the median after every new value at once, with 95% confidence.

    So one may stop sampling whenever they look decisive. A candidate is dropped once a bet on the
    values' sides of it, spread evenly over all biases, has grown twentyfold: by Ville's
    inequality a fair bet ever does that in at most one case of twenty. It takes eight values.
    """
    count, rank, ways = len(values), 0, 1
    while 1 << count >= 20 * (count + 1) * ways:
        ways, rank = ways * (count - rank) // (rank + 1), rank + 1
    if rank == 0:
        return None
    ordered = sorted(values)
    return ordered[rank - 1], ordered[-rank]


def summarise(launches: Launches) -> Summary:
    """The median of the launches' medians, its interval, and the quartiles of all samples."""
    medians = [median(launch) for launch in launches]
    low, high = median_interval(medians) or (None, None)
    pooled = [sample for launch in launches for sample in launch]
    if len(pooled) == 1:
        return Summary(pooled[0], low, high, None, None)
    q1, _, q3 = quantiles(pooled, method="inclusive")
    return Summary(median(medians), low, high, q1, q3)


def across_runs(cycles: float, medians: Sequence[float], drift: float) -> tuple[float, float]:
    """The least that an interval must span to hold the kernel's median, and not just this run's.

    What gets past the gate, such as a neighbour that crowds the caches, can last for a whole run,
    and only adds time. The fastest sixth of the launches show how much it may have added.
    """
    return quantiles(medians, n=6, method="inclusive")[0] / (1 + drift), cycles * (1 + drift)
