"""Any comparison as a paper would print it, with the dashboard's rows and columns."""

from collections import Counter
from dataclasses import replace
from itertools import chain, groupby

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
from curvebench.analysis.tables.timing_words import CONSTANT_TIME, DOUBTS, qualified
from curvebench.core.lists import listed
from curvebench.core.operations import ranks_across_curves
from curvebench.protocol.tables import Axis, Cell, Comparison, Heading, Lead, Row

_MOST_CURVES = 3
_TIED = "Tied: too close to another result of its kind to tell apart."
_OPEN = "Not known to be the fastest on its curve."


def concise(table: Comparison) -> Printed:
    setter = _Setter(table)
    spans, header = zip(*setter.header(), strict=True)
    rows = [setter.row(row) for row in table.rows]
    return Printed(
        caption=Words(setter.caption()),
        header=list(header),
        spans=list(spans),
        rows=rows,
        groups=setter.groups(),
        footnotes=setter.figures.footnotes.listed(),
        notes=[setter.figures.paragraph()],
        records=records_of(table),
    )


def _present(row: Row) -> list[Cell]:
    return [cell for cell in row.cells if cell]


class _Setter:
    def __init__(self, table: Comparison) -> None:
        self._table, self._axes = table, (table.row_axis, table.column_axis)
        cells = self._cells = [cell for row in table.rows for cell in _present(row)]
        self._is_grouped = "operation" not in self._axes
        headed = [row for row in table.rows if self._is_grouped and row.contest]
        self.figures = Figures(
            table,
            areas=[] if "processor" in self._axes else [cells],
            headed={id(cell) for row in headed for cell in _present(row)},
        )
        self._leads = {(lead.row, lead.column): lead for lead in table.leads}
        self._curves = list(dict.fromkeys(cell.curve for cell in cells))
        self._operations = list(dict.fromkeys(cell.operation for cell in cells))
        named = {(c.curve, c.operation, implementation_name(c), c.variant) for c in cells}
        self._namesakes = Counter(each[:3] for each in named)

    def caption(self) -> str:
        table = self._table
        if not table.rows:
            return "No result matches this comparison."
        is_fpga = self._cells and all(cell.unit == "fpga-cycles" for cell in self._cells)
        what = "FPGA cycles" if is_fpga else "Cycles"
        if 0 < len(self._curves) <= _MOST_CURVES:
            what += f" for {listed(map(curve_name, self._curves))}"
        if table.baseline and table.values == "ratio":
            what += f", divided by those of {self._baseline()}"
        elif table.baseline and table.values is None:
            what += f", and in brackets the ratio to {self._baseline()}"
        leaders = " Each cell is the lowest result of its kind that ranks."
        return f"{what}. Lower is faster.{leaders * ('implementation' not in self._axes)}"

    def _baseline(self) -> str | None:
        id_ = self._table.baseline
        names = [
            *(
                each.label
                for each in self._table.settings
                if each.processor and each.processor.id == id_
            ),
            *(
                self._implementation([cell], "processor")
                for cell in self._cells
                if cell.benchmark == id_ and not cell.figure
            ),
        ]
        return names[0] if names else id_

    def _gathers(self, column: Heading) -> bool:
        return column.published and self._table.column_axis == "processor"

    def header(self) -> list[tuple[Words | None, Words]]:
        """Each heading, after the one that spans it."""
        table = self._table
        header: list[tuple[Words | None, Words]] = [(None, Words(capitalised(table.row_axis)))]
        for number, column in enumerate(table.columns):
            cells = [cell for row in table.rows if (cell := row.cells[number])]
            if self._axes == ("implementation", "operation") and cells:
                name = capitalised(operation_name(cells[0].operation))
                header.append((Words(curve_name(cells[0].curve)), Words(name)))
            elif not self._gathers(column):
                words = self._name(column, cells, *reversed(self._axes))
                header.append((None, self.figures.heading(words, cells)))
        if any(map(self._gathers, table.columns)):
            imports = any(cell.imported for cell in self._cells)
            name = "Published or imported" if imports else "Published"
            header.append((None, Words(name, published=True)))
        return header

    def groups(self) -> list[Words | None]:
        """A heading for each run of rows that rank together."""
        rows = self._table.rows
        if not (self._is_grouped and any(row.contest for row in rows)):
            return [None] * len(rows)
        headings: list[Words | None] = []
        for name, members in groupby(rows, key=self._contest):
            cells = [_present(row) for row in members]
            headings += [Words(_with_evidence(name, list(chain(*cells))))] * len(cells)
        return headings

    def _contest(self, row: Row) -> str:
        subjects: list[Cell | Lead] = [
            *_present(row),
            *(lead for lead in self._table.leads if lead.row == row.id),
        ]
        if not (row.contest and subjects):
            return "Several kinds"
        curve, operation = subjects[0].curve, subjects[0].operation
        if ranks_across_curves(operation):
            return f"{capitalised(operation_name(operation))}, {row.contest}"
        return f"{curve_name(curve)} {operation_name(operation)}, {row.contest.partition(': ')[2]}"

    def row(self, row: Row) -> list[list[Words]]:
        name = self._name(row, _present(row), *self._axes)
        places, gathered = [], []
        for column, cell in zip(self._table.columns, row.cells, strict=True):
            if not self._gathers(column):
                places.append([self._entry(cell, self._leads.get((row.id, column.id)))])
            elif cell:
                gathered.append((cell.value or 0, self._gathered(cell, column)))
        if any(map(self._gathers, self._table.columns)):
            gathered.sort(key=lambda pair: pair[0])
            places.append([entry for _, entry in gathered] or [(Words(MISSING), [])])
        return self.figures.row((name, [MIXED_CODE] * row.mixed_code), places)

    def _entry(self, cell: Cell | None, lead: Lead | None) -> Entry:
        if cell is None:
            return Words(MISSING), [lead.remark] if lead else []
        words, said = self.figures.entry(cell)
        if cell.published:
            is_named = "processor" in self._axes
            said += self.figures.peculiarities(cell) if is_named else [self.figures.quotation(cell)]
        if "implementation" not in self._axes:
            words = replace(words, details=[implementation_name(cell), *words.details])
        said += [_OPEN] * bool(lead and not lead.fastest)
        return words, said + [_TIED] * bool(cell.tied_with and not words.bold)

    def _gathered(self, cell: Cell, column: Heading) -> Entry:
        words, said = self._entry(cell, None)
        compiler = cell.figure.compiler if cell.figure else None
        source = ", ".join(filter(None, [column.label, compiler, source_name(cell)]))
        return replace(words, details=[*words.details, source], cite=cite_keys(cell)), said

    def _name(self, line: Heading, cells: list[Cell], axis: Axis, other: Axis) -> Words:
        keys = [key for cell in cells for key in cite_keys(cell)] if line.published else []
        words = Words(line.label, published=line.published, cite=list(dict.fromkeys(keys)))
        if axis == "processor":
            details = [line.detail] if line.detail else []
            return replace(words, text=self._processor(line.id) or line.label, details=details)
        if axis == "curve":
            several = len(self._operations) > 1 and axis == self._axes[1] and other == "processor"
            details = [operation_name(cells[0].operation)] if several and cells else []
            return replace(words, text=curve_name(line.label), details=details)
        if axis == "operation":
            return replace(
                words,
                text=capitalised(operation_name(line.label)) if other == "curve" else line.label,
            )
        return replace(words, text=self._implementation(cells, other))

    def _processor(self, setting: str) -> str | None:
        """Its microarchitecture, if that tells it apart. The paragraph has its whole name."""
        measured = {
            s.id: s.processor for s in self._table.settings if s.processor and not s.published
        }
        if not (own := measured.get(setting)):
            return None
        alike = {
            each.id for each in measured.values() if each.microarchitecture == own.microarchitecture
        }
        return own.microarchitecture if len(alike) == 1 else None

    def _implementation(self, cells: list[Cell], other: Axis) -> str:
        """With its curve and its operation, where nothing else names them."""
        measured = [cell for cell in cells if not cell.published and cell.value] or cells
        cell = measured[0]
        name = " or ".join(dict.fromkeys(map(implementation_name, measured)))
        if self._namesakes[cell.curve, cell.operation, implementation_name(cell)] > 1:
            name += f" ({cell.variant})" if cell.library or cell.origin == "external" else ""
        is_headed = self._axes[0] == "implementation" and self._is_grouped
        has_curve = other != "processor" or len(self._curves) == 1
        has_curve |= is_headed and not ranks_across_curves(cell.operation)
        has_operation = other == "operation" or len(self._operations) == 1
        has_operation |= is_headed
        subject = [curve_name(cell.curve)] * (not has_curve)
        subject += [operation_name(cell.operation)] * (not has_operation)
        return f"{' '.join(subject)}: {name}" if subject else name


def _with_evidence(heading: str, cells: list[Cell]) -> str:
    """Where only some of its cells were checked, their marks say which."""
    doubted = {
        cell.timing_evidence in DOUBTS for cell in cells if cell.value and not cell.published
    }
    if len(doubted) > 1:
        return heading.replace(CONSTANT_TIME, "constant-time claim")
    return qualified(heading, cells) or heading
