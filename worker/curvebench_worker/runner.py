"""Performs a run: hold the machine, build and verify everything, measure, write the record."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from statistics import mode
from uuid import uuid4

from curvebench import names
from curvebench.record import Probes, Run, RunRequest
from curvebench.record.fields import ControlRequest
from curvebench_worker.attempt import Attempt
from curvebench_worker.control.protocol import Request
from curvebench_worker.failure import KernelError
from curvebench_worker.holding import hold_host
from curvebench_worker.host.machine import Machine
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.sampler import Sampler
from curvebench_worker.measure.timing import Timing
from curvebench_worker.rtl.results import simulated_results
from curvebench_worker.workbench import Workbench

WAITING = "waiting for another run on this machine"
SWITCHING = "switching turbo and SMT"
SIMULATING = "simulating"
BUILDING = "building"
VERIFYING = "verifying"
MEASURING = "measuring"

OnProgress = Callable[[str, int, int], None]
"""Takes the stage and its steps done and in all. Called between launches, never during one.
It may raise to end the run."""


def perform_run(
    bench: Workbench,
    request: RunRequest,
    on_progress: OnProgress,
    *,
    controls: Mapping[str, ControlRequest] | None = None,
    revision: str | None = None,
    labels: Mapping[str, str] | None = None,
) -> Run:
    host, entries = bench.host(), bench.catalogue.entries
    chosen = [entries[names.require("benchmark", id_, entries)] for id_ in request.benchmarks]
    toolchains = [bench.toolchain(name) for name in request.toolchains]
    attempts = [
        Attempt(entry, toolchain)
        for entry in chosen
        if entry.benchmark.platform != "fpga"
        for toolchain in toolchains
    ]
    wanted = Request.model_validate(controls or {})
    waiting, switching = (partial(on_progress, stage, 0, 0) for stage in (WAITING, SWITCHING))

    with hold_host(bench, request, wanted, waiting, switching) as watch:
        started_at = datetime.now(UTC)
        floor = Floor(bench.machine, bench.settings.state_dir)
        simulated = simulated_results(bench, chosen, partial(on_progress, SIMULATING))
        _fill_build_cache(bench, attempts, on_progress)
        for done, attempt in enumerate(attempts):
            on_progress(VERIFYING, done, len(attempts))
            attempt.prepare(bench, request.seed)

        def between_launches(done: int, total: int) -> None:
            watch.look()
            on_progress(MEASURING, done, total)

        timings = [attempt.timing for attempt in attempts if attempt.timing]
        sampler = Sampler(bench.machine, floor, request.budget, request.seed)
        sampler.sample(timings, between_launches)
        watch.look()

    environment = watch.environment()
    environment.probes = _probes(bench.machine, floor, timings)
    measured = [attempt.result(environment, floor, request.budget) for attempt in attempts]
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


def _fill_build_cache(bench: Workbench, attempts: list[Attempt], on_progress: OnProgress) -> None:
    """On all cores, and all before verifying, since some checks take timings."""

    def build(attempt: Attempt) -> None:
        # The attempt meets the same failure again, and reports it.
        with suppress(KernelError):
            bench.build(attempt.entry, attempt.toolchain)

    pool = ThreadPoolExecutor(len(bench.system.allowed_cpus()))
    try:
        for done, pending in enumerate([pool.submit(build, attempt) for attempt in attempts]):
            on_progress(BUILDING, done, len(attempts))
            pending.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _probes(machine: Machine, floor: Floor, timings: list[Timing]) -> Probes | None:
    latencies = [launch.multiply_latency for timing in timings for launch in timing.launches]
    if not latencies:
        return None
    validated = machine.microarchitecture is not None and machine.microarchitecture.validated
    return Probes(floor=floor.value, multiply_latency=mode(latencies), validated=validated)
