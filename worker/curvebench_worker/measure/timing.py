"""The launches of one built kernel, and the samples and grade that follow from them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import fmean, median

from curvebench.analysis.observations import SAME_HAND_OFF
from curvebench.record import Metric, Sampling
from curvebench.record.fields import Clock
from curvebench.record.statistics import MIN_LAUNCHES, MIN_SAMPLES
from curvebench_worker.failure import KernelError
from curvebench_worker.measure.audit import Audit
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.harness import Launch, Sample

SAMPLES_PER_LAUNCH = 64
_DISTURBED_LAUNCHES = 31

_CAUSES = {
    "busy": "something else was using the core, such as its sibling thread or another guest",
    "switched": "another process kept interrupting the measurement",
    "clock": "the core's clock rate kept changing",
    "uncounted": "the PMU's counter kept being taken away",
    "hand-off": "the time to reach a helper thread kept changing",
}


@dataclass(frozen=True)
class Measurement:
    samples: list[list[float]]
    sampling: Sampling
    metrics: list[Metric]
    contention: str | None
    """The reason and a remedy, if too few samples passed the gate."""
    clock: Clock


@dataclass(frozen=True)
class Taken:
    """Those samples of a launch that a figure may rest on."""

    turn: int
    launch: Launch
    samples: list[Sample]

    @cached_property
    def overhead(self) -> float:
        """Some counters step by tens of ticks, which would make a median of these coarse."""
        idle, quarter = sorted(sample.idle for sample in self.samples), len(self.samples) // 4
        return fmean(idle[quarter : len(idle) - quarter])

    @cached_property
    def cycles(self) -> list[float]:
        overhead, operations = self.overhead, self.launch.operations
        return [round((sample.kernel - overhead) / operations, 3) for sample in self.samples]

    @cached_property
    def middle(self) -> float:
        return median(self.cycles)

    @cached_property
    def hand_off(self) -> float:
        return median(sample.hand_off for sample in self.samples)


@dataclass(eq=False)
class Timing:
    program: Path
    audit: Audit
    threads: int
    failure: KernelError | None = None
    multiply_latencies: Counter[int] = field(default_factory=Counter)
    _full: list[Taken] = field(default_factory=list)
    _disturbed: list[Taken] = field(default_factory=list)
    _passed: int = 0
    _dropped: Counter[str] = field(default_factory=Counter)
    _gated: list[Taken] = field(default_factory=list)
    _judged: tuple[float | None, int] = (None, 0)
    """The floor and the number of full launches from which `_gated` follows."""

    def add(self, turn: int, launch: Launch) -> None:
        self.multiply_latencies[launch.multiply_latency] += 1
        self._passed += len(launch.passed)
        self._dropped.update(launch.dropped)
        if len(launch.passed) >= MIN_SAMPLES:
            self._full.append(Taken(turn, launch, launch.passed))
        elif len(samples := launch.passed + launch.rejected) >= MIN_SAMPLES:
            self._disturbed.append(Taken(turn, launch, samples[:SAMPLES_PER_LAUNCH]))
            del self._disturbed[:-_DISTURBED_LAUNCHES]

    @property
    def has_figure(self) -> bool:
        return bool(self._full or self._disturbed)

    def gated(self, floor: Floor) -> list[Taken]:
        """The launches that count, each with its samples that do."""
        value, judged = self._judged
        if (value, judged) == (floor.value, len(self._full)):
            return self._gated
        if value != floor.value or self.threads > 1:
            self._gated, judged = [], 0
        self._gated += [each for each in self._full[judged:] if floor.accepts(each.launch.floors)]
        if self.threads > 1:
            self._gated = _with_commonest_hand_off(self._gated)
        self._judged = floor.value, len(self._full)
        return self._gated

    def conclude(self, floor: Floor) -> Measurement:
        kept = self.gated(floor)
        contention = None
        if len(kept) < MIN_LAUNCHES:
            contention = self._explain(len(kept), floor)
            kept = [*self._full, *self._disturbed][:_DISTURBED_LAUNCHES]
        if not kept:
            raise KernelError("unsupported", f"Nothing was counted: {_CAUSES['uncounted']}.")

        cycles = [each.cycles for each in kept]
        if contention and min(each.middle for each in kept) > 0:
            # An interrupted clock probe can scale a rejected sample to less than the overhead.
            cycles = [[sample for sample in each if sample > 0] for each in cycles]
        if min(map(min, cycles)) <= 0:
            raise KernelError("unsupported", "It is too short to tell from the empty loop.")

        everything = [sample for each in kept for sample in each.samples]
        sampling = Sampling(
            taken=self._passed + self._dropped.total(),
            passed=self._passed,
            operations_per_sample=[each.launch.operations for each in kept],
            overhead=[round(each.overhead, 1) for each in kept],
            cpus=sorted({sample.cpu for sample in everything}),
            turns=[] if contention else [each.turn for each in kept],
        )
        hand_off = Metric(
            name="hand-off", value=median(sample.hand_off for sample in everything), unit="cycles"
        )
        clock: Clock = "pmu" if kept[0].launch.on_pmu else "calibrated-tsc"
        metrics = [hand_off] if self.threads > 1 else []
        return Measurement(cycles, sampling, metrics, contention, clock)

    def _explain(self, gated: int, floor: Floor) -> str:
        dropped = (+self._dropped).most_common(1)
        cause = dropped[0][0] if dropped else "busy"
        if sum(floor.accepts(each.launch.floors) for each in self._full) >= MIN_LAUNCHES:
            cause = "hand-off"
        reason = (
            f"Only {gated} of the {MIN_LAUNCHES} launches needed were quiet when the wait ended: "
            f"{_CAUSES[cause]}. The figure includes samples that failed the gate. Stop other "
            "work, raise the budget or give --until-quiet, or use a host with turbo and SMT off."
        )
        if floor.value is None and floor.file.exists():
            reason += " If this host is never quiet any more, delete `floors` in its state folder."
        return reason


def _with_commonest_hand_off(launches: list[Taken]) -> list[Taken]:
    def alike(hand_off: float, typical: float) -> bool:
        return typical / SAME_HAND_OFF <= hand_off <= typical * SAME_HAND_OFF

    if not (hand_offs := sorted(each.hand_off for each in launches)):
        return []
    commonest = max(hand_offs, key=lambda typical: sum(alike(h, typical) for h in hand_offs))
    # The middle of that group, so that its limits cut off as little as they can.
    typical = median(each for each in hand_offs if alike(each, commonest))
    kept = []
    for each in launches:
        samples = [sample for sample in each.samples if alike(sample.hand_off, typical)]
        if len(samples) == len(each.samples):
            kept.append(each)
        elif len(samples) >= MIN_SAMPLES:
            kept.append(Taken(each.turn, each.launch, samples))
    return kept
