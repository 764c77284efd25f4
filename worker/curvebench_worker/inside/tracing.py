"""A conversation with a program in its `trace` mode. kernels/harness/trace.c is the other side."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from curvebench_worker.inside.copies import PAGE_BYTES, Block, Copier, UntraceableError, Watch
from curvebench_worker.measure import harness
from curvebench_worker.measure.harness import LoadedObject, loaded_object
from curvebench_worker.process import Conversation, conversing

MOST_STEPS = 100_000_000
_ANSWER = struct.Struct("<4Q")


class SlowTraceError(UntraceableError):
    """Another attempt may well succeed."""


class Difference(NamedTuple):
    position: int
    """In the log of the first call."""
    block: int
    word: int
    """Of those that the block writes down. One beyond them is where it goes next."""


class Trace:
    """The first call, with which others can then be compared."""

    def __init__(self, program: Conversation, given: str, watch: Watch) -> None:
        self._program, self._copier = program, Copier(self._read_page, watch)
        self.blocks: dict[int, Block] = {}
        self.objects: list[LoadedObject] = []
        program.send(f"{given}\n".encode())
        plain = self._expect("output")
        self.stack_bytes, self.operations = map(int, self._expect("sizes"))
        if self._expect("output") != plain:
            raise UntraceableError("It gave another answer while it was traced.")
        counts = list(map(int, self._expect("counts")))
        pairs = zip(counts[::2], counts[1::2], strict=True)
        self.runs = [(self.blocks[address], count) for address, count in pairs]

    def compare(self, given: str) -> Difference | None:
        self._program.send(f"{given}\n".encode())
        words = self._expect("same", "differs")
        return Difference(*map(int, words)) if words else None

    def called(self) -> Iterator[int]:
        """Where functions begin: at the target of a call, or first reached through a pointer."""
        blocks = list(self.blocks.items())
        for (_, block), (following, _) in pairwise(blocks):
            last = block.instructions[-1]
            is_stub = last.is_jmp_near_indirect and last.is_ip_rel_memory_operand
            if last.is_call_near_indirect or is_stub:
                yield following
        ends = (block.instructions[-1] for _, block in blocks)
        yield from (last.near_branch_target for last in ends if last.is_call_near)

    def _expect(self, *kinds: str) -> list[str]:
        while True:
            line = self._program.read_line()
            kind, *words = line.split()
            if kind in kinds:
                return words
            if kind == "reached":
                self._send_copy(*map(int, words))
            elif kind == "object":
                self.objects.append(loaded_object(line))
            elif kind == "refused":
                raise UntraceableError(" ".join(words)[:200])
            else:
                raise ValueError(kind)

    def _send_copy(self, address: int, place: int) -> None:
        block = self.blocks[address] = self._copier.copy(address, place)
        sizes = len(block.copy), len(block.instructions), len(block.watched)
        self._program.send(_ANSWER.pack(0, *sizes) + block.copy)

    def _read_page(self, start: int) -> bytes:
        self._program.send(_ANSWER.pack(start, PAGE_BYTES, 0, 0))
        return self._program.read(PAGE_BYTES)


@contextmanager
def traced(program: Path, given: str, watch: Watch) -> Iterator[Trace]:
    try:
        with conversing([program, "trace", str(MOST_STEPS)], timeout=harness.timeout()) as child:
            yield Trace(child, given, watch)
    except TimeoutError:
        raise SlowTraceError(f"Tracing it took over {harness.timeout():g} s.") from None
    except (EOFError, OSError, ValueError, LookupError, TypeError, struct.error):
        raise UntraceableError("It did not survive being traced.") from None
