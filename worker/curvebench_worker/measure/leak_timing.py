"""The last resort for a claim of constant time: does one fixed secret take longer than others?"""

from collections.abc import Sequence
from math import inf, sqrt
from pathlib import Path
from statistics import fmean, median, variance

from curvebench.record import Check
from curvebench_worker.host.machine import Machine
from curvebench_worker.measure import harness
from curvebench_worker.measure.audit import Audit
from curvebench_worker.measure.harness import Sample

_LAUNCHES, _SAMPLES_PER_LAUNCH, _WAIT_SECONDS = 3, 1000, 0.5
_LEAST_SAMPLES = 2000
# Welch's t. Below 4.5 is the usual bound of leakage assessment; 10 leaves no room for chance.
_NO_LEAK_T, _LEAK_T = 4.5, 10


def check_by_timing(program: Path, audit: Audit, machine: Machine, seed: int, why: str) -> Check:
    """Times one fixed secret against random ones, interleaved at random."""
    launches = [
        harness.launch(
            program,
            cpus=machine.cores.cpus,
            pmu_type=machine.pmu_type,
            samples=_SAMPLES_PER_LAUNCH,
            wait=_WAIT_SECONDS,
            ceiling=inf,
            seed=seed + number,
            first_input=audit.first_input,
            supply=audit.supply,
            mix_fixed=True,
        )
        for number in range(_LAUNCHES)
    ]
    for number, launch in enumerate(launches):
        audit.note(seed + number, launch.trail, mix_fixed=True)
    gated = [launch.passed for launch in launches]
    if sum(map(len, gated)) >= _LEAST_SAMPLES:
        return judge_timings(gated, why, quiet=True)
    # Noise can hide a leak but cannot make one, since a coin chose each sample's class.
    return judge_timings([launch.passed + launch.rejected for launch in launches], why, quiet=False)


def judge_timings(launches: Sequence[Sequence[Sample]], why: str, *, quiet: bool) -> Check:
    classes: dict[bool, list[float]] = {True: [], False: []}
    for samples in filter(None, launches):
        # Layout shifts whole launches, and interrupts give a long tail: neither knows the class.
        centre = median(sample.kernel for sample in samples)
        cap = sorted(sample.kernel for sample in samples)[len(samples) * 9 // 10]
        for sample in samples:
            classes[sample.fixed].append(min(sample.kernel, cap) - centre)
    fixed, drawn = classes[True], classes[False]
    count = len(fixed) + len(drawn)
    if min(len(fixed), len(drawn)) < 2:
        return Check(method="timing", outcome="inconclusive", count=count, detail=why)

    difference = fmean(fixed) - fmean(drawn)
    error = sqrt(variance(fixed) / len(fixed) + variance(drawn) / len(drawn))
    t = abs(difference) / error if error else inf if difference else 0
    detail = (
        f"{why} A fixed secret took {difference:+.0f} cycles against random ones (t = {t:.1f})."
    )
    if t > _LEAK_T:
        return Check(method="timing", outcome="leak", count=count, detail=detail)
    if t < _NO_LEAK_T and quiet and count >= _LEAST_SAMPLES:
        return Check(method="timing", outcome="no-leak-found", count=count, detail=detail)
    return Check(method="timing", outcome="inconclusive", count=count, detail=detail)
