"""A comparison with all that qualifies its figures, as its Markdown gives it."""

from collections.abc import Sequence
from dataclasses import replace

from curvebench.analysis.formats import remarks
from curvebench.analysis.formats.names import curve_name
from curvebench.analysis.formats.page import MISSING, Footnotes, Printed, Words, records_of
from curvebench.analysis.numbers import format_cycles, format_ratio
from curvebench.protocol.tables import Axis, Cell, Comparison, Heading, Lead, Row


def printed(table: Comparison) -> Printed:
    setter = _Setter(table)
    rows = [setter.row(row) for row in table.rows]
    header = [Words(table.row_axis.capitalize())]
    header += [
        setter.heading(each, table.column_axis)
        for each in table.columns
        if not setter.gathers(each)
    ]
    if any(map(setter.gathers, table.columns)):
        imports = any(cell.imported for cell in setter.cells)
        header.append(Words("Published or imported" if imports else "Published", published=True))
    return Printed(
        caption=Words(_caption(table, setter.leaders)),
        header=header,
        rows=rows,
        footnotes=setter.footnotes.listed(),
        notes=table.notes,
        records=records_of(table),
    )


class _Setter:
    """Puts cells into words, with what the rest of the table says of them."""

    def __init__(self, table: Comparison) -> None:
        self._table = table
        self.footnotes = Footnotes()
        self.leaders = "implementation" not in (table.row_axis, table.column_axis)
        self._context = remarks.Context(table)
        self.cells = self._context.cells
        self._leads = {(lead.row, lead.column): lead for lead in table.leads}

    def gathers(self, column: Heading) -> bool:
        table = self._table
        return table.as_shown and column.published and table.column_axis == "processor"

    def heading(self, heading: Heading, axis: Axis) -> Words:
        label = heading.label
        if self._table.as_shown and axis == "curve":
            label = curve_name(label)
        return Words(label, [heading.detail] if heading.detail else [], [], heading.published)

    def _implementations(self, row: Row) -> list[str]:
        """A library's version and the instructions that it needs, where all cells agree on them."""
        if not (self._table.as_shown and self._table.row_axis == "implementation"):
            return []
        found = {_implementation(cell) for cell in row.cells if cell and _is_timed(cell)}
        return list(filter(None, found)) if len(found) == 1 else []

    def row(self, row: Row) -> list[list[Words]]:
        marks = self.footnotes.mark([row.mixed_reason] if row.mixed_reason else [])
        places = list(zip(self._table.columns, row.cells, strict=True))
        name, said = self.heading(row, self._table.row_axis), self._implementations(row)
        set_ = [[replace(name, details=name.details + said, marks=marks)]]
        for column, cell in places:
            if not self.gathers(column):
                set_.append([self._place(cell, self._leads.get((row.id, column.id)), said=said)])
        if gathered := [(column, cell) for column, cell in places if self.gathers(column)]:
            figures = [(cell, column) for column, cell in gathered if cell]
            figures.sort(key=lambda pair: pair[0].value or 0)
            words = [self._place(cell, None, column) for cell, column in figures]
            set_.append(words or [Words(MISSING)])
        return set_

    def _place(
        self,
        cell: Cell | None,
        lead: Lead | None,
        column: Heading | None = None,
        said: Sequence[str] = (),
    ) -> Words:
        """`column` is given where the header does not name it. The row's name has `said`."""
        doubt = [lead.remark] if lead and not lead.fastest else []
        if cell is None:
            return Words(MISSING, marks=self.footnotes.mark(doubt))
        details = [cell.variant] if self.leaders else []
        if column:
            details.append(", ".join(filter(None, [column.label, column.detail])))
        notes = doubt + self._context.provenance(cell)
        if cell.value is None:
            notes += [cell.reason] if cell.reason else []
            return Words(cell.status, details, self.footnotes.mark(notes))
        text, values = format_cycles(cell.value), self._table.values
        notes += _remarks(cell)
        if self._table.as_shown:
            details += _standing(cell)
            if _is_timed(cell) and not said and (what := _implementation(cell)):
                details.append(what)
        if self._table.sizes:
            details += remarks.of_sizes(cell)
        if values != "cycles":
            notes += remarks.of_ratio(cell)
            details += self._context.working(cell, always=self._table.as_shown)
            ratio = format_ratio(cell.ratio.value) if cell.ratio else None
            if values == "ratio":
                text = ratio or MISSING
            elif ratio:
                text += f" ({ratio})"
        return Words(text, details, self.footnotes.mark(notes), cell.published)


def _is_timed(cell: Cell) -> bool:
    return cell.value is not None and not cell.published


def _implementation(cell: Cell) -> str:
    needs = cell.needs and f"needs {', '.join(cell.needs)}"
    return "; ".join(filter(None, [cell.library, needs or None]))


def _standing(cell: Cell) -> list[str]:
    facts = []
    if cell.low is not None and cell.high is not None and not cell.published:
        facts.append(f"95%: {format_cycles(cell.low)} to {format_cycles(cell.high)}")
    if cell.rank:
        facts.append(f"rank {cell.rank}")
    return [", ".join(facts)] if facts else []


def _caption(table: Comparison, fastest: bool) -> str:
    if not table.rows:
        return "No result matches this comparison."
    cells = [cell for row in table.rows for cell in row.cells if cell]
    what = "Core cycles per operation, unless marked"
    if cells and all(cell.unit == "fpga-cycles" for cell in cells):
        what = "FPGA cycles per operation"
    if table.baseline and table.values == "ratio":
        what = f"Cycles divided by those of {table.baseline}"
    elif table.baseline and table.values is None:
        what += f", and in brackets the ratio to {table.baseline}"
    sentences = [
        f"{what}. Lower is faster.",
        "Each cell is the lowest result of its kind that ranks." if fastest else "",
        _italics(cells),
    ]
    return " ".join(filter(None, sentences))


def _italics(cells: list[Cell]) -> str:
    kinds = {"imported" if cell.imported else "published" for cell in cells if cell.published}
    named = " and ".join(sorted(kinds, reverse=True)).capitalize()
    return f"{named} figures are in italics." if kinds else ""


def _remarks(cell: Cell) -> list[str]:
    notes = remarks.of_unit(cell) + remarks.of_soundness(cell, in_full=True)
    if cell.imported:
        notes += cell.imported.notes
    if cell.apart:
        notes.append(f"Ranks apart: {cell.apart}.")
    notes += remarks.of_evidence(cell)
    if cell.hand_off is not None:
        notes.append(f"A hand-off to a helper thread took {format_cycles(cell.hand_off)} cycles.")
    if cell.tied_with:
        notes.append(f"Not distinguishable from {', '.join(cell.tied_with)}.")
    if figure := cell.figure:
        if figure.benchmark != cell.benchmark:
            notes.append(f"The paper's one figure, which also stands beside {figure.benchmark}.")
        if not figure.measured_by_authors:
            notes.append(f"The paper quotes this from {figure.cited_work}.")
        notes += figure.notes + figure.doubts
    return notes
