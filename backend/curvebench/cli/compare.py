"""`curvebench compare`."""

from typing import Annotated

import typer
from pydantic import TypeAdapter
from rich.console import Console

from curvebench.analysis.regressions.checks import check_regressions
from curvebench.errors import CurvebenchError
from curvebench.protocol.regressions import DEFAULT_THRESHOLD, MAX_THRESHOLD, Threshold
from curvebench.terminal.changes_table import print_json, print_regressions
from curvebench.terminal.common import AsJson, Url
from curvebench.terminal.measuring_options import Benchmarks
from curvebench.terminal.run_source import RUN_HELP, load_run

_STATUS = {"no-regression": 0, "regression": 1, "cannot-tell": 2}


def compare(
    baseline: Annotated[str, typer.Argument(help=RUN_HELP)],
    candidate: Annotated[str, typer.Argument(help="The run to judge, named likewise.")],
    threshold: Annotated[
        str, typer.Option(metavar="PERCENT", help="The slowdown that is tolerated.")
    ] = f"{DEFAULT_THRESHOLD:g}",
    benchmark: Benchmarks = None,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Check a run against a baseline. Exits 0 for no regression, 1 for one, 2 if it cannot tell."""
    percent = _percent(threshold)
    runs = load_run(baseline, url), load_run(candidate, url)
    check = check_regressions(*runs, percent, benchmark or ())
    if as_json:
        print_json(check)
    else:
        print_regressions(check, Console())
    raise typer.Exit(_STATUS[check.verdict])


def _percent(text: str) -> float:
    try:
        return TypeAdapter[float](Threshold).validate_python(float(text.strip().removesuffix("%")))
    except ValueError:
        raise CurvebenchError(
            f"--threshold takes a percentage from 0 to {MAX_THRESHOLD}, such as 2.5, not {text!r}."
        ) from None
