"""What several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from curvebench.core import names
from curvebench.core.catalogue import Catalogue
from curvebench.errors import CurvebenchError
from curvebench.terminal.measuring_options import BUDGET

BudgetOption = Annotated[float, BUDGET]
KernelDirs = Annotated[
    list[Path] | None,
    typer.Option(
        "--kernel-dir",
        metavar="DIR",
        envvar="CURVEBENCH_KERNEL_DIRS",
        help="Your own kernels, in curvebench's layout or SUPERCOP's. May be repeated.",
    ),
]


def select(catalogue: Catalogue, patterns: list[str], suite: str | None) -> list[str]:
    in_suite = catalogue.suites[names.require("suite", suite, catalogue.suites)] if suite else []
    return names.expand([*patterns, *in_suite], catalogue.entries)


def require_writable(file: Path) -> None:
    """Before the run, so that a mistyped path does not cost the measurement."""
    if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise CurvebenchError(f"Cannot write the record to {file}.")
