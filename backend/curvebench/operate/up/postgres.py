"""A private PostgreSQL on a Unix socket."""

import os
import shutil
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from curvebench.core.files import try_lock
from curvebench.errors import CurvebenchError
from curvebench.operate.up.child import Child
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.programs import Programs, find_programs, hand_over, service_account
from curvebench.operate.up.sockets import database_url, socket_folder

_SHUTDOWN_SECONDS = 60


@contextmanager
def private_database(folder: DataFolder) -> Iterator[str]:
    """The address of the folder's database, for a command that needs no other part."""
    programs = find_programs(folder.postgres)
    with socket_folder(folder) as sockets, running_postgres(programs, folder, sockets):
        yield database_url(sockets)


@contextmanager
def running_postgres(programs: Programs, folder: DataFolder, sockets: Path) -> Iterator[Child]:
    log = folder.log("postgres")
    if not folder.postgres.exists():
        _create_cluster(programs, folder.postgres, log)
    _require_owner(folder.postgres)
    with _opened(folder.postgres) as (cluster, descriptor):
        _remove_stale_lock_file(folder.postgres / "postmaster.pid")
        server = Child(
            "PostgreSQL",
            [programs.postgres, "-D", cluster, "-k", sockets, "-c", "listen_addresses="],
            log=log,
            # To PostgreSQL this means: close all connections and shut down cleanly.
            stop_signal=signal.SIGINT,
            orphan_signal=signal.SIGINT,
            grace=_SHUTDOWN_SECONDS,
            pass_fds=[descriptor],
        )
    with server:
        server.wait_until(lambda: _ensure_database(sockets))
        yield server


def _require_owner(cluster: Path) -> None:
    account, owner = service_account(), cluster.stat().st_uid
    if owner != (runs_as := account.pw_uid if account else os.geteuid()):
        raise CurvebenchError(
            f"{cluster} belongs to the user with id {owner}, and PostgreSQL would run as "
            f"{runs_as}. Run this as the user who ran `curvebench up`."
        )


def _remove_stale_lock_file(file: Path) -> None:
    """After `kill -9` or a power cut, the id in it may be a zombie's or another program's.
    PostgreSQL would take either for a running server."""
    with suppress(FileNotFoundError):
        pid = file.read_text(errors="replace").partition("\n")[0].lstrip("-")
        status = Path("/proc", pid, "status")
        facts = status.read_text(errors="replace") if pid.isdigit() and status.exists() else ""
        if not facts.startswith("Name:\tpost") or "\nState:\tZ" in facts:
            file.unlink()


def _create_cluster(programs: Programs, cluster: Path, log: Path) -> None:
    """Under another name at first, so that an interrupted attempt does not pass for a cluster."""
    draft = cluster.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    hand_over(draft)
    options = ["-U", "curvebench", "-E", "UTF8", "--locale=C", "--auth=trust"]
    with (
        _opened(draft) as (path, descriptor),
        Child(
            "initdb", [programs.initdb, "-D", path, *options], log=log, pass_fds=[descriptor]
        ) as initdb,
    ):
        initdb.finish()
    draft.rename(cluster)


@contextmanager
def _opened(cluster: Path) -> Iterator[tuple[Path, int]]:
    """The path by which PostgreSQL reaches its cluster, and a descriptor that it must inherit.

    The descriptor carries a lock, so a start after `kill -9` waits for the old server to end. And
    it lets root's unprivileged child into the cluster, whose parent folders may be closed to it.
    """
    descriptor = os.open(cluster, os.O_RDONLY | os.O_DIRECTORY)
    try:
        deadline = time.monotonic() + _SHUTDOWN_SECONDS
        while not try_lock(descriptor):
            if time.monotonic() > deadline:
                raise CurvebenchError(f"An earlier PostgreSQL is still running in {cluster}.")
            time.sleep(0.05)
        yield Path(f"/proc/self/fd/{descriptor}") if service_account() else cluster, descriptor
    finally:
        os.close(descriptor)


def _ensure_database(sockets: Path) -> bool:
    try:
        connection = psycopg.connect(database_url(sockets), dbname="postgres", autocommit=True)
    except psycopg.OperationalError:
        return False
    with connection:
        if not connection.execute("SELECT FROM pg_database WHERE datname = 'curvebench'").rowcount:
            connection.execute("CREATE DATABASE curvebench")
    return True
