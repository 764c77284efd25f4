"""Reads a file of either format. Needs no server."""

import gzip
import io
import json
from dataclasses import dataclass

from curvebench.importers.content import Content
from curvebench.importers.errors import BadFileError
from curvebench.importers.paper_csv import read_paper_csv
from curvebench.importers.records import build_runs
from curvebench.importers.supercop import read_supercop
from curvebench.importers.supercop_lines import is_data_file, scan
from curvebench.protocol.imports import (
    FileFormat,
    ImportedFigure,
    ImportedRun,
    ImportOptions,
    ImportReport,
)
from curvebench.record import Run

MAX_CSV_MIB = 2
_HEAD = 1 << 20
_OTHER_FILES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or an archive. Save the sheet as CSV",
    (b"\xfd7zXZ", b"BZh9", b"\x28\xb5\x2f\xfd"): "compressed, and not by gzip. Decompress it",
    (b"%PDF",): "a PDF. Copy its figures into a CSV",
    (b"{",): "JSON. `curvebench upload` stores a run record",
}


@dataclass(frozen=True)
class Reading:
    runs: list[Run]
    report: ImportReport
    body: bytes
    """All that a server needs to read the same runs."""


def read_file(file: io.BufferedReader, options: ImportOptions, limit_mib: int) -> Reading:
    content = Content(file, limit_mib)
    stream = io.BufferedReader(content, _HEAD)
    head = stream.peek(_HEAD)
    encoding = json.detect_encoding(head)
    format_: FileFormat
    if options.excerpt_of or is_data_file(head.decode(encoding, "replace")):
        found = scan(io.TextIOWrapper(stream, encoding, errors="replace"))
        findings, notes = read_supercop(found)
        format_, body = "supercop", gzip.compress(found.excerpt().encode(), compresslevel=1)
    else:
        format_, body = "csv", _csv_bytes(stream)
        findings, notes = read_paper_csv(body, options.decimal)
    sha256 = options.excerpt_of or content.sha256
    runs = build_runs(findings, options.name, sha256)
    if not runs:
        notes.insert(0, "The file holds no scalar multiplication to import.")
    described = [_described(run) for run in runs]
    report = ImportReport(format=format_, sha256=sha256, runs=described, notes=notes)
    return Reading(runs, report, body)


def _csv_bytes(stream: io.BufferedIOBase) -> bytes:
    data = stream.read((MAX_CSV_MIB << 20) + 1)
    if not data.strip():
        raise BadFileError("The file is empty.")
    for starts, advice in _OTHER_FILES.items():
        if data.startswith(starts):
            raise BadFileError(f"The file is {advice}.")
    if len(data) > MAX_CSV_MIB << 20:
        raise BadFileError(
            f"The file is no SUPERCOP data file, and a CSV may hold at most {MAX_CSV_MIB} MiB."
        )
    return data


def _described(run: Run) -> ImportedRun:
    origin = run.results[0].imported
    assert origin
    return ImportedRun(
        id=run.id,
        **origin.model_dump(include={"source", "processor", "host", "date"}),
        outcome="not-stored",
        figures=[
            ImportedFigure(
                **result.model_dump(include={"benchmark", "toolchain", "cycles", "clock"}),
                samples=sum(map(len, result.samples)),
            )
            for result in run.results
        ],
    )
