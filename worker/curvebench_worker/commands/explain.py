"""`curvebench explain`."""

import secrets
from typing import Annotated

import typer

from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import JobRequest
from curvebench.record import Result, RunRequest
from curvebench.terminal.common import AsJson, validated
from curvebench.terminal.output import Terminal, say_json
from curvebench.terminal.profiles import instructions_per_cycle, print_profiles
from curvebench_worker.commands.display import progress_display
from curvebench_worker.commands.options import BudgetOption, KernelDirs, OneToolchain, one_entry
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.runs.runner import perform_run
from curvebench_worker.workbench import Workbench


def explain(
    benchmark: Annotated[str, typer.Argument(metavar="ID", help="A benchmark.")],
    other: Annotated[str | None, typer.Argument(help="Another, to set beside it.")] = None,
    toolchain: OneToolchain = None,
    kernel_dir: KernelDirs = None,
    budget: BudgetOption = 2,
    as_json: AsJson = False,
) -> None:
    """Show what one call runs: instructions, their mix and functions, code size and stack depth."""
    catalogue = catalogue_with(kernel_dir)
    entries = [one_entry(catalogue, each, "explain") for each in filter(None, (benchmark, other))]
    ids = [entry.benchmark.id for entry in entries]
    if simulated := [each.benchmark.id for each in entries if each.benchmark.platform == "fpga"]:
        raise CurvebenchError(f"{simulated[0]} is a simulated FPGA core, and runs no instructions.")
    validated(JobRequest, {"benchmarks": ids, "budget": budget})
    bench = Workbench(catalogue=catalogue)
    if bench.machine.cannot_run:
        raise CurvebenchError(bench.machine.cannot_run)
    request = RunRequest(
        benchmarks=list(dict.fromkeys(ids)),
        toolchains=[bench.toolchain(toolchain).name],
        budget=budget,
        seed=secrets.randbits(32),
        explain=True,
    )
    with progress_display() as on_progress:
        run = perform_run(bench, request, on_progress, check_constant_time=False)
    results = [next(each for each in run.results if each.benchmark == id_) for id_ in ids]
    documents = list(map(_document, results))
    if as_json:
        say_json({"benchmarks": documents})
    else:
        print_profiles(results, Terminal())


def _document(result: Result) -> dict[str, object]:
    if result.status != "ok":
        raise CurvebenchError(f"{result.benchmark} is {result.status}. {result.reason}")
    if result.profile is None:
        raise CurvebenchError(f"{result.benchmark} cannot be traced.")
    return {
        "id": result.benchmark,
        **result.model_dump(include={"toolchain", "cycles", "grade"}),
        "instructions_per_cycle": instructions_per_cycle(result),
        **result.profile.model_dump(),
    }
