"""What `export` does: a comparison, an author's table file, or a table file to start from."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from uuid import UUID

from curvebench.analysis.formats import FORMATS, SUFFIXES, bibtex, latex
from curvebench.analysis.formats.starter import starter
from curvebench.analysis.tables.choosing import candidate, needed
from curvebench.analysis.tables.compare import compare_records
from curvebench.analysis.tables.outline import Choice
from curvebench.client import Client, RefusedError
from curvebench.core.files import write_output
from curvebench.core.lists import listed
from curvebench.core.reference_runs import load_reference_runs
from curvebench.core.toml_files import read_text
from curvebench.errors import CurvebenchError
from curvebench.importers.table_file import TableFile, read_table_file, typeset
from curvebench.protocol.runs import Source
from curvebench.protocol.tables import Comparison, Format, TableRequest
from curvebench.record import Run
from curvebench.terminal.common import client_for
from curvebench.terminal.output import complain, emit
from curvebench.terminal.paper_options import require_on_server

_WITHOUT_NOTES = ("csv", "bencher")
_BESIDE_TABLE_FILE = {"format", "reference", "run", "host"}

_Answer = Callable[[Format], str]


def spare(output: Path | None, inputs: Iterable[Path]) -> None:
    for path in inputs:
        if output and output.is_file() and path.exists() and output.samefile(path):
            raise CurvebenchError(f"The export reads {path}, so it will not write over it.")


def export_comparison(
    request: TableRequest, runs: list[Run], url: str | None, output: Path | None
) -> None:
    with _answering(request, runs, url) as answer:
        text = answer(request.format)
        _write(text, request.format, output)
        if (beside := _bibliography_beside(request, output)) and latex.cites(text):
            _write_beside(beside, answer("bibtex"))
        if request.format in _WITHOUT_NOTES:
            for caution in json.loads(answer("json")).get("cautions", []):
                complain(caution.replace("\n", " "))


def write_starter(request: TableRequest, runs: list[Run], url: str | None, output: Path) -> None:
    if output.exists():
        raise CurvebenchError(f"{output} exists. To use it, give it as --table.")
    plain = request.model_copy(update={"rows": "implementation", "columns": None})
    with _answering(plain, runs, url) as answer:
        emit(starter(Comparison.model_validate_json(answer("json"))), output)


def export_table_file(
    path: Path, request: TableRequest, runs: list[Run], url: str | None, output: Path | None
) -> None:
    if request.format not in SUFFIXES:
        raise CurvebenchError(f"A table file gives {listed(SUFFIXES)}, not {request.format}.")
    allowed = {"format", "reference"} if runs else _BESIDE_TABLE_FILE
    if others := sorted(request.model_dump(exclude_defaults=True).keys() - allowed):
        names = ("patterns" if n == "benchmark" else f"--{n.replace('_', '-')}" for n in others)
        raise CurvebenchError(f"The table file chooses what is shown. Leave out {listed(names)}.")
    table_file = read_table_file(path)
    spare(output, table_file.inputs.values())
    if runs:
        own = {run.id for run in runs}
        shipped = [run for run in _shipped(request) if run.id not in own]
        written = typeset(table_file, runs + shipped, {run.id: "reference" for run in shipped})
    else:
        with client_for(url) as client:
            written = typeset(table_file, *_fetch_runs(client, table_file, request))
    _write(written.texts[SUFFIXES[request.format]], request.format, output)
    if beside := _bibliography_beside(request, output):
        _write_beside(beside, written.texts[".bib"])
    for remark in written.remarks:
        complain(remark)
    if written.own_keys and request.format in ("latex", "bibtex"):
        complain(f"your own bibliography must have {listed(written.own_keys)}.")


def _shipped(request: TableRequest) -> list[Run]:
    return load_reference_runs() if request.reference else []


@contextmanager
def _answering(request: TableRequest, runs: list[Run], url: str | None) -> Iterator[_Answer]:
    """The comparison in any format, from records or else from a server."""
    request = request.model_copy(update={"digests": request.format == "json"})
    if runs:
        table = compare_records(request, runs, _shipped(request))
        yield lambda format_: FORMATS[format_][1](table)
        return
    with client_for(url) as client:
        require_on_server(client)
        yield lambda format_: _ask(client, request.model_copy(update={"format": format_}))


def _ask(client: Client, request: TableRequest) -> str:
    try:
        return client.table(request)
    except RefusedError as error:
        # A server of 0.1.0 has no digests.
        if not (request.digests and "digests" in str(error)):
            raise
        return client.table(request.model_copy(update={"digests": False}))


def _fetch_runs(
    client: Client, table_file: TableFile, request: TableRequest
) -> tuple[list[Run], dict[UUID, Source]]:
    """The records of the results that the server shows for the table's cells, and their stamps."""
    outline = table_file.outline
    wanted: list[Sequence[Choice]] = [[outline], outline.columns, outline.rows]
    operations = {line.operation for lines in wanted for line in lines if line.operation}
    narrows = any(all(line.operation for line in lines) for lines in wanted)
    everything = request.model_copy(update={"format": "json"})
    try:
        answer = client.table(
            everything.model_copy(update={"operation": sorted(operations) * narrows})
        )
    except RefusedError as error:
        if error.status != HTTPStatus.UNPROCESSABLE_ENTITY:
            raise
        # A misspelt operation is best named with its line.
        answer = client.table(everything)
    table = Comparison.model_validate_json(answer)
    settings = {each.id: each for each in table.settings}
    cells = [cell for row in table.rows for cell in row.cells if cell and cell.run_id]
    with table_file.file.blaming():
        chosen = needed(outline, [candidate(cell, settings[cell.setting]) for cell in cells])
    ids = sorted({cell.run_id for cell in chosen if cell.run_id})
    stored = [client.get_run(id_, reference=request.reference) for id_ in ids]
    return list(stored), {run.id: run.source for run in stored}


def _write(text: str, format_: Format, output: Path | None) -> None:
    if output and format_ == "bibtex" and not _is_replaceable(output):
        raise CurvebenchError(f"{output} is your own or was edited. Choose another name.")
    emit(text, output)
    for misfit in latex.misfits_in(text) if format_ == "latex" else []:
        complain(misfit)


def _bibliography_beside(request: TableRequest, output: Path | None) -> Path | None:
    is_tex = output and request.format == "latex" and output.suffix.lower() == ".tex"
    return output.with_suffix(".bib") if output and is_tex else None


def _write_beside(path: Path, text: str) -> None:
    if not _is_replaceable(path):
        advice = "`--format bibtex` prints the table's entries."
        complain(f"{path} is your own or was edited, so it is left as it is. {advice}")
        return
    write_output(path, text.encode())
    for other in sorted(path.parent.iterdir()):
        is_other = other.suffix.lower() == ".bib" and other.name != path.name and other.is_file()
        if is_other and (twice := sorted(_keys(text) & _keys(read_text(other)))):
            complain(f"{other} also has {listed(twice)}. BibTeX refuses a key in two of its files.")


def _is_replaceable(path: Path) -> bool:
    return not path.is_file() or bibtex.is_untouched(read_text(path))


def _keys(text: str) -> set[str]:
    return set(re.findall(r"^\s*@\w+\s*[{(]\s*([^,\s]+)\s*,", text, re.MULTILINE))
