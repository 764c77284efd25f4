"""`curvebench eval`: a kernel's answers to lines of `SCALAR_HEX POINT_HEX`."""

import os
import re
import subprocess
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from curvebench.terminal.output import say
from curvebench_worker.measure import harness
from curvebench_worker.process import child_environment

_HEX = re.compile(r"(?:0x)?([0-9a-f]+)", re.IGNORECASE)
_LAST_WORDS_SECONDS = 1


@dataclass(frozen=True)
class Answer:
    text: str
    complaint: str | None = None
    """What is wrong with a line that could not be given to the kernel."""


def evaluate_lines(program: Path, lines: Iterable[str]) -> Iterator[Answer]:
    """Each answer is given before the next line is read."""
    sizes = harness.describe(program)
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
            return answer.strip()

        yield from answer_lines(lines, sizes.fresh_bytes, sizes.carried_bytes, ask)
        requests.close()
        relay.join(_LAST_WORDS_SECONDS)


def _pass_on(descriptor: int) -> None:
    with os.fdopen(descriptor, errors="replace") as printed:
        for line in printed:
            say(line.removesuffix("\n"), err=True)


def answer_lines(
    lines: Iterable[str], scalar_bytes: int, point_bytes: int, ask: Callable[[str, int], str]
) -> Iterator[Answer]:
    """One answer for each line that is not blank. `ask` takes the line's digits and its number."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            digits = _kernel_input(line, scalar_bytes, point_bytes)
        except ValueError as error:
            yield Answer("invalid", f"line {number}: {error}")
        else:
            yield Answer(ask(digits, number))


def _kernel_input(line: str, scalar_bytes: int, point_bytes: int) -> str:
    words = line.split()
    if len(words) != 2:
        raise ValueError(f"expected two words, SCALAR_HEX POINT_HEX, and found {len(words)}")
    return _digits("scalar", words[0], scalar_bytes) + _digits("point", words[1], point_bytes)


def _digits(name: str, word: str, size: int) -> str:
    if not (match := _HEX.fullmatch(word)):
        raise ValueError(f"the {name} is not hexadecimal")
    if len(match[1]) != 2 * size:
        raise ValueError(f"the {name} has {len(match[1])} hex digits and needs {2 * size}")
    return match[1]
