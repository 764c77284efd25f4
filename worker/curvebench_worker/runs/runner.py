"""Performs a run: hold the machine, build and verify everything, measure, write the record."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextvars import copy_context
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple
from uuid import uuid4

from curvebench.core import names
from curvebench.core.catalogue import Entry
from curvebench.core.papers import published_claims
from curvebench.protocol.jobs import UNTIL_QUIET_LIMIT
from curvebench.record import Probes, Run, RunRequest
from curvebench.record.environment import GateCheck
from curvebench.record.fields import ControlRequest
from curvebench.record.run import RunLink
from curvebench_worker.control.protocol import Request
from curvebench_worker.failure import KernelError
from curvebench_worker.host.pool import pool_of_all_cpus
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.gate_check import check_gate
from curvebench_worker.measure.goals import Group, groups_of, until_decided, until_precise
from curvebench_worker.measure.sampler import Sampler
from curvebench_worker.measure.timing import Timing
from curvebench_worker.process import stopping_children_on
from curvebench_worker.rtl.results import simulated_results
from curvebench_worker.runs.holding import hold_host
from curvebench_worker.runs.stages import (
    AUDITING,
    BALANCING,
    BUILDING,
    CHECKING_GATE,
    LEAK_TESTING,
    MEASURING,
    SIMULATING,
    SIZING,
    SWITCHING,
    TRACING,
    VERIFYING,
    WAITING,
    OnProgress,
    StageClock,
)
from curvebench_worker.runs.trial import Trial
from curvebench_worker.workbench import Workbench

_GATE_CHECK_SHARE = 0.03

_Timings = dict[tuple[str, str], Timing]
"""By benchmark and toolchain."""


class Side(NamedTuple):
    """The code that one run measures."""

    bench: Workbench
    request: RunRequest
    revision: str | None
    check_constant_time: bool = True


def perform_run(
    bench: Workbench,
    request: RunRequest,
    on_progress: OnProgress,
    *,
    controls: Mapping[str, ControlRequest] | None = None,
    revision: str | None = None,
    labels: Mapping[str, str] | None = None,
    log: Callable[[str], None] = lambda _: None,
    check_constant_time: bool = True,
) -> Run:
    side = Side(bench, request, revision, check_constant_time)
    [run] = _perform([side], _by_claims, on_progress, controls, labels, log)
    return run


def perform_pairs(
    baseline: Side,
    candidate: Side,
    threshold: float,
    on_progress: OnProgress,
    *,
    controls: Mapping[str, ControlRequest] | None = None,
    labels: Mapping[str, str] | None = None,
    log: Callable[[str], None] = lambda _: None,
) -> tuple[Run, Run]:
    """Two linked runs. The candidate's request says how they are measured."""

    def in_pairs(before: _Timings, after: _Timings) -> list[Group]:
        shared = [key for key in after if key in before]
        lone = [each for side in (before, after) for key, each in side.items() if key not in shared]
        pairs = [until_decided(before[key], after[key], threshold) for key in shared]
        return [*pairs, *(until_precise([each]) for each in lone)]

    old, new = _perform([baseline, candidate], in_pairs, on_progress, controls, labels, log)
    old.link, new.link = (
        RunLink(role="baseline", other=new.id),
        RunLink(role="candidate", other=old.id),
    )
    # A series shows its newest result, and that should be the candidate's.
    new.finished_at = max(new.finished_at, old.finished_at + timedelta(milliseconds=1))
    return old, new


def _by_claims(timings: _Timings) -> list[Group]:
    toolchains = dict.fromkeys(toolchain for _, toolchain in timings)
    ratios = [ratio for claim in published_claims() for ratio in claim.ratios if not ratio.steps]
    arms = ([(id_, name) for id_ in ratio.benchmarks] for ratio in ratios for name in toolchains)
    return groups_of(timings, arms)


def _perform(
    sides: Sequence[Side],
    grouping: Callable[..., list[Group]],
    on_progress: OnProgress,
    controls: Mapping[str, ControlRequest] | None,
    labels: Mapping[str, str] | None,
    log: Callable[[str], None],
) -> list[Run]:
    """`grouping` takes each side's timings."""
    clock = StageClock(on_progress)
    bench, request, *_ = sides[-1]
    host = bench.host()
    trials_by_side = [_trials(side) for side in sides]
    trials = [trial for each in trials_by_side for trial in each]
    wanted = Request.model_validate(controls or {})
    waiting, switching = (partial(clock.report, stage, 0, 0) for stage in (WAITING, SWITCHING))

    with hold_host(bench, request, wanted, waiting, switching) as watch:
        started_at = datetime.now(UTC)
        for side in sides:
            side.bench.machine = bench.machine
        floor = Floor(bench.machine, bench.settings.state_dir)
        simulating = partial(clock.report, SIMULATING)
        simulated = [simulated_results(side.bench, _entries(side), simulating) for side in sides]
        _prepare(sides[-1], trials, clock.report)

        def between_launches(done: int, total: int) -> None:
            watch.look()
            clock.report(MEASURING, done, total)

        overtime = UNTIL_QUIET_LIMIT if request.until_quiet else 0
        sampler = Sampler(bench.machine, floor, request.budget, request.seed, overtime)
        sampler.sample(grouping(*map(_timings, trials_by_side)), between_launches)
        probes = _probes(bench, floor, trials, request.budget, clock.report)
        watch.look()
        _on_all_cores(bench, clock.report, AUDITING, Trial.audit, trials)
    log(clock.summary(sampler.waited, sampler.refined, request.budget))

    environment = watch.environment()
    environment.probes = probes
    runs = []
    for side, own_trials, own_simulated in zip(sides, trials_by_side, simulated, strict=True):
        measured = [watch.qualify(trial.result(environment, floor)) for trial in own_trials]
        if any(result.grade in ("quiet", "controlled") for result in measured):
            floor.store()
        position = {id_: index for index, id_ in enumerate(side.request.benchmarks)}
        runs.append(
            Run(
                format=1,
                id=uuid4(),
                started_at=started_at,
                finished_at=max(started_at, datetime.now(UTC)),
                host=host,
                environment=environment,
                revision=side.revision,
                labels=dict(labels or {}),
                request=side.request,
                results=sorted([*measured, *own_simulated], key=lambda r: position[r.benchmark]),
            )
        )
    return runs


def _entries(side: Side) -> list[Entry]:
    entries = side.bench.catalogue.entries
    return [entries[names.require("benchmark", id_, entries)] for id_ in side.request.benchmarks]


def _trials(side: Side) -> list[Trial]:
    native = [entry for entry in _entries(side) if entry.benchmark.platform != "fpga"]
    toolchains = [side.bench.toolchain(name) for name in side.request.toolchains]
    seed = side.request.seed
    return [Trial(side.bench, entry, chain, seed) for entry in native for chain in toolchains]


def _timings(trials: list[Trial]) -> _Timings:
    return {
        (trial.entry.benchmark.id, trial.toolchain.name): trial.timing
        for trial in trials
        if trial.timing
    }


def _prepare(side: Side, trials: list[Trial], report: OnProgress) -> None:
    """Steps that take timings have the machine to themselves. The others use all its cores."""
    on_all_cores = partial(_on_all_cores, side.bench, report)
    on_all_cores(BUILDING, Trial.build, trials)

    split = [each for each in trials if each.entry.recipe.splits]
    for trial in split:
        report(BALANCING, 0, len(split))
        trial.balance()
    on_all_cores(BALANCING, Trial.build, split)

    on_all_cores(VERIFYING, Trial.verify, trials)
    verified = [each for each in trials if each.timing]
    on_all_cores(SIZING, partial(Trial.measure_sizes, explain=side.request.explain), verified)

    claims = [each for each in verified if each.entry.benchmark.constant_time]
    on_all_cores(TRACING, Trial.check_constant_time, claims if side.check_constant_time else [])
    unchecked = [each for each in claims if each.why_timed]
    for done, trial in enumerate(unchecked):
        report(LEAK_TESTING, done, len(unchecked))
        trial.test_for_leaks(side.request.seed)


def _on_all_cores(
    bench: Workbench,
    report: OnProgress,
    stage: str,
    step: Callable[[Trial], None],
    trials: Sequence[Trial],
) -> None:
    """It leaves nothing running."""
    if not trials:
        return
    report(stage, 0, len(trials))
    pool, over = pool_of_all_cpus(bench.system), threading.Event()
    with stopping_children_on(over):
        try:
            # The context holds the job's time-out for each answer.
            steps = [pool.submit(copy_context().run, step, trial) for trial in trials]
            for done, pending in enumerate(steps, 1):
                pending.result()
                report(stage, done, len(trials))
        finally:
            over.set()
            pool.shutdown(cancel_futures=True)


def _probes(
    bench: Workbench, floor: Floor, trials: list[Trial], budget: float, report: OnProgress
) -> Probes | None:
    timings = [trial.timing for trial in trials if trial.timing]
    if not (latencies := sum((each.multiply_latencies for each in timings), Counter[int]())):
        return None
    report(CHECKING_GATE, 0, 0)
    seconds = _GATE_CHECK_SHARE * budget
    try:
        check = check_gate(bench.gate_programs(), bench.machine, bench.system, floor, seconds)
    except KernelError as error:
        check = GateCheck(outcome="inconclusive", detail=f"It could not be tried. {error}")
    return Probes(
        floor=floor.value,
        multiply_latency=latencies.most_common(1)[0][0],
        validated=check.outcome == "passed",
        gate_check=check,
    )
