"""Finds the run that a user names by its file, its id or its address."""

import re
from http import HTTPStatus
from os.path import lexists
from pathlib import Path
from uuid import UUID

import httpx

from curvebench.client import Client, RefusedError
from curvebench.core.documents import parse_json
from curvebench.errors import CurvebenchError
from curvebench.importers.content import Content
from curvebench.protocol.bodies import API_PREFIX
from curvebench.record import Run
from curvebench.terminal.common import client_for, validated

RUN_HELP = "A record file, a run's id, or its address in the API or the dashboard."

_MAX_RECORD_MIB = 1024
_ID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_RUN_PATH = re.compile(rf"(?P<root>.*?)(?:{API_PREFIX})?/runs/(?P<id>{_ID})(?:/result)?/?")


def load_run(source: str, url: str | None, *, reference: bool = False) -> Run:
    """`url` overrules the configured server. A file needs no server."""
    # An address may end in a sign-in token, which must be neither sent nor printed.
    is_address = source.lower().startswith(("http://", "https://"))
    name = source.partition("#")[0] if is_address else source
    try:
        if is_address:
            return _from_address(name, url, reference=reference)
        if re.fullmatch(_ID, source) and not lexists(source):
            with client_for(url) as client:
                return client.get_run(UUID(source), reference=reference)
        return read_record(Path(source))
    except CurvebenchError as error:
        raise CurvebenchError(f"{name}: {error}") from error


def read_record(path: Path) -> Run:
    """It may be gzipped."""
    try:
        with path.open("rb") as file:
            document = parse_json(Content(file, _MAX_RECORD_MIB).readall())
    except OSError as error:
        raise CurvebenchError(f"{error.strerror}.") from None
    if not isinstance(document, dict):
        raise CurvebenchError("A run record is one JSON object, as `curvebench run` writes it.")
    return validated(Run, document)


def read_citable(path: Path) -> Run:
    """For a table or a verdict, with the file's name in any error."""
    try:
        run = read_record(path)
    except CurvebenchError as error:
        raise CurvebenchError(f"{path}: {error}") from None
    # A record that was downloaded keeps the server's stamps.
    if (run.model_extra or {}).get("retraction"):
        raise CurvebenchError(f"{path}: the run {run.id} was retracted.")
    return run


def _from_address(address: str, url: str | None, *, reference: bool) -> Run:
    try:
        parsed = httpx.URL(address)
    except httpx.InvalidURL as error:
        raise CurvebenchError(f"This is not a valid address: {error}.") from None
    if not (parsed.host and (match := _RUN_PATH.fullmatch(parsed.path))):
        raise CurvebenchError(
            "A run's address ends in /runs/ID. Download a record that is kept elsewhere, "
            "and give its file."
        )
    reference = reference or parsed.params.get("reference") == "true"
    run_id, server = UUID(match["id"]), parsed.copy_with(path=match["root"] or "/", query=None)
    with client_for(url) as configured:
        if _place(httpx.URL(configured.url)) == _place(server):
            return configured.get_run(run_id, reference=reference)
    try:
        with Client(str(server)) as anonymous:
            return anonymous.get_run(run_id, reference=reference)
    except RefusedError as error:
        if error.status != HTTPStatus.UNAUTHORIZED:
            raise
        raise CurvebenchError(
            f"That server is private, and a token is sent only to {configured.url}. "
            "Set CURVEBENCH_URL and CURVEBENCH_TOKEN for it, or download the record."
        ) from None


def _place(url: httpx.URL) -> tuple[str, str, int | None, str]:
    return url.scheme, url.host, url.port, url.path.rstrip("/")
