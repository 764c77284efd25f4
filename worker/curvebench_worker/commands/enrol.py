"""`curvebench enrol`."""

import sys
from getpass import getpass
from pathlib import Path
from typing import Annotated

import typer

from curvebench.core.settings import ClientSettings
from curvebench.errors import CurvebenchError
from curvebench.terminal.output import complain, say
from curvebench_worker.settings import WorkerSettings


def enrol(
    url: Annotated[
        str, typer.Option(envvar="CURVEBENCH_URL", help="The server, such as https://HOST:8443.")
    ],
    broker: Annotated[
        str, typer.Option(help="The server's Redis, such as rediss://HOST:6380. No password.")
    ],
    ca_file: Annotated[
        Path | None,
        typer.Option(help="The certificate of a private authority that signed theirs, in PEM."),
    ] = None,
) -> None:
    """Bind a worker token to this host, and store all that `curvebench worker` needs.

    The token comes from CURVEBENCH_TOKEN or CURVEBENCH_TOKEN_FILE, or else from standard input.
    """
    try:
        from curvebench_worker.service.enrolment import enrol_host
    except ModuleNotFoundError as error:
        raise CurvebenchError(
            f"Enrolment needs {error.name}. Install curvebench with its [worker] extra."
        ) from error

    settings = ClientSettings(url=url)
    state_dir = WorkerSettings().state_dir
    host = enrol_host(
        state_dir,
        url=settings.url,
        token=settings.token or _read_token(),
        broker_address=broker,
        ca_file=ca_file or settings.ca_file,
        warn=lambda warning: complain(f"warning: {warning}"),
    )
    say(f"Enrolled {host.name} ({host.id}) with {settings.url}.")
    say(f"Its token is kept in {state_dir}. `curvebench worker` now takes its jobs.")


def _read_token() -> str:
    """No option takes it: every user can read a command line."""
    token = getpass("Worker token: ") if sys.stdin.isatty() else sys.stdin.readline()
    if not token.strip():
        raise CurvebenchError(
            "No token was given. On the server, `curvebench token create --role worker` makes one."
        )
    return token
