"""Follows the secret through a program with Valgrind's Memcheck."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from iced_x86 import FlowControl

from curvebench_worker.build.builder import Program
from curvebench_worker.inside.instructions import access_kind
from curvebench_worker.inside.leaks import Sighting
from curvebench_worker.inside.symbols import Places
from curvebench_worker.measure import harness
from curvebench_worker.process import run_child

# Its reports go among the harness's lines, so that their order is known.
_VALGRIND = (
    *("valgrind", "--quiet", "--log-fd=1", "--fair-sched=yes", "--vgdb=no"),
    *("--read-inline-info=no", "--error-limit=no"),
)
_UNDEFINED = re.compile(r"== (?:Conditional jump|Use of uninit).*\n==\d+== +at 0x([0-9A-F]+)")
_DEBUG_SECTION, _IGNORED_SECTION = b".debug_", b".nodbg_"


class ValgrindUnusableError(Exception):
    """Says why, in a sentence."""


class LackingInstructionError(ValgrindUnusableError):
    """Another build may do without it."""


class SlowValgrindError(ValgrindUnusableError):
    """Another attempt may well succeed."""


class Tainted(NamedTuple):
    calls: int
    leak: Sighting | None
    unwritten: int
    """Places that use memory which nothing had written, whatever the secret."""


def valgrind_version() -> str | None:
    if not shutil.which("valgrind"):
        return None
    return run_child(["valgrind", "--version"], timeout=30).output.strip()


def follow_secret(program: Program, inputs: Sequence[str]) -> Tainted:
    """Finds every branch and address that depends on it, on the paths that these inputs take."""
    if not shutil.which("valgrind"):
        raise ValgrindUnusableError("Valgrind is not installed (apt-get install valgrind).")
    with _without_debugging_information(program) as binary:
        outcome = run_child(
            [*program.confinement, *_VALGRIND, binary, "poison"],
            timeout=harness.timeout(),
            feed="".join(f"{given}\n" for given in inputs),
        )
    if outcome.code is None:
        raise SlowValgrindError(f"Valgrind took over {harness.timeout():g} s.")
    unmarked, _, marked = outcome.output.partition("\nmarked\n")
    if outcome.code != 0 or f"calls {len(inputs)}\n" not in marked:
        if re.search("unhandled instruction|SIGILL", outcome.output + outcome.errors):
            raise LackingInstructionError("Valgrind lacks its instructions.")
        raise ValgrindUnusableError("Valgrind could not run it.")
    unwritten, leak = set(_UNDEFINED.findall(unmarked)), None
    if new := [each for each in _UNDEFINED.findall(marked) if each not in unwritten]:
        objects = re.findall(r"^object\t\d+ \d+\t.*", unmarked, re.MULTILINE)
        leak = _sighting(int(new[0], 16), Places(program, map(harness.loaded_object, objects)))
    return Tainted(len(inputs), leak, len(unwritten))


def _sighting(address: int, places: Places) -> Sighting:
    file, own_address = places.find(address)
    instruction = file.instruction_at(own_address)
    is_branch = instruction.flow_control != FlowControl.NEXT
    return Sighting(
        "branch" if is_branch else access_kind(instruction), instruction, address, places
    )


@contextmanager
def _without_debugging_information(program: Program) -> Iterator[Path]:
    """Valgrind gives up on some compilers' DWARF. Under another name, it does not read it."""
    binary = program.binary or program.path
    files = {file: file.read_bytes() for file in (binary, *program.libraries)}
    if not any(_DEBUG_SECTION in content for content in files.values()):
        yield binary
        return
    # Beside the program, which is all of the cache that its sandbox shows.
    with tempfile.TemporaryDirectory(dir=binary.parent) as folder:
        for file, content in files.items():
            Path(folder, file.name).write_bytes(content.replace(_DEBUG_SECTION, _IGNORED_SECTION))
            Path(folder, file.name).chmod(0o755)
        yield Path(folder, binary.name)
