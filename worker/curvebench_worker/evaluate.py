"""`curvebench eval`: a kernel's answers to lines that hold its operation's inputs."""

import os
import re
import subprocess
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from curvebench.core.catalogue import Entry
from curvebench.core.operations import MESSAGE, OPERATIONS, SCHEMES
from curvebench.errors import CurvebenchError
from curvebench.terminal.output import say
from curvebench_worker.measure import harness
from curvebench_worker.measure.exams import ACCEPTED
from curvebench_worker.measure.known_answers import INVALID, multiplies
from curvebench_worker.process import child_environment

_HEX = re.compile(r"(?:0x)?([0-9a-f]+)", re.IGNORECASE)
_LAST_WORDS_SECONDS = 1
_EMPTY = "-"

Sizes = dict[str, int | None]
"""The bytes of each word of a line. None for a message."""


@dataclass(frozen=True)
class Answer:
    text: str
    complaint: str | None = None
    """What is wrong with a line that could not be given to the kernel."""


def require_lines(entry: Entry) -> None:
    if not (multiplies(entry) or entry.recipe.follows_scheme):
        raise CurvebenchError(
            f"eval takes a scalarmult benchmark, or an operation with the encodings of "
            f"{', '.join(scheme.name for scheme in SCHEMES.values())}, "
            f"and {entry.benchmark.id} is not one."
        )


def _sizes(program: Path, entry: Entry) -> Sizes:
    inputs = OPERATIONS[entry.benchmark.operation].inputs
    if multiplies(entry):
        described = harness.describe(program)
        return dict(zip(inputs, (described.fresh_bytes, described.carried_bytes), strict=True))
    known = SCHEMES[entry.benchmark.curve].bytes
    return {part: None if part == MESSAGE else known[part] for part in inputs}


def evaluate_lines(program: Path, entry: Entry, lines: Iterable[str]) -> Iterator[Answer]:
    """Each answer is given before the next line is read."""
    sizes, has_output = _sizes(program, entry), OPERATIONS[entry.benchmark.operation].output
    with subprocess.Popen(
        [program, "eval"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=child_environment(),
        text=True,
        errors="replace",
    ) as kernel:
        assert kernel.stderr
        # With a descriptor of its own, or closing the pipe would wait for the relay.
        printed = os.dup(kernel.stderr.fileno())
        relay = threading.Thread(target=_pass_on, args=(printed,), daemon=True)
        relay.start()
        assert kernel.stdin
        assert kernel.stdout
        requests, replies = kernel.stdin, kernel.stdout

        def ask(digits: str, number: int) -> str:
            with suppress(BrokenPipeError):
                os.write(requests.fileno(), f"{digits}\n".encode())
            if not (answer := replies.readline()):
                relay.join(_LAST_WORDS_SECONDS)
                raise harness.crash(kernel.wait(), f"It was given line {number}.")
            return "valid" if not has_output and answer.strip() == ACCEPTED else answer.strip()

        yield from answer_lines(lines, sizes, ask)
        requests.close()
        relay.join(_LAST_WORDS_SECONDS)


def _pass_on(descriptor: int) -> None:
    with os.fdopen(descriptor, errors="replace") as printed:
        for line in printed:
            say(line.removesuffix("\n"), err=True)


def answer_lines(
    lines: Iterable[str], sizes: Sizes, ask: Callable[[str, int], str]
) -> Iterator[Answer]:
    """One answer for each line that is not blank. `ask` takes the line's digits and its number."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            digits = _kernel_input(line, sizes)
        except ValueError as error:
            yield Answer(INVALID, f"line {number}: {error}")
        else:
            yield Answer(ask(digits, number))


def _kernel_input(line: str, sizes: Sizes) -> str:
    words = line.split()
    if len(words) != len(sizes):
        count = ("one word", "two words", "three words")[len(sizes) - 1]
        form = " ".join(f"{name.upper()}_HEX" for name in sizes)
        hint = f". Write an empty message as {_EMPTY}" * (None in sizes.values())
        raise ValueError(f"expected {count}, {form}, and found {len(words)}{hint}")
    return "".join(map(_digits, sizes, words, sizes.values()))


def _digits(name: str, word: str, size: int | None) -> str:
    if size is None and word == _EMPTY:
        return ""
    if not (match := _HEX.fullmatch(word)):
        raise ValueError(f"the {name} is not hexadecimal")
    count = len(match[1])
    if size is not None and count != 2 * size:
        raise ValueError(f"the {name} has {count} hex digits and needs {2 * size}")
    if count % 2:
        raise ValueError(f"the {name} has an odd number of hex digits")
    if count > 2 * harness.MOST_MESSAGE_BYTES:
        raise ValueError(f"the {name} is over {harness.MOST_MESSAGE_BYTES:,} bytes")
    return match[1]
