"""Builds a comparison from results, wherever they were read."""

from collections.abc import Collection, Sequence

from curvebench.analysis.observations import observe
from curvebench.analysis.series import shown
from curvebench.analysis.tables import ranking, ratios, selection
from curvebench.analysis.tables.cells import Item, measured_item, published_items
from curvebench.analysis.tables.layout import lay_out
from curvebench.analysis.tables.notes import notes
from curvebench.analysis.tables.order import sort_rows
from curvebench.core import names
from curvebench.core.catalogue import load_catalogue
from curvebench.protocol.results import Observation
from curvebench.protocol.tables import Comparison, TableRequest, TableRun
from curvebench.record import Benchmark, Run


def compare(
    request: TableRequest,
    chosen: Collection[str],
    newest_first: Sequence[Observation],
    *,
    baseline_is_processor: bool,
) -> Comparison:
    """`newest_first` holds the request's hosts, runs and toolchains only, and any baseline."""
    items = [
        measured_item(result)
        for result in shown(newest_first)
        if result.benchmark in chosen
        and (request.published or not result.imported)
        and (not request.processor or result.processor.id in request.processor)
    ]
    found = {item.cell.benchmark for item in items}
    entries = _entries(request, chosen, items)
    if request.published:
        items += [item for entry in entries for item in published_items(entry)]
    if selection.filters_cells(request):
        items = [item for item in items if selection.admits(request, item.cell)]
    column_axis = selection.column_axis(request)
    ranking.note_ties(items)
    ranking.note_leaders(items)
    columns, rows, placed = lay_out(items, request.rows, column_axis)
    ranking.rank(placed)
    if request.baseline and baseline_is_processor:
        ratios.to_processor(placed, request.baseline, newest_first)
    elif request.baseline:
        listed = load_catalogue().entries.get(request.baseline)
        figures = published_items(listed.benchmark) if listed else []
        ratios.to_benchmark(placed, figures, request.baseline, newest_first)
    sort = sort_rows(rows, columns, request)
    unmet = [] if request.sort in (None, sort) else [f"No column has the id {request.sort}."]
    runs = _runs(placed, newest_first)
    cited = {run.id for run in runs}
    baselines = [
        measured_item(result)
        for result in newest_first
        if request.baseline == (result.processor.id if baseline_is_processor else result.benchmark)
        and result.run_id in cited
        and (result.benchmark in chosen or not baseline_is_processor)
    ]
    return Comparison(
        row_axis=request.rows,
        column_axis=column_axis,
        baseline=request.baseline,
        values=request.values,
        sort=sort,
        descending=request.descending,
        columns=columns,
        rows=rows,
        settings=[item.setting for item in {item.cell.setting: item for item in placed}.values()],
        missing=[
            id_ for id_ in dict.fromkeys(request.benchmark) if id_ in chosen and id_ not in found
        ],
        runs=runs,
        notes=unmet + notes(placed + baselines, runs),
    )


def compare_records(request: TableRequest, runs: Sequence[Run]) -> Comparison:
    """The same comparison that a server holding only these runs would give."""
    results = observe(runs)
    known = dict.fromkeys([*load_catalogue().entries, *(result.benchmark for result in results)])
    processors = {result.processor.id for result in results}
    selection.check(request, known, processors)
    for id_ in request.run:
        names.require("run", str(id_), {str(run.id) for run in runs})
    if host := request.host:
        names.require("host", host, {name for r in runs for name in (r.host.name, str(r.host.id))})
    admitted = [
        result
        for result in results
        if (not request.run or result.run_id in request.run)
        and (not request.toolchain or result.toolchain in request.toolchain)
        and request.host in (None, result.host.name, str(result.host.id))
    ]
    chosen = set(selection.chosen_ids(request, known))
    return compare(request, chosen, admitted, baseline_is_processor=request.baseline in processors)


def _entries(
    request: TableRequest, chosen: Collection[str], measured: list[Item]
) -> list[Benchmark]:
    """Those whose published figures belong: the measured ones, and any that were asked for."""
    entries = {item.entry.id: item.entry for item in measured if item.entry}
    if request.benchmark or request.curve:
        listed = load_catalogue().entries
        entries = {id_: each.benchmark for id_, each in listed.items() if id_ in chosen} | entries
    return list(entries.values())


def _runs(items: list[Item], newest_first: Sequence[Observation]) -> list[TableRun]:
    cited = {item.cell.run_id for item in items}
    cited |= {id_ for item in items if item.cell.ratio for id_ in item.cell.ratio.runs}
    return [
        TableRun(id=id_, **result.model_dump(include={"source", "host", "measured_at", "revision"}))
        for id_, result in {result.run_id: result for result in newest_first}.items()
        if id_ in cited
    ]
