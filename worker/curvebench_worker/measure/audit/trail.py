"""The calls of one launch, rebuilt from its seed and from what kernels/harness/inputs.c printed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from pydantic import BaseModel, Field, JsonValue, PositiveInt

from curvebench.core.catalogue import Entry
from curvebench_worker.failure import KernelError
from curvebench_worker.measure import harness
from curvebench_worker.measure.exams import AnyExam, Supplied
from curvebench_worker.measure.known_answers import Case

_WORD_BYTES = 4
_MOST_CALLS = 10**7


@dataclass(frozen=True)
class Kernel:
    program: Path
    entry: Entry
    fresh_bytes: int
    open_bytes: int = 0
    """The last of the fresh bytes, which the timing test does not fix."""
    supply: Sequence[Supplied] = ()
    exam: AnyExam | None = None

    @property
    def lanes(self) -> int:
        return self.entry.benchmark.batch

    @property
    def model_name(self) -> str:
        return f"{self.entry.benchmark.curve}.{self.entry.vectors}"

    def answers(self, inputs: Sequence[bytes]) -> list[str]:
        """From a new process, untimed, with one step of any chain."""
        return harness.evaluate(self.program, [given.hex() for given in inputs])


class Call(NamedTuple):
    """One lane's share of a call."""

    place: str
    steps: int
    input: bytes
    output: bytes
    supplied: Supplied


@dataclass(frozen=True)
class Trail:
    kernel: Kernel
    number: int
    seed: int
    mix_fixed: bool
    start: bytes
    """What the first call took in place of an earlier output."""
    calls: int
    """Those of the warm-up are among them."""
    repeats: list[int]
    outputs: list[bytes]
    """These two are of the last calls only, the oldest first. Each output has every lane's."""

    @property
    def first_recorded(self) -> int:
        return self.calls - len(self.outputs)

    def place(self, lane: int, call: int | None = None) -> str:
        parts = [f"launch {self.number} (seed {self.seed})"]
        parts += [] if call is None else [f"call {call + 1}"]
        return ", ".join(parts + [f"lane {lane}"] * (self.kernel.lanes > 1))

    def output(self, call: int, lane: int) -> bytes:
        of_all_lanes = self.outputs[call - self.first_recorded]
        size = len(of_all_lanes) // self.kernel.lanes
        return of_all_lanes[lane * size : (lane + 1) * size]

    def fresh(self) -> list[list[bytes]]:
        """For each lane, the fresh bytes of every call."""
        size = self.kernel.fresh_bytes
        lane_bytes = -(-size // _WORD_BYTES) * _WORD_BYTES
        # Each call draws a word for the coin, and then whole words for each lane.
        call_bytes = _WORD_BYTES + self.kernel.lanes * lane_bytes
        draw = Random(2**64 + self.seed).randbytes
        drawn = [draw(call_bytes) for _ in range(self.calls)]
        secret = size - self.kernel.open_bytes
        fixed = bytes(i in (0, secret // 2, secret - 1) for i in range(secret))
        starts = (_WORD_BYTES + lane * lane_bytes for lane in range(self.kernel.lanes))
        return [
            [
                fixed + each[at + secret : at + size]
                if self.mix_fixed and each[0] % 2
                else each[at : at + size]
                for each in drawn
            ]
            for at in starts
        ]

    def supplied(self, call: int, lane: int) -> Supplied:
        supply, taken = self.kernel.supply, call * self.kernel.lanes + lane
        return supply[(self.seed + taken) % len(supply)] if supply else Supplied()

    def recorded(self) -> Iterator[list[Call]]:
        """For each lane, its last calls whose inputs are known too, the oldest first."""
        skipped = self.first_recorded
        for lane, fresh in enumerate(self.fresh()):
            calls, carried = [], self.start
            for call, steps in enumerate(self.repeats, skipped):
                output, supplied = self.output(call, lane), self.supplied(call, lane)
                given = fresh[call] + carried + supplied.value
                calls.append(Call(self.place(lane, call), steps, given, output, supplied))
                carried = output[: len(self.start)]
            yield calls[1:] if skipped and self.start else calls


class _Printed(BaseModel):
    calls: int = Field(gt=0, le=_MOST_CALLS)
    repeats: list[PositiveInt] = Field(min_length=1)
    outputs: str


def read_trail(
    kernel: Kernel,
    first: Case,
    number: int,
    seed: int,
    mix_fixed: bool,
    trail: dict[str, JsonValue],
) -> Trail:
    size = kernel.lanes * len(first.answer) // 2
    try:
        printed = _Printed.model_validate(trail)
        joined, kept = bytes.fromhex(printed.outputs), len(printed.repeats)
        if len(joined) != size * kept or not min(2, printed.calls) <= kept <= printed.calls:
            raise ValueError("the sizes disagree")
    except ValueError:
        raise KernelError("crashed", "The kernel damaged the record of its calls.") from None
    outputs = [joined[call * size : (call + 1) * size] for call in range(kept)]
    start = b"" if kernel.supply else bytes.fromhex(first.input)[kernel.fresh_bytes :]
    return Trail(kernel, number, seed, mix_fixed, start, printed.calls, printed.repeats, outputs)


def calls_in(trails: Sequence[Trail]) -> int:
    return sum(trail.calls * trail.kernel.lanes for trail in trails)


def mismatch(call: Call, expected: str) -> str:
    steps = f" after {call.steps} steps" * (call.steps > 1)
    return (
        f"A timed call was wrong: {call.place}. "
        f"For {_cut(call.input.hex())}{steps}, expected {_cut(expected)}, "
        f"got {_cut(call.output.hex())}."
    )


def _cut(text: str, most: int = 1024) -> str:
    return text if len(text) <= most else f"{text[:most]}…"
