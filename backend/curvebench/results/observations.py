"""What claims and tables ask of results. Pure, so a record file gets the server's answers."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from curvebench.catalogue import load_catalogue
from curvebench.processors.schemas import NamedProcessor
from curvebench.record import Benchmark, Run
from curvebench.results.schemas import Observation
from curvebench.results.series import series_id, standing

# Separate runs of a short kernel agree within 1%, and those of a long one within 4%, however
# narrow each run's interval is: the probes cannot see inside a call.
SHORT_NOISE, LONG_NOISE = 0.005, 0.02
LONG_CYCLES = 500_000
SAME_HAND_OFF = 1.5


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def __truediv__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value / other.value, self.low / other.high, self.high / other.low)

    def overlaps(self, other: "Estimate") -> bool:
        return self.low <= other.high and other.low <= self.high


def estimate(result: Observation) -> Estimate | None:
    """The cycles, in an interval no finer than the kernel's noise. None without an interval."""
    cycles = None if result.imported else result.cycles
    if cycles and result.clock == "simulated":
        return Estimate(cycles, cycles, cycles)
    if not (cycles and result.low and result.high):
        return None
    batch = entry.batch if (entry := entry_of(result)) else 1
    noise = LONG_NOISE if cycles * batch > LONG_CYCLES else SHORT_NOISE
    return Estimate(
        cycles, min(result.low, cycles * (1 - noise)), max(result.high, cycles * (1 + noise))
    )


def entry_of(result: Observation) -> Benchmark | None:
    """The entry that the result embeds, or else the catalogue's."""
    listed = load_catalogue().entries.get(result.benchmark)
    return result.entry or (listed.benchmark if listed else None)


def threads(result: Observation) -> int:
    return entry.threads if (entry := entry_of(result)) else 1


def hand_off(result: Observation) -> float | None:
    return next((metric.value for metric in result.metrics if metric.name == "hand-off"), None)


def like_hand_off(results: Iterable[Observation]) -> bool:
    """Whether those that are threaded are known to have paid alike to reach their helpers."""
    threaded = {
        (each.run_id, each.benchmark, each.toolchain): hand_off(each)
        for each in results
        if threads(each) > 1
    }
    costs = [cost for cost in threaded.values() if cost is not None]
    if len(threaded) < 2:
        return True
    return len(costs) == len(threaded) and max(costs) <= SAME_HAND_OFF * min(costs)


def observe(runs: Iterable[Run]) -> list[Observation]:
    """The results of records, newest first."""
    return [
        Observation.model_validate(
            result.model_dump(exclude={"samples"})
            | {
                "run_id": run.id,
                "source": None,
                "retracted": False,
                "revision": run.revision,
                "measured_at": run.finished_at,
                "series": series_id(result, run),
                "curve": result.benchmark.partition(".")[0],
                "host": run.host,
                "processor": NamedProcessor.of(run.environment.processor),
                "controls": {
                    "turbo": run.environment.controls.turbo.found,
                    "smt": run.environment.controls.smt.found,
                },
                "environment": run.environment,
            }
        )
        for run in sorted(runs, key=lambda run: run.finished_at, reverse=True)
        for result in run.results
    ]


def shown(newest_first: Iterable[Observation]) -> list[Observation]:
    """The result that each series shows."""
    best: dict[UUID, Observation] = {}
    for result in newest_first:
        if result.series not in best or standing(result) > standing(best[result.series]):
            best[result.series] = result
    return list(best.values())


def newest_together(
    newest_first: Sequence[Observation],
    benchmarks: Collection[str],
    accept: Callable[[Observation], bool],
) -> dict[str, Observation] | None:
    """The results of the newest run that holds an accepted one for each of the benchmarks.

    Give it one processor and toolchain. It looks no further back than a `wrong` result.
    """
    runs: dict[UUID, dict[str, Observation]] = {}
    for result in newest_first:
        if result.benchmark not in benchmarks:
            continue
        if result.status == "wrong":
            return None
        if accept(result):
            held = runs.setdefault(result.run_id, {})
            held[result.benchmark] = result
            if held.keys() == set(benchmarks):
                return held
    return None
