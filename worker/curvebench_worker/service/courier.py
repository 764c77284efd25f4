"""Tells the server how each attempt ended, however long the server is away."""

import logging
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

from curvebench.client import Client, RefusedError, ServerUnavailableError
from curvebench.protocol.jobs import Completion
from curvebench_worker.service.spool import Spool, Ticket

log = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.1, 5.0
_MAX_SERVER_FAULTS = 6

Answer = TypeVar("Answer")


class ShuttingDownError(Exception):
    """The worker was told to stop while the server was away. The spool holds what is left to do."""


class Courier:
    def __init__(self, client: Client, spool: Spool) -> None:
        self._client, self._spool = client, spool
        self.shutting_down = False

    def patiently(self, request: Callable[[], Answer]) -> Answer:
        """A server that is away is waited for. One that keeps failing on this very request has
        refused it: to try for ever would hold up the host's queue."""
        pause, faults, told = _FIRST_PAUSE_SECONDS, 0, False
        while True:
            try:
                return request()
            except ServerUnavailableError as error:
                faults += error.status == HTTPStatus.INTERNAL_SERVER_ERROR
                if faults == _MAX_SERVER_FAULTS:
                    raise RefusedError(HTTPStatus.INTERNAL_SERVER_ERROR, str(error)) from error
                if self.shutting_down:
                    raise ShuttingDownError from error
                if not told:
                    log.warning("%s The worker keeps trying.", error)
                    told = True
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def catch_up(self) -> None:
        """Comes before every claim, so that a new attempt never supersedes a run in the spool."""
        abandoned = self._spool.abandoned()
        for ticket, completion in self._spool.runs():
            self._send(ticket, completion)
        for ticket in abandoned:
            self.release(ticket, crashed=True)

    def complete(self, ticket: Ticket, completion: Completion) -> None:
        try:
            self._spool.put(ticket, completion)
        except OSError as error:
            log.error("The run is only in memory: %s", error, extra={"job": ticket.job_id})
        self._send(ticket, completion)

    def fail(self, ticket: Ticket, reason: str) -> None:
        self._report(ticket, lambda: self._client.fail_job(*ticket, reason))

    def release(self, ticket: Ticket, *, crashed: bool = False) -> None:
        self._report(ticket, lambda: self._client.release_job(*ticket, crashed=crashed))

    def _report(self, ticket: Ticket, request: Callable[[], object]) -> None:
        try:
            self.patiently(request)
        except RefusedError as refusal:
            if refusal.status == HTTPStatus.UNAUTHORIZED:
                raise
            log.info("%s", refusal, extra={"job": ticket.job_id})
        self._spool.settle(ticket)

    def _send(self, ticket: Ticket, completion: Completion) -> None:
        run = completion.run
        fields = {"job": ticket.job_id, "host": run.host.id, "run": run.id}
        try:
            job = self.patiently(
                lambda: self._client.complete_job(
                    *ticket, run, completion.log_lines, completion.baseline_run
                )
            )
        except RefusedError as refusal:
            # The run stays in the spool, for the host's next token.
            if refusal.status == HTTPStatus.UNAUTHORIZED:
                raise
            try:
                file = self._spool.set_aside(completion)
            except OSError as error:
                # If it is in the spool it stays there, and is set aside once there is room.
                cause = f"The worker cannot set it aside: {error.strerror}."
                self.fail(ticket, f"The server refused the run: {refusal} {cause}")
                return
            reason = f"The server refused the run: {refusal} The worker keeps it as {file}"
            log.warning("%s", reason, extra=fields)
            self.fail(ticket, reason)
        else:
            log.info("Stored as run %s.", run.id, extra=fields | {"attempt": job.attempts})
        self._spool.remove_run(ticket)
        self._spool.settle(ticket)
