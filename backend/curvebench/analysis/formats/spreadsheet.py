"""CSV, with one line for each cell, so that every figure keeps its unit and its provenance."""

import csv
import io
import re

from curvebench.protocol.tables import Cell, Comparison, Heading, Row, Setting, TableRun

_PLACE = ("row", "column", "benchmark", "published", "processor", "toolchain", "turbo", "smt")
_FIGURE = ("status", "reason", "value", "low", "high", "unit", "clock", "grade", "hand_off")
_KIND = ("threads", "batch", "constant_time", "measures")
_RANK = ("origin", "leak", "unverified", "rank", "tied_with")
_RATIO = ("value", "low", "high", "distinguishable", "provisional", "caveats", "runs")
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
)
_PLAIN = ("benchmark", "published", "no_ratio", *_FIGURE, *_RANK)
# A spreadsheet runs these as formulas, and shows as text whatever follows an apostrophe.
_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")


def write(table: Comparison) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_FIELDS)
    settings = {setting.id: setting for setting in table.settings}
    runs = {run.id: _run_fields(run) for run in table.runs}
    for row in table.rows:
        for column, cell in zip(table.columns, row.cells, strict=True):
            if cell:
                fields = _fields(row, column, cell, settings[cell.setting])
                fields |= runs[cell.run_id] if cell.run_id else {}
                fields["baseline"] = table.baseline
                values = map(fields.get, _FIELDS)
                writer.writerow(["" if value is None else _text(value) for value in values])
    return output.getvalue()


def _run_fields(run: TableRun) -> dict[str, object]:
    return {
        "run": str(run.id),
        "host": run.host.name,
        "source": run.source,
        "revision": run.revision,
    }


def _fields(row: Row, column: Heading, cell: Cell, setting: Setting) -> dict[str, object]:
    fields: dict[str, object] = {
        "row": row.label,
        "column": column.label,
        "processor": setting.label,
        "toolchain": setting.toolchain,
        "mixed_sources": row.mixed_sources,
        **{name: getattr(cell, name) for name in _PLAIN},
    }
    if controls := cell.figure.conditions if cell.figure else setting.controls:
        fields |= {"turbo": controls.turbo, "smt": controls.smt}
    if cell.kind:
        fields |= {name: getattr(cell.kind, name) for name in _KIND}
    if cell.ratio:
        fields |= {f"ratio_{name}": getattr(cell.ratio, name) for name in _RATIO[1:]}
        fields["ratio"] = cell.ratio.value
    if cell.figure:
        fields |= {"figure": cell.figure.id, "doubts": cell.figure.doubts}
    if cell.imported:
        fields |= {f"imported_{name}": getattr(cell.imported, name) for name in _IMPORTED}
    return fields


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    return f"'{text}" if _FORMULA.match(text) else text
