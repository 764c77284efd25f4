"""Puts a leak into words: its kind, its function and its line."""

import re
from collections.abc import Callable
from typing import NamedTuple

from iced_x86 import Instruction

from curvebench.record.result import Leak, LeakKind
from curvebench_worker.build.builder import Program
from curvebench_worker.inside.symbols import Places, file_of

_SUBJECTS: dict[LeakKind, str] = {
    "branch": "A branch",
    "load": "The address of a load",
    "store": "The address of a store",
    "gather": "An address of a gather",
    "scatter": "An address of a scatter",
    "mask": "The mask of a load or store",
    "division": "An operand of a division",
}


class Sighting(NamedTuple):
    kind: LeakKind
    instruction: Instruction
    address: int
    places: Places


def locate(seen: Sighting, with_lines: Callable[[], Program | None], root: str) -> Leak:
    """`with_lines` builds the program again with -g. `root` is the folder of our own sources."""
    file, address = seen.places.find(seen.address)
    source = file.source_at(address)
    if not (source or file.is_library) and (rebuilt := with_lines()):
        twin = file_of(rebuilt)
        source = twin.source_at(address) if twin.functions == file.functions else None
    # A target's address differs from one process to the next.
    text = format(seen.instruction, "fxsr")
    text = text.split()[0] if seen.kind == "branch" else text
    if not source:
        return Leak(kind=seen.kind, function=file.function_at(address), instruction=text)
    # An external kernel is compiled from a copy, in a scratch folder.
    name = re.sub(r"^.*/external/[^/]+/(source|kernels)/", "", source.file).removeprefix(f"{root}/")
    return Leak(
        kind=seen.kind, function=source.function, file=name, line=source.line, instruction=text
    )


def describe(leak: Leak) -> str:
    line = f" ({leak.file}:{leak.line})" if leak.file else ""
    place = f"{leak.function}{line}: {leak.instruction}"
    return f"{_SUBJECTS[leak.kind]} depends on the secret, in {place}."
