"""The launches of one built kernel, and the samples and grade that follow from them."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median

from curvebench.analysis.observations import LONG_CYCLES, SAME_HAND_OFF
from curvebench.record import Metric, Sampling
from curvebench.record.statistics import MIN_LAUNCHES, MIN_SAMPLES
from curvebench_worker.failure import KernelError
from curvebench_worker.measure.audit import Audit
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.harness import Launch, Sample

_LAUNCHES, _LAUNCHES_IF_LONG = 15, 31
_SAMPLES, _SAMPLES_IF_LONG = 64, 32

_CAUSES = {
    "busy": "something else was using the core, such as its sibling thread or another guest",
    "switched": "another process kept interrupting the measurement",
    "clock": "the core's clock rate kept changing",
    "uncounted": "the PMU's counter kept being taken away",
    "hand-off": "the time to reach a helper thread kept changing",
}

Kept = list[tuple[Launch, list[Sample]]]


@dataclass(frozen=True)
class Measurement:
    samples: list[list[float]]
    sampling: Sampling
    metrics: list[Metric]
    contention: str | None
    """The reason and a remedy, if too few samples passed the gate."""


@dataclass
class Timing:
    program: Path
    audit: Audit
    threads: int
    launches: list[Launch] = field(default_factory=list)
    failure: KernelError | None = None

    def wanted_launches(self) -> int:
        """The probes cannot see inside a call, so a long kernel needs more."""
        return _LAUNCHES_IF_LONG if self._is_long() else _LAUNCHES

    def wanted_samples(self, *, may_wait: bool) -> int:
        """A long kernel has as many in all, from twice the launches. Spares stay where samples
        are lost: to another hand-off, or to the gate in a launch that cannot wait for more."""
        return _SAMPLES_IF_LONG if may_wait and self.threads == 1 and self._is_long() else _SAMPLES

    def _is_long(self) -> bool:
        seen = next((launch.passed for launch in self.launches if launch.passed), [])
        return bool(seen) and median(sample.kernel for sample in seen) > LONG_CYCLES

    def gated(self, floor: Floor) -> Kept:
        """The launches that count, each with its samples that do."""
        kept = [
            (launch, launch.passed)
            for launch in self.launches
            if len(launch.passed) >= MIN_SAMPLES and floor.accepts(launch.floors)
        ]
        if self.threads == 1 or not kept:
            return kept
        typical = sorted(median(sample.hand_off for sample in samples) for _, samples in kept)
        return max((_with_hand_off(kept, hand_off) for hand_off in typical), key=len)

    def conclude(self, floor: Floor, budget: float) -> Measurement:
        kept = self.gated(floor)
        contention = None
        if len(kept) < MIN_LAUNCHES:
            contention = self._explain(len(kept), floor, budget)
            taken = ((launch, launch.passed + launch.rejected) for launch in self.launches)
            kept = [(launch, samples[:_SAMPLES]) for launch, samples in taken if samples]
        kept = _spread_evenly(kept, _LAUNCHES_IF_LONG)
        if not kept:
            raise KernelError("unsupported", f"Nothing was counted: {_CAUSES['uncounted']}.")

        overheads = [_middle_mean([sample.idle for sample in samples]) for _, samples in kept]
        cycles = [
            [round((sample.kernel - overhead) / launch.operations, 3) for sample in samples]
            for (launch, samples), overhead in zip(kept, overheads, strict=True)
        ]
        if contention and min(map(median, cycles)) > 0:
            # An interrupted clock probe can scale a rejected sample to less than the overhead.
            cycles = [[sample for sample in each if sample > 0] for each in cycles]
        if min(map(min, cycles)) <= 0:
            raise KernelError("unsupported", "It is too short to tell from the empty loop.")

        everything = [sample for _, samples in kept for sample in samples]
        passed = sum(len(launch.passed) for launch in self.launches)
        sampling = Sampling(
            taken=passed + self._dropped().total(),
            passed=passed,
            operations_per_sample=[launch.operations for launch, _ in kept],
            overhead=[round(overhead, 1) for overhead in overheads],
            cpus=sorted({sample.cpu for sample in everything}),
        )
        hand_off = Metric(
            name="hand-off", value=median(sample.hand_off for sample in everything), unit="cycles"
        )
        return Measurement(cycles, sampling, [hand_off] if self.threads > 1 else [], contention)

    def _dropped(self) -> Counter[str]:
        return sum((Counter(launch.dropped) for launch in self.launches), Counter())

    def _explain(self, gated: int, floor: Floor, budget: float) -> str:
        dropped = self._dropped().most_common(1)
        cause = dropped[0][0] if dropped else "hand-off" if self.threads > 1 else "busy"
        reason = (
            f"Only {gated} of the {MIN_LAUNCHES} launches needed were quiet when the budget of "
            f"{budget:g} s ended: {_CAUSES[cause]}. The figure includes samples that failed the "
            "gate. Stop other work, raise the budget, or use a host with turbo and SMT off."
        )
        if floor.value is None and floor.file.exists():
            reason += " If this host is never quiet any more, delete `floors` in its state folder."
        return reason


def _spread_evenly(kept: Kept, most: int) -> Kept:
    """A long budget allows any number of launches, and a record has room for only so many."""
    return kept if len(kept) <= most else [kept[n * len(kept) // most] for n in range(most)]


def _with_hand_off(kept: Kept, typical: float) -> Kept:
    low, high = typical / SAME_HAND_OFF, typical * SAME_HAND_OFF
    alike = ((launch, [s for s in each if low <= s.hand_off <= high]) for launch, each in kept)
    return [(launch, samples) for launch, samples in alike if len(samples) >= MIN_SAMPLES]


def _middle_mean(values: list[float]) -> float:
    """Some counters step by tens of ticks, which would make a median of short readings coarse."""
    quarter = len(values) // 4
    return fmean(sorted(values)[quarter : len(values) - quarter])
