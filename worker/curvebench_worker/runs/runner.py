"""Performs a run: hold the machine, build and verify everything, measure, write the record."""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from datetime import UTC, datetime
from functools import partial
from statistics import mode
from uuid import uuid4

from curvebench.core import names
from curvebench.record import Probes, Run, RunRequest
from curvebench.record.fields import ControlRequest
from curvebench_worker.control.protocol import Request
from curvebench_worker.host.machine import Machine
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.sampler import Sampler
from curvebench_worker.measure.timing import Timing
from curvebench_worker.process import stopping_children_on
from curvebench_worker.rtl.results import simulated_results
from curvebench_worker.runs.holding import hold_host
from curvebench_worker.runs.stages import (
    AUDITING,
    BALANCING,
    BUILDING,
    LEAK_TESTING,
    MEASURING,
    SIMULATING,
    SWITCHING,
    VERIFYING,
    WAITING,
    OnProgress,
    StageClock,
)
from curvebench_worker.runs.trial import Trial
from curvebench_worker.workbench import Workbench


def perform_run(
    bench: Workbench,
    request: RunRequest,
    on_progress: OnProgress,
    *,
    controls: Mapping[str, ControlRequest] | None = None,
    revision: str | None = None,
    labels: Mapping[str, str] | None = None,
    log: Callable[[str], None] = lambda _: None,
) -> Run:
    clock = StageClock(on_progress)
    host, entries = bench.host(), bench.catalogue.entries
    chosen = [entries[names.require("benchmark", id_, entries)] for id_ in request.benchmarks]
    toolchains = [bench.toolchain(name) for name in request.toolchains]
    trials = [
        Trial(entry, toolchain)
        for entry in chosen
        if entry.benchmark.platform != "fpga"
        for toolchain in toolchains
    ]
    wanted = Request.model_validate(controls or {})
    waiting, switching = (partial(clock.report, stage, 0, 0) for stage in (WAITING, SWITCHING))

    with hold_host(bench, request, wanted, waiting, switching) as watch:
        started_at = datetime.now(UTC)
        floor = Floor(bench.machine, bench.settings.state_dir)
        simulated = simulated_results(bench, chosen, partial(clock.report, SIMULATING))
        _prepare(bench, trials, request.seed, clock.report)

        def between_launches(done: int, total: int) -> None:
            watch.look()
            clock.report(MEASURING, done, total)

        timings = [trial.timing for trial in trials if trial.timing]
        sampler = Sampler(bench.machine, floor, request.budget, request.seed)
        sampler.sample(timings, between_launches)
        watch.look()
        _on_all_cores(bench, clock.report, AUDITING, Trial.audit, trials)
    log(clock.summary(sampler.waited, request.budget))

    environment = watch.environment()
    environment.probes = _probes(bench.machine, floor, timings)
    measured = [trial.result(environment, floor, request.budget) for trial in trials]
    results = [*map(watch.qualify, measured), *simulated]
    results.sort(key=lambda result: request.benchmarks.index(result.benchmark))
    if any(result.grade in ("quiet", "controlled") for result in results):
        floor.store()
    return Run(
        format=1,
        id=uuid4(),
        started_at=started_at,
        finished_at=max(started_at, datetime.now(UTC)),
        host=host,
        environment=environment,
        revision=revision,
        labels=dict(labels or {}),
        request=request,
        results=results,
    )


def _prepare(bench: Workbench, trials: list[Trial], seed: int, report: OnProgress) -> None:
    """Steps that take timings have the machine to themselves. The others use all its cores."""
    on_all_cores = partial(_on_all_cores, bench, report)
    on_all_cores(BUILDING, Trial.build, trials)

    split = [each for each in trials if each.entry.recipe.splits]
    for trial in split:
        report(BALANCING, 0, len(split))
        trial.balance(bench)
    on_all_cores(BALANCING, Trial.build, split)

    on_all_cores(VERIFYING, Trial.verify, trials)

    unchecked = [each for each in trials if each.why_not_valgrind]
    for done, trial in enumerate(unchecked):
        report(LEAK_TESTING, done, len(unchecked))
        trial.test_for_leaks(bench, seed)


def _on_all_cores(
    bench: Workbench,
    report: OnProgress,
    stage: str,
    step: Callable[[Trial, Workbench], None],
    trials: Sequence[Trial],
) -> None:
    """It leaves nothing running."""
    if not trials:
        return
    report(stage, 0, len(trials))
    pool, over = ThreadPoolExecutor(len(bench.system.allowed_cpus())), threading.Event()
    with stopping_children_on(over):
        try:
            # The context holds the job's time-out for each answer.
            steps = [pool.submit(copy_context().run, step, trial, bench) for trial in trials]
            for done, pending in enumerate(steps, 1):
                pending.result()
                report(stage, done, len(trials))
        finally:
            over.set()
            pool.shutdown(cancel_futures=True)


def _probes(machine: Machine, floor: Floor, timings: list[Timing]) -> Probes | None:
    latencies = [launch.multiply_latency for timing in timings for launch in timing.launches]
    if not latencies:
        return None
    validated = machine.microarchitecture is not None and machine.microarchitecture.validated
    return Probes(floor=floor.value, multiply_latency=mode(latencies), validated=validated)
