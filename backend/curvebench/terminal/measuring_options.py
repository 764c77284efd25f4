"""The options that say how to measure, and which benchmarks, for the commands that share them."""

from typing import Annotated

import typer

from curvebench.protocol.jobs import UNTIL_QUIET_LIMIT
from curvebench.record.fields import ControlRequest

Patterns = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PATTERN]...", help="Benchmark ids or shell-style patterns."),
]
Toolchains = Annotated[
    list[str] | None,
    typer.Option(
        help="A compiler with its flags, such as gcc or clang-O2. By default, the host's first. "
        "May be repeated."
    ),
]
BUDGET = typer.Option(
    metavar="SECONDS", help="The most to spend on waiting for quiet, and on extra launches."
)
UntilQuiet = Annotated[
    bool,
    typer.Option(
        "--until-quiet",
        help="Go on past the budget until no result is contended, "
        f"for up to {UNTIL_QUIET_LIMIT // 60} minutes more.",
    ),
]
SeedOption = Annotated[
    int | None, typer.Option(help="Fixes the inputs and their order. By default, a random one.")
]
Revision = Annotated[str | None, typer.Option(help="Your own name for the code's version.")]
LabelPairs = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="Your own note. May be repeated.")
]
Turbo = Annotated[ControlRequest, typer.Option(help="The turbo setting to ask for.")]
Smt = Annotated[ControlRequest, typer.Option(help="The SMT (Hyper-Threading) setting to ask for.")]
CoreType = Annotated[
    str | None, typer.Option(help="On a hybrid processor, such as `core` or `atom`.")
]
Strict = Annotated[
    bool,
    typer.Option(
        "--strict", help="Fail unless turbo and SMT read as asked and the cycle counter is used."
    ),
]
Benchmarks = Annotated[
    list[str] | None,
    typer.Option(metavar="PATTERN", help="Only these benchmarks. May be repeated."),
]
Explain = Annotated[
    bool, typer.Option("--explain", help="Also record each kernel's instruction mix and functions.")
]
FailOnLeak = Annotated[
    bool,
    typer.Option("--fail-on-leak", help="Exit with 1 if a claim of constant time has a leak."),
]
