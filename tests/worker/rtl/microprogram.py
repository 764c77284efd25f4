"""Reads the core's routines and constants from their SystemVerilog."""

import re
from typing import NamedTuple

from curvebench.core.resources import KERNELS

_LINE = re.compile(r"(\w+) \+ (\d+): instruction <= \{MM(\d), (\w+), (\w+), (\w+), (\w+)\};")


class Instruction(NamedTuple):
    processor: int
    result: str
    a: str
    operation: str
    b: str


def routines():
    found = {}
    for name, line, processor, *rest in _LINE.findall(
        (KERNELS / "rtl/microprogram.sv").read_text()
    ):
        routine = found.setdefault(name, [])
        assert int(line) == len(routine)
        routine.append(Instruction(int(processor), *rest))
    return found


def constants():
    source = re.sub("//.*", "", (KERNELS / "rtl/core.svh").read_text())
    return {name: int(value) for name, value in re.findall(r"(\w+) = (\d+)[,;]", source)}
