"""Talks to a built kernel through the protocol of kernels/harness."""

import re
import signal
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, Field, JsonValue, ValidationError

from curvebench.protocol.timeouts import DEFAULT_BENCHMARK_TIMEOUT
from curvebench.record.fields import Count, Name, Text
from curvebench_worker.failure import KernelError
from curvebench_worker.process import run_child

TIMEOUT_SECONDS = DEFAULT_BENCHMARK_TIMEOUT
SEED_BYTES, MOST_BYTES, MOST_MESSAGE_BYTES = 32, 4096, 1 << 20
"""As in kernels/harness. The second is of a timed input, or of any output."""
_LONGEST_ANSWER = 2 * MOST_BYTES
_EXIT_UNSUPPORTED, _EXIT_WRONG = 65, 66

_job_timeout: ContextVar[float] = ContextVar("benchmark_timeout")


class LoadedObject(NamedTuple):
    """The program, whose name is empty, or a library."""

    name: str
    bias: int
    """What was added to the addresses in its file."""
    end: int
    """Of those addresses."""


def loaded_object(line: str) -> LoadedObject:
    _, span, name = line.split("\t", 2)
    bias, end = map(int, span.split())
    return LoadedObject(name, bias, end)


class Description(BaseModel):
    fresh_bytes: Count
    carried_bytes: Count
    open_bytes: Count = 0
    supplied_bytes: Count = 0
    libraries: dict[Name, Text]
    parameters: dict[Name, int]
    loaded: list[str]
    """The files of its shared libraries."""

    @property
    def secret_bytes(self) -> int:
        return self.fresh_bytes - self.open_bytes

    @property
    def input_bytes(self) -> int:
        return self.fresh_bytes + self.carried_bytes + self.supplied_bytes


class Sample(NamedTuple):
    """In cycles, for all the operations of the sample."""

    kernel: float
    idle: float
    hand_off: float
    cpu: int
    fixed: bool = False
    """In the timing test: it had the fixed scalar, and not a random one."""


class Launch(BaseModel):
    """What one freshly executed process measured."""

    waited: float
    operations: int = Field(gt=0)
    multiply_latency: int
    on_pmu: bool
    warm_up: int
    floors: list[float]
    """One per thread; 0 where the core was never quiet."""
    dropped: dict[str, int]
    passed: list[Sample]
    rejected: list[Sample]
    trail: dict[str, JsonValue]
    """What its calls gave, for the audit."""


@contextmanager
def answering_within(seconds: float) -> Iterator[None]:
    token = _job_timeout.set(seconds)
    try:
        yield
    finally:
        _job_timeout.reset(token)


def timeout() -> float:
    """The seconds that a kernel has for each answer."""
    return _job_timeout.get(TIMEOUT_SECONDS)


def describe(program: Path) -> Description:
    return _description(call(program, ["describe"]))


def balance(program: Path, names: Collection[str]) -> dict[str, int]:
    """The split points that the kernel's formula gives for this host's costs."""
    reported = _description(call(program, ["balance"])).parameters
    if missing := [name for name in names if name not in reported]:
        raise KernelError("crashed", f"The kernel did not balance {' or '.join(missing)}.")
    return {name: reported[name] for name in names}


def _description(answer: str) -> Description:
    facts: dict[str, dict[str, str]] = {"bytes": {}, "library": {}, "parameter": {}, "object": {}}
    try:
        for line in answer.splitlines():
            kind, name, value = line.split("\t", 2)
            facts[kind][name] = value
        return Description(
            fresh_bytes=int(facts["bytes"]["fresh"]),
            carried_bytes=int(facts["bytes"]["carried"]),
            open_bytes=int(facts["bytes"]["open"]),
            supplied_bytes=int(facts["bytes"]["supplied"]),
            libraries=facts["library"],
            parameters={name: int(value) for name, value in facts["parameter"].items()},
            loaded=[name for name in facts["object"].values() if name.startswith("/")],
        )
    except (KeyError, ValueError):
        raise KernelError("crashed", "The kernel did not describe itself as it must.") from None


def evaluate(program: Path, inputs: Sequence[str]) -> list[str]:
    answers = call(program, ["eval"], "".join(f"{line}\n" for line in inputs)).splitlines()
    if len(answers) > len(inputs) or any(len(answer) > _LONGEST_ANSWER for answer in answers):
        raise KernelError("crashed", "The kernel wrote something else among its answers.")
    if len(answers) < len(inputs):
        raise KernelError("crashed", f"The kernel exited after {len(answers)} of its inputs.")
    return answers


def own_supply(program: Path, seeds: Iterable[bytes], size: int) -> list[bytes]:
    """The valid inputs that a kernel makes for itself. A slow one leaves out the later seeds."""
    lines = call(program, ["supply"], "".join(f"{seed.hex()}\n" for seed in seeds)).splitlines()
    if not lines or not all(re.fullmatch(f"[0-9a-f]{{{2 * size}}}", line) for line in lines):
        raise KernelError("crashed", "The kernel did not prepare its inputs as it must.")
    return list(map(bytes.fromhex, lines))


def launch(
    program: Path,
    *,
    cpus: Sequence[int],
    pmu_type: int | None,
    samples: int,
    wait: float,
    ceiling: float,
    seed: int,
    first_input: str,
    supply: str = "",
    enough: int | None = None,
    patience: float = 0,
    warm_up: int = 0,
    mix_fixed: bool = False,
) -> Launch:
    """kernels/harness/options.h explains the options."""
    options = {
        "cpus": ",".join(map(str, cpus)),
        "pmu": -1 if pmu_type is None else pmu_type,
        "samples": samples,
        "enough": enough or samples,
        "wait": wait,
        "patience": patience,
        "ceiling": ceiling,
        "mix_fixed": int(mix_fixed),
        "warm_up": warm_up,
        "seed": seed,
        "input": first_input,
    }
    arguments = ["measure", *(f"{name}={value}" for name, value in options.items())]
    answer = call(program, arguments, supply, wait)
    try:
        return Launch.model_validate_json(answer)
    except ValidationError:
        raise KernelError("crashed", "The kernel exited before its launch was over.") from None


def call(program: Path, arguments: list[str], feed: str = "", wait: float = 0) -> str:
    """`wait` is for a quiet core, and does not count against the kernel."""
    measures = arguments[0] in ("measure", "balance")
    command = [str(program), *arguments]
    try:
        outcome = run_child(command, timeout=timeout() + wait, feed=feed, measures=measures)
    except OSError as error:
        raise KernelError(
            "unsupported", f"This host could not start it: {error.strerror}."
        ) from None
    if outcome.code == 0:
        return outcome.output
    if outcome.code is None:
        raise KernelError("timeout", f"The kernel gave no answer in {timeout():g} s.")
    if outcome.code in (_EXIT_UNSUPPORTED, _EXIT_WRONG) and outcome.errors:
        status_is_wrong = outcome.code == _EXIT_WRONG
        raise KernelError("wrong" if status_is_wrong else "unsupported", outcome.errors)
    raise crash(outcome.code, outcome.errors)


def crash(code: int, errors: str = "") -> KernelError:
    # This is how the sandbox passes on a signal.
    if 128 < code < 128 + signal.NSIG:
        code = 128 - code
    cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
    return KernelError("crashed", f"The kernel ended with: {cause}. {errors}".strip())
