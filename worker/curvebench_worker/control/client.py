"""The unprivileged side of the helper's socket."""

import socket
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from curvebench.errors import CurvebenchError
from curvebench_worker.control.protocol import PACKET_BYTES, Reply, Request, new_socket
from curvebench_worker.host.obstacle import Obstacle

# Switching SMT takes a while for each of a large server's threads.
_PATIENCE_SECONDS = 120
_RETRY_SECONDS = 0.5
_START_IT = "As root, run: systemctl restart curvebench-control"
_NOT_SET_UP = Obstacle(
    "No control helper is set up.",
    "Install curvebench-control.service and set CURVEBENCH_CONTROL_SOCKET, or change the "
    "setting by hand.",
)

Waiting = Callable[[], None]
"""Called about once a second while the helper works. It may raise."""


class HelperUnavailableError(CurvebenchError):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(f"{obstacle.reason} {obstacle.remedy}")
        self.obstacle = obstacle


@dataclass(frozen=True)
class Hold:
    """The host is this process's until the connection closes. No child inherits it."""

    connection: socket.socket
    obstacles: dict[str, Obstacle]

    def release(self, while_working: Waiting = lambda: None) -> Obstacle | None:
        """Waits until the host is restored, and says if it is not."""
        with self.connection:
            try:
                self.connection.shutdown(socket.SHUT_WR)
                return _receive(self.connection, while_working).unrestored
            except OSError:
                return Obstacle("The helper did not confirm that it restored the host.", _START_IT)


def take_hold(
    path: Path | None,
    request: Request,
    while_busy: Waiting = lambda: None,
    while_working: Waiting = lambda: None,
) -> Hold:
    while True:
        connection, reply = _ask(path, request, while_working)
        if not reply.busy:
            return Hold(connection, reply.obstacles)
        connection.close()
        while_busy()
        time.sleep(_RETRY_SECONDS)


def status(path: Path | None) -> Reply:
    connection, reply = _ask(path, Request(action="status"), lambda: None)
    connection.close()
    return reply


def _ask(
    path: Path | None, request: Request, while_working: Waiting
) -> tuple[socket.socket, Reply]:
    if path is None:
        raise HelperUnavailableError(_NOT_SET_UP)
    try:
        connection = new_socket()
        try:
            connection.settimeout(1)
            connection.connect(str(path))
            connection.send(request.model_dump_json().encode())
            return connection, _receive(connection, while_working)
        except BaseException:
            connection.close()
            raise
    except PermissionError as error:
        raise HelperUnavailableError(
            Obstacle(
                f"This user may not use the control helper at {path}.",
                "Add it to the socket's group, curvebench-control, and start it afresh.",
            )
        ) from error
    except OSError as error:
        reason = f"No control helper answers at {path}: {error.strerror or error}."
        raise HelperUnavailableError(Obstacle(reason, _START_IT)) from error


def _receive(connection: socket.socket, while_working: Waiting) -> Reply:
    for _ in range(_PATIENCE_SECONDS):
        try:
            reply = Reply.model_validate_json(connection.recv(PACKET_BYTES))
        except TimeoutError:
            while_working()
            continue
        except ValidationError:
            raise ConnectionError("it hung up") from None
        if reply.refusal:
            raise ConnectionError("it refused the request, so it may be of another version")
        return reply
    raise TimeoutError(f"it was silent for {_PATIENCE_SECONDS} s")
