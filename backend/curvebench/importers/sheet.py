"""Reads the rows of a CSV file, however a person or a spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

import chardet

from curvebench.importers.errors import BadFileError, BadLineError, quoted

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_DELIMITERS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'\A"?sep=(.)"?[ ,;\t]*(?=[\r\n])', re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_MAX_HEADER_LINE = 100


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    delimiter: str
    header: Row
    columns: dict[str, int]
    """The place of each known column that the header has."""
    rows: list[Row]
    notes: list[str]

    def cell(self, row: Row, column: str) -> str:
        place = self.columns.get(column, len(row.cells))
        return row.cells[place] if place < len(row.cells) else ""

    def fault(self, row: Row, column: str, cause: str) -> BadLineError:
        return BadLineError(row.line, cause, f"{self.columns[column] + 1} ({column})")


def plain(text: str) -> str:
    """A word without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def read_sheet(data: bytes, names: Mapping[str, str], required: Collection[str]) -> Sheet:
    """`names` maps each plain spelling of a heading to its column."""
    text, notes = _decode(data)
    hint = _SEPARATOR_HINT.match(text)
    delimiter, header = _find_header(text, hint[1] if hint else _DELIMITERS, names, required)
    columns = _columns(header, names, notes)
    if missing := [name for name in required if name not in columns]:
        raise BadLineError(header.line, f"the header lacks {', '.join(missing)}.")
    rows = []
    for row in _rows(text, delimiter, after=header.line):
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1:
            if max(map(filled[0].count, _DELIMITERS)) >= len(required) - 1:
                raise BadLineError(row.line, f"its cells are not parted by {delimiter!r}.")
            notes.append(f"Line {row.line} has one cell, and is left out: {quoted(filled[0])}.")
        elif filled and list(map(plain, row.cells)) != list(map(plain, header.cells)):
            rows.append(row)
    return Sheet(delimiter, header, columns, rows, notes)


def _decode(data: bytes) -> tuple[str, list[str]]:
    # Some old Windows programs end a file with Ctrl-Z, which would pass for binary data.
    found = chardet.detect(
        data.replace(b"\x1a", b" "),
        max_bytes=len(data),
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    encoding = found["encoding"] or "utf-8"
    is_legacy = encoding == "cp1252" and not data.isascii()
    notes = ["The file is not UTF-8, and was read as Windows-1252."] if is_legacy else []
    try:
        text = data.decode(encoding, "replace" if is_legacy else "strict")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = f"it is not {error.encoding.upper()} text. Save it as UTF-8."
        raise BadLineError(line, cause) from None
    if "\0" in text:
        raise BadLineError(text.count("\n", 0, text.index("\0")) + 1, "it holds a NUL character.")
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE).removesuffix("\x1a")), notes


def _rows(text: str, delimiter: str, after: int) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None).readlines()[after:]
    # Strict reading would refuse a space after a closing quote, so an open one is found by this.
    end = "\0"
    reader = csv.reader([*lines, end], delimiter=delimiter, skipinitialspace=True)
    line = after + 1
    try:
        for cells in reader:
            if cells == [end] and reader.line_num == line - after:
                return
            if end in "".join(cells):
                raise BadLineError(line, "a quotation mark opens a cell, and none closes it.")
            yield Row(line, [" ".join(cell.split()) for cell in cells])
            line = after + reader.line_num + 1
    except csv.Error as error:
        raise BadLineError(line, f"{error}.") from None


def _find_header(
    text: str, delimiters: str, names: Mapping[str, str], required: Collection[str]
) -> tuple[str, Row]:
    """The line that names the most columns. Each is read by itself: a title may hold anything."""
    candidates = []
    for number, line in enumerate(io.StringIO(text, newline=None).readlines(), 1):
        if number > _MAX_HEADER_LINE:
            break
        for delimiter in delimiters:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            known = {names[plain(cell)] for cell in cells if plain(cell) in names}
            row = Row(number, [cell.strip() for cell in cells])
            candidates.append((len(known), delimiter, row))
    count, delimiter, header = max(candidates, key=lambda each: each[0], default=(0, "", None))
    if header is None or count < 2:
        raise BadFileError(
            "The file is neither a SUPERCOP data file nor a CSV whose header names the columns "
            f"{', '.join(required)}."
        )
    return delimiter, header


def _columns(header: Row, names: Mapping[str, str], notes: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place, heading in enumerate(header.cells):
        if (name := names.get(plain(heading))) and columns.setdefault(name, place) != place:
            cause = f"{quoted(heading)} repeats column {columns[name] + 1} ({name})."
            raise BadLineError(header.line, cause, str(place + 1))
    absent = [spelling for spelling, name in names.items() if name not in columns]
    for place, heading in enumerate(header.cells):
        if not heading or place in columns.values():
            continue
        # Leaving out a misspelt `unit` would make every figure a thousand times too small.
        if near := get_close_matches(plain(heading), absent, n=1, cutoff=0.75):
            cause = f"{quoted(heading)} is no known column. Is it {names[near[0]]}?"
            raise BadLineError(header.line, cause, str(place + 1))
        notes.append(f"Column {place + 1}, {quoted(heading)}, is not known and is left out.")
    return columns
