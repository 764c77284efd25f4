"""The core's area: the cells that Yosys maps it to, before placement and routing."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from curvebench.core.papers import Unit
from curvebench.record.fields import Parameters
from curvebench.record.result import Metric
from curvebench_worker.failure import KernelError
from curvebench_worker.rtl.tools import TOP_MODULE, Design, run_tool, version_of

_FAMILY, _FAMILY_NAME = "xc7", "Xilinx 7 series"
_UNITS: tuple[Unit, ...] = ("luts", "flip-flops", "multipliers", "brams-1kx18")
# What each cell occupies. As in Xilinx's reports, LUTs that serve as memory count as LUTs.
_CELLS: dict[str, tuple[Unit, int]] = {
    **{f"LUT{inputs}": ("luts", 1) for inputs in range(1, 7)},
    **dict.fromkeys(("INV", "SRL16E", "SRLC32E"), ("luts", 1)),
    **dict.fromkeys(("RAM32X1D", "RAM64X1D"), ("luts", 2)),
    **dict.fromkeys(("RAM32M", "RAM64M"), ("luts", 4)),
    **dict.fromkeys(("FDRE", "FDSE", "FDCE", "FDPE"), ("flip-flops", 1)),
    "DSP48E1": ("multipliers", 1),
    "RAMB18E1": ("brams-1kx18", 1),
    "RAMB36E1": ("brams-1kx18", 2),
}
# Carry chains and wide multiplexers come with their slice's LUTs.
_UNCOUNTED = {"CARRY4", "MUXF7", "MUXF8", "BUFG", "GND", "VCC"}


@dataclass(frozen=True)
class Area:
    metrics: list[Metric]
    parameters: Parameters
    """What the metrics are true of."""


def synthesise(design: Design) -> Area:
    script = (
        f"read_verilog -sv {' '.join(design.modules)}; "
        f"synth_xilinx -family {_FAMILY} -top {TOP_MODULE} -flatten -noiopad; "
        "tee -q -o cells.json stat -json"
    )
    yosys = version_of("yosys")

    def synthesise_in(folder: Path) -> Path:
        run_tool(["yosys", "-q", "-q", "-p", script], folder)
        return folder / "cells.json"

    report = json.loads(design.product([yosys, script], synthesise_in).read_text())
    return Area(
        count_cells(report["design"]["num_cells_by_type"]),
        {"fpga_family": _FAMILY_NAME, "synthesis": yosys},
    )


def count_cells(cells: dict[str, int]) -> list[Metric]:
    if unknown := sorted(cells.keys() - _CELLS.keys() - _UNCOUNTED):
        raise KernelError(
            "build-failed", f"Yosys left cells of unknown area: {', '.join(unknown)}."
        )
    totals: Counter[Unit] = Counter()
    for cell, (unit, size) in _CELLS.items():
        totals[unit] += size * cells.get(cell, 0)
    return [Metric(name=unit, value=totals[unit], unit=unit) for unit in _UNITS]
