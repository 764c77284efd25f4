"""All that a command prints goes through here, so that no text can command the terminal."""

import io
import json
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

from curvebench.core.files import write_output
from curvebench.core.text import printable, printable_json


class Terminal(Console):
    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else Segment(printable(segment.text), segment.style)


def say(*lines: str, err: bool = False) -> None:
    print(printable("\n".join(lines)), file=sys.stderr if err else sys.stdout, flush=True)


def complain(problem: object) -> None:
    say(f"curvebench: {problem}", err=True)


def emit(text: str, output: Path | None) -> None:
    """In UTF-8 whatever the locale, and with CSV's own line ends."""
    # A server of 0.1.0 passes a record's control characters on.
    content = printable(text).encode()
    if output:
        write_output(output, content)
    else:
        sys.stdout.buffer.write(content)


def say_json(document: object) -> None:
    say(printable_json(json.dumps(document, indent=2)))


class _Pipe(io.FileIO):
    has_reader = True

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            self.has_reader = False
            return len(data)


def outlast_readers() -> None:
    """Drops what nobody reads, as after `head`. Typer and Rich would exit with 1, a verdict."""
    for name, stream in (("stdout", sys.__stdout__), ("stderr", sys.__stderr__)):
        if stream is None or stream is not getattr(sys, name):
            continue
        mode = os.fstat(stream.fileno()).st_mode
        if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
            stream.flush()
            pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
            text = io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=True)
            setattr(sys, name, text)


def reader_has_left() -> bool:
    pipe = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(pipe, _Pipe) and not pipe.has_reader
