"""Backup and restore for the data folder of `curvebench up`."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench.operate.backups.archive import require_archive
from curvebench.operate.backups.backup import back_up
from curvebench.operate.backups.restore import Restored, restore_database
from curvebench.operate.up.folder import DataFolder, OccupiedError
from curvebench.operate.up.postgres import private_database
from curvebench.operate.up.sockets import database_url, sockets_of


def back_up_folder(folder: DataFolder, file: Path) -> None:
    """Through the PostgreSQL of a running `curvebench up`, or else through one of its own."""
    try:
        folder.postgres.stat()
    except OSError as error:
        raise CurvebenchError(
            f"Cannot find a database in {folder.root}: {error.strerror}. Name the data folder "
            "with --data-dir, or set CURVEBENCH_DATABASE_URL."
        ) from None
    with ExitStack() as held:
        try:
            held.enter_context(folder.occupied())
        except OccupiedError:
            if not (sockets := sockets_of(folder)):
                raise
            url = database_url(sockets)
        else:
            url = held.enter_context(private_database(folder))
        back_up(url, file)


def restore_folder(folder: DataFolder, file: Path) -> Restored:
    require_archive(file)
    remedy = f"Choose another --data-dir, or move {folder.postgres} aside."
    with folder.occupied():
        is_new = not folder.postgres.exists()
        try:
            with private_database(folder) as url:
                restored = restore_database(url, file, remedy)
        except BaseException:
            # An empty cluster would tie the next attempt to this version of PostgreSQL.
            if is_new:
                shutil.rmtree(folder.postgres, ignore_errors=True)
            raise
        folder.worker_state.mkdir(mode=0o700, exist_ok=True)
    return restored
