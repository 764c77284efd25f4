"""`curvebench eval`."""

import io
import signal
import sys
from typing import Annotated

import typer

from curvebench.core.operations import SCALARMULT
from curvebench.errors import CurvebenchError
from curvebench.terminal.output import complain, reader_has_left, say
from curvebench_worker.commands.options import KernelDirs, OneToolchain, one_entry
from curvebench_worker.evaluate import evaluate_lines
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.rtl.evaluate import simulate_lines
from curvebench_worker.workbench import Workbench


def evaluate(
    benchmark: Annotated[str, typer.Argument(metavar="ID", help="A scalarmult benchmark.")],
    toolchain: OneToolchain = None,
    kernel_dir: KernelDirs = None,
) -> None:
    """For each input line `SCALAR_HEX POINT_HEX`, print the kernel's result or `invalid`."""
    catalogue = catalogue_with(kernel_dir)
    entry = one_entry(catalogue, benchmark, "eval")
    if entry.benchmark.operation != SCALARMULT:
        raise CurvebenchError(
            f"eval takes a scalarmult benchmark, and {entry.benchmark.id} is not one."
        )
    bench = Workbench(catalogue=catalogue)
    chosen = bench.toolchain(toolchain)
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    if entry.benchmark.platform == "fpga":
        answers = simulate_lines(bench, entry, lines)
    else:
        answers = evaluate_lines(bench.build(entry, chosen).path, lines)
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
