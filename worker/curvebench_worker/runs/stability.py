"""`curvebench stability`: does this machine repeat a figure, also beside a busy process?"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench.record import Result, Run

LEAST_QUIET_SHARE = 0.8
MOST_SPREAD = 0.01

# It ends by itself if this process is killed.
_SPIN = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**6))"


@dataclass(frozen=True)
class Stability:
    runs: int
    quiet: list[float]
    busy: Result

    @property
    def spread(self) -> float | None:
        return _spread(self.quiet) if self.quiet else None

    @property
    def faults(self) -> list[str]:
        faults = []
        if len(self.quiet) < LEAST_QUIET_SHARE * self.runs:
            faults.append(f"fewer than {LEAST_QUIET_SHARE:.0%} of the runs were quiet")
        if self.spread and self.spread > MOST_SPREAD:
            faults.append(f"the quiet runs differ by more than {MOST_SPREAD:.0%}")
        beside_busy = _quiet_cycles([self.busy])
        if (
            self.quiet
            and beside_busy
            and _spread(self.quiet + beside_busy) > max(MOST_SPREAD, _spread(self.quiet))
        ):
            faults.append("the busy process changed the figure, and the gate missed it")
        return faults


def judge(alone: Sequence[Result], busy: Result) -> Stability:
    return Stability(len(alone), _quiet_cycles(alone), busy)


def _quiet_cycles(results: Sequence[Result]) -> list[float]:
    return [each.cycles for each in results if each.cycles and each.grade != "contended"]


def _spread(cycles: list[float]) -> float:
    return max(cycles) / min(cycles) - 1


def separate_run(arguments: Sequence[str]) -> list[Result]:
    """A whole `curvebench run`, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "run.json")
        command = [sys.executable, "-m", "curvebench", "run", *arguments, "--output", str(record)]
        finished = subprocess.run(command, capture_output=True, text=True, check=False)
        if not record.exists():
            raise CurvebenchError(finished.stderr.strip().removeprefix("curvebench: "))
        results = Run.model_validate_json(record.read_bytes()).results
    for result in results:
        if result.status != "ok":
            raise CurvebenchError(f"{result.benchmark} is {result.status}: {result.reason}")
    return results


@contextmanager
def sharing_one_cpu() -> Iterator[None]:
    """Holds this process's children to one CPU, on which another child spins."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        with subprocess.Popen([sys.executable, "-c", _SPIN]) as spinner:
            try:
                yield
            finally:
                spinner.kill()
    finally:
        os.sched_setaffinity(0, allowed)
