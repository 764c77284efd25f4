"""What the commands that need a service on this machine share."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from curvebench.errors import CurvebenchError

_SERVER_PACKAGES = (
    "alembic",
    "cachetools",
    "celery",
    "fastapi",
    "fastapi_offline",
    "prometheus_client",
    "psycopg",
    "redis",
    "sqlalchemy",
    "uvicorn",
)

DataDir = Annotated[
    Path | None,
    typer.Option(
        help="The data folder of `curvebench up`. By default ~/.local/state/curvebench/up, or for "
        "root /var/lib/curvebench."
    ),
]


def require_server_packages() -> None:
    if missing := [name for name in _SERVER_PACKAGES if find_spec(name) is None]:
        raise CurvebenchError(
            f"This command needs the [server] extra; {', '.join(missing)} cannot be imported. "
            "In the checkout, run: pip install '.[server]'"
        )
