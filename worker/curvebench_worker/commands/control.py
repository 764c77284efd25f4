"""`curvebench control`."""

import logging
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from curvebench.errors import CurvebenchError
from curvebench.terminal.common import AsJson
from curvebench.terminal.output import say
from curvebench_worker.commands.doctor import print_findings
from curvebench_worker.control.check import check_control
from curvebench_worker.control.helper import (
    Helper,
    listening,
    log,
    stop_signals,
    tell_systemd_ready,
)
from curvebench_worker.control.journal import open_journal
from curvebench_worker.control.switchboard import Switchboard
from curvebench_worker.host.lock import machine_lock
from curvebench_worker.host.system import System
from curvebench_worker.settings import WorkerSettings

_SOCKET = Path("/run/curvebench-control/socket")
_JOURNAL_DIR = Path("/var/lib/curvebench-control")

JournalDir = Annotated[Path, typer.Option(help="Where the old values are kept.")]

commands = typer.Typer(
    help="The privileged helper that sets turbo, SMT and the governor.", no_args_is_help=True
)


@commands.command()
def serve(
    socket: Annotated[Path, typer.Option(help="Where to listen.")] = _SOCKET,
    group: Annotated[
        str | None, typer.Option(help="Its members may use the helper. By default, root alone.")
    ] = None,
    journal_dir: JournalDir = _JOURNAL_DIR,
) -> None:
    """Run the helper, as root, until SIGTERM or SIGINT."""
    logging.basicConfig(format="control: %(message)s", level=logging.INFO)
    system = System()
    with (
        stop_signals() as stop,
        open_journal(journal_dir, system) as journal,
        listening(socket, group) as listener,
    ):
        log.info("Listening on %s.", socket)
        tell_systemd_ready()
        Helper(Switchboard(system, journal)).serve(listener, stop)


@commands.command()
def restore(journal_dir: JournalDir = _JOURNAL_DIR) -> None:
    """As root, put back what a helper that was killed had changed."""
    system = System()
    with stop_signals(), open_journal(journal_dir, system) as journal:
        outcome = "Restored the host." if journal.steps else "There is nothing to restore."
        switchboard = Switchboard(system, journal)
        switchboard.restore()
    if unrestored := switchboard.unrestored:
        raise CurvebenchError(f"{unrestored.reason} {unrestored.remedy}")
    say(outcome)


@commands.command()
def check(
    socket: Annotated[
        Path | None, typer.Option(help=f"By default CURVEBENCH_CONTROL_SOCKET, or else {_SOCKET}.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Have the helper switch turbo and SMT on and off, and prove each change and its undoing.

    The status is 1 unless every step is verified.
    """
    settings = WorkerSettings()

    @cache
    def say_waiting() -> None:
        say("Waiting for a run on this machine to end.", err=True)

    socket = socket or settings.control_socket or _SOCKET
    with machine_lock(settings.lock_file, say_waiting):
        findings = list(check_control(System(), socket, say_waiting))
    print_findings(findings, as_json)
    if any(finding.state != "verified" for finding in findings):
        raise typer.Exit(1)
