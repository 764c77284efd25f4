"""Tries the gate on this host: a kernel of constant cost, alone and beside a busy process."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from curvebench.record.environment import GateCheck
from curvebench.record.statistics import MIN_SAMPLES
from curvebench_worker.host.machine import Machine
from curvebench_worker.host.system import System
from curvebench_worker.measure import harness
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.harness import Launch, Sample

_ATTEMPTS = 3
_SAMPLES_BESIDE = 256
_MOST_WAIT_SECONDS = 0.5
# In percent. A busy process that slows the samples by less has tested nothing.
_AGREES, _DISTURBS = 1.0, 5.0


class GatePrograms(NamedTuple):
    witness: Path
    busy: Path


def check_gate(
    programs: GatePrograms, machine: Machine, system: System, floor: Floor, seconds: float
) -> GateCheck:
    """It waits for quiet for at most `seconds`. Only a failure that repeats is the gate's."""

    def launch(cpus: Sequence[int], samples: int, wait: float) -> Launch:
        return harness.launch(
            programs.witness,
            cpus=cpus,
            pmu_type=machine.pmu_type,
            samples=samples,
            wait=wait,
            patience=wait,
            ceiling=floor.ceiling,
            seed=0,
            first_input="00",
        )

    checks = []
    for _ in range(_ATTEMPTS if floor.value else 0):
        alone = launch(
            machine.cores.cpus, 2 * MIN_SAMPLES, min(seconds / _ATTEMPTS, _MOST_WAIT_SECONDS)
        )
        if len(alone.passed) < MIN_SAMPLES or not floor.accepts(alone.floors):
            continue
        cpu = alone.passed[-1].cpu
        siblings = sorted(system.threads_of(cpu) & system.allowed_cpus() - {cpu})
        with _running(programs.busy, [cpu, *siblings]):
            beside = launch([cpu], _SAMPLES_BESIDE, 0)
        checks.append(judge_gate(alone.passed, beside, on_sibling=bool(siblings)))
        if checks[-1].outcome == "passed":
            return checks[-1]
    if [check.outcome for check in checks] == ["failed"] * _ATTEMPTS:
        return checks[-1]
    if checks:
        return checks[-1].model_copy(update={"outcome": "inconclusive"})
    return GateCheck(outcome="inconclusive", detail="The host was not quiet for long enough.")


def judge_gate(alone: Sequence[Sample], beside: Launch, *, on_sibling: bool) -> GateCheck:
    def slower(samples: Sequence[Sample]) -> float:
        ratio = median(each.kernel for each in samples) / median(each.kernel for each in alone)
        return round(100 * (ratio - 1), 2)

    if not (everything := beside.passed + beside.rejected):
        return GateCheck(outcome="inconclusive", detail="Nothing was counted beside it.")
    # A launch with fewer gated samples would have given no figure.
    gated = slower(beside.passed) if len(beside.passed) >= MIN_SAMPLES else None
    ungated = slower(everything)
    where = "the same CPU and its sibling thread" if on_sibling else "the same CPU"
    kept = "too few of them for a figure" if gated is None else f"a change of {gated:+.2f}%"
    check = GateCheck(
        outcome="passed",
        ungated=ungated,
        gated=gated,
        detail=f"A busy process on {where} changed the samples of a fixed loop by "
        f"{ungated:+.1f}%. The gate let through {kept}.",
    )
    if gated is not None and abs(gated) > _AGREES:
        check.outcome = "failed"
    elif ungated < _DISTURBS:
        check.outcome = "inconclusive"
    return check


@contextmanager
def _running(program: Path, cpus: list[int]) -> Iterator[None]:
    """It ends when its input closes, however this process ends."""
    with subprocess.Popen([program, *map(str, cpus)], stdin=subprocess.PIPE, env={}):
        yield
