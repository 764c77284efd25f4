"""Builds a comparison from results, wherever they were read."""

from collections.abc import Collection, Mapping, Sequence

from curvebench.analysis.observations import observe
from curvebench.analysis.series import label_of, shown
from curvebench.analysis.tables import cautions, ranking, ratios, selection
from curvebench.analysis.tables.cells import (
    Item,
    measured_item,
    other_figures,
    published_items,
    settings_of,
)
from curvebench.analysis.tables.layout import lay_out
from curvebench.analysis.tables.leads import Field, find_leads, race_of
from curvebench.analysis.tables.notes import conditions, notes
from curvebench.analysis.tables.order import sort_rows
from curvebench.analysis.tables.runnable import Machine, machines_of
from curvebench.analysis.tables.selection import kind_of
from curvebench.core import names
from curvebench.core.catalogue import load_catalogue
from curvebench.core.operations import is_whole
from curvebench.protocol.results import Observation
from curvebench.protocol.tables import Comparison, TableRequest, TableRun
from curvebench.record import Benchmark, Run
from curvebench.record.digest import digest_of


def compare(
    request: TableRequest,
    known: Mapping[str, Benchmark | None],
    newest_first: Sequence[Observation],
    machines: Collection[Machine],
    *,
    baseline_is_processor: bool,
) -> Comparison:
    """`newest_first` holds the request's hosts, runs and toolchains only, and any baseline."""
    chosen = set(selection.chosen_ids(request, known))
    everywhere = [
        measured_item(result)
        for result in shown(newest_first)
        if result.benchmark in chosen and (request.published or not result.imported)
    ]
    measured = [
        item
        for item in everywhere
        if item.result and (not request.processor or item.result.processor.id in request.processor)
    ]
    found = {item.cell.benchmark for item in measured}
    entries = _entries(request, chosen, measured) if request.published else []
    admitted = _admitted(request, measured + [i for each in entries for i in published_items(each)])
    items = [item for item in admitted if request.unit in (None, race_of(item.cell).unit)]
    column_axis, leaders = selection.column_axis(request), selection.shows_leaders(request)
    ranking.note_ties(items)
    rivals = [entry for id_ in chosen if (entry := known[id_])]
    if selection.filters_cells(request):
        rivals = [each for each in rivals if selection.admits(request, each.origin, kind_of(each))]
    field = Field(rivals, machines, measured)
    all_leads = find_leads(items, field)
    columns, rows, placed, examples, places = lay_out(items, request.rows, column_axis)
    for race, lead in all_leads.items():
        lead.row, lead.column = places.get(race, (None, None))
    leads = [lead for lead in all_leads.values() if leaders or is_whole(lead.operation)]
    ranking.rank(placed)
    if request.baseline and baseline_is_processor and leaders:
        ratios.to_leaders(placed, request.baseline, _admitted(request, everywhere))
    elif request.baseline and baseline_is_processor:
        ratios.to_processor(placed, request.baseline, newest_first)
    elif request.baseline:
        described = known.get(request.baseline)
        figures = published_items(described) if described else []
        ratios.to_benchmark(placed, figures, request.baseline, newest_first)
    sort = sort_rows(rows, columns, examples, request)
    settings = settings_of(items)
    warnings = [
        *([] if request.sort in (None, sort) else [f"No column has the id {request.sort}."]),
        *cautions.just_outside(request),
        *cautions.of_unknown_security(request, known),
        *cautions.without_results(request, measured),
        *cautions.filtered_out(measured, admitted),
        *cautions.open_ranks(leads, settings),
        *cautions.mixed_compilers(settings),
        *cautions.mixed_machines(settings),
    ]
    runs = runs_behind(placed, newest_first)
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
        as_shown=request.as_shown,
        sizes=request.sizes,
        columns=columns,
        rows=rows,
        settings=settings,
        leads=leads,
        other_figures=other_figures() if request.other_figures else [],
        missing=[
            id_ for id_ in dict.fromkeys(request.benchmark) if id_ in chosen and id_ not in found
        ],
        unmeasured=field.untried(request.processor[0]) if len(request.processor) == 1 else [],
        runs=runs,
        cautions=warnings,
        notes=warnings + notes(placed + baselines, runs),
        conditions=conditions(placed + baselines, libraries=False),
    )


def compare_records(
    request: TableRequest,
    own: Sequence[Run],
    reference: Sequence[Run] = (),
    *,
    observed: Sequence[Observation] = (),
) -> Comparison:
    """The same comparison that a server holding only these runs would give.

    A caller with many requests passes what `observe` gave for these runs.
    """
    results, runs = observed or observe(own, reference), [*own, *reference]
    known = known_benchmarks({result.benchmark: result.entry for result in results})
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
    machines = machines_of(runs)
    is_processor = request.baseline in processors
    table = compare(request, known, admitted, machines, baseline_is_processor=is_processor)
    if request.cites_digests:
        cite_digests(table, [*reference, *own])
    return table


def cite_digests(table: Comparison, runs: Sequence[Run]) -> None:
    records = {run.id: run for run in runs}
    for cited in table.runs:
        cited.digest = digest_of(records[cited.id])


def known_benchmarks(others: Mapping[str, Benchmark | None]) -> dict[str, Benchmark | None]:
    """The catalogue's, and those that only results or hosts name."""
    listed = {id_: entry.benchmark for id_, entry in load_catalogue().entries.items()}
    return listed | {id_: entry for id_, entry in others.items() if id_ not in listed}


def _admitted(request: TableRequest, items: list[Item]) -> list[Item]:
    if not selection.filters_cells(request):
        return items
    return [item for item in items if selection.admits(request, item.cell.origin, item.cell.kind)]


def _entries(
    request: TableRequest, chosen: Collection[str], measured: list[Item]
) -> list[Benchmark]:
    """Those whose published figures belong: the measured ones, and any that were asked for."""
    entries = {item.entry.id: item.entry for item in measured if item.entry}
    # Among operations, each would take a row of its own for one figure.
    if (request.benchmark or request.curve) and "operation" not in (request.rows, request.columns):
        listed = load_catalogue().entries
        entries = {id_: each.benchmark for id_, each in listed.items() if id_ in chosen} | entries
    return list(entries.values())


def runs_behind(items: list[Item], newest_first: Sequence[Observation]) -> list[TableRun]:
    cited = {item.cell.run_id for item in items}
    cited |= {id_ for item in items if item.cell.ratio for id_ in item.cell.ratio.runs}
    return [
        TableRun(
            id=id_,
            reference_label=label_of(result),
            curvebench_version=result.environment.curvebench_version,
            **result.model_dump(include={"source", "host", "measured_at", "revision"}),
        )
        for id_, result in {result.run_id: result for result in newest_first}.items()
        if id_ in cited
    ]
