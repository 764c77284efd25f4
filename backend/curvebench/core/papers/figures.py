"""Turns the tables of a data file into one figure per cell."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from string import Template
from typing import Any

from curvebench.core import names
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
from curvebench.errors import CurvebenchError


def table_figures(paper: str, file: DataFile, table_id: str) -> list[Figure]:
    figures = list(_figures(paper, file, table_id))
    if not figures:
        raise CurvebenchError(f"table {table_id} has no figures")
    seen: set[str | tuple[str, str]] = set()
    for figure in figures:
        for name in (figure.id, (figure.row, figure.column)):
            if name in seen:
                raise CurvebenchError(f"table {table_id} has two cells called {name}")
            seen.add(name)
    return figures


def _figures(paper: str, file: DataFile, table_id: str) -> Iterator[Figure]:
    table = file.tables[table_id]
    for section in _sections(table):
        columns = section.columns or table.columns
        for row_id, row in section.rows.items():
            where = f"table {table_id}, row {row_id}"
            if len(row.cells) != len(columns):
                raise CurvebenchError(f"{where}: {len(row.cells)} cells for {len(columns)} columns")
            for (column_id, column), cell in zip(columns.items(), row.cells, strict=True):
                if cell is None:
                    continue
                try:
                    shared = _with_marks(file, file.defaults, table, section, column)
                    particular = _with_marks(file, row, Layer(marks=cell.marks))
                    yield Figure(
                        id=f"{paper}:{table_id}:{row_id}:{column_id}",
                        paper=paper,
                        table=table_id,
                        section=section.heading,
                        row=row.label,
                        column=column.label,
                        **_describe(cell, _inherit(shared, particular)),
                    )
                except (CurvebenchError, ValueError) as error:
                    raise CurvebenchError(f"{where}, column {column_id}: {error}") from error


def _sections(table: PrintedTable) -> list[Section]:
    return [Section.model_construct(rows=table.rows), *table.sections]


def _with_marks(file: DataFile, *layers: Layer) -> list[Facts]:
    facts: list[Facts] = []
    for layer in layers:
        facts += [file.marks[names.require("mark", mark, file.marks)] for mark in layer.marks]
        facts.append(layer)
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
        raise CurvebenchError("no platform is set")
    exact = cell.number * facts.multiple
    value = _value(exact, facts)
    doubts = list(facts.doubts)
    if facts.unit == "cycles" and value != exact:
        doubts.append(f"Rounded to whole cycles from the paper's {exact.normalize():f}.")
    return facts.model_dump(include=set(Figure.model_fields)) | {
        "value": value,
        "printed": str(cell.number),
        "conditions": Conditions(**facts.model_dump(include=set(Conditions.model_fields))),
        "benchmark": _benchmark(facts),
        "own": own,
        "measured_by_authors": facts.provenance != "quoted",
        "doubts": doubts,
    }


def _value(exact: Decimal, facts: Facts) -> int | float:
    if facts.unit == "ms":
        return float(exact)
    whole = int(exact.to_integral_value(ROUND_HALF_UP))
    if facts.unit == "cycles":
        if whole == 0:
            raise CurvebenchError(f'{exact} cycles is no measurement; write an empty cell as "-"')
    elif whole != exact:
        raise CurvebenchError(f"{exact} is not a whole number of {facts.unit}")
    return whole


def _benchmark(facts: Facts) -> str | None:
    if facts.benchmark is None:
        return None
    parts = ({"curve": facts.curve} if facts.curve else {}) | facts.parts
    template = Template(facts.benchmark)
    for name in template.get_identifiers():
        names.require("part", name, parts)
    return template.substitute(parts)
