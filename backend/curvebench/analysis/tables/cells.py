"""Results and published figures as cells, before they have a place in a table."""

from dataclasses import dataclass
from functools import cache

from curvebench.analysis.observations import Estimate, entry_of, estimate, hand_off
from curvebench.analysis.tables.selection import kind_of
from curvebench.analysis.tables.simulated import is_simulated, simulated_setting
from curvebench.core.papers import Figure, figures_for, load_papers
from curvebench.protocol.results import Observation
from curvebench.protocol.tables import Cell, CellUnit, Setting
from curvebench.record import Benchmark
from curvebench.record.fields import Clock

_UNITS: dict[Clock, CellUnit] = {
    "pmu": "cycles",
    "calibrated-tsc": "cycles",
    "simulated": "fpga-cycles",
    "tsc": "tsc-ticks",
    "unknown": "unknown",
}
UNIT_NAMES: dict[CellUnit, str] = {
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
    check = result.checks.constant_time
    leak = check is not None and check.outcome in ("leak", "failed")
    cell = Cell(
        benchmark=result.benchmark,
        published=result.imported is not None,
        status=result.status,
        reason=result.reason,
        value=result.cycles,
        low=result.low,
        high=result.high,
        unit="fpga-cycles" if is_simulated(result) else unit_of(result),
        clock=result.clock,
        grade=result.grade,
        provisional=result.grade == "contended",
        unverified=result.checks.unverified,
        leak=leak,
        hand_off=hand_off(result),
        kind=kind_of(entry, leak=leak) if entry else None,
        origin=entry.origin if entry else None,
        setting=setting_id(result),
        run_id=result.run_id,
        series=result.series,
        imported=result.imported,
    )
    return Item(cell, entry, result, estimate(result))


def unit_of(result: Observation) -> CellUnit | None:
    if result.status != "ok" or result.clock is None:
        return None
    entry, unit = entry_of(result), _UNITS[result.clock]
    # A core clock that timed an FPGA design has timed its simulator.
    return "unknown" if entry and entry.platform == "fpga" and unit != "fpga-cycles" else unit


def setting_id(result: Observation) -> str:
    if is_simulated(result):
        return simulated_setting(result).id
    conditions = f"turbo-{result.controls.turbo}/smt-{result.controls.smt}"
    if result.imported:
        conditions = f"imported/{result.host.id}/{result.clock}"
    return f"{result.processor.id}/{result.toolchain}/{conditions}"


def _measured_setting(result: Observation) -> Setting:
    if is_simulated(result):
        return simulated_setting(result)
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
        benchmark=entry.id,
        published=True,
        value=figure.value,
        unit=_published_unit(figure),
        kind=kind_of(entry),
        origin=entry.origin,
        setting=_published_setting(figure).id,
        figure=figure,
    )
    return Item(cell, entry)


def _published_unit(figure: Figure) -> CellUnit:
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
