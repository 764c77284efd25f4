"""The folder in which one external kernel is built. The tools see a copy of its files, not them."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench_worker.build.cache import dependencies, require_room, run_tool
from curvebench_worker.build.store import file_digest
from curvebench_worker.external.entry import NASM_SUFFIXES, SOURCE_SUFFIXES, ExternalEntry
from curvebench_worker.external.files import files_below
from curvebench_worker.failure import KernelError

KERNELS = "../kernels"
NASM_FLAGS = ("-felf64",)
_MOST_BYTES = 1 << 30
_CODE_SUFFIXES = (*SOURCE_SUFFIXES, ".h", ".inc")
_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([\w./-]{1,200})[">]', re.MULTILINE)
_ASSEMBLER_INCLUDE = re.compile(rb'\.(?:include|incbin)\s+\\?"([^"\\]+)')


class Workshop:
    """Tools run in `source`. Every path in a command is relative, and so the same on any host."""

    def __init__(
        self,
        root: Path,
        kernel_root: Path,
        confinement: Sequence[str],
        peers: Mapping[str, Path],
        includes: Sequence[str],
    ) -> None:
        """`peers` has the folder of each of its libraries, and `includes` their headers' flags."""
        self._peers, self.includes = peers, includes
        self.assembler: str | None = None
        """NASM's version, once it has had a part."""
        self.root, self.source, self.output = root, root / "source", root / "output"
        self._confinement = confinement
        self._copied: dict[str, str] = {}
        self._read: set[str] = set()
        self._objects: list[str] = []
        self.output.mkdir()
        self.source.mkdir(exist_ok=True)
        (self.source / KERNELS).symlink_to(kernel_root)

    def copy_sources(self, entry: ExternalEntry, hidden: Sequence[Path]) -> None:
        try:
            files = files_below(entry.folder, entry.reach, hidden)
            wanted = [*entry.sources, *(["api.h"] if entry.supercop else [])]
            if missing := [name for name in wanted if name not in files]:
                raise CurvebenchError(f"{entry.folder / missing[0]} is missing, hidden or secret.")
            # The harness must see the descriptor as the kernel does.
            files.pop("harness/kernel.h", None)
            if sum(path.stat().st_size for path in files.values()) > _MOST_BYTES:
                raise CurvebenchError(
                    f"{entry.folder} is over 1 GiB. Give the kernel its own folder."
                )
            for name, path in files.items():
                self.bring(name, path)
        except (OSError, CurvebenchError) as error:
            require_room(self.root)
            raise KernelError("build-failed", str(error)) from None

    def bring(self, name: str, path: Path) -> None:
        (self.source / name).parent.mkdir(parents=True, exist_ok=True)
        self._copied[name] = file_digest(shutil.copyfile(path, self.source / name))

    def included(self) -> set[str]:
        """What any file of the kernel's folder may include."""
        files = (self.source / name for name in self._copied if name.endswith(_CODE_SUFFIXES))
        found = (name for file in files for name in _INCLUDE.findall(file.read_bytes()))
        return set(map(os.fsdecode, found))

    def generate(self, name: str, text: str, *, made_from: str) -> None:
        (self.source / name).write_text(text, encoding="utf-8")
        self._copied.pop(name, None)
        self._read.add(made_from)

    def run(self, command: Sequence[str]) -> str:
        return run_tool([*self._confinement, *command], self.source)

    def call(self, arguments: list[str]) -> str:
        """Runs the program that was linked here."""
        return self.run(["../output/program", *arguments])

    def compile(self, command: Sequence[str], source: str) -> None:
        stem = f"../{len(self._objects)}"
        if source.endswith(NASM_SUFFIXES):
            command = [*self._nasm(command, source), "-MD"]
        else:
            # Without warnings, which would crowd the errors out of the reason.
            command = [*command, "-w", "-c", "-MD", "-MF"]
        self.run([*command, f"{stem}.d", "-MT", "object", f"./{source}", "-o", f"{stem}.o"])
        self._objects.append(f"{stem}.o")
        self._read.add(source)
        if (self.source / f"{stem}.d").exists():
            self._read.update(dependencies(self.source / f"{stem}.d"))

    def _nasm(self, command: Sequence[str], source: str) -> list[str]:
        """With the plain macros and the folders of the C compiler's command."""
        if not shutil.which("nasm"):
            raise KernelError("unsupported", f"{source} needs NASM: apt-get install nasm")
        self.assembler = self.assembler or self.run(["nasm", "-v"]).strip()
        macros = (word for word in command if re.fullmatch(r"-D\w+(=[\w-]*)?", word))
        folders = [f"-I./{Path(source).parent}", *(w for w in command if w.startswith("-I"))]
        return ["nasm", *NASM_FLAGS, "-w-all", *macros, *(f"{each}/" for each in folders)]

    def add_object(self, path: Path) -> None:
        name = f"../{len(self._objects)}.o"
        shutil.copyfile(path, self.source / name)
        self._objects.append(name)

    def has_read(self, ending: str) -> bool:
        """Whether a file that was compiled included such a header of the system's."""
        return any(name.startswith("/") and name.endswith(ending) for name in self._read)

    def undefined_symbols(self) -> set[str]:
        return set(self.run(["nm", "--undefined-only", *self._objects]).split())

    def archive(self) -> bytes:
        """Of the objects so far. A linker takes only those of them that a program needs."""
        self.run(["ar", "crsD", "../objects.a", *self._objects])
        return (self.root / "objects.a").read_bytes()

    def link(self, compiler: Sequence[str], libraries: Sequence[str]) -> list[Path]:
        """Leaves `program` in the output folder, and returns the files that the linker opened."""
        command = [*compiler, *self._objects, *libraries, "-Wl,--trace", "-o", "../output/program"]
        try:
            trace = self.run(command)
        except KernelError as error:
            if not re.search(r"-fPI[CE]", str(error)):
                raise
            # Older assembly addresses its constants absolutely.
            trace = self.run([*command, "-no-pie"])
        return [Path(name) for name in re.findall(r"(?:^|\()(/[^\n()]+)", trace, re.MULTILINE)]

    def source_digest(self, defines: Mapping[str, object]) -> str:
        """Of the files that were read, so that a README or a record beside them changes nothing."""
        digests = {f"-D{name}": str(value) for name, value in defines.items()}
        pending = set(self._read)
        while pending:
            name = os.path.normpath(pending.pop())
            if name.startswith(f"{KERNELS}/") and (self.source / name).is_file():
                digests[name] = file_digest(self.source / name)
            elif (in_peer := self._in_a_peer(name)) and Path(name).is_file():
                digests[f"../peers/{in_peer}"] = file_digest(Path(name))
            elif name in self._copied and name not in digests:
                digests[name] = self._copied[name]
                included = _ASSEMBLER_INCLUDE.findall((self.source / name).read_bytes())
                pending.update(map(os.fsdecode, included))
        return hashlib.sha256(json.dumps(sorted(digests.items())).encode()).hexdigest()

    def _in_a_peer(self, name: str) -> str | None:
        for peer, folder in self._peers.items():
            if Path(name).is_relative_to(os.path.normpath(folder)):
                return f"{peer}/{os.path.relpath(name, folder)}"
        return None
