"""Traces the very program that is timed under several secrets, and compares the traces."""

from random import Random

from curvebench_worker.build.builder import Program
from curvebench_worker.inside.copies import UntraceableError, Watch
from curvebench_worker.inside.instructions import access_kind
from curvebench_worker.inside.leaks import Sighting
from curvebench_worker.inside.symbols import Places
from curvebench_worker.inside.tracing import Difference, Trace, traced

SECRETS = 16
# A branch on a coin passes for a leak once in 2^17 secrets.
_CONFIRMATIONS = 8


def secrets_of(size: int) -> list[bytes]:
    """Every bit takes both values, and every byte 0 and 255.

    None is short by a whole word, at either end or once reduced: big-number interfaces treat that
    length as public, and no real secret has it.
    """
    draw = Random(0).randbytes
    first, inner = draw(size), max(size - 2, 0)
    open_ended = (b"\0" + draw(inner) + b"\0")[:size]
    patterns = [
        first,
        _complement(first),
        (b"\x01" + bytes(inner) + b"\x01")[:size],
        (b"\x7e" + b"\xff" * inner + b"\x7e")[:size],
        open_ended,
        _complement(open_ended),
    ]
    return [*patterns, *(draw(size) for _ in range(SECRETS - len(patterns)))]


def _complement(secret: bytes) -> bytes:
    return bytes(byte ^ 0xFF for byte in secret)


def compare_traces(
    program: Program, given: str, secret_bytes: int, watch: Watch
) -> Sighting | None:
    """`given` is a valid input, whose public part every call gets."""
    first, *others = (each.hex() + given[2 * secret_bytes :] for each in secrets_of(secret_bytes))
    is_random = False
    with traced(program.path, first, watch) as trace:
        for other in others:
            if difference := trace.compare(other):
                if _is_the_secrets(trace, first, other, difference):
                    return _sighting(program, trace, difference)
                is_random = True
    if is_random:
        raise UntraceableError(
            "Its trace differs from call to call under one secret, as blinding makes it."
        )
    return None


def _is_the_secrets(trace: Trace, first: str, other: str, difference: Difference) -> bool:
    def repeats() -> bool:
        own = trace.compare(first)
        return (
            not (own and own.position <= difference.position) and trace.compare(other) == difference
        )

    return all(repeats() for _ in range(_CONFIRMATIONS))


def _sighting(program: Program, trace: Trace, difference: Difference) -> Sighting:
    block, places = trace.blocks[difference.block], Places(program, trace.objects)
    places.note_entries(trace.called())
    if difference.word >= len(block.watched):
        last = block.instructions[-1]
        return Sighting("branch", last, last.ip, places)
    kind, instruction = block.watched[difference.word]
    return Sighting(kind or access_kind(instruction), instruction, instruction.ip, places)
