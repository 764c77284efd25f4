"""A backup file: an archive in pg_dump's custom format."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

from psycopg.conninfo import make_conninfo
from sqlalchemy import Engine

from curvebench.errors import CurvebenchError
from curvebench.operate.up.programs import POSTGRES_VERSIONS, installed_versions

_MAGIC = b"PGDMP"
# Every release has these tables.
_OWN_TABLES = {"alembic_version", "hosts", "jobs", "runs", "tokens"}


class ProgramError(CurvebenchError):
    """What pg_dump or pg_restore said as it failed."""


def is_curvebench(tables: set[str]) -> bool:
    return tables >= _OWN_TABLES


@dataclass(frozen=True)
class Program:
    """pg_dump or pg_restore."""

    path: Path

    @classmethod
    def find(cls, name: str, engine: Engine, versions: Path = POSTGRES_VERSIONS) -> Self:
        """Of the server's version if possible: an older one refuses the server, and a newer one
        writes what the server's version cannot read."""
        server = int((engine.dialect.server_version_info or (0,))[0])
        installed = installed_versions(name, versions)
        if able := [version for version in installed if version >= server]:
            return cls(installed[min(able)])
        if on_path := shutil.which(name):
            return cls(Path(on_path))
        raise CurvebenchError(
            f"This needs {name} of PostgreSQL {server}, which Debian and Ubuntu have in the "
            f"package postgresql-client-{server}. Under Compose, follow docs/operations.md."
        )

    def run(
        self,
        *arguments: str | Path,
        database: Engine | None = None,
        output: IO[bytes] | int = subprocess.PIPE,
    ) -> str:
        variables = os.environ | {"LC_ALL": "C"}
        if database:
            address, password = _address_and_password(database)
            arguments = ("--no-password", f"--dbname={address}", *arguments)
            # Any user can read a command line.
            variables |= {"PGPASSWORD": password} if password else {}
        done = subprocess.run(
            [self.path, *arguments],
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            raise ProgramError(
                done.stderr.strip() or f"{self.path.name} stopped with status {done.returncode}"
            )
        return done.stdout


def _address_and_password(engine: Engine) -> tuple[str, str | None]:
    _, given = engine.dialect.create_connect_args(engine.url)
    hidden = ("context", "password", "sslpassword")
    address = make_conninfo(**{name: given[name] for name in given if name not in hidden})
    return address, given.get("password")


def require_archive(file: Path) -> None:
    try:
        if not file.is_file() and file.exists():
            raise CurvebenchError(f"{file} is not a regular file.")
        with file.open("rb") as stream:
            start = stream.read(len(_MAGIC))
    except OSError as error:
        raise CurvebenchError(f"Cannot read {file}: {error.strerror}.") from None
    if start != _MAGIC:
        what = "is not an archive of pg_dump's" if start else "is empty"
        raise CurvebenchError(f"{file} {what}, so `curvebench backup` did not write it.")


def schema_revision(pg_restore: Program, file: Path) -> str:
    """The last migration of the database in the file. Reads all of it, to find any damage."""
    path = file.absolute()
    try:
        pg_restore.run("--file=-", path, output=subprocess.DEVNULL)
        contents = pg_restore.run("--list", path)
        rows = pg_restore.run("--file=-", "--data-only", "--table=alembic_version", path)
    except ProgramError as error:
        if "unsupported version" in str(error):
            raise CurvebenchError(
                f"A newer PostgreSQL than that of {pg_restore.path} wrote {file}. Restore it "
                f"with that version or a later one. {error}"
            ) from None
        raise CurvebenchError(f"{file} is truncated or damaged. {error}") from None
    tables = set(re.findall(r"^\d+; \d+ \d+ TABLE DATA \S+ (\S+)", contents, re.MULTILINE))
    revision = re.search(r"FROM stdin;\n(\w+)\n", rows)
    if not (revision and is_curvebench(tables)):
        raise CurvebenchError(f"{file} is a dump, but not of a whole curvebench database.")
    return revision[1]
