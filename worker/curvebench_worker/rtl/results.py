"""A run's FPGA results. One simulation of a curve serves all its operations."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from typing import Any

from curvebench.core.catalogue import Entry
from curvebench.core.operations import SCALARMULT
from curvebench.record import Checks, Result
from curvebench.record.result import Metric
from curvebench_worker.build.builder import Program
from curvebench_worker.failure import KernelError
from curvebench_worker.host.pool import pool_of_all_cpus
from curvebench_worker.measure.known_answers import load_cases
from curvebench_worker.rtl.area import Area, synthesise
from curvebench_worker.rtl.core import Core
from curvebench_worker.rtl.curve import Curve
from curvebench_worker.rtl.simulator import build_simulator
from curvebench_worker.rtl.tools import Design, missing_tools
from curvebench_worker.rtl.verify import WHOLE, Simulation, simulate
from curvebench_worker.workbench import Workbench

# No C toolchain has a part in these results, so each is given once, under this name.
TOOLCHAIN = "verilator"
_REPORT_SECONDS = 2


@dataclass(frozen=True)
class _Work:
    """Each raises KernelError where its step failed."""

    simulator: Future[Program]
    area: Future[Area]
    curves: dict[str, Future[tuple[Core, Simulation]]]


def simulated_results(
    bench: Workbench,
    entries: Sequence[Entry],
    on_progress: Callable[[int, int], None],
) -> list[Result]:
    """For the FPGA entries among these. It works on all cores, and leaves nothing running."""
    if not (entries := [entry for entry in entries if entry.benchmark.platform == "fpga"]):
        return []
    reason = missing_tools()
    work = None if reason else _work(bench, entries, on_progress)
    return [
        Result.model_validate(
            {"benchmark": entry.benchmark.id, "toolchain": TOOLCHAIN, "entry": entry.benchmark}
            | (_outcome(entry, work) if work else {"status": "unsupported", "reason": reason})
        )
        for entry in entries
    ]


def _work(
    bench: Workbench, entries: Sequence[Entry], on_progress: Callable[[int, int], None]
) -> _Work:
    root = bench.catalogue.root
    design = Design(root, bench.settings.cache_dir)
    by_curve = {entry.benchmark.curve: entry for entry in entries}
    curves = {id_: Curve.load(root, id_) for id_ in by_curve}

    def simulate_curve(id_: str) -> tuple[Core, Simulation]:
        entry = by_curve[id_]
        # Every operation is checked with the multiplication's vectors.
        whole = entry.benchmark.model_copy(update={"operation": SCALARMULT})
        core = Core(simulator.result().path, curves[id_])
        return core, simulate(core, load_cases(root, replace(entry, benchmark=whole)))

    pool = pool_of_all_cpus(bench.system)
    try:
        simulator, area = pool.submit(build_simulator, design), pool.submit(synthesise, design)
        longest_first = sorted(curves, key=lambda id_: -curves[id_].p)
        simulations = {id_: pool.submit(simulate_curve, id_) for id_ in longest_first}
        pending: set[Future[Any]] = {simulator, area, *simulations.values()}
        total = len(pending)
        while pending:
            on_progress(total - len(pending), total)
            pending = wait(pending, _REPORT_SECONDS).not_done
    finally:
        pool.shutdown(cancel_futures=True)
    return _Work(simulator, area, simulations)


def _outcome(entry: Entry, work: _Work) -> dict[str, object]:
    operation = entry.benchmark.operation
    known: dict[str, object] = {}
    try:
        known["build"] = work.simulator.result().build
        core, simulation = work.curves[entry.benchmark.curve].result()
        known["checks"] = Checks(known_answers=simulation.known_answers)
        if simulation.known_answers.detail:
            raise KernelError("wrong", simulation.known_answers.detail)
        area = work.area.result()
    except KernelError as error:
        return known | {"status": error.status, "reason": str(error)}
    whole = Metric(name=WHOLE, value=simulation.cycles(WHOLE), unit="cycles")
    size = {"field_bits": core.curve.p.bit_length(), "words": core.words}
    return known | {
        "status": "ok",
        "clock": "simulated",
        "cycles": simulation.cycles(operation),
        "checks": simulation.checks(operation),
        "parameters": size | area.parameters,
        "metrics": [whole, *area.metrics] if operation == SCALARMULT else area.metrics,
    }
