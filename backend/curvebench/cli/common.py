"""Options and steps that several commands share."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from pydantic import BaseModel, ValidationError

from curvebench.client import Client
from curvebench.documents import describe, field_errors
from curvebench.errors import CurvebenchError
from curvebench.settings import ClientSettings

Model = TypeVar("Model", bound=BaseModel)

_SERVER_PACKAGES = (
    "alembic",
    "celery",
    "fastapi",
    "fastapi_offline",
    "prometheus_client",
    "psycopg",
    "redis",
    "sqlalchemy",
    "uvicorn",
)

Url = Annotated[
    str | None,
    typer.Option(help="The server. By default CURVEBENCH_URL, or else http://127.0.0.1:8000."),
]
DataDir = Annotated[
    Path | None,
    typer.Option(
        help="The data folder of `curvebench up`. By default ~/.local/state/curvebench/up, or for "
        "root /var/lib/curvebench."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def client_for(url: str | None) -> Client:
    settings = ClientSettings(url=url) if url else ClientSettings()
    return Client(settings.url, settings.token, settings.ca_file)


def require_server_packages() -> None:
    if missing := [name for name in _SERVER_PACKAGES if find_spec(name) is None]:
        raise CurvebenchError(
            f"This command needs the [server] extra; {', '.join(missing)} cannot be imported. "
            "In the checkout, run: pip install '.[server]'"
        )


def validated(model: type[Model], fields: Any) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise CurvebenchError(describe(field_errors(error.errors()))) from None


def parse_labels(pairs: list[str]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not name or not equals:
            raise CurvebenchError(f"--label takes NAME=VALUE, not {pair!r}.")
        if name in labels:
            raise CurvebenchError(f"The label {name!r} is given twice.")
        labels[name] = value
    return labels
