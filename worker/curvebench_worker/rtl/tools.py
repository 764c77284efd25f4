"""The programs that the core needs, and a cache of what they make of its sources."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from curvebench_worker.build.cache import require_room
from curvebench_worker.build.store import is_intact, keep
from curvebench_worker.failure import KernelError
from curvebench_worker.process import run_child

TOP_MODULE = "massolino_core"
# Each is also the name of its Debian package.
_PROGRAMS = ("verilator", "yosys", "g++", "make")
_TIMEOUT_SECONDS = 600


def missing_tools() -> str | None:
    """Why the core is unsupported here, if it is."""
    if not (missing := [name for name in _PROGRAMS if not shutil.which(name)]):
        return None
    return (
        f"The simulated FPGA core needs {' and '.join(missing)}. "
        f"Install: apt-get install {' '.join(missing)}"
    )


def run_tool(command: Sequence[str], folder: Path | None = None) -> str:
    outcome = run_child(command, timeout=_TIMEOUT_SECONDS, folder=folder)
    if outcome.code is None:
        raise KernelError("build-failed", f"{command[0]} took over {_TIMEOUT_SECONDS} s.")
    if outcome.code != 0:
        if folder:
            require_room(folder)
        raise KernelError("build-failed", outcome.errors or f"{command[0]} failed silently.")
    return outcome.output


def version_of(program: str) -> str:
    return run_tool([program, "--version"]).partition("\n")[0]


class Design:
    """The sources as they were when it was made. Processes may share the cache folder."""

    def __init__(self, kernel_root: Path, cache_dir: Path) -> None:
        paths = sorted(path for path in (kernel_root / "rtl").iterdir() if path.is_file())
        self._sources = {path.name: path.read_bytes() for path in paths}
        self._cache = cache_dir.absolute() / "rtl"

    @property
    def modules(self) -> list[str]:
        return [name for name in self._sources if name.endswith(".sv")]

    @property
    def digest(self) -> str:
        return _digest([(name, text.hex()) for name, text in self._sources.items()])

    def product(self, recipe: object, make: Callable[[Path], Path]) -> Path:
        """The file that `make` leaves in a copy of the sources. `recipe` is its other inputs."""
        cached = self._cache / _digest([self.digest, recipe])
        if is_intact(cached):
            return cached
        self._cache.mkdir(parents=True, exist_ok=True)
        # Not built in the cache: Verilator's makefiles refuse a path with a space in it.
        with (
            tempfile.TemporaryDirectory() as copy,
            tempfile.TemporaryDirectory(dir=self._cache) as arrival,
        ):
            for name, text in self._sources.items():
                Path(copy, name).write_bytes(text)
            keep(Path(shutil.copy(make(Path(copy)), arrival)), cached)
        return cached


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
