"""CSV, with one line for each cell, so that every figure keeps its unit and its provenance."""

import csv
import io
import re
from collections.abc import Iterator

from curvebench.core.text import printable
from curvebench.protocol.tables import Cell, Comparison, Heading, Row, Setting, TableRun

_PLACE = ("row", "column", "benchmark", "published", "processor", "toolchain", "turbo", "smt")
_FIGURE = ("status", "reason", "value", "low", "high", "unit", "clock", "grade", "hand_off")
_KIND = ("threads", "batch", "constant_time", "measures")
_RANK = ("origin", "leak", "unverified", "rank", "tied_with")
_RATIO = ("value", "low", "high", "distinguishable", "provisional", "caveats", "runs")
_WORKING = ("dividend", "divisor", "divisor_benchmark", "divisor_setting")
_MARKS = ("provisional", "nonconforming", "nonconforming_cases", "compiler")
_INSIDE = ("timing_evidence", "instructions", "code_bytes", "stack_bytes")
_RIVALS = ("unmeasured", "provisional")
_IMPORTED = ("source", "implementation", "citation", "date", "file_sha256", "notes")
_FIELDS = (
    *_PLACE,
    *_FIGURE,
    *_KIND,
    *_RANK,
    "baseline",
    "ratio",
    *(f"ratio_{name}" for name in _RATIO[1:]),
    *("no_ratio", "run", "host", "source", "revision", "mixed_sources", "figure", "doubts"),
    *(f"imported_{name}" for name in _IMPORTED),
    *(f"ratio_{name}" for name in _WORKING),
    *_MARKS,
    *("mixed_compilers", "contest", "fastest", "lead"),
    *(f"{name}_rivals" for name in _RIVALS),
    *_INSIDE,
    "own_build",
    "digest",
)
# A path, a host or a user may be in these, or they depend on how a file was saved.
_PERSONAL = ("reason", "nonconforming_cases", "host", "source", "revision", "imported_file_sha256")
_PLAIN = ("benchmark", "published", "no_ratio", *_FIGURE, *_RANK, *_MARKS, *_INSIDE, "own_build")
# A spreadsheet runs these as formulas, and shows as text whatever follows an apostrophe.
_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")


def write(table: Comparison) -> str:
    return _write(table, [*_FIELDS, *["reference"] * any(r.reference_label for r in table.runs)])


def write_anonymous(table: Comparison) -> str:
    return _write(table, [name for name in _FIELDS if name not in _PERSONAL])


def _write(table: Comparison, names: list[str]) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(names)
    for fields in _lines(table):
        values = map(fields.get, names)
        writer.writerow(["" if value is None else _text(value) for value in values])
    return printable(output.getvalue())


def _lines(table: Comparison) -> Iterator[dict[str, object]]:
    """A curve that nothing leads has a line too, which says why."""
    settings = {setting.id: setting for setting in table.settings}
    runs: dict[object, dict[str, object]] = {run.id: _run_fields(run) for run in table.runs}
    by_place = {(lead.row, lead.column): lead for lead in table.leads}
    by_leader = {(lead.setting, lead.benchmark): lead for lead in table.leads}
    for row in table.rows:
        for column, cell in zip(table.columns, row.cells, strict=True):
            lead = by_place.get((row.id, column.id))
            lead = lead or (by_leader.get((cell.setting, cell.benchmark)) if cell else None)
            if not (subject := cell or lead):
                continue
            fields = _place_fields(row, column, settings[subject.setting])
            fields |= {"baseline": table.baseline, "contest": subject.contest}
            if lead:
                fields |= {"fastest": lead.fastest, "lead": lead.remark}
                fields |= {f"{name}_rivals": len(getattr(lead, name)) for name in _RIVALS}
            if cell:
                fields |= _cell_fields(cell) | runs.get(cell.run_id, {})
            yield fields


def _run_fields(run: TableRun) -> dict[str, object]:
    return {
        "run": str(run.id),
        "host": run.host.name,
        "source": run.source,
        "revision": run.revision,
        "reference": run.reference_label,
        "digest": run.digest,
    }


def _place_fields(row: Row, column: Heading, setting: Setting) -> dict[str, object]:
    fields: dict[str, object] = {
        "row": row.label,
        "column": column.label,
        "processor": setting.label,
        "toolchain": setting.toolchain,
        "mixed_sources": row.mixed_sources,
        "mixed_compilers": len(setting.compilers) > 1,
    }
    if controls := setting.controls:
        fields |= {"turbo": controls.turbo, "smt": controls.smt}
    return fields


def _cell_fields(cell: Cell) -> dict[str, object]:
    fields: dict[str, object] = {name: getattr(cell, name) for name in _PLAIN}
    if cell.kind:
        fields |= {name: getattr(cell.kind, name) for name in _KIND}
    if cell.ratio:
        fields |= {f"ratio_{name}": getattr(cell.ratio, name) for name in _RATIO[1:] + _WORKING}
        fields["ratio"] = cell.ratio.value
    if cell.figure:
        fields |= {"figure": cell.figure.id, "doubts": cell.figure.doubts}
        fields |= {"turbo": cell.figure.conditions.turbo, "smt": cell.figure.conditions.smt}
    if cell.imported:
        fields |= {f"imported_{name}": getattr(cell.imported, name) for name in _IMPORTED}
    return fields


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    return f"'{text}" if _FORMULA.match(text) else text
