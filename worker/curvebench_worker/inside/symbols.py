"""Names the places in a program and its libraries. binutils reads the files, in their sandbox."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from iced_x86 import Decoder, Instruction

from curvebench.record.fields import MAX_NAME
from curvebench_worker.build.builder import Program
from curvebench_worker.measure import harness
from curvebench_worker.measure.harness import LoadedObject
from curvebench_worker.process import run_child

_SYMBOL = re.compile(r"^([0-9a-f]{16}) (?:([0-9a-f]{16}) )?([tTwWi]) ([^\n@]+)", re.MULTILINE)
_FRAME = re.compile(r"^(.+)\n(.+):([1-9]\d{0,8})\b.*$", re.MULTILINE)
_LONGEST_INSTRUCTION = 15


class Source(NamedTuple):
    function: str
    file: str
    line: int


class ObjectFile:
    def __init__(self, path: Path, confinement: Sequence[str], *, is_library: bool) -> None:
        self._path, self._confinement, self.is_library = path, confinement, is_library
        self.entries: list[int] = []
        """Addresses that were seen to be called, in order. They stand in for missing symbols."""

    def _ask(self, tool: str, *arguments: str) -> str:
        command = [*self._confinement, tool, *arguments]
        try:
            return run_child(command, timeout=harness.timeout()).output
        except OSError:
            return ""

    @cached_property
    def functions(self) -> list[tuple[int, int, str]]:
        """Start, size and name. Assembly often states no size."""
        options = ("--defined-only", "--print-size", "--demangle", "--", str(self._path))
        listing = self._ask("nm", *options) or self._ask("nm", "--dynamic", *options)
        return sorted(
            (int(start, 16), int(size or "0", 16), name)
            for start, size, kind, name in _SYMBOL.findall(listing)
            # A local label without a size lies inside a function.
            if size or kind != "t"
        )

    def function_at(self, address: int) -> str:
        if at := bisect_right(self.functions, address, key=lambda each: each[0]):
            start, size, name = self.functions[at - 1]
            if name == "_init":
                return "(stubs for library calls)"
            if address < start + size or not (size or self.is_library):
                return name[:MAX_NAME]
        called = self.entries[at - 1] if (at := bisect_right(self.entries, address)) else address
        return f"{self._path.name[:200] if self.is_library else 'program'}+{called:#x}"

    def source_at(self, address: int) -> Source | None:
        """The innermost of what was inlined there, but for the compiler's own headers."""
        options = ("--functions", "--inlines", "--demangle", f"--exe={self._path}", f"{address:#x}")
        for function, file, line in _FRAME.findall(self._ask("addr2line", *options)):
            if not re.search(r"/include/\w*intrin\w*\.h$|^/usr/include/|^\?", file):
                return Source(function[:MAX_NAME], os.path.normpath(file), int(line))
        return None

    def instruction_at(self, address: int) -> Instruction:
        span = f"--start-address={address}", f"--stop-address={address + _LONGEST_INSTRUCTION}"
        listing = self._ask("objdump", "-d", "--insn-width=16", *span, "--", str(self._path))
        found = re.search(r":\t((?:[0-9a-f]{2} )+)", listing)
        return Decoder(64, bytes.fromhex(found[1] if found else ""), ip=address).decode()


def file_of(program: Program) -> ObjectFile:
    return ObjectFile(program.binary or program.path, program.confinement, is_library=False)


class Places:
    """Of one process."""

    def __init__(self, program: Program, objects: Iterable[LoadedObject]) -> None:
        def file(name: str) -> ObjectFile:
            # Valgrind may have been given copies of what lies beside the program.
            own = {library.name: library for library in program.libraries}
            path = own.get(Path(name).name, Path(name))
            return ObjectFile(path, program.confinement, is_library=True)

        self._unknown = file("generated code")
        self._files = [
            (each, file(each.name) if each.name else file_of(program)) for each in objects
        ]

    def find(self, address: int) -> tuple[ObjectFile, int]:
        """Its file, and the address that it has there."""
        for loaded, file in self._files:
            if 0 <= address - loaded.bias < loaded.end:
                return file, address - loaded.bias
        return self._unknown, 0

    def note_entries(self, addresses: Iterable[int]) -> None:
        for file, address in map(self.find, sorted(set(addresses))):
            file.entries.append(address)
