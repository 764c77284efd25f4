from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Column, Table
from rich.text import Text

from curvebench.cli.serving import DataDir, require_server_packages
from curvebench.client import Client
from curvebench.core.names import UnknownNameError
from curvebench.core.settings import ClientSettings, ServerSettings
from curvebench.errors import CurvebenchError
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.sockets import database_url, sockets_of
from curvebench.protocol.tokens import Role, Token, TokenRequest, sign_in_link
from curvebench.terminal.common import AsJson, Url, client_for, validated
from curvebench.terminal.output import Terminal, say, say_json

if TYPE_CHECKING:
    from curvebench.operate.tokens import DirectTokens

commands = typer.Typer(
    no_args_is_help=True,
    help="Create, list and revoke tokens: on the server's machine, or with an admin token.",
)


@commands.command()
def create(
    name: Annotated[str | None, typer.Argument(help="Whose it is. By default, its role.")] = None,
    role: Annotated[Role, typer.Option(help="What the token may do.")] = "admin",
    as_json: AsJson = False,
    url: Url = None,
    data_dir: DataDir = None,
) -> None:
    """Make a token. Prints it on the first line, then a link that signs in with it."""
    request = validated(TokenRequest, {"name": name or role, "role": role})
    with closing(_tokens(url, data_dir)) as tokens:
        token = tokens.create_token(request)
    if as_json:
        say_json(token.model_dump(mode="json"))
        return
    say(token.token)
    if role != "worker":
        say(f"Sign in: {sign_in_link(tokens.url, token.token)}")


@commands.command("list")
def list_(as_json: AsJson = False, url: Url = None, data_dir: DataDir = None) -> None:
    """Show every token, without its secret."""
    with closing(_tokens(url, data_dir)) as tokens:
        listed = tokens.list_tokens()
    if as_json:
        say_json([token.model_dump(mode="json") for token in listed])
        return
    table = Table(Column("Id", no_wrap=True), "Name", "Role", "Created", "Revoked", box=None)
    for token in listed:
        revoked = f"{token.revoked_at:%Y-%m-%d}" if token.revoked_at else ""
        created = f"{token.created_at:%Y-%m-%d}"
        table.add_row(
            str(token.id), Text(token.name, overflow="fold"), token.role, created, revoked
        )
    Terminal().print(table)


@commands.command()
def revoke(
    token: Annotated[str, typer.Argument(help="A token's id or name, as `list` shows it.")],
    url: Url = None,
    data_dir: DataDir = None,
) -> None:
    """Revoke a token for good."""
    with closing(_tokens(url, data_dir)) as tokens:
        revoked = tokens.revoke_token(_find(token, tokens.list_tokens()).id)
    say(f"Revoked the {revoked.role} token {revoked.name!r} ({revoked.id}).")


def _find(reference: str, tokens: list[Token]) -> Token:
    found = [token for token in tokens if reference in (str(token.id), token.name)]
    found = [token for token in found if not token.revoked_at] or found[:1]
    if not found:
        raise UnknownNameError("token", reference, (token.name for token in tokens))
    if len(found) > 1:
        ids = ", ".join(str(token.id) for token in found)
        raise CurvebenchError(f"Several tokens are called {reference!r}. Give an id: {ids}.")
    return found[0]


def _tokens(url: str | None, data_dir: Path | None) -> "Client | DirectTokens":
    """What the options name, else what the variables name, else the default data folder."""
    if url and data_dir:
        raise CurvebenchError("Give --url or --data-dir, not both.")
    if url:
        return client_for(url)
    if data_dir is None:
        server, client = ServerSettings(), ClientSettings()
        if server.database_url:
            return _direct(server.database_url, server.public_url or client.url)
        if client.token:
            return client_for(None)
    folder = DataFolder.at(data_dir)
    sockets = sockets_of(folder)
    if sockets is None or not sockets.exists():
        raise CurvebenchError(
            f"No `curvebench up` of this user is running in {folder.root}. Name its folder with "
            "--data-dir, or set CURVEBENCH_TOKEN to an admin token. Under Compose, run: "
            "docker compose exec api curvebench token create"
        )
    return _direct(database_url(sockets), folder.public_url.read_text())


def _direct(database: str, url: str) -> "DirectTokens":
    require_server_packages()
    from curvebench.operate.tokens import DirectTokens

    return DirectTokens(database, url)
