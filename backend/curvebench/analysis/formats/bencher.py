"""Bencher Metric Format. It has no units and no status, so the measures' names carry both."""

import json
from collections import Counter

from curvebench.core.text import printable_json
from curvebench.protocol.refusals import InvalidError
from curvebench.protocol.results import CountUnit
from curvebench.protocol.tables import Cell, Comparison
from curvebench.record.profile import SIZES

_MEASURES: dict[CountUnit, str] = {
    "cycles": "core-cycles",
    "tsc-ticks": "tsc-ticks",
    "fpga-cycles": "fpga-cycles",
    "unknown": "unknown-clock",
}
_UNUSABLE = {"unusable": {"value": 1.0}}


def write(table: Comparison) -> str:
    cells = [cell for row in table.rows for cell in row.cells if cell and not cell.figure]
    settings = Counter(cell.benchmark for cell in cells)
    metrics = dict.fromkeys(table.missing, _UNUSABLE)
    for cell in cells:
        name = cell.benchmark
        metrics[f"{name}/{cell.setting}" if settings[name] > 1 else name] = _measures(cell)
    if not metrics:
        raise InvalidError("No result matches, and Bencher would take an empty report for a pass.")
    return printable_json(json.dumps(metrics, indent=2, sort_keys=True, ensure_ascii=False)) + "\n"


def _measures(cell: Cell) -> dict[str, dict[str, float]]:
    marks = {"nonconforming": cell.nonconforming, "leak": cell.leak}
    sizes = zip(SIZES, (cell.instructions, cell.code_bytes, cell.stack_bytes), strict=True)
    return (
        _figure(cell)
        | {name: {"value": 1.0} for name, applies in marks.items() if applies}
        | {name: {"value": size} for name, size in sizes if size is not None}
    )


def _figure(cell: Cell) -> dict[str, dict[str, float]]:
    if cell.value is None or cell.unit is None or cell.provisional or cell.unverified:
        return _UNUSABLE
    metric = {"value": cell.value}
    if cell.low is not None and cell.high is not None:
        metric |= {"lower_value": cell.low, "upper_value": cell.high}
    if cell.imported:
        return {f"imported-{_MEASURES[cell.unit]}": metric}
    return {_MEASURES[cell.unit]: metric, "unusable": {"value": 0.0}}
