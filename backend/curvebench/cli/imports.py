"""`import`: figures from a SUPERCOP data file or a paper's CSV."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from curvebench.core.text import printable, printable_json
from curvebench.errors import CurvebenchError
from curvebench.importers.errors import BadFileError
from curvebench.protocol.imports import ImportedRun, ImportOptions, ImportReport
from curvebench.terminal.common import AsJson, Url, client_for, validated

MAX_FILE_MIB = 16_384

_OUTCOMES = {
    "not-stored": "would be stored as",
    "stored": "stored as",
    "already-stored": "already stored as",
    "retracted": "stored before, and retracted, as",
}
_UNITS = {"pmu": "core cycles", "tsc": "TSC ticks", "simulated": "FPGA cycles"}


def import_file(
    file: Annotated[Path, typer.Argument(help="A SUPERCOP data file or a CSV, plain or gzip.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be stored. Needs no server.")
    ] = False,
    decimal: Annotated[
        str | None, typer.Option(help="point or comma, where a CSV's numbers leave it open.")
    ] = None,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Store figures that others measured: all of a file's, or none.

    --json prints the report that POST /imports answers with.
    """
    from curvebench.importers.reading import read_file

    # A file's name need not be UTF-8.
    name = file.name.encode(errors="replace").decode() or None
    options = validated(ImportOptions, {"name": name, "decimal": decimal})
    try:
        with file.open("rb") as stream:
            reading = read_file(stream, options, MAX_FILE_MIB)
    except OSError as error:
        raise CurvebenchError(f"{file}: {error.strerror}.") from None
    except BadFileError as error:
        raise CurvebenchError(f"{file}: {error}") from None
    report = reading.report
    if report.runs and not dry_run:
        if report.format == "supercop":
            options.excerpt_of = report.sha256
        with client_for(url) as client:
            report.runs = client.import_file(reading.body, options).runs
    as_text = "\n".join(_lines(report))
    text = printable_json(report.model_dump_json(indent=2)) if as_json else as_text
    sys.stdout.buffer.write(f"{text}\n".encode())


def _lines(report: ImportReport) -> list[str]:
    lines = [line for run in report.runs for line in _run_lines(run)] + report.notes
    if all(run.outcome != "stored" for run in report.runs):
        lines.append("Nothing was stored.")
    return [printable(line.replace("\n", " ")) for line in lines]


def _run_lines(run: ImportedRun) -> list[str]:
    where = ", ".join(filter(None, [run.source, run.processor, run.host, run.date]))
    rows = [
        (each.benchmark, f"{each.cycles:,.12g}", _UNITS.get(each.clock, "(unknown clock)"))
        for each in run.figures
    ]
    names, numbers, units = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        f"{where}: {_OUTCOMES[run.outcome]} run {run.id}",
        *(
            f"  {name:{names}}  {number:>{numbers}} {unit:{units}}  {figure.toolchain}"
            for (name, number, unit), figure in zip(rows, run.figures, strict=True)
        ),
    ]
