"""Plans a rerun. A record only picks among this host's benchmarks, toolchains and core types."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from curvebench.core import names
from curvebench.errors import CurvebenchError
from curvebench.record import Result, Run, RunRequest
from curvebench.record.fields import DEFAULT_BUDGET, ControlRequest
from curvebench.record.ids import parts_of
from curvebench_worker.runs.runner import perform_run
from curvebench_worker.runs.stages import OnProgress
from curvebench_worker.workbench import Workbench


@dataclass(frozen=True)
class Plan:
    request: RunRequest
    controls: dict[str, ControlRequest]
    left_out: dict[tuple[str, str], str]
    """Why a result cannot be measured here, by its benchmark and toolchain."""


def perform_rerun(original: Run, bench: Workbench, plan: Plan, on_progress: OnProgress) -> Run:
    labels = {"rerun-of": str(original.id)}
    return perform_run(bench, plan.request, on_progress, controls=plan.controls, labels=labels)


def plan_rerun(
    original: Run, bench: Workbench, patterns: Sequence[str], budget: float | None
) -> Plan:
    chosen = set(names.expand(patterns or ["*"], {result.benchmark for result in original.results}))
    kept, left_out = [], {}
    for result in (result for result in original.results if result.benchmark in chosen):
        if reason := _obstacle(result, bench):
            left_out[result.benchmark, result.toolchain] = reason
        else:
            kept.append(result)
    if not kept:
        reasons = " ".join(list(dict.fromkeys(left_out.values()))[:3])
        raise CurvebenchError(f"Nothing in this run can be measured again here. {reasons}")

    asked, environment = original.request, original.environment
    if budget is None:
        budget = asked.budget if asked else DEFAULT_BUDGET
    toolchains = [result.toolchain for result in kept if result.toolchain in bench.toolchains]
    core_type = environment.processor.core_type
    # Never strict: where a control cannot be had, a figure and the difference say more than none.
    request = RunRequest(
        benchmarks=list(dict.fromkeys(result.benchmark for result in kept)),
        toolchains=list(dict.fromkeys(toolchains or [bench.toolchain(None).name])),
        budget=budget,
        seed=asked.seed if asked else secrets.randbits(32),
        until_quiet=bool(asked and asked.until_quiet),
        explain=bool(asked and asked.explain),
        core_type=core_type if core_type in bench.machine.environment.core_types else None,
    )
    controls = environment.controls
    return Plan(
        request, {"turbo": controls.turbo.requested, "smt": controls.smt.requested}, left_out
    )


def _obstacle(result: Result, bench: Workbench) -> str | None:
    if result.imported:
        return "The figure is imported: curvebench did not measure it, and has no code for it."
    entry = bench.catalogue.entries.get(result.benchmark)
    if entry is None and parts_of(result.benchmark).is_external:
        return "It is an external kernel. Give its folder with --kernel-dir."
    if entry is None:
        return "This version of curvebench has no such benchmark."
    # A simulator builds an FPGA core, whichever C toolchain is asked for.
    if entry.benchmark.platform != "fpga" and result.toolchain not in bench.toolchains:
        return (
            f"There is no toolchain {result.toolchain!r} here. "
            "Install its compiler, or define it in CURVEBENCH_TOOLCHAINS_FILE."
        )
    return None
