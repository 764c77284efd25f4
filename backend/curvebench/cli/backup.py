"""`backup` and `restore`."""

import shlex
import signal
from pathlib import Path
from typing import Annotated

import typer

from curvebench.cli.serving import DataDir, require_server_packages
from curvebench.core.settings import ServerSettings
from curvebench.operate.up.folder import DataFolder
from curvebench.terminal.output import say


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write. It must not exist.")],
    data_dir: DataDir = None,
) -> None:
    """Write the database to a file: that of --data-dir, or else CURVEBENCH_DATABASE_URL's.

    With neither, that of the default data folder. The service may be running.
    """
    _prepare()
    from curvebench.operate.backups.backup import back_up
    from curvebench.operate.backups.data_folder import back_up_folder

    if url := _database_url(data_dir):
        back_up(url, file)
        source = "CURVEBENCH_DATABASE_URL"
    else:
        folder = DataFolder.at(data_dir)
        back_up_folder(folder, file)
        source = str(folder.root)
    say(f"Backed up the database of {source} to {file} ({file.stat().st_size:,} bytes).")


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `curvebench backup`.")],
    data_dir: DataDir = None,
) -> None:
    """Fill an empty database from a backup: all of it, or nothing.

    The database is chosen as for `backup`. The service must be stopped.
    """
    _prepare()
    from curvebench.operate.backups.data_folder import restore_folder
    from curvebench.operate.backups.restore import restore_database

    if url := _database_url(data_dir):
        restored = restore_database(url, file, "Create an empty database, and name that.")
        target, state_dir = "the database of CURVEBENCH_DATABASE_URL", None
    else:
        folder = DataFolder.at(data_dir)
        restored = restore_folder(folder, file)
        target, state_dir = str(folder.root), folder.worker_state
    say(f"Restored {file} into {target}. Runs: {restored.runs:,}. Jobs: {restored.jobs:,}.")
    say("Your tokens still hold.")
    if state_dir and restored.local_host and not (id_file := state_dir / "host-id").exists():
        host_id, name = restored.local_host
        say(
            f"The local worker will enrol as a new host. If this is the machine of {name!r}, keep "
            "its history and its queued jobs by running this before `curvebench up`:\n"
            f"  echo {host_id} > {shlex.quote(str(id_file))}"
        )


def _prepare() -> None:
    require_server_packages()
    # So that `kill` cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _database_url(data_dir: Path | None) -> str | None:
    return None if data_dir else ServerSettings().database_url
