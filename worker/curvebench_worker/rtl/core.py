"""The core's host: loads a curve and operands, gives commands, and reads points and the clock."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from curvebench_worker.failure import KernelError
from curvebench_worker.measure.harness import crash
from curvebench_worker.process import run_child
from curvebench_worker.rtl.curve import IDENTITY, Curve, Point

# These and the two enumerations are those of kernels/rtl/core.svh.
WORD_BITS, SLOT_WORDS, MIN_WORDS, SPARE_BITS = 17, 32, 10, 5
_TIMEOUT_SECONDS = 120


class Command(IntEnum):
    SETUP = 0
    PREPROCESS = 1
    MULTIPLY = 2
    ADD_POINTS = 3
    POSTPROCESS = 4


class Slot(IntEnum):
    A = 12
    B = 13
    PRIME = 14
    PRIME_INVERSE = 15
    R0 = 16
    ZERO = 19
    ONE = 23
    R2 = 24
    R_SQUARED = 27
    EXPONENT = 28
    SCALAR = 30


@dataclass(frozen=True)
class Trace:
    point: Point
    clock: dict[Command, range]
    """The cycles during which each command last ran."""

    def cycles(self, first: Command, last: Command) -> int:
        return self.clock[last].stop - self.clock[first].start


@dataclass(frozen=True)
class Core:
    """Each operation starts the simulator anew, so threads may share one."""

    simulator: Path
    curve: Curve

    @property
    def words(self) -> int:
        return max(MIN_WORDS, _words_for(self.curve.p.bit_length() + SPARE_BITS))

    def answer(self, digits: str) -> tuple[str, Trace | None]:
        """A kernel's answer to a scalar and a point in hexadecimal."""
        curve, split = self.curve, 2 * self.curve.scalar_bytes
        scalar, point = int(digits[:split], 16), curve.decode(digits[split:])
        if point is None:
            return "invalid", None
        bits = curve.order.bit_length()
        # P-521's 66 bytes hold more bits than the loop reads.
        trace = self.multiply(scalar % curve.order if scalar >> bits else scalar, bits, point)
        return curve.encode(trace.point), trace

    def multiply(self, scalar: int, bits: int, point: Point) -> Trace:
        return self._simulate(
            [
                _write(Slot.SCALAR, scalar, _words_for(bits)),
                *self._write_point(Slot.R0, point),
                self._run(Command.PREPROCESS),
                self._run(Command.MULTIPLY, bits),
            ]
        )

    def add(self, first: Point, *others: Point) -> Trace:
        # Projective coordinates name the same point inside the Montgomery domain and outside it.
        script = self._write_point(Slot.R2, first)
        for point in others:
            script += self._write_point(Slot.R0, point)
            script += [self._run(Command.PREPROCESS), self._run(Command.ADD_POINTS)]
        return self._simulate(script)

    def _simulate(self, operation: Sequence[str]) -> Trace:
        script = [
            *self._load_curve(),
            *operation,
            self._run(Command.POSTPROCESS, self.curve.p.bit_length()),
            *(f"read {(Slot.R2 + axis) * SLOT_WORDS} {self.words}" for axis in range(2)),
        ]
        outcome = run_child([self.simulator], timeout=_TIMEOUT_SECONDS, feed="\n".join(script))
        if outcome.code is None:
            raise KernelError("timeout", f"The core gave no answer in {_TIMEOUT_SECONDS} s.")
        if outcome.code != 0:
            raise crash(outcome.code, outcome.errors)
        *runs, x, y = ([int(n) for n in line.split()] for line in outcome.output.splitlines())
        clock = {Command(command): range(start, stop) for command, start, stop in runs}
        return Trace((_number(x), _number(y)), clock)

    def _load_curve(self) -> list[str]:
        p = self.curve.p
        constants = {
            Slot.A: self.curve.a,
            Slot.B: self.curve.b,
            Slot.PRIME: p,
            Slot.PRIME_INVERSE: pow(-p, -1, 1 << WORD_BITS),
            Slot.R_SQUARED: pow(2, 2 * WORD_BITS * self.words, p),
            Slot.EXPONENT: p - 2,
            Slot.ZERO: 0,
            Slot.ONE: 1,
        }
        writes = (_write(slot, value, self.words) for slot, value in constants.items())
        return [*writes, self._run(Command.SETUP)]

    def _write_point(self, slot: Slot, point: Point) -> list[str]:
        projective = (0, 1, 0) if point == IDENTITY else (*point, 1)
        return [_write(slot + axis, value, self.words) for axis, value in enumerate(projective)]

    def _run(self, command: Command, bits: int = 0) -> str:
        return f"run {command:d} {self.words} {bits}"


def _words_for(bits: int) -> int:
    return -(-bits // WORD_BITS)


def _write(slot: int, value: int, count: int) -> str:
    words = (value >> WORD_BITS * index & (1 << WORD_BITS) - 1 for index in range(count))
    return f"write {slot * SLOT_WORDS} {count} {' '.join(map(str, words))}"


def _number(words: list[int]) -> int:
    return sum(word << WORD_BITS * index for index, word in enumerate(words))
