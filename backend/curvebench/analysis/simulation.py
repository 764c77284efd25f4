"""Describes a simulated FPGA result, without the processor that ran the simulator."""

from collections.abc import Iterable

from curvebench.record.result import ResultFacts

_AREA = {
    "luts": "LUT{s}",
    "flip-flops": "flip-flop{s}",
    "multipliers": "multiplier{s}",
    "brams-1kx18": "block RAM{s} of 1k\N{MULTIPLICATION SIGN}18",
}


def is_simulated(result: ResultFacts) -> bool:
    """By curvebench: an imported count is not. A failed result has no clock, but an entry."""
    if result.imported:
        return False
    if result.clock:
        return result.clock == "simulated"
    return result.entry is not None and result.entry.platform == "fpga"


def simulated_notes(results: Iterable[ResultFacts]) -> list[str]:
    """What simulated and synthesised these results, and the area, each said once."""
    return list(dict.fromkeys(_note(result) for result in results if result.status == "ok"))


def _note(result: ResultFacts) -> str:
    simulator = result.build.compiler if result.build else result.toolchain
    note = f"Simulated with {simulator}: exact cycles of an FPGA core's clock, not a processor's."
    return " ".join(filter(None, [note, describe_area(result)]))


def describe_area(result: ResultFacts) -> str | None:
    area = [
        f"{each.value:,.0f} {_AREA[each.name].format(s='' if each.value == 1 else 's')}"
        for each in result.metrics
        if each.name in _AREA
    ]
    if not area:
        return None
    family = result.parameters.get("fpga_family", "an unnamed family")
    tool = result.parameters.get("synthesis", "an unnamed tool")
    return f"Area on {family} by {tool}, before placement: {', '.join(area)}."
