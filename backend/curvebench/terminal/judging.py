"""What `compare`, `ab` and `submit` share: the threshold, the forms of answer, and the status."""

from typing import Annotated, Literal, NoReturn

import typer
from pydantic import TypeAdapter

from curvebench.errors import CurvebenchError
from curvebench.protocol.regressions import (
    DEFAULT_THRESHOLD,
    MAX_THRESHOLD,
    RegressionCheck,
    Threshold,
)
from curvebench.terminal.changes_markdown import summary
from curvebench.terminal.changes_table import print_json, print_regressions
from curvebench.terminal.output import Terminal, say

Form = Literal["table", "json", "markdown"]

ThresholdOption = Annotated[
    str, typer.Option(metavar="PERCENT", help="The slowdown that is tolerated.")
]
USUAL_THRESHOLD = f"{DEFAULT_THRESHOLD:g}"
AsMarkdown = Annotated[bool, typer.Option("--markdown", help="Print a summary for a pull request.")]

_STATUS = {"no-regression": 0, "regression": 1, "cannot-tell": 2}


def parse_threshold(text: str) -> float:
    try:
        return TypeAdapter[float](Threshold).validate_python(float(text.strip().removesuffix("%")))
    except ValueError:
        raise CurvebenchError(
            f"--threshold takes a percentage from 0 to {MAX_THRESHOLD}, such as 2.5, not {text!r}."
        ) from None


def chosen_form(*, as_json: bool, as_markdown: bool) -> Form:
    if as_json and as_markdown:
        raise CurvebenchError("Give only one of --json and --markdown.")
    return "json" if as_json else "markdown" if as_markdown else "table"


def print_check(check: RegressionCheck, form: Form) -> None:
    if form == "json":
        print_json(check)
    elif form == "markdown":
        say(summary(check))
    else:
        print_regressions(check, Terminal())


def status_of(check: RegressionCheck | None) -> int:
    return _STATUS[check.verdict if check else "cannot-tell"]


def exit_with(check: RegressionCheck) -> NoReturn:
    raise typer.Exit(status_of(check))
