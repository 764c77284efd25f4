"""Gives each cell a row and a column.

A cell has an implementation, a curve, an operation and a setting. Two are the axes. The others join
the name of a line, but of several implementations only the leader of each kind is shown.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from curvebench.analysis.builds import toolchain_label
from curvebench.analysis.changes import source_version
from curvebench.analysis.tables import ranking
from curvebench.analysis.tables.cells import UNIT_NAMES, Item, source_of
from curvebench.analysis.tables.imported import origin_of
from curvebench.analysis.tables.leads import Race, front, race_of
from curvebench.analysis.tables.order import contest_order
from curvebench.analysis.tables.selection import OWN_ENCODING
from curvebench.analysis.tables.timing_words import qualified
from curvebench.core.operations import OPERATIONS, is_whole, title_of
from curvebench.protocol.results import Observation
from curvebench.protocol.tables import Axis, Cell, Heading, Row


class _Line(NamedTuple):
    """A `Heading` that is cheap enough to make for each cell."""

    id: str
    label: str
    detail: str | None
    published: bool


class Layout(NamedTuple):
    columns: list[Heading]
    rows: list[Row]
    """Before they are sorted."""
    placed: list[Item]
    examples: dict[str, Cell]
    """For each row, a cell that belongs in it."""
    places: dict[Race, tuple[str, str]]
    """Each one's row and column, if no axis is of kernels."""


def lay_out(items: list[Item], rows: Axis, columns: Axis) -> Layout:
    lines: dict[Axis, dict[str, _Line]] = {rows: {}, columns: {}}
    places: dict[tuple[str, str], list[Item]] = defaultdict(list)

    def line_id(item: Item, axis: Axis, other: Axis) -> str:
        if axis == "processor" and item.cell.setting in lines[axis]:
            return item.cell.setting
        line = _line(item, axis, other)
        return lines[axis].setdefault(line.id, line).id

    # A setting's heading names its toolchain, unless that compiled none of its results.
    if "processor" in lines and any(item.cell.own_build for item in items):
        for item in (item for item in items if not item.cell.own_build):
            line_id(item, "processor", "implementation")
    for item in sorted(items, key=_order):
        places[line_id(item, rows, columns), line_id(item, columns, rows)].append(item)
    leaders = "implementation" not in (rows, columns)
    is_by_variant = {rows, columns} == {"implementation", "operation"}
    across = _in_order(lines[columns], columns, rows)
    numbers = {column.id: number for number, column in enumerate(across)}
    in_rows: dict[str, dict[int, Item]] = defaultdict(dict)
    belonging: dict[str, list[Cell]] = defaultdict(list)
    placed = []
    for (row_id, column_id), rivals in places.items():
        belonging[row_id].append(rivals[0].cell)
        if chosen := front(rivals) if leaders else ranking.best(rivals):
            in_rows[row_id][numbers[column_id]] = chosen
            placed.append(chosen)
            chosen.cell.apart = set_apart(chosen.cell) if is_by_variant else None
    return Layout(
        columns=[
            Heading(**_qualified(line, columns, (row.get(number) for row in in_rows.values())))
            for number, line in enumerate(across)
        ],
        rows=[
            _row(row, rows, columns, in_rows[row.id], belonging[row.id], len(across))
            for row in _in_order(lines[rows], rows, columns)
        ],
        placed=placed,
        examples={row_id: cells[0] for row_id, cells in belonging.items()},
        places={race_of(each[0].cell): place for place, each in places.items() if leaders},
    )


def shape_of(cell: Cell) -> str:
    """The part of a kind that all the operations of an implementation share."""
    threads, batch = (cell.kind.threads, cell.kind.batch) if cell.kind else (1, 1)
    return ", ".join([f"{threads} threads"] * (threads > 1) + [f"batch of {batch}"] * (batch > 1))


def set_apart(cell: Cell) -> str | None:
    """The rest of its kind, where that is not the usual one of its operation."""
    if not (kind := cell.kind):
        return "not described"
    operation = OPERATIONS.get(cell.operation)
    is_careless = operation and operation.has_secret and not (kind.constant_time or cell.leak)
    facts = [kind.label.partition(",")[0]] * bool(is_careless) + [OWN_ENCODING] * kind.own_encoding
    return ", ".join(facts) or None


def _in_order(lines: dict[str, _Line], axis: Axis, other: Axis) -> list[_Line]:
    if (axis, other) == ("operation", "curve"):
        return sorted(lines.values(), key=lambda line: (not is_whole(line.label), line.label))
    if axis == "processor":
        return sorted(lines.values(), key=lambda line: (line.published, line.id))
    return sorted(lines.values(), key=lambda line: line.published)


def _order(item: Item) -> tuple[object, ...]:
    """Of columns: like with like, and within that the fastest of the first setting first."""
    cell = item.cell
    return contest_order(cell), cell.published, cell.setting, ranking.preference(item)


def _line(item: Item, axis: Axis, other: Axis) -> _Line:
    cell = item.cell
    curve, operation, variant = cell.curve, cell.operation, cell.variant
    kind = cell.kind.label if cell.kind else "not described"
    if axis == "processor":
        return _Line(
            id=cell.setting,
            label=item.setting.label,
            detail=_conditions(item),
            published=cell.published,
        )
    if "operation" in (axis, other):
        return _beside_operations(item, axis, other)
    if axis == "curve" and other == "implementation":
        return _Line(id=curve, label=curve, detail=None, published=False)
    if axis == "curve":
        detail = f"{operation}, {_race(cell)}"
        return _Line(id=f"{curve}/{detail}", label=curve, detail=detail, published=False)
    if other == "processor":
        if imported := cell.imported:
            kind += f"; imported: {imported.implementation}"
        return _Line(id=cell.benchmark, label=cell.benchmark, detail=kind, published=False)
    label, detail = f"{operation}.{variant}", f"{kind}; {item.setting.label}, {_conditions(item)}"
    return _Line(
        id=f"{label}/{kind}/{cell.setting}", label=label, detail=detail, published=cell.published
    )


def _race(cell: Cell) -> str:
    unit = UNIT_NAMES[cell.unit] if cell.unit and cell.unit != "cycles" else None
    return ", ".join(filter(None, [cell.kind.label if cell.kind else "not described", unit]))


def _beside_operations(item: Item, axis: Axis, other: Axis) -> _Line:
    cell = item.cell
    if axis == "operation":
        id_, label = f"{cell.curve}.{cell.operation}", title_of(cell.curve, cell.operation)
        if other == "implementation":
            return _Line(id_, label, None, published=False)
        id_, label = (cell.operation, cell.operation) if other == "curve" else (id_, label)
        return _Line(f"{id_}/{_race(cell)}", label, _race(cell), published=False)
    label, shape = (cell.curve, "") if axis == "curve" else (cell.variant, shape_of(cell))
    detail = "; ".join(filter(None, [shape, f"{item.setting.label}, {_conditions(item)}"]))
    return _Line(f"{label}/{shape}/{cell.setting}", label, detail, cell.published)


def _conditions(item: Item) -> str:
    setting = item.setting
    if figure := item.cell.figure:
        return ", ".join(filter(None, [f"published: {source_of(figure)}", setting.toolchain]))
    if imported := item.cell.imported:
        compiler = setting.toolchain if setting.toolchain != "unknown" else None
        return ", ".join(filter(None, [f"imported: {origin_of(imported)}", compiler]))
    found = setting.controls
    known = found and (found.turbo, found.smt) != ("unknown", "unknown")
    controls = f", turbo {found.turbo}, SMT {found.smt}" if found and known else ""
    own_build = item.cell.own_build
    return toolchain_label(str(setting.toolchain), own_build=own_build, several=True) + controls


def _qualified(line: _Line, axis: Axis, items: Iterable[Item | None]) -> dict[str, Any]:
    """A processor's second line says nothing of kernels."""
    if axis == "processor":
        return line._asdict()
    return line._asdict() | {
        "detail": qualified(line.detail, [each.cell for each in items if each])
    }


def _row(
    line: _Line, axis: Axis, other: Axis, items: dict[int, Item], belonging: list[Cell], width: int
) -> Row:
    cells: list[Cell | None] = [None] * width
    for number, item in items.items():
        cells[number] = item.cell
    contests = {cell.contest for cell in belonging}
    results = [item.result for item in items.values() if item.result]
    mixed_code = mixes_code(results)
    reason = _mixture(results, mixed_code=mixed_code)
    return Row(
        **_qualified(line, axis, items.values()),
        cells=cells,
        contest=contests.pop() if len(contests) == 1 and other != "operation" else None,
        mixed_sources=reason is not None,
        mixed_reason=reason,
        mixed_code=mixed_code,
    )


def _mixture(results: list[Observation], *, mixed_code: bool) -> str | None:
    reasons = []
    if len(stamps := sorted({result.source for result in results if result.source})) > 1:
        reasons.append(f"Its cells come from different sources: {', '.join(stamps)}.")
    if mixed_code:
        reasons.append("Its cells were built from different source code.")
    return " ".join(reasons) or None


def mixes_code(results: list[Observation]) -> bool:
    if len(results) < 2:
        return False
    hashes: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for result in results:
        if version := source_version(result):
            hashes[result.benchmark].add(version)
    return any(len(each) > 1 for each in hashes.values())
