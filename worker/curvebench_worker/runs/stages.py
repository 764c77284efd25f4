"""The stages of a run, and the time that each of them took."""

import time
from collections import defaultdict
from collections.abc import Callable

WAITING = "waiting for another run on this machine"
FETCHING = "fetching the project"
SWITCHING = "switching turbo and SMT"
SIMULATING = "simulating"
BUILDING = "building"
BALANCING = "balancing"
VERIFYING = "verifying"
SIZING = "counting instructions"
TRACING = "checking constant time"
LEAK_TESTING = "testing for timing leaks"
MEASURING = "measuring"
CHECKING_GATE = "trying the gate"
AUDITING = "checking the timed calls"

OnProgress = Callable[[str, int, int], None]
"""Takes the stage and its steps done and in all. Called between launches, never during one.
It may raise to end the run."""


class StageClock:
    """Passes progress on. A stage lasts until another is reported."""

    def __init__(self, on_progress: OnProgress) -> None:
        self._on_progress = on_progress
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._stage: str | None = None
        self._since = time.monotonic()

    def report(self, stage: str, done: int, total: int) -> None:
        self._book()
        self._stage = stage
        self._on_progress(stage, done, total)

    def summary(self, waited: float, refined: float, budget: float) -> str:
        self._book()
        stages = ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in self._seconds.items())
        return (
            f"Time: {stages}. Waiting for quiet: {waited:.1f} s (budget {budget:g} s). "
            f"The budget also paid for {refined:.1f} s of extra launches."
        )

    def _book(self) -> None:
        now = time.monotonic()
        if self._stage:
            self._seconds[self._stage] += now - self._since
        self._since = now
