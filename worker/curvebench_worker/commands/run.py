"""`curvebench run`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from curvebench.catalogue import load_catalogue
from curvebench.cli.common import parse_labels, validated
from curvebench.cli.results_table import print_run
from curvebench.errors import CurvebenchError
from curvebench.jobs.schemas import JobRequest
from curvebench.record import RunRequest
from curvebench.record.fields import DEFAULT_BUDGET
from curvebench_worker.commands.options import BudgetOption, Patterns, require_writable, select
from curvebench_worker.display import progress_display
from curvebench_worker.runner import perform_run
from curvebench_worker.workbench import Workbench


def run(
    patterns: Patterns = None,
    suite: Annotated[str | None, typer.Option(help="Without patterns, `quick`.")] = None,
    toolchain: Annotated[list[str] | None, typer.Option(help="May be repeated.")] = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    seed: Annotated[int | None, typer.Option(help="Fixes the inputs and their order.")] = None,
    output: Annotated[Path | None, typer.Option(help="Write the run record here.")] = None,
    revision: Annotated[str | None, typer.Option(help="Your own name for the code.")] = None,
    label: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE")] = None,
) -> None:
    """Build, verify and measure kernels on this machine, with no server."""
    suite = suite or (None if patterns else "quick")
    benchmarks = select(load_catalogue(), patterns or [], suite)
    if output:
        require_writable(output)
    # The same rules as for a job, so that whatever is measured can also be recorded.
    fields = {"budget": budget, "seed": seed, "revision": revision}
    job = validated(
        JobRequest, {"benchmarks": benchmarks, "labels": parse_labels(label or []), **fields}
    )
    bench = Workbench()
    if bench.machine.cannot_run:
        raise CurvebenchError(bench.machine.cannot_run)
    request = RunRequest(
        benchmarks=benchmarks,
        suite=suite,
        toolchains=list(dict.fromkeys(toolchain or [bench.toolchain(None).name])),
        budget=budget,
        seed=secrets.randbits(32) if seed is None else seed,
    )
    with progress_display() as on_progress:
        record = perform_run(bench, request, on_progress, revision=revision, labels=job.labels)
    try:
        if output:
            output.write_text(record.model_dump_json() + "\n", encoding="utf-8")
    finally:
        print_run(record, Console())
    if any(result.status not in ("ok", "unsupported") for result in record.results):
        raise typer.Exit(1)
