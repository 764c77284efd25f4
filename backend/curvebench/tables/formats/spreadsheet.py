"""CSV, with one line for each cell, so that every figure keeps its unit and its provenance."""

import csv
import io

from curvebench.tables.schemas import Cell, Comparison, Heading, Row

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


def write(table: Comparison) -> str:
    output = io.StringIO()
    writer = csv.DictWriter(output, _FIELDS)
    writer.writeheader()
    for row in table.rows:
        for column, cell in zip(table.columns, row.cells, strict=True):
            if cell:
                fields = _fields(table, row, column, cell)
                writer.writerow({name: _text(value) for name, value in fields.items()})
    return output.getvalue()


def _fields(table: Comparison, row: Row, column: Heading, cell: Cell) -> dict[str, object]:
    setting = next(setting for setting in table.settings if setting.id == cell.setting)
    fields: dict[str, object] = {
        "row": row.label,
        "column": column.label,
        "processor": setting.label,
        "toolchain": setting.toolchain,
        "baseline": table.baseline,
        "mixed_sources": row.mixed_sources,
        **cell.model_dump(include={"benchmark", "published", "no_ratio", *_FIGURE, *_RANK}),
    }
    if controls := cell.figure.conditions if cell.figure else setting.controls:
        fields |= {"turbo": controls.turbo, "smt": controls.smt}
    if cell.kind:
        fields |= cell.kind.model_dump(include=set(_KIND))
    if cell.ratio:
        fields |= {f"ratio_{name}": getattr(cell.ratio, name) for name in _RATIO[1:]}
        fields["ratio"] = cell.ratio.value
    if cell.figure:
        fields |= {"figure": cell.figure.id, "doubts": cell.figure.doubts}
    if cell.imported:
        fields |= {f"imported_{name}": getattr(cell.imported, name) for name in _IMPORTED}
    for run in table.runs:
        if run.id == cell.run_id:
            fields |= {"run": run.id, "host": run.host.name}
            fields |= {"source": run.source, "revision": run.revision}
    return fields


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    # A spreadsheet runs these as formulas, and shows as text whatever follows an apostrophe.
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_formula else text
