"""What several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from curvebench.core import names
from curvebench.core.catalogue import Catalogue, Entry
from curvebench.errors import CurvebenchError
from curvebench.terminal.measuring_options import BUDGET

BudgetOption = Annotated[float, BUDGET]
OneToolchain = Annotated[
    str | None, typer.Option(help="A compiler with its flags. By default, the host's first.")
]
KernelDirs = Annotated[
    list[Path] | None,
    typer.Option(
        "--kernel-dir",
        metavar="DIR",
        envvar="CURVEBENCH_KERNEL_DIRS",
        help="Your own kernels: a project, or curvebench's or SUPERCOP's layout. May be repeated.",
    ),
]


def select(catalogue: Catalogue, patterns: list[str], suite: str | None) -> list[str]:
    in_suite = catalogue.suites[names.require("suite", suite, catalogue.suites)] if suite else []
    return names.expand([*patterns, *in_suite], catalogue.entries)


def one_entry(catalogue: Catalogue, pattern: str, command: str) -> Entry:
    matches = names.expand([pattern], catalogue.entries)
    if len(matches) > 1:
        listed = ", ".join(matches)
        raise CurvebenchError(f"{command} takes one benchmark, and this matches {listed}.")
    return catalogue.entries[matches[0]]
