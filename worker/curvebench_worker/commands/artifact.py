"""`curvebench artifact`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from curvebench.analysis.numbers import plural
from curvebench.core.files import require_writable
from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import JobRequest
from curvebench.record import Run
from curvebench.terminal.common import AsJson, validated
from curvebench.terminal.output import Terminal, complain, say, say_json
from curvebench.terminal.paper_options import PaperFiles, paper_files
from curvebench.terminal.run_source import read_citable
from curvebench_worker.commands.display import progress_display
from curvebench_worker.commands.options import KernelDirs
from curvebench_worker.commands.rerun import STATUS
from curvebench_worker.commands.saving import save_records
from curvebench_worker.runs.anonymity import Identity

commands = typer.Typer(no_args_is_help=True, help="Make or check the artifact of a paper.")

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The artifact's folder.")]


@commands.command()
def create(
    folder: Folder,
    record: Annotated[list[Path], typer.Option(metavar="FILE...", help="Run records.")],
    more: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="[FILE]...")] = None,
    kernel_dir: KernelDirs = None,
    paper: PaperFiles = None,
    table: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="A table file. May be repeated. By default, all results."
        ),
    ] = None,
    named: Annotated[
        bool, typer.Option("--named", help="Keep the names of users, folders and hosts.")
    ] = False,
    allow: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="A user's or host's name to keep. May be repeated."),
    ] = None,
) -> None:
    """Write records, sources, tables, verdicts and the dashboard to one anonymous folder."""
    from curvebench_worker.artifact import creating
    from curvebench_worker.artifact.folder import publish, require_new

    require_new(folder)
    runs = _each_once([*record, *(more or ())])
    identity = None if named else Identity.here(runs, allow or ())
    order = creating.Order(runs, kernel_dir or (), paper_files(paper), table or (), identity)
    files = creating.create(order, complain)
    publish(folder, files)
    size = sum(len(file.content) for file in files.values()) / 1e6
    say(f"Wrote {folder}: {plural(len(files), 'file')}, {size:.1f} MB.")
    say(f"Check it: curvebench artifact check {shlex.quote(str(folder))}")


def _each_once(records: list[Path]) -> list[Run]:
    runs: dict[str, tuple[Path, Run]] = {}
    for path in records:
        run = read_citable(path)
        first, other = runs.setdefault(str(run.id), (path, run))
        if other != run:
            raise CurvebenchError(f"{first} and {path} differ, and both are the run {run.id}.")
    return [run for _, run in runs.values()]


@commands.command()
def check(
    folder: Folder,
    rerun: Annotated[
        bool, typer.Option("--rerun", help="Also build and measure again, in the sandbox.")
    ] = False,
    budget: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="In place of each record's.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the rerun's records here.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check an artifact. Exits 0 if all agrees, 1 if anything differs, and 2 if it cannot tell."""
    from curvebench_worker.artifact.report import print_report
    from curvebench_worker.artifact.review import Rerunning, review

    if not rerun and (output or budget is not None):
        raise CurvebenchError("--budget and --output need --rerun.")
    validated(JobRequest, {"benchmarks": ["*"], "budget": budget})
    if output:
        output.mkdir(parents=True, exist_ok=True)
        require_writable(output / "run.json")
    with progress_display() as on_progress:
        report, runs = review(folder, Rerunning(budget, on_progress) if rerun else None)
    try:
        if output:
            save_records({output / f"{run.id}.json": run for run in runs})
    finally:
        if as_json:
            say_json(report.model_dump(mode="json"))
        else:
            print_report(report, Terminal())
    raise typer.Exit(STATUS[report.verdict])
