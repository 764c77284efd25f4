"""`export` and `verdicts`: tables and pages to cite."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any
from uuid import UUID

import typer

from curvebench.analysis.changes import source_version
from curvebench.core.reference_runs import load_reference_runs
from curvebench.errors import CurvebenchError
from curvebench.protocol.tables import TableRequest
from curvebench.record import Run
from curvebench.record.digest import digest_of
from curvebench.terminal.common import Url, WithReference, validated
from curvebench.terminal.measuring_options import Patterns
from curvebench.terminal.output import complain, emit
from curvebench.terminal.paper_options import (
    PaperFiles,
    use_papers,
    warn_of_absent,
)
from curvebench.terminal.run_source import read_citable

Output = Annotated[Path | None, typer.Option(help="Write this file, not standard output.")]
Axis = Annotated[str | None, typer.Option(help="implementation, curve, processor or operation.")]
Bits = Annotated[int | None, typer.Option(help="In bits.")]

_SUFFIXES = {".csv": "csv", ".json": "json", ".tex": "latex", ".bib": "bibtex"}


def _only(what: str) -> Any:
    return typer.Option(help=f"{what}. May be repeated.")


def export(
    context: typer.Context,
    benchmark: Patterns = None,
    format: Annotated[
        str | None,
        typer.Option(
            help="markdown, csv, json, latex, bibtex or bencher. By default the output's, "
            "or markdown."
        ),
    ] = None,
    baseline: Annotated[str | None, typer.Option(help="A benchmark's id or a processor's.")] = None,
    values: Annotated[str | None, typer.Option(help="cycles or ratio. By default both.")] = None,
    rows: Axis = None,
    columns: Axis = None,
    curve: Annotated[list[str] | None, _only("A curve's id")] = None,
    operation: Annotated[list[str] | None, _only("Such as sign")] = None,
    security: Annotated[
        list[int] | None, typer.Option(help="A level, so 128 takes X25519. May be repeated.")
    ] = None,
    min_security: Bits = None,
    max_security: Bits = None,
    constant_time: Annotated[
        bool | None,
        typer.Option("--constant-time/--variable-time", help="Only kernels of this class."),
    ] = None,
    threads: Annotated[list[int] | None, _only("A count of threads")] = None,
    batch: Annotated[list[int] | None, _only("A batch's size")] = None,
    origin: Annotated[list[str] | None, _only("paper, tuned, peer or external")] = None,
    processor: Annotated[list[str] | None, _only("A processor's id")] = None,
    host: Annotated[str | None, typer.Option(help="An id or a name.")] = None,
    toolchain: Annotated[list[str] | None, _only("Such as gcc")] = None,
    run: Annotated[list[str] | None, _only("A run's id")] = None,
    reference: WithReference = False,
    published: Annotated[bool, typer.Option(help="Add the papers' figures.")] = True,
    unit: Annotated[
        str | None, typer.Option(help="cycles, fpga-cycles, tsc-ticks or unknown.")
    ] = None,
    as_shown: Annotated[
        bool, typer.Option("--as-shown", help="With the dashboard's columns, intervals and ranks.")
    ] = False,
    sizes: Annotated[
        bool, typer.Option("--sizes", help="With instructions, code size and stack depth.")
    ] = False,
    sort: Annotated[
        str | None, typer.Option(help="`name`, or a column's id as the JSON format gives it.")
    ] = None,
    descending: Annotated[bool, typer.Option("--descending", help="The slowest first.")] = False,
    record: Annotated[
        list[Path] | None, typer.Option(help="Read this run record, not a server. May be repeated.")
    ] = None,
    paper: PaperFiles = None,
    table: Annotated[
        Path | None, typer.Option(help="A table file, which gives the rows, columns and words.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(help="Write this file. One that ends in .toml is a table file to start from."),
    ] = None,
    url: Url = None,
) -> None:
    """Write a comparison as Markdown, CSV, JSON, LaTeX, BibTeX or Bencher's JSON."""
    from curvebench.cli import exporting

    given = {
        name: value
        for name, value in context.params.items()
        if name in TableRequest.model_fields and value not in (None, ())
    }
    by_suffix = _SUFFIXES.get(output.suffix.lower() if output else "", "markdown")
    request = validated(TableRequest, {"format": by_suffix} | given)
    if record and url:
        raise CurvebenchError("Give --record or --url, not both.")
    use_papers(context, paper)
    exporting.spare(output, [*(record or ()), *(paper or ()), *filter(None, [table])])
    runs = [read_citable(path) for path in record or ()]
    _refuse_namesakes(runs)
    if table:
        exporting.export_table_file(table, request, runs, url, output)
    elif output and output.suffix.lower() == ".toml" and not format:
        exporting.write_starter(request, runs, url, output)
    else:
        exporting.export_comparison(request, runs, url, output)
    if runs:
        _warn_of_unlike_code(runs)
        warn_of_absent(runs)


def verdicts(
    context: typer.Context,
    records: Annotated[
        list[Path] | None, typer.Argument(help="Run records. Those of the same code are pooled.")
    ] = None,
    reference: WithReference = False,
    paper: PaperFiles = None,
    kernel_dir: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Only named, in the page's commands. May be repeated."),
    ] = None,
    output: Output = None,
) -> None:
    """Write the Markdown page of which of the papers' claims hold in some runs."""
    from curvebench.analysis.formats.verdict_page import verdict_page

    if not (records or reference):
        raise CurvebenchError("Give a run record, or --reference.")
    shipped = load_reference_runs() if reference else ()
    use_papers(context, paper)
    runs = [read_citable(path) for path in records or ()]
    folders = [each.name if each.is_absolute() else str(each) for each in kernel_dir or ()]
    emit(verdict_page(*runs, reference=shipped, kernel_dirs=folders), output)
    warn_of_absent([*runs, *shipped])


def _refuse_namesakes(runs: list[Run]) -> None:
    """A table would show the figures of one, and might cite the other."""
    first: dict[UUID, Run] = {}
    for run in runs:
        other = first.setdefault(run.id, run)
        if other is not run and digest_of(other) != digest_of(run):
            raise CurvebenchError(f"Two of the records have the id {run.id}, and they differ.")


def _warn_of_unlike_code(runs: list[Run]) -> None:
    """An external kernel's id names whatever its folder held, and a cell shows only one result."""
    versions: dict[str, set[tuple[str, ...] | None]] = defaultdict(set)
    for result in (result for run in runs for result in run.results):
        if result.build and result.build.sandboxed is not None:
            versions[result.benchmark].add(source_version(result))
    for id_, each in versions.items():
        if len(each) > 1:
            complain(
                f"the records hold {len(each)} versions of the code of {id_}. "
                "A cell shows one of them, and the notes of Markdown give its hash."
            )
