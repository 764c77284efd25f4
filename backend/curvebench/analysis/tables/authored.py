"""The comparison that a table file describes: its cells, ranked among themselves."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from curvebench.analysis.observations import observe
from curvebench.analysis.series import shown
from curvebench.analysis.tables import cautions, ranking, ratios
from curvebench.analysis.tables.cells import Item, measured_item, published_items, settings_of
from curvebench.analysis.tables.choosing import Candidate, candidate, choose
from curvebench.analysis.tables.compare import cite_digests, known_benchmarks, runs_behind
from curvebench.analysis.tables.layout import mixes_code
from curvebench.analysis.tables.notes import conditions
from curvebench.analysis.tables.outline import Outline
from curvebench.core.toml_files import PlacedError
from curvebench.protocol.results import Observation
from curvebench.protocol.runs import Source
from curvebench.protocol.tables import BY_NAME, Comparison, Heading, Row
from curvebench.record import Benchmark, Run
from curvebench.record.digest import CITED_DIGITS

_Grid = list[list[Item | None]]


class Arranged(NamedTuple):
    table: Comparison
    """Its headings have no labels yet."""
    remarks: list[str]
    """For the author, and not for the reader."""


def arrange(outline: Outline, runs: Sequence[Run], sources: Mapping[UUID, Source]) -> Arranged:
    """`sources` are a server's stamps, which decide between its runs."""
    results = observe(runs)
    for result in results:
        result.source = sources.get(result.run_id)
    items = [measured_item(result) for result in shown(results)]
    items += figures_of_papers(outline, (item.entry for item in items))
    by_cell = {id(item.cell): item for item in items}
    chosen = choose(outline, candidates_of(items))
    grid = [[by_cell[id(cell)] if cell else None for cell in cells] for cells in chosen]
    placed = _placed_once(grid)
    ranking.note_ties(placed)
    ranking.rank(placed)
    baseline = _divide(outline, grid, results)
    settings = settings_of(placed)
    table = Comparison(
        row_axis="implementation",
        column_axis="operation",
        baseline=baseline,
        values=None,
        sort=BY_NAME,
        descending=False,
        as_shown=False,
        columns=[Heading(**_unnamed(n)) for n in range(len(outline.columns))],
        rows=[_row(number, items) for number, items in enumerate(grid)],
        settings=settings,
        leads=[],
        other_figures=[],
        missing=[],
        runs=runs_behind([item for item in placed if not item.cell.published], results),
        cautions=cautions.mixed_machines(settings),
        notes=[],
        conditions=conditions(placed, libraries=True),
    )
    cite_digests(table, runs)
    _check_pins(outline, table)
    return Arranged(table, _repeats(placed, results))


def candidates_of(items: Iterable[Item]) -> list[Candidate]:
    return [candidate(item.cell, item.setting) for item in items]


def figures_of_papers(outline: Outline, entries: Iterable[Benchmark | None]) -> list[Item]:
    """Each once, though it may stand beside several benchmarks."""
    if not any(row.is_quoted for row in outline.rows):
        return []
    known = known_benchmarks({entry.id: entry for entry in entries if entry})
    items = [item for entry in known.values() if entry for item in published_items(entry)]
    return [
        item
        for item in items
        if item.cell.figure and item.cell.figure.benchmark == item.cell.benchmark
    ]


def _unnamed(number: int) -> dict[str, Any]:
    return {"id": str(number + 1), "label": "", "detail": None, "published": False}


def _row(number: int, items: list[Item | None]) -> Row:
    return Row(
        **_unnamed(number),
        cells=[item.cell if item else None for item in items],
        contest=None,
        mixed_sources=False,
        mixed_reason=None,
        mixed_code=mixes_code([item.result for item in items if item and item.result]),
    )


def _placed_once(grid: _Grid) -> list[Item]:
    """A figure in two places would seem to be two measurements."""
    places: dict[int, tuple[int, int]] = {}
    for down, items in enumerate(grid):
        for across, item in enumerate(items):
            row, column = places.setdefault(id(item), (down, across)) if item else (down, across)
            if item and (row, column) != (down, across):
                place = ("columns", across) if row == down else ("rows", down)
                raise PlacedError(
                    place,
                    f"This shows {item.cell.benchmark} again, after row {row + 1}, "
                    f"column {column + 1}.",
                )
    return [item for items in grid for item in items if item]


def _divide(outline: Outline, grid: _Grid, results: list[Observation]) -> str | None:
    """Sets each column's ratios. Only figures that were measured alike get one."""
    numbers = [number for number, row in enumerate(outline.rows) if row.baseline]
    if not numbers:
        return None
    if len(numbers) > 1 or outline.rows[numbers[0]].is_quoted:
        place = ("rows", numbers[-1], "baseline")
        raise PlacedError(place, "One row may be the baseline, and it must be a measured one.")
    for base, column in zip(grid[numbers[0]], zip(*grid, strict=True), strict=True):
        if not base:
            continue
        alike = [item for item in column if item and item.cell.setting == base.cell.setting]
        ratios.to_benchmark(alike, [], base.cell.benchmark, results)
        for ratio in (item.cell.ratio for item in alike if item.cell.ratio):
            # The marks of the two cells, which are both in view, say the rest.
            ratio.caveats = [each for each in ratio.caveats if "another run" in each]
    return next(base.cell.variant for base in grid[numbers[0]] if base)


def _check_pins(outline: Outline, table: Comparison) -> None:
    digests, pins = [run.digest or "" for run in table.runs], tuple(outline.digests)
    unused = [pin for pin in pins if not any(each.startswith(pin) for each in digests)]
    if pins and (unused or not all(each.startswith(pins) for each in digests)):
        found = ", ".join(each[:CITED_DIGITS] for each in digests) or "none"
        raise PlacedError(("digests",), f"These are not the records' digests, which are: {found}.")


def _repeats(placed: list[Item], results: list[Observation]) -> list[str]:
    ours = {item.cell.series: item.cell.run_id for item in placed if not item.cell.published}
    passed_over = {r.series for r in results if ours.get(r.series, r.run_id) != r.run_id}
    text = (
        f"several records have a result for {len(passed_over)} of the cells. "
        "Each shows the newest that is trusted or bad news."
    )
    return [text] if passed_over else []
