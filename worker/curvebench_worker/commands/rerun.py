"""`curvebench rerun`."""

from pathlib import Path
from typing import Annotated

import typer

from curvebench.analysis.regressions.checks import check_rerun
from curvebench.core import names
from curvebench.core.files import require_writable
from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import JobRequest
from curvebench.terminal.changes_table import print_json, print_rerun
from curvebench.terminal.common import AsJson, Url, WithReference, validated
from curvebench.terminal.measuring_options import Benchmarks
from curvebench.terminal.output import Terminal, say
from curvebench.terminal.run_source import RUN_HELP, load_run
from curvebench_worker.commands.display import progress_display
from curvebench_worker.commands.options import KernelDirs
from curvebench_worker.commands.saving import save_records
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.runs.rerun import Plan, perform_rerun, plan_rerun
from curvebench_worker.workbench import Workbench

STATUS = {"agrees": 0, "differs": 1, "not-comparable": 2}


def rerun(
    record: Annotated[str, typer.Argument(metavar="RECORD_OR_URL", help=RUN_HELP)],
    benchmark: Benchmarks = None,
    toolchain: Annotated[
        str | None, typer.Option(help="Only the record's results under this toolchain.")
    ] = None,
    budget: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="In place of the record's.")
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Write the new run's record here.")] = None,
    kernel_dir: KernelDirs = None,
    as_json: AsJson = False,
    reference: WithReference = False,
    url: Url = None,
) -> None:
    """Measure a run again here. Exits 0 if all agrees, 1 if a result differs, and else 2."""
    original, patterns = load_run(record, url, reference=reference), benchmark or []
    if toolchain:
        names.require("toolchain", toolchain, {each.toolchain for each in original.results})
        results = [each for each in original.results if each.toolchain == toolchain]
        original = original.model_copy(update={"results": results})
    validated(JobRequest, {"benchmarks": patterns or ["*"], "budget": budget})
    if output:
        require_writable(output)
        if output.exists() and Path(record).exists() and output.samefile(record):
            raise CurvebenchError(f"{output} is the original. Give --output another file.")
    bench = Workbench(catalogue=catalogue_with(kernel_dir))
    if bench.machine.cannot_run:
        raise CurvebenchError(bench.machine.cannot_run)
    plan = plan_rerun(original, bench, patterns, budget)
    say(_announcement(plan), err=True)
    with progress_display() as on_progress:
        again = perform_rerun(original, bench, plan, on_progress)
    check = check_rerun(original, again, plan.left_out, patterns)
    try:
        if output:
            save_records({output: again})
    finally:
        if as_json:
            print_json(check)
        else:
            print_rerun(check, Terminal())
    raise typer.Exit(STATUS[check.verdict])


def _announcement(plan: Plan) -> str:
    request = plan.request
    return (
        f"Running again with seed {request.seed}, a budget of {request.budget:g} s, "
        f"turbo {plan.controls['turbo']} and SMT {plan.controls['smt']}."
    )
