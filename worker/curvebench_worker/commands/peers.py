"""`curvebench peers`."""

from typing import Annotated

import typer

from curvebench.core import names
from curvebench.core.catalogue import load_catalogue
from curvebench.errors import CurvebenchError
from curvebench.terminal.output import complain, say
from curvebench_worker.build.peer_packages import install_peer, is_current
from curvebench_worker.settings import WorkerSettings


def peers(
    wanted: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Without names, all.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Also those that are up to date.")] = False,
) -> None:
    """Install the peer libraries that come from Rust and Python packages, for this processor."""
    catalogue, folder = load_catalogue(), WorkerSettings().peers_dir.absolute()
    known = [name for name, peer in catalogue.peers.items() if peer.archive]
    failed = False
    for name in [names.require("peer", name, known) for name in wanted or known]:
        package = catalogue.root / "peers/packages" / name
        if not force and is_current(package, folder / name):
            say(f"{name} is up to date.")
            continue
        say(f"Installing {name} into {folder / name}")
        try:
            install_peer(package, folder / name)
        except (CurvebenchError, OSError) as error:
            failed = True
            complain(f"{name} was not installed. {error}")
    if failed:
        raise typer.Exit(1)
