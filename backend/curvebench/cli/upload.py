from http import HTTPStatus
from pathlib import Path
from typing import Annotated

import typer

from curvebench.client import RefusedError, ServerUnavailableError
from curvebench.errors import CurvebenchError
from curvebench.terminal.common import Url, client_for
from curvebench.terminal.output import complain, say
from curvebench.terminal.run_source import read_record


def upload(
    files: Annotated[list[Path], typer.Argument(help="Run records from `curvebench run`.")],
    url: Url = None,
) -> None:
    """Store run records on the server. A file that is refused does not stop the others."""
    refused = 0
    with client_for(url) as client:
        for path in files:
            try:
                run, is_new = client.upload_run(read_record(path))
            except CurvebenchError as error:
                if _concerns_every_file(error):
                    raise
                complain(f"{path}: {error}")
                refused += 1
            else:
                statuses = ", ".join(f"{count} {name}" for name, count in run.statuses.items())
                outcome = "stored" if is_new else "already stored"
                say(f"{path}: {outcome} as run {run.id} ({statuses})")
    if refused:
        raise typer.Exit(2)


def _concerns_every_file(error: CurvebenchError) -> bool:
    if isinstance(error, RefusedError):
        return error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
    return isinstance(error, ServerUnavailableError)
