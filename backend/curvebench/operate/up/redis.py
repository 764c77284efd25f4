"""A private Redis on a Unix socket. It saves nothing: PostgreSQL has the jobs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from redis import RedisError

from curvebench.operate.up.child import Child
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.programs import Programs
from curvebench.operate.up.sockets import broker_password, broker_socket, broker_url
from curvebench.protocol.broker import open_redis
from curvebench.protocol.tokens import digest


@contextmanager
def running_redis(programs: Programs, folder: DataFolder, sockets: Path) -> Iterator[Child]:
    socket = broker_socket(sockets)
    options = ["--port", "0", "--unixsocket", str(socket), "--dir", str(sockets), "--save", ""]
    # Any user can read a command line, so it holds only the password's hash.
    options += ["--user", "default", "on", f"#{digest(broker_password(sockets))}", "~*", "+@all"]
    with Child("Redis", [programs.redis, *options], log=folder.log("redis")) as server:
        server.wait_until(lambda: _answers(broker_url(sockets)))
        yield server


def _answers(url: str) -> bool:
    try:
        with open_redis(url) as client:
            return bool(client.ping())
    except RedisError:
        return False
