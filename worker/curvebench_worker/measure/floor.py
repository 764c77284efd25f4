"""The contention probe's reading on a quiet core.

Each launch finds a floor for itself, and a steady neighbour can give it a false one. So a launch
counts only if its floor is the run's, and the run's must fit the issue width and earlier runs.
"""

import math
from bisect import bisect_right, insort
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from curvebench_worker.host.machine import Machine
from curvebench_worker.host.notes import keep_note

PROBE_NOPS = 32_000
_SAME = 0.02
# The run's floor moves only by more than this, so that launches are not judged anew at each step.
_SETTLED = 0.002
_WITNESSES = 3
_ABOVE_STORED = 1.03
_ABOVE_WIDTH = {True: 1.16, False: 1.35}


class Floor:
    def __init__(self, machine: Machine, state_dir: Path) -> None:
        environment = machine.environment
        name = quote(f"{environment.processor.key}-{environment.microcode}", safe="")
        self.file = state_dir / "floors" / name
        self._seen: list[float] = []
        self.value: float | None = None

        self.stored = math.inf
        with suppress(OSError, ValueError):
            self.stored = float(self.file.read_text())
        self._limit = self.stored * _ABOVE_STORED
        if (core := machine.microarchitecture) and core.issue_width:
            by_width = PROBE_NOPS / core.issue_width * _ABOVE_WIDTH[core.width_measured]
            self._limit = min(self._limit, by_width)

    @property
    def ceiling(self) -> float:
        """The highest floor that a launch may accept."""
        return min(self._limit, self.value * (1 + _SAME) if self.value else math.inf)

    def observe(self, floors: list[float]) -> None:
        """Takes the lowest floor that several launches agree on: one alone may be a glitch."""
        for floor in filter(None, floors):
            insort(self._seen, floor)
        for start, lowest in enumerate(self._seen):
            end = bisect_right(self._seen, lowest * (1 + _SAME))
            if end - start >= _WITNESSES:
                middle = self._seen[(start + end) // 2]
                if self.value is None or abs(middle - self.value) > _SETTLED * middle:
                    self.value = middle
                return

    def accepts(self, floors: list[float]) -> bool:
        value = self.value
        return value is not None and all(abs(floor - value) <= _SAME * value for floor in floors)

    def store(self) -> None:
        if self.value and self.value < self.stored:
            keep_note(self.file, f"{self.value:.1f}\n".encode())
