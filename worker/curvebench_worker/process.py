"""Runs compilers and kernels: without our secrets, for a bounded time, with bounded output."""

import os
import resource
import select
import selectors
import signal
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import BinaryIO

from curvebench.core.text import printable
from curvebench_worker.limits import LOOK_SECONDS, QUIET_LOOK_SECONDS, Limits, Warden

_INHERITED = ("PATH", "TMPDIR", "CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH")
# ccache may stand in for the compiler. It fails without a home, and our cache does its job.
_FIXED = {"LC_ALL": "C", "CCACHE_DISABLE": "1", "HOME": "/nonexistent"}
# Valgrind makes a table of this size, and some container engines allow a billion.
_MOST_OPEN_FILES = 65_536
_MAX_MIB = 64
_MAX_BYTES = _MAX_MIB << 20
_KEPT_ERROR_BYTES = 3000
# A day, since the system calls' limit is below the longest time-out.
_LONGEST_WAIT = 86_400


@dataclass(frozen=True)
class Outcome:
    code: int | None
    """None after a time-out, negative after a signal."""
    output: str
    errors: str
    exceeded: str | None = None
    """The limit for which it was ended."""


class StoppedError(Exception):
    """Ends the whole run, and not just one result. Only whoever set the watch catches it."""


@dataclass(frozen=True)
class Watch:
    """Looks after a job while children run. No thread or timer does: those wake during launches."""

    check: Callable[[], None] = lambda: None
    """Called before each child and as it runs, from any thread. StoppedError kills the child."""
    seconds: float = 1
    quiet_seconds: float = inf
    """Between calls while a child measures. An ordinary launch is over before the first."""


_watches = [Watch()]


@contextmanager
def watching(watch: Watch) -> Iterator[None]:
    _watches.append(watch)
    try:
        yield
    finally:
        _watches.pop()


@contextmanager
def stopping_children_on(event: threading.Event) -> Iterator[None]:
    """For children of other threads, which an exception in this one would not reach."""
    outer = _watches[-1]

    def check() -> None:
        if event.is_set():
            raise StoppedError
        outer.check()

    with watching(replace(outer, check=check)):
        yield


def child_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ} | _FIXED


def run_child(
    command: Sequence[str | Path],
    *,
    timeout: float,
    feed: str = "",
    folder: Path | None = None,
    measures: bool = False,
    variables: Mapping[str, str] | None = None,
    writes_in: Path | None = None,
) -> Outcome:
    """Whatever the child has started ends with it, and with this process however that ends.

    A child that `writes_in` a folder may make large files there.
    """
    most_bytes = Limits().most_bytes if writes_in else _MAX_BYTES
    watch = _watches[-1]
    with _file_in_memory() as fed:
        fed.write(feed.encode())
        fed.seek(0)
        with _started(command, fed, subprocess.PIPE, folder, variables, most_bytes) as child:
            warden = Warden(child.pid, writes_in)
            return _outcome(child, timeout, watch, warden, measures=measures)


class Conversation:
    """Raises EOFError once the child has gone, and TimeoutError once its time is up."""

    def __init__(
        self, channel: socket.socket, child: subprocess.Popen[bytes], timeout: float
    ) -> None:
        assert child.stdout
        self._channel, self._answers, self._unread = channel, child.stdout.fileno(), bytearray()
        self._watch, self._deadline = _watches[-1], time.monotonic() + timeout
        self._next_check = time.monotonic() + self._watch.seconds
        self._ready = select.poll()
        self._ready.register(self._answers, select.POLLIN)
        channel.settimeout(min(timeout, _LONGEST_WAIT))

    def send(self, content: bytes) -> None:
        self._channel.sendall(content)

    def read(self, count: int) -> bytes:
        while len(self._unread) < count:
            self._receive()
        content = bytes(self._unread[:count])
        del self._unread[:count]
        return content

    def read_line(self) -> str:
        while (end := self._unread.find(b"\n")) < 0:
            self._receive()
        return _text(self.read(end + 1)[:-1])

    def _receive(self) -> None:
        if (now := time.monotonic()) >= self._deadline:
            raise TimeoutError
        if now >= self._next_check:
            self._watch.check()
            self._next_check = time.monotonic() + self._watch.seconds
        if self._ready.poll(1000 * min(self._watch.seconds, self._deadline - now)):
            if not (chunk := os.read(self._answers, 1 << 16)) or len(self._unread) > _MAX_BYTES:
                raise EOFError
            self._unread += chunk


@contextmanager
def conversing(command: Sequence[str | Path], *, timeout: float) -> Iterator[Conversation]:
    """As `run_child`, for a child whose input depends on its output."""
    ours, theirs = socket.socketpair()
    with ours, theirs, _started(command, theirs.fileno(), subprocess.DEVNULL, None) as child:
        theirs.close()
        yield Conversation(ours, child, timeout)


@contextmanager
def _started(
    command: Sequence[str | Path],
    stdin: BinaryIO | int,
    stderr: int,
    folder: Path | None,
    variables: Mapping[str, str] | None = None,
    most_bytes: int = _MAX_BYTES,
) -> Iterator[subprocess.Popen[bytes]]:
    _watches[-1].check()
    _limit_open_files()
    with (
        _process_group() as group,
        subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            cwd=folder,
            env={**child_environment(), **(variables or {})},
            process_group=group,
        ) as child,
    ):
        try:
            with suppress(OSError, ValueError):
                resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
            yield child
        finally:
            child.kill()


def _file_in_memory() -> BinaryIO:
    """So that a full disk does not stop a launch. Only Linux has these, and only it launches."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("input"), "w+b")
    return tempfile.TemporaryFile()


def _limit_open_files() -> None:
    """This process's own, since a child reads its limit before anyone could lower it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft > _MOST_OPEN_FILES:
        resource.setrlimit(resource.RLIMIT_NOFILE, (_MOST_OPEN_FILES, hard))


@contextmanager
def _process_group() -> Iterator[int]:
    """Its leader sleeps until its input closes, which even `kill -9` of this process brings about,
    and then kills the group. A parent-death signal would not reach a compiler's own children."""
    with subprocess.Popen(
        ["/bin/sh", "-c", "read never; kill -s KILL 0"],
        stdin=subprocess.PIPE,
        env={},
        process_group=0,
    ) as leader:
        try:
            yield leader.pid
        finally:
            with suppress(ProcessLookupError):
                os.killpg(leader.pid, signal.SIGKILL)


def _outcome(
    child: subprocess.Popen[bytes], timeout: float, watch: Watch, warden: Warden, *, measures: bool
) -> Outcome:
    assert child.stdout
    assert child.stderr
    output, errors = bytearray(), bytearray()
    pause, now = watch.quiet_seconds if measures else watch.seconds, time.monotonic()
    deadline, next_check = now + timeout, now + pause
    look_pause = QUIET_LOOK_SECONDS if measures else LOOK_SECONDS
    next_look = now + look_pause
    with selectors.DefaultSelector() as pipes:
        pipes.register(child.stdout, selectors.EVENT_READ, output)
        pipes.register(child.stderr, selectors.EVENT_READ, errors)
        while True:
            # Its own children may keep the pipes open after it has ended.
            code = child.poll()
            due = min(deadline, next_check, next_look)
            wait = max(due - time.monotonic(), 0) if code is None else 0
            read = _read(pipes, wait)
            if len(output) + len(errors) > _MAX_BYTES:
                excess = f"It wrote over {_MAX_MIB} MiB of output."
                return Outcome(-signal.SIGXFSZ, "", excess, excess)
            if code is not None and not read:
                return Outcome(code, _text(output), _text(errors[:_KEPT_ERROR_BYTES]).strip())
            if not pipes.get_map():
                with suppress(subprocess.TimeoutExpired):
                    child.wait(wait)
            now = time.monotonic()
            if now >= deadline and child.poll() is None:
                last = _text(output[-_KEPT_ERROR_BYTES:])
                return Outcome(None, last, _text(errors[:_KEPT_ERROR_BYTES]).strip())
            if now >= next_look:
                if taken := warden.excess():
                    return Outcome(-signal.SIGKILL, "", taken, taken)
                next_look = time.monotonic() + look_pause
            if now >= next_check:
                watch.check()
                # A slow server is not the child's fault: meanwhile nobody emptied its pipes.
                deadline += time.monotonic() - now
                next_check = time.monotonic() + pause


def _read(pipes: selectors.BaseSelector, wait: float) -> bool:
    """Adds to each pipe's buffer. False if nothing came within `wait` seconds."""
    ready = pipes.select(min(wait, _LONGEST_WAIT)) if pipes.get_map() else []
    for pipe, _ in ready:
        if chunk := os.read(pipe.fd, 1 << 16):
            pipe.data.extend(chunk)
        else:
            pipes.unregister(pipe.fileobj)
    return bool(ready)


def _text(raw: bytes | bytearray) -> str:
    return printable(raw.decode(errors="replace"))
