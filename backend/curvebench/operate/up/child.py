"""Child processes that do not outlive this one."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from curvebench.errors import CurvebenchError
from curvebench.operate.up.programs import service_account

_PR_SET_PDEATHSIG = 1
_START_SECONDS = 120
_LOG_LINES_SHOWN = 8


def _die_with_parent(signal_: signal.Signals) -> Callable[[], None] | None:
    if sys.platform != "linux":
        return None
    prctl, parent = ctypes.CDLL(None).prctl, os.getpid()

    def arrange() -> None:
        prctl(_PR_SET_PDEATHSIG, int(signal_))
        if os.getppid() != parent:
            os._exit(1)

    return arrange


class Child:
    """Has a session of its own, so that Ctrl-C reaches only the parent, which stops all in order.

    With a `log` it is a third party's program: it writes there, and never runs as root.
    """

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        *,
        log: Path | None = None,
        stop_signal: signal.Signals = signal.SIGTERM,
        orphan_signal: signal.Signals = signal.SIGKILL,
        grace: float = 10,
        **options: Any,
    ) -> None:
        self.name, self._log, self._stop_signal, self._grace = name, log, stop_signal, grace
        with ExitStack() as files:
            if log:
                output = files.enter_context(log.open("ab"))
                options |= {"stdout": output, "stderr": output, "cwd": "/"}
                options["env"] = {"PATH": os.defpath, "LC_ALL": "C"}
                if account := service_account():
                    options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
            try:
                self._process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    start_new_session=True,
                    preexec_fn=_die_with_parent(orphan_signal),
                    **options,
                )
            except OSError as error:
                raise CurvebenchError(f"Cannot start {name}: {error}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def last_words(self) -> str:
        code = self._process.returncode
        how = f"was ended by signal {-code}" if code < 0 else f"stopped with status {code}"
        if not self._log:
            return f"{self.name} {how}."
        lines = self._log.read_text(errors="replace").splitlines()[-_LOG_LINES_SHOWN:]
        return "\n".join([f"{self.name} {how}. The end of {self._log}:", *lines])

    def wait_until(self, ready: Callable[[], bool], seconds: float = _START_SECONDS) -> None:
        deadline = time.monotonic() + seconds
        while not ready():
            if not self.running:
                raise CurvebenchError(self.last_words())
            if time.monotonic() > deadline:
                raise CurvebenchError(f"{self.name} was not ready after {seconds:g} seconds.")
            time.sleep(0.05)

    def finish(self) -> None:
        if self._process.wait():
            raise CurvebenchError(self.last_words())

    def stop(self) -> None:
        self._process.send_signal(self._stop_signal)
        try:
            self._process.wait(self._grace)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
