"""Results and published figures as cells, before they have a place in a table."""

from dataclasses import dataclass

from curvebench.papers import Figure, figures_for, load_papers
from curvebench.record import Benchmark
from curvebench.record.fields import Clock
from curvebench.results.observations import entry_of, hand_off
from curvebench.results.schemas import Observation
from curvebench.tables.schemas import Cell, CellUnit, Setting
from curvebench.tables.selection import kind_of
from curvebench.tables.simulated import is_simulated, simulated_setting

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


@dataclass(frozen=True)
class Item:
    """A cell and what it was made from. `result` is None for a figure of a built-in paper."""

    cell: Cell
    setting: Setting
    entry: Benchmark | None
    result: Observation | None = None


def measured_item(result: Observation) -> Item:
    entry, setting = entry_of(result), setting_of(result)
    check = result.checks.constant_time
    leak = check is not None and check.outcome in ("leak", "failed")
    cell = Cell(
        benchmark=result.benchmark,
        published=setting.published,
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
        setting=setting.id,
        run_id=result.run_id,
        series=result.series,
        imported=result.imported,
    )
    return Item(cell, setting, entry, result)


def unit_of(result: Observation) -> CellUnit | None:
    if result.status != "ok" or result.clock is None:
        return None
    entry, unit = entry_of(result), _UNITS[result.clock]
    # A core clock that timed an FPGA design has timed its simulator.
    return "unknown" if entry and entry.platform == "fpga" and unit != "fpga-cycles" else unit


def setting_of(result: Observation) -> Setting:
    if is_simulated(result):
        return simulated_setting(result)
    controls = result.controls
    conditions = f"turbo-{controls.turbo}/smt-{controls.smt}"
    if result.imported:
        conditions = f"imported/{result.host.id}/{result.clock}"
    return Setting(
        id=f"{result.processor.id}/{result.toolchain}/{conditions}",
        label=result.imported.processor if result.imported else result.processor.name,
        published=result.imported is not None,
        processor=result.processor,
        toolchain=result.toolchain,
        controls=controls,
    )


def published_items(entry: Benchmark) -> list[Item]:
    return [_published_item(figure, entry) for figure in figures_for(entry)]


def _published_item(figure: Figure, entry: Benchmark) -> Item:
    processor = figure.processor or "Processor not stated"
    setting = Setting(
        id="/".join(filter(None, [figure.paper, figure.table, processor, figure.compiler])),
        label=processor,
        published=True,
        processor=None,
        toolchain=figure.compiler,
        controls=None,
    )
    cell = Cell(
        benchmark=entry.id,
        published=True,
        value=figure.value,
        unit=_published_unit(figure),
        kind=kind_of(entry),
        origin=entry.origin,
        setting=setting.id,
        figure=figure,
    )
    return Item(cell, setting, entry)


def _published_unit(figure: Figure) -> CellUnit:
    if figure.platform == "fpga":
        return "fpga-cycles"
    # The TSC keeps pace with the core only while turbo is off.
    ticks = figure.conditions.clock == "tsc" and figure.conditions.turbo != "off"
    return "tsc-ticks" if ticks else "cycles"


def source_of(figure: Figure) -> str:
    return f"{load_papers()[figure.paper].short_name}, Table {figure.table}"
