"""The figures in a CSV of a paper's table, one to a row."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

from curvebench.core.curves import built_in_curves
from curvebench.core.operations import SCALARMULT
from curvebench.importers.amounts import (
    UNITS,
    Amount,
    Mark,
    Unit,
    parse_amount,
    parse_unit,
    shared_mark,
    value_of,
)
from curvebench.importers.errors import BadLineError, quoted
from curvebench.importers.records import Finding, Machine, short_hash, slug, unidentified
from curvebench.importers.sheet import Row, Sheet, plain, read_sheet
from curvebench.protocol.imports import DecimalMark
from curvebench.record.fields import MAX_NAME, MAX_TEXT, Clock

Value = TypeVar("Value")

_REQUIRED = ("paper", "implementation", "curve", "processor", "cycles")
_COUNTS = ("threads", "batch")
_TEXTS = ("citation", "notes")
_OPTIONAL = ("unit", "clock", "operation", "compiler", "constant_time", "platform", "statistic")
_MAX_ID_PART = 60

# The heading of the figures may give their unit: `kcc`, `Cycles (k)`.
_FIGURE_HEADINGS = {
    heading: unit
    for word, unit in UNITS.items()
    if unit.counts != "time"
    for heading in (f"cycles{word}", f"value{word}", *([word] if len(word) > 1 else []))
} | {"cyclesx1000": Unit(1000), "cycles1000": Unit(1000), "cycles103": Unit(1000)}
_HEADINGS = (
    {plain(name): name for name in (*_REQUIRED, *_OPTIONAL, *_COUNTS, *_TEXTS, "year")}
    | dict.fromkeys(_FIGURE_HEADINGS, "cycles")
    | {"units": "unit", "cpu": "processor", "note": "notes"}
)

_MARKS: dict[DecimalMark | None, Mark] = {"point": ".", "comma": ","}
_CLOCKS: dict[str, Clock] = {
    "pmu": "pmu",
    "core": "pmu",
    "core cycles": "pmu",
    "tsc": "tsc",
    "rdtsc": "tsc",
    "tsc ticks": "tsc",
    "simulated": "simulated",
    "unknown": "unknown",
}
_PLATFORMS = {"x86-64": "x86-64", "amd64": "x86-64", "fpga": "fpga", "other": "other"}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "0"), False)
_NOT_STATED = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "na", "null")
# Its namesake without the sign may well come in another file.
_SHARP = re.compile(r"\b[A-Za-z]#")


def read_paper_csv(data: bytes, decimal: DecimalMark | None) -> tuple[list[Finding], list[str]]:
    """The figures, and notes on what was left out or assumed."""
    sheet = read_sheet(data, _HEADINGS, _REQUIRED)
    if not sheet.rows:
        raise BadLineError(sheet.header.line, "no row follows the header.")
    rows = [_Cells(sheet, row) for row in sheet.rows]
    amounts = [row.amount() for row in rows]
    others, findings, notes = shared_mark(amounts), [], sheet.notes
    for row, amount in zip(rows, amounts, strict=True):
        if amount.unit.counts == "time":
            notes.append(f"Line {row.line} is left out: it gives a time, not a count of cycles.")
            continue
        read = partial(value_of, amount, _MARKS.get(decimal), others, sheet.delimiter == ",")
        findings.append(_finding(row, row.checked("cycles", read), amount.unit))
    return _with_distinct_variants(findings), notes + _assumptions(findings)


def _with_distinct_variants(findings: list[Finding]) -> list[Finding]:
    """An id drops signs, and yet `C#` is not `C`. Where only they tell two apart, a hash does."""

    def signs(each: Finding) -> str:
        names = each.imported["source"] + each.imported["implementation"]
        return re.sub(r"[\w\s+-]", "", unicodedata.normalize("NFKC", names))

    spellings = Counter(
        variant for variant, _ in {(each.variant, signs(each)) for each in findings}
    )
    return [
        replace(each, variant=f"{each.variant}-{short_hash(signs(each))}")
        if (signs(each) and spellings[each.variant] > 1)
        or _SHARP.search(each.imported["implementation"])
        else each
        for each in findings
    ]


class _Cells:
    """One row. Whatever it refuses, it refuses by line and column."""

    def __init__(self, sheet: Sheet, row: Row) -> None:
        self._sheet, self._row, self.line = sheet, row, row.line
        self._check_shape()

    def _check_shape(self) -> None:
        sheet, cells = self._sheet, self._row.cells
        place = sheet.columns["cycles"]
        counted_next = place + 1 in map(sheet.columns.get, (*_COUNTS, "constant_time"))
        pair = ",".join(cells[place : place + 2])
        parted = re.fullmatch(r"[0-9]{1,3},[0-9]{1,3} ?([^\d,]*)", pair)
        if sheet.delimiter == "," and parted and plain(parted[1]) in UNITS and not counted_next:
            cause = f"the comma parts {quoted(pair)} into two cells. Put the number in quotes."
            raise sheet.fault(self._row, "cycles", cause)
        header = sheet.header.cells
        width = max(place for place, heading in enumerate(header, 1) if heading)
        if any(cells[width:]):
            raise BadLineError(
                self.line,
                f"it has more cells than the header's {width}. "
                f"Put a cell that holds {sheet.delimiter!r} in quotes.",
            )

    def checked(self, column: str, read: Callable[[], Value]) -> Value:
        try:
            return read()
        except ValueError as error:
            raise self._sheet.fault(self._row, column, str(error)) from None

    def text(self, column: str, limit: int = MAX_NAME) -> str:
        """Empty where an optional cell states nothing."""
        text = self._sheet.cell(self._row, column)
        if len(text) > limit:
            raise self.fault(column, f"it has {len(text)} characters, and the limit is {limit}.")
        if re.search(r"[\x00-\x1f\x7f-\x9f]", text):
            raise self.fault(column, f"{quoted(text)} holds a control character.")
        if column in _REQUIRED and not text:
            raise self.fault(column, "it is empty.")
        return "" if column not in _REQUIRED and text.casefold() in _NOT_STATED else text

    def fault(self, column: str, cause: str) -> BadLineError:
        return self._sheet.fault(self._row, column, cause)

    def choice(self, column: str, choices: Mapping[str, Value], default: Value) -> Value:
        text, known = self.text(column), {plain(word): each for word, each in choices.items()}
        if text and plain(text) not in known:
            raise self.fault(column, f"{quoted(text)} is none of {', '.join(choices)}.")
        return known[plain(text)] if text else default

    def whole(self, column: str, allowed: range) -> int | None:
        text = self.text(column)
        match = re.fullmatch(r"([0-9]+)([.,]00?)?", text)
        if text and not (match and int(match[1]) in allowed):
            cause = f"{quoted(text)} is not a whole number from {allowed[0]} to {allowed[-1]}."
            raise self.fault(column, cause)
        return int(match[1]) if match else None

    def amount(self) -> Amount:
        sheet = self._sheet
        heading = _FIGURE_HEADINGS[plain(sheet.header.cells[sheet.columns["cycles"]])]
        # A column of figures is called cycles whatever it counts.
        given = Unit(heading.multiple, "ticks" if heading.counts == "ticks" else None)
        if unit := self.text("unit"):
            given = self.checked("unit", lambda: parse_unit(unit).joined(given))
        return self.checked("cycles", lambda: parse_amount(self.text("cycles"), given))


def _finding(row: _Cells, cycles: float, unit: Unit) -> Finding:
    paper, name, processor = (row.text(each) for each in ("paper", "implementation", "processor"))
    threads, batch = (row.whole(column, range(1, 1_000_001)) or 1 for column in _COUNTS)
    clock, platform = _clock_and_platform(row, unit)
    curve, year = row.text("curve", _MAX_ID_PART), row.whole("year", range(1900, 3000))
    kind = [f"{threads}threads" if threads > 1 else "", f"batch{batch}" if batch > 1 else ""]
    return Finding(
        line=row.line,
        machine=Machine(
            name=f"{processor} (imported from {paper})",
            processor=unidentified(processor),
            architecture="x86_64" if platform == "x86-64" else platform,
        ),
        curve=_curve_ids().get(plain(curve)) or slug(curve),
        operation=slug(row.text("operation", _MAX_ID_PART) or SCALARMULT),
        variant="-".join(filter(None, [slug(paper), slug(name), *kind])),
        toolchain=row.text("compiler") or "unknown",
        clock=clock,
        cycles=cycles,
        entry={
            "summary": f"{name}, as {paper} gives it.",
            "platform": platform,
            "threads": threads,
            "batch": batch,
            "constant_time": row.choice("constant_time", _ANSWERS, False),
        },
        imported={
            "format": "csv",
            "source": paper,
            "citation": row.text("citation", MAX_TEXT) or None,
            "implementation": name,
            "processor": processor,
            "date": str(year) if year else None,
            "statistic": row.text("statistic") or None,
            "stated": [cycles],
            "notes": [note] if (note := row.text("notes", MAX_TEXT)) else [],
        },
    )


def _clock_and_platform(row: _Cells, unit: Unit) -> tuple[Clock, str]:
    ticks, platform = unit.counts == "ticks", row.choice("platform", _PLATFORMS, "")
    implied: Clock = "tsc" if ticks else "simulated" if platform == "fpga" else "unknown"
    clock = row.choice("clock", _CLOCKS, implied)
    if ticks and clock != "tsc":
        raise row.fault("clock", "the figure is in ticks, which only the clock tsc counts.")
    if platform and (platform == "fpga") != (clock == "simulated"):
        raise row.fault("platform", "the platform fpga and the clock simulated go together.")
    return clock, platform or ("fpga" if clock == "simulated" else "x86-64")


@cache
def _curve_ids() -> dict[str, str]:
    return {
        plain(name): curve.id
        for curve in built_in_curves()
        for name in (curve.id, curve.name, curve.familiar_name, *curve.aliases)
    }


def _assumptions(findings: list[Finding]) -> list[str]:
    notes = []
    if new := sorted({each.curve for each in findings} - set(_curve_ids().values())):
        notes.append(f"Not among curvebench's curves, and kept by name: {', '.join(new)}.")
    if unknown := sum(each.clock == "unknown" for each in findings):
        notes.append(
            f"Figures with an unknown clock: {unknown}. They get no ratio. If the paper counts "
            "core cycles, give `core` in the column `clock`."
        )
    return notes
