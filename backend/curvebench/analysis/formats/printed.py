"""A comparison as words and footnote marks, which Markdown and LaTeX then only have to set."""

from dataclasses import dataclass, field
from string import ascii_lowercase

from curvebench.analysis.numbers import format_cycles, format_ratio
from curvebench.analysis.tables.cells import UNIT_NAMES
from curvebench.protocol.tables import Cell, Comparison, Heading, Values

MISSING = "\N{EN DASH}"


@dataclass(frozen=True)
class Words:
    text: str
    detail: str = ""
    marks: list[str] = field(default_factory=list)
    published: bool = False


@dataclass(frozen=True)
class Printed:
    caption: str
    header: list[Words]
    rows: list[list[Words]]
    footnotes: list[tuple[str, str]]
    notes: list[str]


class _Footnotes:
    def __init__(self) -> None:
        self.marks: dict[str, str] = {}

    def mark(self, texts: list[str]) -> list[str]:
        for text in texts:
            laps, letter = divmod(len(self.marks), len(ascii_lowercase))
            self.marks.setdefault(text, ascii_lowercase[letter] * (laps + 1))
        return [mark for text, mark in self.marks.items() if text in texts]


def printed(table: Comparison) -> Printed:
    footnotes = _Footnotes()
    fastest = "implementation" not in (table.row_axis, table.column_axis)
    rows = [
        [
            _heading(row, footnotes.mark([row.mixed_reason] if row.mixed_reason else [])),
            *(_cell(cell, table.values, fastest, footnotes) for cell in row.cells),
        ]
        for row in table.rows
    ]
    return Printed(
        caption=_caption(table, fastest),
        header=[Words(table.row_axis.capitalize()), *(_heading(c, []) for c in table.columns)],
        rows=rows,
        footnotes=[(mark, text) for text, mark in footnotes.marks.items()],
        notes=table.notes,
    )


def _caption(table: Comparison, fastest: bool) -> str:
    if not table.rows:
        return "No result matches this comparison."
    cells = [cell for row in table.rows for cell in row.cells if cell]
    what = "Core cycles per operation, unless marked"
    if all(cell.unit == "fpga-cycles" for cell in cells):
        what = "FPGA cycles per operation"
    if table.baseline and table.values == "ratio":
        what = f"Cycles divided by those of {table.baseline}"
    elif table.baseline and table.values is None:
        what += f", and in brackets the ratio to {table.baseline}"
    sentences = [
        f"{what}. Lower is faster.",
        "Each cell is the fastest implementation of its kind." if fastest else "",
        _italics(cells),
    ]
    return " ".join(filter(None, sentences))


def _italics(cells: list[Cell]) -> str:
    kinds = {"imported" if cell.imported else "published" for cell in cells if cell.published}
    named = " and ".join(sorted(kinds, reverse=True)).capitalize()
    return f"{named} figures are in italics." if kinds else ""


def _heading(heading: Heading, marks: list[str]) -> Words:
    return Words(heading.label, heading.detail or "", marks, heading.published)


def _cell(cell: Cell | None, values: Values | None, named: bool, footnotes: _Footnotes) -> Words:
    if cell is None:
        return Words(MISSING)
    variant = cell.variant if named else ""
    if cell.value is None:
        return Words(cell.status, variant, footnotes.mark([cell.reason] if cell.reason else []))
    text = format_cycles(cell.value)
    remarks = _remarks(cell)
    if values != "cycles":
        remarks += _ratio_remarks(cell)
        ratio = format_ratio(cell.ratio.value) if cell.ratio else None
        if values == "ratio":
            text = ratio or MISSING
        elif ratio:
            text += f" ({ratio})"
    return Words(text, variant, footnotes.mark(remarks), cell.published)


def _remarks(cell: Cell) -> list[str]:
    remarks = []
    if cell.unit and cell.unit != "cycles":
        verdict = "which may not be" if cell.unit == "unknown" and cell.imported else "not"
        remarks.append(f"In {UNIT_NAMES[cell.unit]}, {verdict} core cycles.")
    if cell.provisional:
        remarks.append("Provisional and unranked: the machine was contended.")
    if cell.unverified:
        remarks.append("Unverified and unranked: no known answer checked it.")
    if cell.imported:
        remarks += cell.imported.notes
    if cell.leak:
        remarks.append("Its constant-time check found a leak, so it counts as variable-time.")
    if cell.hand_off is not None:
        remarks.append(f"A hand-off to a helper thread took {format_cycles(cell.hand_off)} cycles.")
    if cell.tied_with:
        remarks.append(f"Not distinguishable from {', '.join(cell.tied_with)}.")
    if figure := cell.figure:
        if figure.benchmark != cell.benchmark:
            remarks.append(f"The paper's one figure, which also stands beside {figure.benchmark}.")
        if not figure.measured_by_authors:
            remarks.append(f"The paper quotes this from {figure.cited_work}.")
        remarks += figure.notes + figure.doubts
    return remarks


def _ratio_remarks(cell: Cell) -> list[str]:
    if cell.ratio is None:
        return [cell.no_ratio] if cell.no_ratio else []
    remarks = [f"A ratio {caveat}." for caveat in cell.ratio.caveats]
    if cell.ratio.provisional:
        remarks.append("A provisional ratio: one of its results is contended.")
    if cell.ratio.distinguishable is False:
        remarks.append("Not distinguishable from the baseline.")
    return remarks
