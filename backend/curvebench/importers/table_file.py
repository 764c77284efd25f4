"""An author's table file, and the files that it gives. docs/tables.md describes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID

from curvebench.analysis.formats import bibtex, latex, markdown, spreadsheet
from curvebench.analysis.formats.authored import authored
from curvebench.analysis.tables.authored import Arranged, arrange
from curvebench.analysis.tables.outline import Outline
from curvebench.core.lists import some_of
from curvebench.core.toml_files import TomlFile
from curvebench.errors import CurvebenchError
from curvebench.importers.reading import MAX_CSV_MIB, read_file
from curvebench.protocol.imports import ImportOptions
from curvebench.protocol.runs import Source
from curvebench.protocol.tables import Comparison, TableRequest
from curvebench.record import Run


@dataclass(frozen=True)
class TableFile:
    file: TomlFile
    outline: Outline
    inputs: dict[str, Path]
    """The other files that it reads, by the paths that it gives them."""
    quoted: list[Run]
    notes: list[str]
    """What was left out of the quoted figures, or assumed."""

    @property
    def name(self) -> str:
        return self.file.path.stem

    @property
    def caption(self) -> str:
        return self.outline.caption.plain

    def arrange(self, runs: Sequence[Run], sources: Mapping[UUID, Source]) -> Arranged:
        # A corrected CSV must win over what was once imported from it.
        replaced = {run.host.id for run in self.quoted}
        distinct = {run.id: run for run in runs if run.host.id not in replaced}
        with self.file.blaming():
            return arrange(self.outline, [*distinct.values(), *self.quoted], sources)

    def request(self, runs: Sequence[Run]) -> TableRequest:
        """The nearest view of the Compare page, where only `runs` are known."""
        table = self.arrange(runs, {}).table
        held = {result.benchmark for run in runs for result in run.results}
        rows = [[c for c in row.cells if c and c.benchmark in held] for row in table.rows]
        cells = [cell for row in rows for cell in row]
        has_operations = any(len({(c.curve, c.operation) for c in row}) > 1 for row in rows)
        bases = {cell.ratio.divisor_benchmark for cell in cells if cell.ratio}
        # These filters would remove a quoted figure.
        quotes = any(cell.published for cell in cells)
        settings = [] if quotes else [each for each in table.settings if not each.published]
        return TableRequest(
            benchmark=list(dict.fromkeys(cell.benchmark for cell in cells)),
            processor=sorted({each.processor.id for each in settings if each.processor}),
            toolchain=sorted({each.toolchain for each in settings if each.toolchain}),
            columns="operation" if has_operations else None,
            baseline=bases.pop() if len(bases) == 1 else None,
            published=quotes,
        )


@dataclass(frozen=True)
class Written:
    texts: dict[str, str]
    """By suffix."""
    remarks: list[str]
    """For the author."""
    own_keys: list[str]
    """Cited, and left to the author's bibliography."""


def read_table_file(path: Path) -> TableFile:
    file = TomlFile(path)
    outline = file.validate(Outline)
    if outline.unit == "cycles" and "digits" in outline.model_fields_set:
        with file.blaming("digits"):
            raise CurvebenchError('`digits` needs unit = "kilocycles".')
    if not outline.quoted:
        return TableFile(file, outline, {}, [], [])
    quoted = path.parent / outline.quoted
    with file.blaming("quoted"):
        runs, notes = _read_quoted(
            quoted, ImportOptions(name=quoted.name or None, decimal=outline.decimal)
        )
    return TableFile(file, outline, {outline.quoted: quoted}, runs, notes)


def write_table(table_file: TableFile, runs: Sequence[Run]) -> dict[str, str]:
    return typeset(table_file, runs, {}).texts


def typeset(table_file: TableFile, runs: Sequence[Run], sources: Mapping[UUID, Source]) -> Written:
    table, remarks = table_file.arrange(runs, sources)
    # An author vouches for every record, and a file and a server must give the same table.
    for run in table.runs:
        run.source = None
    page, of_digits = authored(table_file.outline, table)
    entries = bibtex.entries(page.keys, table)
    return Written(
        texts={
            ".tex": latex.typeset(page),
            ".bib": bibtex.bibliography(entries.values()),
            ".md": markdown.typeset(page),
            ".csv": spreadsheet.write_anonymous(table),
        },
        remarks=table_file.notes + _unshown(table_file, table) + remarks + of_digits,
        own_keys=[key for key in page.keys if key not in entries],
    )


def _unshown(table_file: TableFile, table: Comparison) -> list[str]:
    """Or a misspelt operation would only leave a dash."""
    shown = {c.imported.line for row in table.rows for c in row.cells if c and c.imported}
    quoted = {
        each.imported.line for run in table_file.quoted for each in run.results if each.imported
    }
    lines = some_of([str(line) for line in sorted(quoted - shown)], 10)
    return (
        [f"{table_file.outline.quoted}: no cell shows the figure of line {lines}."] if lines else []
    )


def _read_quoted(path: Path, options: ImportOptions) -> tuple[list[Run], list[str]]:
    try:
        with path.open("rb") as stream:
            reading = read_file(stream, options, 2 * MAX_CSV_MIB)
    except OSError as error:
        raise CurvebenchError(f"{path}: {error.strerror}.") from None
    except CurvebenchError as error:
        message = str(error).replace(
            "--decimal point or --decimal comma", 'decimal = "point" or "comma"'
        )
        raise CurvebenchError(f"{path}: {message}") from None
    runs = list(map(_undated, reading.runs)) if reading.report.format == "csv" else reading.runs
    return runs, [f"{path.name}: {note}" for note in reading.report.notes]


def _undated(run: Run) -> Run:
    """An import is dated when it is read, and a table must be the same on any day."""
    years = [
        int(each.imported.date) for each in run.results if each.imported and each.imported.date
    ]
    moment = datetime(max(years, default=1970), 1, 1, 12, tzinfo=UTC)
    return run.model_copy(update={"started_at": moment, "finished_at": moment})
