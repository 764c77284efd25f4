"""`curvebench reference`."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from curvebench.analysis.numbers import plural
from curvebench.core.files import require_writable, write_output
from curvebench.core.reference_runs import SUFFIX, compressed, read_compressed
from curvebench.core.resources import REFERENCE_RUNS
from curvebench.errors import CurvebenchError
from curvebench.record import Run
from curvebench.terminal.common import Url
from curvebench.terminal.output import say
from curvebench.terminal.run_source import RUN_HELP, load_run
from curvebench_worker.commands import run as measuring
from curvebench_worker.commands.options import BudgetOption
from curvebench_worker.runs.anonymity import Identity, name_of
from curvebench_worker.runs.publishing import SUITE, anonymous, require_fit


def reference(
    context: typer.Context,
    record: Annotated[
        str | None, typer.Argument(help=f"{RUN_HELP} Without it, the whole suite is measured.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(help="By default it joins those that ship, under its processor's name."),
    ] = None,
    budget: BudgetOption = 120,
    url: Url = None,
) -> None:
    """Write a reference run: the whole suite on one processor, to ship with curvebench."""
    if output and not output.name.endswith(SUFFIX):
        raise CurvebenchError(f"{output}: the name of a reference run ends in {SUFFIX}.")
    require_writable(output or REFERENCE_RUNS / f"new{SUFFIX}")
    run = _read(record, url) if record else _measure(context, budget)
    require_fit(run)
    run = anonymous(run, Identity.here([run]))
    file = output or _usual_file(run)
    write_output(file, compressed(run))
    lacking = sum(result.status == "unsupported" for result in run.results)
    say(f"Wrote {file}: {plural(len(run.results), 'result')}, {lacking} unsupported.")


def _read(record: str, url: str | None) -> Run:
    return read_compressed(Path(record)) if record.endswith(".gz") else load_run(record, url)


def _measure(context: typer.Context, budget: float) -> Run:
    file = Path(tempfile.mkdtemp(prefix="curvebench-"), "run.json")
    # A faulty result is refused afterwards, by name.
    with suppress(typer.Exit):
        measuring.run(context, suite=SUITE, budget=budget, until_quiet=True, output=file)
    say(f"The record as measured is kept as {file}", err=True)
    return load_run(str(file), None)


def _usual_file(run: Run) -> Path:
    """Several processors may share a microarchitecture."""
    file, key = REFERENCE_RUNS / f"{name_of(run)}{SUFFIX}", run.environment.processor.key
    if file.exists() and read_compressed(file).environment.processor.key != key:
        return file.with_name(f"{name_of(run)}-{key.lower()}{SUFFIX}")
    return file
