"""Brings an external kernel's libraries into its build, so that what is hashed is what runs."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from curvebench_worker.build.cache import require_room
from curvebench_worker.build.store import file_digest
from curvebench_worker.external.workshop import Workshop
from curvebench_worker.failure import KernelError

# RPATH, unlike RUNPATH, comes before LD_LIBRARY_PATH.
_BESIDE_THE_PROGRAM = ("-Wl,-rpath,$ORIGIN", "-Wl,--disable-new-dtags")


class Libraries:
    def __init__(self, workshop: Workshop, arguments: Iterable[str | Path]) -> None:
        """A path is a library that the operator built, and anything else a flag."""
        self._workshop = workshop
        self._digests: dict[str, str] = {}
        self.arguments: list[str] = []
        for argument in arguments:
            self.arguments += self._bring(argument) if isinstance(argument, Path) else [argument]

    def _bring(self, library: Path) -> list[str]:
        name = f"../{library.name}"
        try:
            copy = shutil.copyfile(library, self._workshop.source / name)
        except OSError as error:
            require_room(self._workshop.root)
            raise KernelError("build-failed", f"{library}: {error.strerror}.") from None
        self._digests[library.name] = file_digest(copy)
        if library.suffix in (".a", ".o"):
            return [name]
        # The loader looks for the SONAME, and would otherwise find the system's build of it.
        soname = re.search(r"SONAME +([^/\s]+)$", self._workshop.run(["objdump", "-p", name]), re.M)
        loaded = copy.rename(self._workshop.output / (soname[1] if soname else library.name))
        return ["-L../output", f"-l:{loaded.name}", *_BESIDE_THE_PROGRAM]

    def digests(self, opened: Iterable[Path]) -> dict[str, str]:
        """With those of the system's files that a -l flag led to."""
        names = "|".join(re.escape(flag[2:]) for flag in self.arguments if flag.startswith("-l"))
        named = (path for path in opened if re.fullmatch(rf"lib({names})\.(a|so[.\d]*)", path.name))
        return {path.name: file_digest(path) for path in named if _holds_code(path)} | self._digests


def _holds_code(path: Path) -> bool:
    """Some, such as libm.so, are scripts that send the linker on to the real file."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in (b"\x7fELF", b"!<ar")
