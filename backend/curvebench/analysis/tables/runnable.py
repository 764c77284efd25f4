"""What could be measured on a processor, and so could still prove the fastest there."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from curvebench.record import Benchmark, Run


@dataclass(frozen=True)
class Machine:
    """What a host, or a run, says of itself."""

    processor: str
    features: Collection[str]
    cpus: int | None
    offers: dict[str, bool] = field(default_factory=dict)
    """Whether its worker can run each benchmark that it knows. Empty without a worker."""


def machines_of(runs: Iterable[Run]) -> list[Machine]:
    places = (run.environment for run in runs)
    return [Machine(each.processor.key, each.features, each.cpus) for each in places]


def can_run(machines: Collection[Machine], entry: Benchmark, *, refused: bool) -> bool:
    """`refused` says that a run found it unsupported. What nothing rules out can run."""
    if answers := [each.offers[entry.id] for each in machines if entry.id in each.offers]:
        return any(answers)
    if refused or entry.origin == "external":
        return False
    return not machines or any(_suits(each, entry) for each in machines)


def _suits(machine: Machine, entry: Benchmark) -> bool:
    equipped = not machine.features or all(need in machine.features for need in entry.needs)
    return equipped and entry.threads <= (machine.cpus or entry.threads)


def lacking(machines: Collection[Machine], entry: Benchmark) -> list[str]:
    """The instruction sets that it needs, and that none of a processor's hosts has."""
    if not (machines and all(each.features for each in machines)):
        return []
    return [need for need in entry.needs if all(need not in each.features for each in machines)]
