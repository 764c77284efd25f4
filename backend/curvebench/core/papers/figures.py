"""Turns the tables of a data file into one figure per cell."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from curvebench.core import names
from curvebench.core.papers.bindings import Bindings
from curvebench.core.papers.datafile import (
    Cell,
    DataFile,
    Facts,
    Layer,
    PrintedTable,
    Section,
    Setup,
)
from curvebench.core.papers.models import Conditions, Figure
from curvebench.core.toml_files import Place, PlacedError, at
from curvebench.errors import CurvebenchError
from curvebench.record.fields import MAX_CYCLES

_Layers = list[tuple[Place, Facts]]


def table_figures(paper: str, file: DataFile, table_id: str, bindings: Bindings) -> list[Figure]:
    figures: list[Figure] = []
    seen: set[str | tuple[str, str]] = set()
    for place, figure in _figures(paper, file, table_id, bindings):
        for name in (figure.id, (figure.row, figure.column)):
            if name in seen:
                raise PlacedError(place, f"table {table_id} has two cells called {name}.")
            seen.add(name)
        figures.append(figure)
    if not figures:
        raise PlacedError(("tables", table_id), f"table {table_id} has no figures.")
    return figures


def _figures(
    paper: str, file: DataFile, table_id: str, bindings: Bindings
) -> Iterator[tuple[Place, Figure]]:
    table, at_table = file.tables[table_id], ("tables", table_id)
    for at_section, section in _sections(table, at_table):
        columns = section.columns or table.columns
        at_columns = (*(at_section if section.columns else at_table), "columns")
        above = [(("defaults",), file.defaults), (at_table, table), (at_section, section)]
        for row_id, row in section.rows.items():
            where, at_row = f"table {table_id}, row {row_id}", (*at_section, "rows", row_id)
            if len(row.cells) != len(columns):
                counts = f"{len(row.cells)} cells for {len(columns)} columns"
                raise PlacedError((*at_row, "cells"), f"{where}: {counts}.")
            for index, (column_id, column) in enumerate(columns.items()):
                if (cell := row.cells[index]) is None:
                    continue
                at_cell = (*at_row, "cells", index)
                shared = _with_marks(file, *above, ((*at_columns, column_id), column))
                own = _with_marks(file, (at_row, row), (at_cell, Layer(marks=cell.marks)))
                facts = _inherit([each for _, each in shared], [each for _, each in own])
                benchmark = _benchmark(facts, shared + own, bindings)
                try:
                    described = _describe(cell, facts)
                except CurvebenchError as error:
                    raise PlacedError(at_cell, f"{where}, column {column_id}: {error}.") from None
                figure = Figure(
                    id=f"{paper}:{table_id}:{row_id}:{column_id}",
                    paper=paper,
                    table=table_id,
                    section=section.heading,
                    row=row.label,
                    column=column.label,
                    **described | {"benchmark": benchmark},
                )
                yield at_row, figure


def _sections(table: PrintedTable, place: Place) -> list[tuple[Place, Section]]:
    divided = [((*place, "sections", index), each) for index, each in enumerate(table.sections)]
    return [(place, Section.model_construct(rows=table.rows)), *divided]


def _with_marks(file: DataFile, *layers: tuple[Place, Layer]) -> _Layers:
    facts: _Layers = []
    for place, layer in layers:
        for mark in layer.marks:
            with at(*place, "marks"):
                facts.append((("marks", mark), file.marks[names.require("mark", mark, file.marks)]))
        facts.append((place, layer))
    return facts


def _inherit(shared: list[Facts], particular: list[Facts]) -> Facts:
    facts = _merge(shared + particular)
    if facts.provenance != "quoted":
        return facts
    # A column's processor and compiler are the authors', and say nothing of a quoted number.
    stated = _merge(particular)
    return facts.model_copy(update={name: getattr(stated, name) for name in Setup.model_fields})


def _merge(layers: list[Facts]) -> Facts:
    merged: dict[str, Any] = {}
    for layer in layers:
        for name in layer.model_fields_set.intersection(Facts.model_fields):
            value = getattr(layer, name)
            if isinstance(value, list):
                value = merged.get(name, []) + value
            elif isinstance(value, dict):
                value = merged.get(name, {}) | value
            merged[name] = value
    return Facts(**merged)


def _describe(cell: Cell, facts: Facts) -> dict[str, Any]:
    own = facts.provenance == "own"
    if own == (facts.cited_work is not None):
        raise CurvebenchError("cited_work goes with provenance rerun or quoted, and only with them")
    if facts.platform is None:
        raise CurvebenchError('no platform is set. Write platform = "x86-64" under [defaults]')
    exact = cell.number * facts.multiple
    value = _value(exact, facts)
    doubts = list(facts.doubts)
    if facts.unit == "cycles" and value != exact:
        doubts.append(f"Rounded to whole cycles from the paper's {exact.normalize():f}.")
    return facts.model_dump(include=set(Figure.model_fields)) | {
        "value": value,
        "printed": str(cell.number),
        "conditions": Conditions(**facts.model_dump(include=set(Conditions.model_fields))),
        "own": own,
        "measured_by_authors": facts.provenance != "quoted",
        "doubts": doubts,
    }


def _value(exact: Decimal, facts: Facts) -> int | float:
    if exact >= MAX_CYCLES:
        raise CurvebenchError(f"{exact} {facts.unit} is too large; check `multiple`")
    whole = int(exact.to_integral_value(ROUND_HALF_UP))
    value = float(exact) if facts.unit == "ms" else whole
    if facts.unit in ("cycles", "ms"):
        if value == 0:
            advice = 'write an empty cell as "-"'
            raise CurvebenchError(f"{exact} {facts.unit} is no measurement; {advice}")
    elif whole != exact:
        raise CurvebenchError(f"{exact} is not a whole number of {facts.unit}")
    return value


def _benchmark(facts: Facts, layers: _Layers, bindings: Bindings) -> str | None:
    if facts.benchmark is None:
        return None
    parts = ({"curve": facts.curve} if facts.curve else {}) | facts.parts
    place = next(place for place, layer in reversed(layers) if layer.benchmark is not None)
    return bindings.bind(facts.benchmark, parts, (*place, "benchmark"))
