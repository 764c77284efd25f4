"""Objects and programs, stored under a hash of the compiler, its command and all that it read."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from curvebench.core.files import try_writing_in
from curvebench.errors import CurvebenchError
from curvebench_worker.build.store import file_digest, is_intact, keep
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.failure import KernelError
from curvebench_worker.process import child_environment, run_child

_TIMEOUT_SECONDS = 100
# More than any build leaves behind, even when its compiler has tidied up after failing.
_ROOM_BYTES = 16 << 20


@dataclass(frozen=True)
class ObjectFile:
    path: Path
    command: list[str]
    sources: list[str]
    """Relative for the kernel folder's own files, absolute for system headers."""


def dependencies(listing: Path) -> list[str]:
    """The files that a compiler's -MD output names."""
    words = re.findall(r"(?:\\ |\S)+", os.fsdecode(listing.read_bytes()).replace("\\\n", " "))
    return [str(Path(re.sub(r"\\([ #])|\$(\$)", r"\1\2", word))) for word in words[1:]]


def run_tool(command: Sequence[str | Path], folder: Path, writing_in: Path | None = None) -> str:
    outcome = run_child(command, timeout=_TIMEOUT_SECONDS, folder=folder)
    if outcome.code is None:
        raise KernelError("build-failed", f"The compiler took over {_TIMEOUT_SECONDS} s.")
    if outcome.code != 0:
        require_room(writing_in or folder)
        raise KernelError("build-failed", outcome.errors or f"{command[0]} failed silently.")
    return outcome.output


def require_room(folder: Path) -> None:
    """A build that fails for want of room says nothing about its kernel."""
    scratch = child_environment().get("TMPDIR", "/tmp")
    for place, variable in ((folder, "CURVEBENCH_CACHE_DIR"), (scratch, "TMPDIR")):
        try:
            try_writing_in(place, _ROOM_BYTES)
        except FileNotFoundError:
            continue
        except OSError as error:
            raise CurvebenchError(
                f"Cannot build in {place}: {error.strerror}. Make room there, or set {variable}."
            ) from None


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


class BuildCache:
    """Reads each source once, so make a new one for each run. Processes may share the folder."""

    def __init__(self, folder: Path, source_root: Path) -> None:
        self._folder = folder.absolute() / "builds"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._root = source_root
        self._digests: dict[str, str | None] = {}
        self._intact: set[Path] = set()

    def compile(self, toolchain: Toolchain, source: str, flags: Sequence[str]) -> ObjectFile:
        command = [toolchain.compiler, *toolchain.flags, *flags, "-c", source]
        search_path = [child_environment().get(name) for name in ("CPATH", "C_INCLUDE_PATH")]
        key = _digest(toolchain.version, command, search_path)
        # The files that this command read last time tell whether it would read the same again.
        listing = self._folder / f"{key}.d"
        if self._holds(listing) and self._holds(
            (cached := self._object(key, command, listing)).path
        ):
            return cached
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            output, new_listing = Path(scratch, "object.o"), Path(scratch, "object.d")
            outputs: list[str | Path] = ["-MF", new_listing, "-MT", "object", "-o", output]
            run_tool([*command, "-MD", *outputs], self._root, self._folder)
            built = self._object(key, command, new_listing)
            keep(output, built.path)
            keep(new_listing, listing)
        return built

    def link(
        self, toolchain: Toolchain, objects: Sequence[ObjectFile], libraries: Sequence[str | Path]
    ) -> Path:
        """A library given as a path is copied into the program, so its content is in the key."""
        archives = self._digest_of([str(each) for each in libraries if isinstance(each, Path)])
        command = [
            toolchain.compiler,
            *toolchain.flags,
            *(str(o.path) for o in objects),
            *map(str, libraries),
        ]
        program = self._folder / _digest(command, archives, child_environment().get("LIBRARY_PATH"))
        if not is_intact(program):
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                run_tool([*command, "-o", Path(scratch, "program")], self._root, self._folder)
                keep(Path(scratch, "program"), program)
        return program

    def source_digest(self, objects: Iterable[ObjectFile]) -> str:
        """Of the kernel folder's files alone, so that it is the same on every host."""
        own = {name for each in objects for name in each.sources if not name.startswith("/")}
        return self._digest_of(sorted(own))

    def _holds(self, path: Path) -> bool:
        """Asked once for each file, since every kernel needs the harness's."""
        if path in self._intact or is_intact(path):
            self._intact.add(path)
        return path in self._intact

    def _object(self, key: str, command: list[str], listing: Path) -> ObjectFile:
        sources = dependencies(listing)
        path = self._folder / f"{_digest(key, self._digest_of(sources))}.o"
        return ObjectFile(path, command, sources)

    def _digest_of(self, sources: list[str]) -> str:
        for name in sources:
            if name not in self._digests:
                path = self._root / name
                self._digests[name] = file_digest(path) if path.exists() else None
        return _digest([(name, self._digests[name]) for name in sources])
