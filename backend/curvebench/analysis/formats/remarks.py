"""The sentences that qualify a figure."""

from curvebench.analysis.numbers import format_cycles, format_range, format_ratio
from curvebench.analysis.tables.cells import UNIT_NAMES
from curvebench.analysis.tables.timing_words import DOUBTS
from curvebench.protocol.tables import Cell, Comparison


def of_soundness(cell: Cell, *, in_full: bool) -> list[str]:
    cases = f" {cell.nonconforming_cases}" if in_full and cell.nonconforming_cases else ""
    remarks = {
        "Provisional and unranked: the machine was contended.": cell.provisional,
        "Unverified and unranked: no known answer checked it.": cell.unverified,
        "Nonconforming and unranked: it differs on inputs that no honest party sends."
        + cases: cell.nonconforming,
        "Its constant-time check found a leak, so it counts as variable-time.": cell.leak,
    }
    return [remark for remark, applies in remarks.items() if applies]


def of_unit(cell: Cell) -> list[str]:
    if not cell.unit or cell.unit == "cycles":
        return []
    verdict = "which may not be" if cell.unit == "unknown" and cell.imported else "not"
    return [f"In {UNIT_NAMES[cell.unit]}, {verdict} core cycles."]


def of_evidence(cell: Cell) -> list[str]:
    is_weak = not cell.figure and cell.timing_evidence in DOUBTS
    return [DOUBTS[cell.timing_evidence]] if is_weak else []


def of_ratio(cell: Cell) -> list[str]:
    if cell.ratio is None:
        return [cell.no_ratio] if cell.no_ratio else []
    remarks = [f"A ratio {caveat}." for caveat in cell.ratio.caveats]
    if cell.ratio.provisional:
        remarks.append("A provisional ratio: one of its results is contended.")
    if cell.ratio.distinguishable is False:
        remarks.append("Not distinguishable from the baseline.")
    return remarks


def of_sizes(cell: Cell) -> list[str]:
    sizes = {
        "instructions": cell.instructions,
        "B of code": cell.code_bytes,
        "B of stack": cell.stack_bytes,
    }
    known = [f"{format_cycles(size)} {what}" for what, size in sizes.items() if size is not None]
    return [", ".join(known)] if known else []


class Context:
    """What the rest of a table says of a cell."""

    def __init__(self, table: Comparison) -> None:
        self.cells = [cell for row in table.rows for cell in row.cells if cell]
        self._figures = {(cell.benchmark, cell.setting, cell.value) for cell in self.cells}
        self._uploads = {run.id for run in table.runs if run.source == "upload"}
        self._mixed = {each.id for each in table.settings if len(each.compilers) > 1}

    def provenance(self, cell: Cell) -> list[str]:
        remarks = []
        if cell.run_id in self._uploads:
            remarks.append("From an upload, not a worker: its host is the uploader's word.")
        if cell.reference_label:
            remarks.append(f"From a reference run, of {cell.reference_label}.")
        if cell.own_build:
            remarks.append(f"Built by its own project, with {cell.compiler}.")
        elif cell.setting in self._mixed:
            remarks.append(f"Built with {cell.compiler or 'a compiler that is not recorded'}.")
        return remarks

    def working(self, cell: Cell, *, always: bool = False) -> list[str]:
        """A ratio's two numbers, unless both are in the table."""
        if not (ratio := cell.ratio):
            return []
        divisor = ratio.divisor_benchmark, ratio.divisor_setting, ratio.divisor
        if ratio.dividend == cell.value and divisor in self._figures and not always:
            return []
        numbers = f"{format_cycles(ratio.dividend)} / {format_cycles(ratio.divisor)}"
        working = f"{format_ratio(ratio.value)} = {numbers}"
        if always and ratio.low is not None and ratio.high is not None:
            working += f", 95%: {format_range(ratio.low, ratio.high)}"
        return [working]
