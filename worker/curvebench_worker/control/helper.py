"""Serves the socket. It runs as root, and never starts another program."""

import grp
import logging
import os
import re
import select
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError

from curvebench.errors import CurvebenchError
from curvebench_worker.control.protocol import PACKET_BYTES, Reply, Request, new_socket
from curvebench_worker.control.switchboard import Switchboard

log = logging.getLogger("curvebench.control")

_MOST_CALLERS = 32


class Helper:
    """Sleeps until a socket is ready, so it never wakes by itself during a measurement."""

    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self._holder: socket.socket | None = None
        self._callers: list[socket.socket] = []

    def serve(self, listener: socket.socket, stop: socket.socket) -> None:
        """Until `stop` can be read. The host is restored first and last."""
        self._release()
        try:
            while True:
                held = [self._holder] if self._holder else []
                ready, _, _ = select.select([stop, listener, *held, *self._callers], [], [])
                if stop in ready:
                    return
                # First, so that whoever follows a dead holder finds the host restored and free.
                if self._holder in ready:
                    self._release()
                for caller in [each for each in self._callers if each in ready]:
                    self._callers.remove(caller)
                    self._answer(caller)
                if listener in ready:
                    self._admit(listener)
        finally:
            self._release()
            for caller in self._callers:
                caller.close()

    def _admit(self, listener: socket.socket) -> None:
        caller, _ = listener.accept()
        caller.setblocking(False)
        self._callers.append(caller)
        if len(self._callers) > _MOST_CALLERS:
            self._callers.pop(0).close()

    def _answer(self, caller: socket.socket) -> None:
        try:
            request = Request.model_validate_json(caller.recv(PACKET_BYTES))
        except (OSError, ValidationError):
            _last_word(caller, Reply(refusal="The helper does not know this request."))
            return
        if self._holder:
            _last_word(caller, Reply(busy=True))
            return
        self._switchboard.restore()
        if request.action == "status":
            _last_word(caller, Reply(unrestored=self._switchboard.unrestored))
            return
        log.info("Holding the host with turbo %s and SMT %s.", request.turbo, request.smt)
        self._holder = caller
        obstacles = self._switchboard.apply(request)
        for obstacle in obstacles.values():
            log.warning("%s", obstacle.reason)
        _send(caller, Reply(obstacles=obstacles))

    def _release(self) -> None:
        self._switchboard.restore()
        if unrestored := self._switchboard.unrestored:
            log.error("%s", unrestored.reason)
        if self._holder:
            _last_word(self._holder, Reply(unrestored=self._switchboard.unrestored))
            self._holder = None


def _send(client: socket.socket, reply: Reply) -> None:
    with suppress(OSError):
        client.send(reply.model_dump_json().encode())


def _last_word(client: socket.socket, reply: Reply) -> None:
    with client:
        _send(client, reply)


@contextmanager
def listening(path: Path, group: str | None) -> Iterator[socket.socket]:
    """Only this user may connect, and the members of the group if there is one."""
    group_id = _group_id(group) if group else -1
    with new_socket() as listener:
        try:
            path.parent.mkdir(mode=0o755, parents=True, exist_ok=True)
            _remove_if_dead(path)
            listener.bind(str(path))
            os.chown(path, -1, group_id)
            path.chmod(0o660 if group else 0o600)
        except OSError as error:
            raise CurvebenchError(f"Cannot listen on {path}: {error.strerror or error}.") from error
        # Only now can anyone connect.
        listener.listen()
        try:
            yield listener
        finally:
            path.unlink(missing_ok=True)


def _group_id(group: str) -> int:
    try:
        return int(group) if group.isdecimal() else grp.getgrnam(group).gr_gid
    except KeyError:
        raise CurvebenchError(
            f"There is no group {group!r}. Make it with `groupadd --system`."
        ) from None


def _remove_if_dead(path: Path) -> None:
    if path.is_socket():
        with new_socket() as probe:
            try:
                probe.connect(str(path))
            except ConnectionRefusedError:
                path.unlink()


@contextmanager
def stop_signals() -> Iterator[socket.socket]:
    """Readable once a signal asks to stop. So no signal cuts a change or a restoration short."""
    stop, waker = socket.socketpair()
    with stop, waker:
        waker.setblocking(False)
        signal.set_wakeup_fd(waker.fileno())
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: None)
        try:
            yield stop
        finally:
            signal.set_wakeup_fd(-1)


def tell_systemd_ready() -> None:
    """So that the worker's unit starts only once the socket exists. See sd_notify(3)."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notices, suppress(OSError):
            notices.sendto(b"READY=1", re.sub("^@", "\0", address))
