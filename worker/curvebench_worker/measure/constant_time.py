"""Tests a kernel's claim to run in constant time, on the very program that is timed."""

import re
import shutil
from collections.abc import Sequence
from math import inf, sqrt
from pathlib import Path
from statistics import fmean, median, variance

from curvebench.record import Check
from curvebench_worker.host.machine import Machine
from curvebench_worker.measure import harness
from curvebench_worker.measure.audit import Audit
from curvebench_worker.measure.harness import Sample
from curvebench_worker.measure.known_answers import Case
from curvebench_worker.process import run_child

# Reading where the C library's functions were inlined is a third of a short check.
_VALGRIND = ("valgrind", "--quiet", "--fair-sched=yes", "--read-inline-info=no")
_POISONED_CALLS = 2
_LAUNCHES, _SAMPLES_PER_LAUNCH, _WAIT_SECONDS = 3, 1000, 0.5
_LEAST_SAMPLES = 2000
# Welch's t. Below 4.5 is the usual bound of leakage assessment; 10 leaves no room for chance.
_NO_LEAK_T, _LEAK_T = 4.5, 10


class ValgrindUnusableError(Exception):
    """Says why, for the record of the timing test that takes its place."""


def check_with_valgrind(
    program: Path, cases: Sequence[Case], confinement: Sequence[str] = ()
) -> Check:
    """Finds every branch and address that depends on the scalar, on the paths that these take."""
    if not shutil.which("valgrind"):
        raise ValgrindUnusableError("Valgrind is not installed (apt-get install valgrind).")
    outcome = run_child(
        [*confinement, *_VALGRIND, program, "poison"],
        timeout=harness.timeout(),
        feed="".join(f"{case.input}\n" for case in cases[-_POISONED_CALLS:]),
    )
    if outcome.code != 0 or not re.fullmatch(r"\d+ \d+\n", outcome.output):
        lacks = re.search("unhandled instruction|SIGILL", outcome.errors)
        raise ValgrindUnusableError(
            f"Valgrind {'lacks its instructions' if lacks else 'could not run it'}."
        )
    calls, errors = map(int, outcome.output.split())
    if errors == 0:
        return Check(method="valgrind", outcome="passed", count=calls)
    first = re.search(r"== (\S.*)\n==\d+== +at \w+: (\S+)", outcome.errors)
    where = f" The first is in {first[2]}: {first[1]}." if first else ""
    detail = f"Valgrind saw {errors} branches or addresses that depend on the scalar.{where}"
    return Check(method="valgrind", outcome="leak", count=calls, detail=detail)


def check_by_timing(program: Path, audit: Audit, machine: Machine, seed: int, why: str) -> Check:
    """Times one fixed scalar against random ones, interleaved at random."""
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
        f"{why} A fixed scalar took {difference:+.0f} cycles against random ones (t = {t:.1f})."
    )
    if t > _LEAK_T:
        return Check(method="timing", outcome="leak", count=count, detail=detail)
    if t < _NO_LEAK_T and quiet and count >= _LEAST_SAMPLES:
        return Check(method="timing", outcome="no-leak-found", count=count, detail=detail)
    return Check(method="timing", outcome="inconclusive", count=count, detail=detail)
