"""Keeps a job's lease while its run is performed, and stops the run when it must not go on."""

import logging
import threading
import time
from collections.abc import Callable
from http import HTTPStatus

from curvebench.client import Client, RefusedError
from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import ClaimedJob, Progress
from curvebench.protocol.timeouts import overdue_reason
from curvebench_worker.process import StoppedError, Watch
from curvebench_worker.runs.stages import WAITING

_HEARTBEAT_SECONDS = 1.0
# A launch waits 3 s at most for a quiet core. Only a stuck or very slow kernel outlasts this.
_QUIET_SECONDS = 5.0


class DismissedError(StoppedError):
    """The job was cancelled or has ended, or its lease has passed to another attempt."""


class OverdueError(StoppedError):
    """The job has reached its time-out."""


class InterruptedJobError(StoppedError):
    """The worker is shutting down."""


class LeaseKeeper:
    def __init__(
        self,
        client: Client,
        claim: ClaimedJob,
        log: logging.LoggerAdapter[logging.Logger],
        shutting_down: Callable[[], bool],
    ) -> None:
        self._client, self._claim, self._log = client, claim, log
        self._shutting_down = shutting_down
        self.watch = Watch(
            self._check,
            seconds=min(_HEARTBEAT_SECONDS, claim.lease_seconds / 10),
            quiet_seconds=min(_QUIET_SECONDS, claim.lease_seconds / 4),
        )
        self.unsent_lines: list[str] = []
        self._progress: Progress | None = None
        self._deadline = time.monotonic() + claim.job.timeout
        self._next_heartbeat = 0.0
        self._answered = True
        self._dismissed = False
        # Builds run in several threads.
        self._lock = threading.Lock()

    def on_progress(self, stage: str, done: int, total: int) -> None:
        with self._lock:
            if self._progress is None or stage != self._progress.stage:
                self.unsent_lines.append(f"{stage.capitalize()}.")
                if self._answered:
                    self._next_heartbeat = 0.0
            self._progress = Progress(stage=stage, done=done, total=total)
        self._check()

    def _check(self) -> None:
        with self._lock:
            stage = self._progress.stage if self._progress else None
            if self._shutting_down():
                raise InterruptedJobError
            if time.monotonic() >= self._deadline:
                raise OverdueError(overdue_reason(self._claim.job.timeout, stage))
            if not self._dismissed and time.monotonic() >= self._next_heartbeat:
                self._heartbeat()
                # While this run waits for the machine, another measures on it.
                seldom = stage == WAITING or not self._answered
                pause = self.watch.quiet_seconds if seldom else self.watch.seconds
                self._next_heartbeat = time.monotonic() + pause
            if self._dismissed:
                raise DismissedError

    def _heartbeat(self) -> None:
        try:
            self._dismissed = self._client.heartbeat(
                self._claim.job.id, self._claim.lease, self._progress, self.unsent_lines
            )
        except CurvebenchError as error:
            # Any other refusal is a proxy's, in front of a server that is away.
            self._dismissed = (
                isinstance(error, RefusedError) and error.status == HTTPStatus.UNAUTHORIZED
            )
            if self._answered:
                self._log.warning("%s%s", error, "" if self._dismissed else " The run goes on.")
            self._answered = False
        else:
            self._answered, self.unsent_lines = True, []
