"""The benchmark's own PostgreSQL and Redis, and the databases that it generates."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
from sqlalchemy import Engine, make_url

from curvebench.core.catalogue import load_catalogue
from curvebench.errors import CurvebenchError
from curvebench.operate.up import sockets
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.postgres import running_postgres
from curvebench.operate.up.programs import find_programs
from curvebench.operate.up.redis import running_redis
from curvebench.server.database.engine import connect, session_factory
from curvebench.server.database.migrate import migrate

from .fleet import TOOLCHAINS, Host
from .history import add_history, add_jobs
from .seed import originals, seed, whole_suite_id

HOSTS = [Host(number) for number in range(50)]
OPENED_RUN = whole_suite_id(0, TOOLCHAINS[0], newest=True)
_MARK = "made-by-the-scale-benchmark"


@dataclass(frozen=True)
class Cluster:
    folder: DataFolder
    sockets: Path

    def with_results(self, results: int) -> str:
        """The address of a database of this size, which is generated unless it is there."""
        benchmarks = list(load_catalogue().entries)

        def fill_seed(engine: Engine) -> None:
            migrate(engine)
            with session_factory(engine)() as db:
                seed(db, HOSTS, benchmarks)

        def fill(engine: Engine) -> None:
            migrate(engine)
            with engine.begin() as db:
                add_history(db, HOSTS, list(originals(HOSTS, benchmarks)), results)
                add_jobs(db, OPENED_RUN)

        self._ensure("seed", "template0", fill_seed)
        return self._ensure(f"results_{results}", "seed", fill)

    def _ensure(self, name: str, template: str, fill: Callable[[Engine], None]) -> str:
        """Under another name at first, so that an interrupted attempt is not kept."""
        with psycopg.connect(self._url("postgres"), autocommit=True) as server:
            if not server.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
                print(f"Generating the database {name}.", file=sys.stderr)
                server.execute("DROP DATABASE IF EXISTS draft")
                server.execute(f"CREATE DATABASE draft TEMPLATE {template}")
                engine = connect(self._url("draft"))
                fill(engine)
                engine.dispose()
                with psycopg.connect(self._url("draft"), autocommit=True) as draft:
                    draft.execute("VACUUM ANALYZE")
                server.execute(f"ALTER DATABASE draft RENAME TO {name}")
                server.execute("CHECKPOINT")
        return self._url(name)

    def _url(self, name: str) -> str:
        return make_url(sockets.database_url(self.sockets)).set(database=name).render_as_string()


@contextmanager
def running_cluster(root: Path) -> Iterator[Cluster]:
    _claim(root)
    folder = DataFolder(root)
    programs = find_programs(folder.postgres)
    with (
        folder.occupied(),
        sockets.socket_folder(folder) as directory,
        running_postgres(programs, folder, directory),
        running_redis(programs, folder, directory),
    ):
        yield Cluster(folder, directory)


def _claim(root: Path) -> None:
    if root.exists() and not (root / _MARK).exists() and (root.is_file() or any(root.iterdir())):
        raise CurvebenchError(f"The benchmark did not make {root}. Name a new or an empty folder.")
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    (root / _MARK).touch()
