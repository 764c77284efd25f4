"""Finds PostgreSQL and Redis, and the account that they run under."""

import os
import pwd
import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from curvebench.errors import CurvebenchError

# Debian and Ubuntu keep the server's programs off the PATH, in a folder for each version.
POSTGRES_VERSIONS = Path("/usr/lib/postgresql")


@dataclass(frozen=True)
class Programs:
    initdb: Path
    postgres: Path
    redis: Path


def find_programs(cluster: Path, versions: Path = POSTGRES_VERSIONS) -> Programs:
    initdb, redis = _find_initdb(cluster, versions), shutil.which("redis-server")
    if initdb and redis:
        return Programs(initdb, initdb.with_name("postgres"), Path(redis))
    packages = [name for name, at in (("postgresql", initdb), ("redis-server", redis)) if not at]
    sudo = "" if os.geteuid() == 0 else "sudo "
    raise CurvebenchError(
        f"`curvebench up` needs {' and '.join(packages)}. On Debian or Ubuntu, run: "
        f"{sudo}apt-get install -y {' '.join(packages)}"
    )


def installed_versions(program: str, versions: Path) -> dict[int, Path]:
    return {int(path.parents[1].name): path for path in versions.glob(f"[0-9][0-9]/bin/{program}")}


def _find_initdb(cluster: Path, versions: Path) -> Path | None:
    """Of the version that wrote the cluster, which no other can open. Or else of the newest."""
    installed = installed_versions("initdb", versions)
    try:
        written_by = int((cluster / "PG_VERSION").read_text())
    except (OSError, ValueError):
        installed = installed or _initdb_on_path()
        return installed[max(installed)] if installed else None
    if written_by not in installed:
        installed |= _initdb_on_path()
    if written_by not in installed:
        raise CurvebenchError(
            f"PostgreSQL {written_by} wrote {cluster}, and no other version can open it. "
            f"Installed here: {', '.join(map(str, sorted(installed))) or 'none'}. The data is "
            f"unharmed. Install version {written_by} (the package postgresql-{written_by}), or put "
            "its initdb first on the PATH. To change versions then, run `curvebench backup`, "
            "move that folder aside, and run `curvebench restore`."
        )
    return installed[written_by]


def _initdb_on_path() -> dict[int, Path]:
    if not (initdb := shutil.which("initdb")):
        return {}
    said = subprocess.run([initdb, "--version"], capture_output=True, text=True).stdout
    version = re.search(r"\(PostgreSQL\) (\d+)", said)
    return {int(version[1]): Path(initdb).resolve()} if version else {}


def service_account() -> pwd.struct_passwd | None:
    """PostgreSQL refuses to run as root. None for any other user, who runs it as themselves."""
    if os.geteuid() != 0:
        return None
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise CurvebenchError("PostgreSQL cannot run as root, and there is no user postgres or nobody.")


def hand_over(path: Path) -> None:
    if account := service_account():
        os.chown(path, account.pw_uid, account.pw_gid)
