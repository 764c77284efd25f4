"""Results and published figures as cells, before they have a place in a table."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from curvebench.analysis.observations import Estimate, entry_of, estimate, hand_off, unit_of
from curvebench.analysis.series import setting_id
from curvebench.analysis.simulation import is_simulated
from curvebench.analysis.soundness import soundness
from curvebench.analysis.tables.selection import kind_of
from curvebench.core.operations import ranks_across_curves
from curvebench.core.papers import Figure, figures_for, load_papers
from curvebench.protocol.results import CountUnit, Observation
from curvebench.protocol.tables import Cell, Kind, Setting
from curvebench.record import Benchmark
from curvebench.record.ids import parts_of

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
    cell = Cell(
        **_subject(result.benchmark, kind_of(entry, leak=found.leak) if entry else None),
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
        hand_off=hand_off(result),
        origin=entry.origin if entry else None,
        setting=setting_id(result),
        run_id=result.run_id,
        series=result.series,
        imported=result.imported,
    )
    return Item(cell, entry, result, estimate(result))


def _subject(id_: str, kind: Kind | None) -> dict[str, Any]:
    """What a cell is of, and so which others it ranks with."""
    curve, operation, variant = parts_of(id_)
    contest = kind.label if kind else "not described"
    if not ranks_across_curves(operation):
        contest = f"{curve} {operation}: {contest}"
    parts = {"curve": curve, "operation": operation, "variant": variant}
    return {"benchmark": id_, "kind": kind, "contest": contest, **parts}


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


@cache
def _short_name(paper: str) -> str:
    return load_papers()[paper].short_name
