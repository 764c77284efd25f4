"""Results and published figures as cells, before they have a place in a table."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from curvebench.analysis.builds import has_own_build, library_of
from curvebench.analysis.observations import Estimate, entry_of, estimate, unit_of
from curvebench.analysis.series import label_of, setting_id
from curvebench.analysis.simulation import is_simulated
from curvebench.analysis.soundness import soundness
from curvebench.analysis.tables.selection import kind_of
from curvebench.core.curves import load_curves
from curvebench.core.operations import ranks_across_curves, scheme_of
from curvebench.core.papers import Figure, figures_for, load_papers, published_figures
from curvebench.protocol.results import CountUnit, Observation, TimingEvidence
from curvebench.protocol.tables import Cell, Kind, Setting
from curvebench.record import Benchmark
from curvebench.record.ids import parts_of
from curvebench.record.profile import CODE_BYTES, INSTRUCTIONS, STACK_BYTES

UNIT_NAMES: dict[CountUnit, str] = {
    "cycles": "core cycles",
    "fpga-cycles": "FPGA cycles",
    "tsc-ticks": "TSC ticks",
    "unknown": "counts of an unknown clock",
}


@dataclass(slots=True)
class Item:
    """A cell and what it was made from. `result` is None for a figure of a built-in paper."""

    cell: Cell
    entry: Benchmark | None
    result: Observation | None = None
    estimate: Estimate | None = None
    stands_aside: bool = False
    """It is a reference run's, and a rival is the server's own."""

    @property
    def is_reference(self) -> bool:
        """Measured on a reference run's machine. A simulation is the same on any."""
        return self.cell.reference_label is not None and not self.cell.simulated

    @property
    def setting(self) -> Setting:
        """Built on demand: hundreds of cells share one, and its id is in `cell.setting`."""
        if self.result:
            return _measured_setting(self.result)
        assert self.cell.figure
        return _published_setting(self.cell.figure)


def measured_item(result: Observation) -> Item:
    entry = entry_of(result)
    found, simulated = soundness(result), is_simulated(result)
    conformance = result.checks.conformance
    kind = (
        kind_of(entry, leak=found.leak, own_encoding=_has_own_encoding(result)) if entry else None
    )
    sizes = {metric.name: metric.value for metric in result.metrics}
    cell = Cell(
        **_subject(result.benchmark, kind),
        timing_evidence=_evidence(kind, found.timing_evidence) if result.cycles else None,
        instructions=sizes.get(INSTRUCTIONS),
        code_bytes=sizes.get(CODE_BYTES),
        stack_bytes=sizes.get(STACK_BYTES),
        published=result.imported is not None,
        status=result.status,
        reason=result.reason,
        value=result.cycles,
        low=result.low,
        high=result.high,
        unit="fpga-cycles" if simulated else unit_of(result),
        clock=result.clock,
        grade=result.grade,
        simulated=simulated,
        trusted=found.trusted,
        provisional=found.provisional,
        unverified=found.unverified,
        leak=found.leak,
        nonconforming=found.nonconforming,
        nonconforming_cases=conformance.detail if conformance and found.nonconforming else None,
        compiler=result.build.compiler if result.build else None,
        own_build=has_own_build(result),
        hand_off=result.hand_off,
        origin=entry.origin if entry else None,
        library=library_of(result, entry),
        needs=entry.needs if entry else [],
        setting=setting_id(result),
        run_id=result.run_id,
        reference_label=label_of(result),
        series=result.series,
        imported=result.imported,
    )
    return Item(cell, entry, result, estimate(result))


def _has_own_encoding(result: Observation) -> bool:
    """Such a kernel may do other work under a scheme's name, so it ranks apart."""
    curve, operation, _ = parts_of(result.benchmark)
    check = result.checks.known_answers
    if result.imported or not check or not scheme_of(curve, operation):
        return False
    return not check.method.startswith("vectors")


def _evidence(kind: Kind | None, found: TimingEvidence | None = None) -> TimingEvidence | None:
    return (found or "claimed") if kind and kind.constant_time else None


def _subject(id_: str, kind: Kind | None) -> dict[str, Any]:
    """What a cell is of, and so which others it ranks with."""
    curve, operation, variant = parts_of(id_)
    parts = {"curve": curve, "operation": operation, "variant": variant}
    return {"benchmark": id_, "kind": kind, "contest": contest_of(curve, operation, kind), **parts}


def contest_of(curve: str, operation: str, kind: Kind | None) -> str:
    label = kind.label if kind else "not described"
    return label if ranks_across_curves(operation) else f"{curve} {operation}: {label}"


def _measured_setting(result: Observation) -> Setting:
    if is_simulated(result):
        return Setting(
            id=setting_id(result),
            label="Simulated FPGA",
            published=False,
            processor=None,
            toolchain=result.toolchain,
            controls=None,
        )
    return Setting(
        id=setting_id(result),
        label=result.imported.processor if result.imported else result.processor.name,
        published=result.imported is not None,
        processor=result.processor,
        toolchain=result.toolchain,
        controls=result.controls,
    )


def settings_of(items: list[Item]) -> list[Setting]:
    last = {item.cell.setting: item for item in items}
    compilers: dict[str, set[str]] = defaultdict(set)
    for cell in (item.cell for item in items):
        if cell.compiler and not (cell.published or cell.own_build):
            compilers[cell.setting].add(cell.compiler)
    kinds = {(item.cell.setting, item.is_reference) for item in items}
    mixed = {id_ for id_, is_reference in kinds if is_reference and (id_, False) in kinds}
    return [
        item.setting.model_copy(
            update={"compilers": sorted(compilers[id_]), "mixed_sources": id_ in mixed}
        )
        for id_, item in last.items()
    ]


def other_figures() -> list[Figure]:
    """A paper's own figure without a benchmark is of some part of the work."""
    return [
        figure
        for figure in published_figures()
        if figure.unit == "cycles" and not (figure.benchmark or figure.own)
        if figure.platform == "fpga" or figure.curve in {curve.id for curve in load_curves()}
    ]


def published_items(entry: Benchmark) -> list[Item]:
    return [_published_item(figure, entry) for figure in figures_for(entry)]


def _published_setting(figure: Figure) -> Setting:
    return _paper_setting(figure.paper, figure.table, figure.processor, figure.compiler)


@cache
def _paper_setting(paper: str, table: str, processor: str | None, compiler: str | None) -> Setting:
    processor = processor or "Processor not stated"
    return Setting(
        id="/".join(filter(None, [paper, table, processor, compiler])),
        label=processor,
        published=True,
        processor=None,
        toolchain=compiler,
        controls=None,
    )


def _published_item(figure: Figure, entry: Benchmark) -> Item:
    cell = Cell(
        **_subject(entry.id, kind_of(entry)),
        timing_evidence=_evidence(kind_of(entry)),
        published=True,
        value=figure.value,
        unit=_published_unit(figure),
        origin=entry.origin,
        setting=_published_setting(figure).id,
        figure=figure,
    )
    return Item(cell, entry)


def _published_unit(figure: Figure) -> CountUnit:
    if figure.platform == "fpga":
        return "fpga-cycles"
    # The TSC keeps pace with the core only while turbo is off.
    ticks = figure.conditions.clock == "tsc" and figure.conditions.turbo != "off"
    return "tsc-ticks" if ticks else "cycles"


def source_of(figure: Figure) -> str:
    return f"{_short_name(figure.paper)}, Table {figure.table}"


def _short_name(paper: str) -> str:
    return load_papers()[paper].short_name
