"""Reads the schedules of the complete addition from the files that the kernels include."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from curvebench.core.resources import KERNELS
from curvebench.errors import CurvebenchError

SCHEDULES = KERNELS / "formula/schedules"

_STATEMENT = r"(MUL|ADD|SUB)\((\w+),(\w+),(\w+)\)"


class Statement(NamedTuple):
    operation: str
    result: str
    left: str
    right: str


Step = tuple[Statement, ...]


@cache
def read_schedule(processors: int, folder: Path = SCHEDULES) -> tuple[Step, ...]:
    """Refuses anything but steps, so that no statement can be compiled without being counted."""
    path = folder / f"{processors}.def"
    text = re.sub(r"/\*.*?\*/|\s", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    steps = []
    for number, written in enumerate(filter(None, re.split("(?=STEP)", text)), 1):
        if not re.fullmatch(rf"STEP\({_STATEMENT}(,{_STATEMENT})*\)", written):
            raise CurvebenchError(f"{path}: step {number} is not a STEP of MUL, ADD and SUB.")
        step = tuple(Statement(*found) for found in re.findall(_STATEMENT, written))
        if len(step) > processors:
            raise CurvebenchError(f"{path}: step {number} needs {len(step)} processors.")
        steps.append(step)
    return tuple(steps)


def count_steps(schedule: tuple[Step, ...]) -> dict[str, int]:
    """By kind. A step lasts as long as its slowest statement, so one product decides its kind."""
    multiplying = sum(any(each.operation == "MUL" for each in step) for step in schedule)
    return {"multiplication": multiplying, "addition": len(schedule) - multiplying}
