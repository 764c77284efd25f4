"""A table file's comparison, in its author's words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from curvebench.analysis.formats.figures import MIXED_CODE, Entry, Figures
from curvebench.analysis.formats.names import (
    capitalised,
    cite_keys,
    curve_name,
    implementation_name,
    operation_name,
    source_name,
)
from curvebench.analysis.formats.page import MISSING, Printed, Words, records_of
from curvebench.analysis.numbers import format_cycles, format_kilocycles
from curvebench.analysis.tables.choosing import names_setting
from curvebench.analysis.tables.outline import MAX_DIGITS, Line, Outline, Row, Wording
from curvebench.protocol.tables import Cell, Comparison

_ROUNDING = 0.05
"""The most by which rounding may change a figure: what two significant digits do."""


def authored(outline: Outline, table: Comparison) -> tuple[Printed, list[str]]:
    """Also labels the comparison's headings, and gives remarks for the author."""
    across = [[cell for cell in row.cells if cell] for row in table.rows]
    down = [
        [cell for cell in cells if cell]
        for cells in zip(*(r.cells for r in table.rows), strict=True)
    ]
    figures = Figures(table, _areas(outline, across, down))
    header = [_name(*each, table) for each in zip(outline.columns, down, strict=True)]
    names = [_name(*each, table) for each in zip(outline.rows, across, strict=True)]
    spans = _groups(outline.columns, list(map(_span, outline.columns, down)))
    digits = [_digits(outline, cells, figures) for cells in down]
    rows = []
    for name, row, cells in zip(names, table.rows, across, strict=True):
        quotations = list(dict.fromkeys(figures.quotation(c) for c in cells if c.published))
        is_one = len(quotations) == 1
        places = [
            [_entry(*each, figures, quotes=not is_one)]
            for each in zip(row.cells, digits, strict=True)
        ]
        rows.append(
            figures.row((name, quotations * is_one + [MIXED_CODE] * row.mixed_code), places)
        )
        row.label = name.text
    for column, span, name in zip(table.columns, spans, header, strict=True):
        column.label = f"{span.text}: {name.text}" if span else name.text
    base = next((n for n, row in zip(names, outline.rows, strict=True) if row.baseline), None)
    unit = "Thousands of cycles" if outline.unit == "kilocycles" else "Cycles"
    # A label in LaTeX alone has no text that a sentence could hold.
    baseline = base and (table.baseline if base.latex == base.text else base.text)
    first = f"{unit}, and in brackets the ratio to {baseline}." if base else f"{unit}."
    page = Printed(
        caption=_words(outline.caption),
        label=outline.label,
        header=[_words(outline.heading), *header],
        spans=[None, *spans],
        rows=rows,
        groups=_groups(outline.rows, [None] * len(rows)),
        footnotes=figures.footnotes.listed(),
        notes=[figures.paragraph(first)],
        records=records_of(table),
        has_bibliography=True,
    )
    return page, [
        f"the column {column.label!r} has more digits than asked for, since rounding would mislead."
        for column, own in zip(table.columns, digits, strict=True)
        if own is not None and own > outline.digits
    ]


def _areas(outline: Outline, across: list[list[Cell]], down: list[list[Cell]]) -> list[list[Cell]]:
    """The parts of the table within which a reader compares."""
    if any(map(names_setting, outline.columns)):
        return down
    if all(column.variant for column in outline.columns) and all(map(names_setting, outline.rows)):
        return across
    return [[cell for cells in across for cell in cells]]


def _words(wording: Wording) -> Words:
    return Words(wording.plain, latex=wording.latex)


def _name(line: Line, cells: list[Cell], table: Comparison) -> Words:
    is_quoted = isinstance(line, Row) and line.is_quoted
    keys = [key for cell in cells for key in cite_keys(cell)] if is_quoted else []
    words = _words(line.label) if line.label else Words(_default_name(line, cells, table))
    return replace(words, cite=list(dict.fromkeys(keys if line.cite is None else line.cite)))


def _default_name(line: Line, cells: list[Cell], table: Comparison) -> str:
    """Says what the line chooses."""
    cell = next((each for each in cells if each.value), cells[0])
    setting = next(each for each in table.settings if each.id == cell.setting)
    processor = (setting.processor and setting.processor.microarchitecture) or setting.label
    is_row = isinstance(line, Row)
    names = dict.fromkeys(implementation_name(each) for each in cells if each.value or each is cell)
    is_source = cell.figure or (cell.imported and len(names) > 1)
    who = source_name(cell) if is_source else " and ".join(names)
    parts = [
        curve_name(cell.curve) if line.curve and (is_row or not line.operation) else "",
        capitalised(operation_name(cell.operation)) if line.operation else "",
        who if line.variant or (is_row and cell.published) else "",
        processor if line.processor else "",
        line.toolchain,
        line.turbo and f"turbo {line.turbo}",
        line.smt and f"SMT {line.smt}",
    ]
    return ", ".join(filter(None, parts)) or (who if is_row else "Cycles")


def _span(column: Line, cells: list[Cell]) -> Words | None:
    is_implied = column.curve and column.operation and not column.label
    return Words(curve_name(cells[0].curve)) if is_implied else None


def _groups(lines: Sequence[Line], implied: list[Words | None]) -> list[Words | None]:
    """A group lasts until the next. An empty one ends it."""
    groups, group = [], None
    for line, own in zip(lines, implied, strict=True):
        group = _words(line.group) if line.group else own or group
        groups.append(group if group and group.text else None)
    return groups


def _digits(outline: Outline, cells: list[Cell], figures: Figures) -> int | None:
    """Enough that no figure is far off, and none reads the same as a bold one that beats it."""
    if outline.unit == "cycles":
        return None
    values = [(cell.value, cell) for cell in cells if cell.value]
    for digits in range(outline.digits, MAX_DIGITS + 3):
        texts = [(format_kilocycles(value, digits), cell) for value, cell in values]
        bold = {text for text, cell in texts if figures.is_bold(cell)}
        beaten = {text for text, cell in texts if cell.rank and cell.rank > 1}
        half_step = 500 / 10**digits
        if not bold & beaten and all(half_step <= _ROUNDING * value for value, _ in values):
            break
    return digits


def _entry(cell: Cell | None, digits: int | None, figures: Figures, *, quotes: bool) -> Entry:
    if cell is None:
        return Words(MISSING), []
    spell = format_cycles if digits is None else partial(format_kilocycles, digits=digits)
    words, said = figures.entry(cell, spell)
    if not (cell.published and cell.value):
        return words, said
    if digits and float(words.text.replace(",", "")) == cell.value / 1000:
        # A paper's 159k is not known to be 159.0.
        text = words.text.rstrip("0").removesuffix(".")
        words = replace(words, text=text, unsaid=words.text.removeprefix(text))
    return words, [figures.quotation(cell)] * quotes + said
