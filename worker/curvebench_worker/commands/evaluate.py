"""`curvebench eval`."""

import io
import signal
import sys
from typing import Annotated

import typer

from curvebench.terminal.output import complain, reader_has_left, say
from curvebench_worker.commands.options import KernelDirs, OneToolchain, one_entry
from curvebench_worker.evaluate import evaluate_lines, require_lines
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.rtl.evaluate import simulate_lines
from curvebench_worker.workbench import Workbench


def evaluate(
    benchmark: Annotated[
        str, typer.Argument(metavar="ID", help="A benchmark of one of the operations above.")
    ],
    toolchain: OneToolchain = None,
    kernel_dir: KernelDirs = None,
) -> None:
    """Run a kernel on each line of standard input, and print its result or `invalid`.

    A line is SCALAR POINT for scalarmult, SECRET for keygen, SECRET PUBLIC for shared-secret,
    SECRET MESSAGE for sign, and PUBLIC MESSAGE SIGNATURE for verify. Values are hexadecimal, and -
    is the empty message.
    """
    catalogue = catalogue_with(kernel_dir)
    entry = one_entry(catalogue, benchmark, "eval")
    require_lines(entry)
    bench = Workbench(catalogue=catalogue)
    chosen = bench.toolchain(toolchain)
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    if entry.benchmark.platform == "fpga":
        answers = simulate_lines(bench, entry, lines)
    else:
        answers = evaluate_lines(bench.build(entry, chosen).path, entry, lines)
    malformed = False
    for answer in answers:
        say(answer.text)
        if answer.complaint:
            malformed = True
            complain(answer.complaint)
        if reader_has_left():
            raise typer.Exit(128 + signal.SIGPIPE)
    if malformed:
        raise typer.Exit(2)
