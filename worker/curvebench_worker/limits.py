"""How much memory, how many processes and how much disk the code in one sandbox may take.

Resource limits bind each process alone, and root not at all. So whoever waits for a sandbox also
adds up what is in it, and the resource limits, which are wider, only bridge the time between looks.
"""

import os
import shutil
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import psutil
from pydantic import Field

from curvebench.core.settings import Settings

LOOK_SECONDS = 0.1
# A look would disturb a launch, and an ordinary one is over by then.
QUIET_LOOK_SECONDS = 5.0
_DISK_LOOK_SECONDS = 1.0
_BACKSTOP = 2
_IN_MEMORY = ("tmp", "dev")


class Limits(Settings):
    sandbox_mib: int = Field(default=4096, ge=16, lt=2**40)
    sandbox_processes: int = Field(default=1024, ge=16, lt=2**22)
    build_timeout: float = Field(default=600, gt=0, le=86_400)

    @property
    def most_bytes(self) -> int:
        return self.sandbox_mib << 20

    def command(self, *, sanitised: bool) -> list[str]:
        """The words to put before a command, inside the sandbox."""
        # A sanitiser reserves terabytes that it never uses.
        memory = [] if sanitised else [f"--data={_BACKSTOP * self.most_bytes}"]
        return [
            shutil.which("prlimit") or "prlimit",
            *memory,
            f"--nproc={_BACKSTOP * self.sandbox_processes}",
            "--",
        ]


class Warden:
    def __init__(self, pid: int, writes_in: Path | None) -> None:
        self._pid, self._writes_in = pid, writes_in
        self._next_disk_look = 0.0

    @cached_property
    def _limits(self) -> Limits:
        return Limits()

    def excess(self) -> str | None:
        """What the child has taken too much of, if it is a sandbox."""
        try:
            child = psutil.Process(self._pid)
            inside = child.children(recursive=True) if child.name() == "bwrap" else []
        except psutil.Error:
            return None
        if not inside:
            return None
        limits, threads, memory = self._limits, 0, 0
        for process in inside:
            with suppress(psutil.Error):
                threads += process.num_threads()
                memory += process.memory_info().rss
        if threads > limits.sandbox_processes:
            return (
                f"It ran over {limits.sandbox_processes:,} processes and threads, "
                "the limit that CURVEBENCH_SANDBOX_PROCESSES sets."
            )
        limit = (
            f"over {limits.sandbox_mib:,} MiB of {{}}, the limit that CURVEBENCH_SANDBOX_MIB sets"
        )
        if memory + _bytes_in_scratch(inside[0].pid) > limits.most_bytes:
            return f"It used {limit.format('memory')}."
        if self._writes_in and time.monotonic() >= self._next_disk_look:
            if _bytes_below(self._writes_in) > limits.most_bytes:
                return f"It wrote {limit.format('files')}."
            self._next_disk_look = time.monotonic() + _DISK_LOOK_SECONDS
        return None


def _bytes_in_scratch(pid: int) -> int:
    """Until a sandbox has its own root, these paths lead to the host's folders."""
    root = Path(f"/proc/{pid}/root")
    with suppress(OSError):
        own = (n for n in _IN_MEMORY if (root / n).stat().st_dev != Path("/", n).stat().st_dev)
        return sum(shutil.disk_usage(root / name).used for name in own)
    return 0


def _bytes_below(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += 512 * Path(parent, name).lstat().st_blocks
    return total
