"""What one call of a kernel runs."""

from collections import Counter
from collections.abc import Iterator

from iced_x86 import FlowControl, Instruction
from pydantic import BaseModel

from curvebench.record import Metric
from curvebench.record.profile import (
    CODE_BYTES,
    INSTRUCTIONS,
    STACK_BYTES,
    FunctionShare,
    Mix,
    Profile,
)
from curvebench_worker.build.builder import Program
from curvebench_worker.inside.copies import Watch
from curvebench_worker.inside.instructions import MULTIPLIES, memory_use, uses_vectors
from curvebench_worker.inside.symbols import Places
from curvebench_worker.inside.tracing import Trace, traced

_MOST_FUNCTIONS = 40


class Sizes(BaseModel):
    operations: int
    instructions: int
    exact: bool
    code_bytes: int
    stack_bytes: int

    def metrics(self) -> list[Metric]:
        each = round(self.instructions / self.operations, 3)
        return [
            *[Metric(name=INSTRUCTIONS, value=each, unit="instructions")] * self.exact,
            Metric(name=CODE_BYTES, value=self.code_bytes, unit="bytes"),
            Metric(name=STACK_BYTES, value=self.stack_bytes, unit="bytes"),
        ]


def measure_sizes(program: Program, given: str, threads: int) -> Sizes:
    with traced(program.path, given, Watch.NOTHING) as trace:
        return _sizes(trace, given, threads)


def profile_of(program: Program, given: str, threads: int) -> Profile:
    with traced(program.path, given, Watch.NOTHING) as trace:
        sizes = _sizes(trace, given, threads)
    mix = Counter[str]()
    for block, runs in trace.runs:
        for sort in (sort for each in block.instructions for sort in _sorts(each)):
            mix[sort] += runs
    return Profile(
        **dict(sizes),
        mix=Mix(**{sort: mix[sort] for sort in Mix.model_fields}),
        functions=_functions(program, trace),
    )


def _sizes(trace: Trace, given: str, threads: int) -> Sizes:
    lengths = {each.ip: each.len for block, _ in trace.runs for each in block.instructions}
    return Sizes(
        operations=trace.operations,
        instructions=sum(len(block.instructions) * runs for block, runs in trace.runs),
        exact=threads == 1 and trace.compare(given) is None,
        code_bytes=sum(lengths.values()),
        stack_bytes=trace.stack_bytes,
    )


def _sorts(instruction: Instruction) -> Iterator[str]:
    loads, stores = memory_use(instruction)
    applies = {
        "multiplies": instruction.mnemonic in MULTIPLIES,
        "vector": uses_vectors(instruction),
        "loads": loads,
        "stores": stores,
        "branches": instruction.flow_control != FlowControl.NEXT,
    }
    return (sort for sort in applies if applies[sort])


def _functions(program: Program, trace: Trace) -> list[FunctionShare]:
    places = Places(program, trace.objects)
    places.note_entries(trace.called())
    counts = Counter[str]()
    for block, runs in trace.runs:
        file, address = places.find(block.instructions[0].ip)
        counts[file.function_at(address)] += len(block.instructions) * runs
    named = counts.most_common()
    if len(named) > _MOST_FUNCTIONS:
        named, rest = named[: _MOST_FUNCTIONS - 1], named[_MOST_FUNCTIONS - 1 :]
        named.append((f"({len(rest)} others)", sum(count for _, count in rest)))
    return [FunctionShare(name=name, instructions=count) for name, count in named]
