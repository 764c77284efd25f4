"""Where the private PostgreSQL and Redis listen. Whoever can open this folder is trusted."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.programs import hand_over
from curvebench.protocol.tokens import new_secret

# Not in the data folder or TMPDIR: a socket's whole path must fit in about a hundred bytes.
_PARENT = Path("/tmp")
_PREFIX = "curvebench-sockets-"
_PASSWORD = "redis-password"


def database_url(sockets: Path) -> str:
    return f"postgresql://curvebench@/curvebench?host={sockets}&port=5432"


def broker_socket(sockets: Path) -> Path:
    return sockets / "redis.sock"


def broker_address(sockets: Path) -> str:
    """For workers, which sign in with their own accounts."""
    return f"redis+socket://{broker_socket(sockets)}"


def broker_password(sockets: Path) -> str:
    return (sockets / _PASSWORD).read_text()


def broker_url(sockets: Path) -> str:
    """For the server alone: it opens every queue."""
    return f"redis+socket://:{broker_password(sockets)}@{broker_socket(sockets)}"


def sockets_of(folder: DataFolder) -> Path | None:
    try:
        sockets = folder.sockets.readlink()
    except OSError:
        return None
    return sockets if sockets.parent == _PARENT and sockets.name.startswith(_PREFIX) else None


@contextmanager
def socket_folder(folder: DataFolder) -> Iterator[Path]:
    if left_behind := sockets_of(folder):
        shutil.rmtree(left_behind, ignore_errors=True)
    folder.sockets.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=_PARENT) as name:
        sockets = Path(name)
        (sockets / _PASSWORD).touch(mode=0o600)
        (sockets / _PASSWORD).write_text(new_secret())
        hand_over(sockets)
        folder.sockets.symlink_to(sockets)
        try:
            yield sockets
        finally:
            folder.sockets.unlink(missing_ok=True)
