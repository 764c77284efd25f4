"""What a worker owes its server, on disk so that it outlasts the worker.

`JOB.LEASE.json` is a finished run with its last log lines. `JOB.LEASE.claim` marks an attempt,
and is locked while that lives: several processes may share a state folder.
"""

import fcntl
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from pydantic import ValidationError

from curvebench.core.files import sync_folder, write_whole
from curvebench.protocol.jobs import Completion

log = logging.getLogger(__name__)


class Ticket(NamedTuple):
    """Names one attempt at a job."""

    job_id: UUID
    lease: UUID


class Spool:
    def __init__(self, state_dir: Path) -> None:
        self._folder = state_dir / "spool"
        self._refused = self._folder / "refused"

    @contextmanager
    def attempting(self, ticket: Ticket) -> Iterator[None]:
        """The mark stays until `settle`, so that a worker that starts again knows what it left."""
        with ExitStack() as held:
            try:
                self._folder.mkdir(mode=0o700, exist_ok=True)
                draft = self._file(ticket, "new")
                fcntl.flock(held.enter_context(draft.open("w")), fcntl.LOCK_EX)
                draft.replace(self._file(ticket, "claim"))
            except OSError as error:
                log.warning("Cannot write to the spool: %s", error)
            yield

    def abandoned(self) -> list[Ticket]:
        """The attempts whose process has gone."""
        found = []
        for ticket in self._tickets("claim"):
            with suppress(OSError), self._file(ticket, "claim").open() as mark:
                fcntl.flock(mark, fcntl.LOCK_SH | fcntl.LOCK_NB)
                found.append(ticket)
        return found

    def put(self, ticket: Ticket, completion: Completion) -> None:
        _write_durably(self._file(ticket, "json"), completion.model_dump_json())

    def runs(self) -> Iterator[tuple[Ticket, Completion]]:
        for ticket in self._tickets("json"):
            file = self._file(ticket, "json")
            try:
                completion = Completion.model_validate_json(file.read_bytes())
            except FileNotFoundError:
                continue
            except (OSError, ValidationError):
                log.error("%s cannot be read, and stays there.", file, extra={"job": ticket.job_id})
                continue
            yield ticket, completion

    def set_aside(self, completion: Completion) -> Path:
        """As a plain record, which `curvebench upload` takes. It needs room on the disk."""
        for run in filter(None, [completion.baseline_run, completion.run]):
            _write_durably(self._refused / f"{run.id}.json", run.model_dump_json() + "\n")
        return self._refused / f"{completion.run.id}.json"

    def remove_run(self, ticket: Ticket) -> None:
        self._remove(ticket, "json")

    def settle(self, ticket: Ticket) -> None:
        """The server knows how the attempt ended."""
        self._remove(ticket, "claim")

    def _remove(self, ticket: Ticket, kind: str) -> None:
        # What stays is sent once more, which is harmless.
        with suppress(OSError):
            self._file(ticket, kind).unlink()

    def _file(self, ticket: Ticket, kind: str) -> Path:
        return self._folder / f"{ticket.job_id}.{ticket.lease}.{kind}"

    def _tickets(self, kind: str) -> Iterator[Ticket]:
        for file in sorted(self._folder.glob(f"*.*.{kind}")):
            job_id, _, lease = file.stem.partition(".")
            try:
                ticket = Ticket(UUID(job_id), UUID(lease))
            except ValueError:
                continue
            yield ticket


def _write_durably(file: Path, text: str) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(file, text.encode())
    sync_folder(file.parents[1])
