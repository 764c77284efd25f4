from typing import Annotated
from uuid import UUID

import typer

from curvebench.protocol.runs import RetractionRequest
from curvebench.terminal.common import Url, client_for, validated
from curvebench.terminal.output import say


def retract(
    run: Annotated[UUID, typer.Argument(help="The run's id.")],
    reason: Annotated[str, typer.Option(help="Why. It is shown with the run.")],
    url: Url = None,
) -> None:
    """Take a run out of every table, series and verdict, for good. Needs an admin token."""
    request = validated(RetractionRequest, {"reason": reason.strip()})
    with client_for(url) as client:
        summary = client.retract_run(run, request.reason)
    say(f"Retracted the run {summary.id} of {summary.host.name}: {request.reason}")
