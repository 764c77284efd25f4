"""The footnotes that make a table citable, generated from what is behind its cells."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from curvebench.analysis.builds import describe_origin, has_own_build
from curvebench.analysis.simulation import is_simulated, simulated_notes
from curvebench.analysis.tables.cells import Item, source_of
from curvebench.analysis.tables.imported import imported_notes
from curvebench.core.lists import listed
from curvebench.core.papers import Figure, load_papers
from curvebench.protocol.results import Observation
from curvebench.protocol.tables import TableRun
from curvebench.record.ids import EXTERNAL_PREFIX, parts_of

_CLOCKS = {
    "pmu": "core cycles from the PMU",
    "calibrated-tsc": "core cycles from the calibrated TSC",
    "simulated": "simulated FPGA cycles",
    "tsc": "TSC ticks",
    "unknown": "an unknown clock",
}
_TUNES = re.compile(r"^-O|^-march=|opt-level=|target-cpu=|^GOAMD64=")
_PACKAGER = re.compile(r" \([^()]*\)(?= \d)")


def notes(items: list[Item], runs: list[TableRun]) -> list[str]:
    measured = [item for item in items if not item.cell.published]
    results = [item.result for item in measured if item.result]
    behind = {result.run_id for result in results}
    figures = [item.cell.figure for item in items if item.cell.figure]
    return [
        *setting_notes(items),
        *_statistic(results),
        *_timed(measured),
        *_outside_kernels(results),
        *_published(figures),
        *map(_citation, _distinct(figure.paper for figure in figures)),
        *imported_notes(item.result for item in items if item.result),
        *(_run(run) for run in runs if run.id in behind),
    ]


def _distinct(texts: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))


def conditions(items: list[Item], *, libraries: bool) -> str:
    """The notes in one paragraph, with no host. A table may name the libraries in its rows."""
    timed = [item for item in items if item.cell.value and not item.cell.published]
    results = [item.result for item in timed if item.result]
    sentences = [*setting_notes(timed, brief=True), *_tuning(results)]
    sentences += _statistic(results, brief=True)
    if named := _distinct(item.cell.library for item in timed if libraries):
        sentences.append(f"Libraries, each with its own compiler and flags: {', '.join(named)}.")
    elif any(map(_links, results)):
        sentences.append("Libraries have their own compilers and flags.")
    return " ".join(sentences)


def _tuning(results: list[Observation]) -> list[str]:
    """What an external kernel's own build, or SUPERCOP's layout, adds to the toolchain's flags."""
    groups: dict[str, list[str | None]] = defaultdict(list)
    for result in (each for each in results if parts_of(each.benchmark).is_external):
        words = result.build.command if result.build else []
        if has_own_build(result):
            flags = list(filter(_TUNES.search, words))
        else:
            flags = [word for word in words if word.startswith("-march=")][-1:]
        variant = parts_of(result.benchmark).variant
        groups[" ".join(flags)].append(variant.removeprefix(EXTERNAL_PREFIX))
    return [
        f"The flags of {listed(_distinct(names)) if len(groups) > 1 else 'external code'} "
        f"include {flags}."
        for flags, names in groups.items()
        if flags
    ]


def setting_notes(items: list[Item], *, brief: bool = False) -> list[str]:
    groups: dict[str, list[Observation]] = defaultdict(list)
    simulated: list[Observation] = []
    for item in items:
        if (result := item.result) and not result.imported:
            (simulated if is_simulated(result) else groups[item.cell.setting]).append(result)
    settings = (_setting(each, brief=brief) for _, each in sorted(groups.items()))
    return [*settings, *simulated_notes(simulated)]


def _setting(results: list[Observation], *, brief: bool) -> str:
    first = results[0]
    processors = _distinct(result.processor.name for result in results)
    compiled = [result for result in results if not has_own_build(result)]
    builds = [result.build for result in compiled if result.build]
    compilers = _distinct(build.compiler for build in builds) or ["compiler not recorded"]
    words = _distinct(chain.from_iterable(build.command for build in builds))
    flags = [word for word in words if word.startswith("-O")]
    facts = [
        f"turbo {first.controls.turbo}, SMT {first.controls.smt}",
        *_distinct(result.clock and _CLOCKS[result.clock] for result in results),
        *_distinct(
            "virtual machine" if brief else f"virtual machine ({name})"
            for name in _distinct(r.environment.hypervisor for r in results)
        ),
    ]
    toolchain = ", ".join([" or ".join(compilers), *flags])
    how = f"with the toolchain {first.toolchain} ({toolchain})"
    if brief and builds:
        how = f"with {_PACKAGER.sub('', toolchain)}"
    if len(compiled) < len(results):
        own = "as its own build made it"
        how = f"{how}, but a project {own}" if compiled else f"each project {own}"
    links = not brief and any(map(_links, compiled))
    apart = " A library that is linked has its own compiler and flags." * links
    return f"Measured on {' or '.join(processors)}, {how}; {'; '.join(facts)}.{apart}"


def _links(result: Observation) -> bool:
    is_peer = result.entry and result.entry.peer
    return bool(is_peer or (result.build and result.build.library_sha256))


def _statistic(results: list[Observation], *, brief: bool = False) -> list[str]:
    sampled = [result for result in results if result.q1 is not None]
    if not sampled:
        return []
    text = "A measured figure is the median of its launches' medians, per operation or per result."
    widths = [
        max(result.high - result.cycles, result.cycles - result.low) / result.cycles
        for result in sampled
        if result.cycles and result.low and result.high
    ]
    if brief:
        within = f", with a 95% interval within {max(widths):.2%} of it" if widths else ""
        return [f"Each figure is the median of its launches' medians{within}."]
    if widths:
        text += f" The widest 95% interval reaches {max(widths):.2%} from its figure."
    return [text]


def _timed(items: list[Item]) -> list[str]:
    groups: dict[str, list[str]] = defaultdict(list)
    for item in items:
        if item.result and item.cell.value:
            timed = item.entry and item.entry.timed
            groups[timed or "Not recorded."].append(item.cell.benchmark)
    return [f"Timed in {', '.join(_distinct(ids))}: {timed}" for timed, ids in groups.items()]


def _outside_kernel(result: Observation) -> str | None:
    """Its id may stand for other code on another day."""
    build = result.build
    if not (build and build.source_sha256) or build.sandboxed is None:
        return None
    facts = [
        f"source SHA-256 {build.source_sha256[:12]}",
        *(f"{name} {sha256[:12]}" for name, sha256 in build.library_sha256.items()),
    ]
    if not build.project:
        facts += [f"built with {word}" for word in build.command if word.startswith("-march=")][-1:]
    return " ".join([f"an external kernel: {', '.join(facts)}.", *describe_origin(build)])


def _outside_kernels(results: list[Observation]) -> list[str]:
    """The functions of a project share one note."""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for result in results:
        if text := _outside_kernel(result):
            groups[text, parts_of(result.benchmark).variant].append(result.benchmark)
    named = ((_distinct(ids), text) for (text, _), ids in groups.items())
    return [f"{'Each of ' * (len(ids) > 1)}{', '.join(ids)} is {text}" for ids, text in named]


def _published(figures: list[Figure]) -> list[str]:
    machines: dict[tuple[str, str], list[str]] = defaultdict(list)
    for figure in figures:
        conditions = figure.conditions
        machine, facts = figure.processor or "processor not stated", []
        if figure.platform != "fpga":
            machine += f" ({figure.compiler or 'compiler not stated'})"
            facts = [
                f"Turbo {conditions.turbo or 'not stated'}, SMT {conditions.smt or 'not stated'}.",
                f"Statistic: {figure.statistic or 'not stated'}.",
            ]
        if conditions.timed:
            facts.append(f"Timed: {conditions.timed}")
        machines[source_of(figure), " ".join(facts)].append(machine)
    return [
        f"Published in {source}, and not measured here: {', '.join(_distinct(on))}. {facts}".strip()
        for (source, facts), on in machines.items()
    ]


def _citation(paper_id: str) -> str:
    paper = load_papers()[paper_id]
    parts = (", ".join(paper.authors), paper.title, paper.venue or str(paper.year))
    return f"{paper.short_name}: {'. '.join(parts)}."


def _run(run: TableRun) -> str:
    facts = [
        f"host {run.host.name}",
        f"{run.measured_at:%Y-%m-%d %H:%M} UTC",
        run.revision and f"revision {run.revision}",
        run.source and f"source {run.source}",
        run.reference_label,
    ]
    return f"curvebench run {run.id}: {', '.join(filter(None, facts))}."
