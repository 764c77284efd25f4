"""The old values of changed settings. They are on disk before the change is made."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from curvebench.core.files import sync_folder, write_whole
from curvebench.errors import CurvebenchError
from curvebench_worker.host.system import CPU, System

log = logging.getLogger("curvebench.control")

Step = dict[Annotated[str, Field(pattern=rf"^{CPU}/[\w/]+$")], str]
"""Files and their old values, in the order in which they must be written back."""


class _Contents(BaseModel):
    boot_id: str | None
    steps: list[Step]


class Journal:
    def __init__(self, folder: Path, system: System) -> None:
        self.file = folder / "journal.json"
        self._boot_id = system.read("proc/sys/kernel/random/boot_id")
        self.steps = self._load()

    def _load(self) -> list[Step]:
        try:
            contents = _Contents.model_validate_json(self.file.read_bytes())
        except FileNotFoundError:
            return []
        except ValidationError:
            raise CurvebenchError(
                f"{self.file} is damaged, so the old settings are lost. "
                "Reboot or set them by hand, then delete it."
            ) from None
        if contents.boot_id and self._boot_id and contents.boot_id != self._boot_id:
            # The boot undid our changes. Writing old values now would undo the boot's own.
            log.info("The journal is from an earlier boot, and is dropped.")
            self.file.unlink()
            return []
        return contents.steps

    def add(self, step: Step) -> None:
        self._save([*self.steps, step])
        self.steps.append(step)

    def forget(self, index: int) -> None:
        del self.steps[index]
        try:
            self._save(self.steps)
        except OSError as error:
            # A full disk must not keep the other steps from being undone.
            log.warning("Cannot update %s: %s.", self.file, error.strerror)

    def _save(self, steps: list[Step]) -> None:
        """Whole or not at all, whenever this process dies."""
        if steps:
            contents = _Contents(boot_id=self._boot_id, steps=steps)
            write_whole(self.file, f"{contents.model_dump_json()}\n".encode())
        else:
            self.file.unlink(missing_ok=True)
            sync_folder(self.file.parent)


@contextmanager
def open_journal(folder: Path, system: System) -> Iterator[Journal]:
    """For one process at a time."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = os.open(folder / "lock", os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    except OSError as error:
        raise CurvebenchError(
            f"Cannot keep a journal in {folder}: {error.strerror}. The helper runs as root."
        ) from error
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CurvebenchError(f"A running helper has the journal in {folder}.") from None
        yield Journal(folder, system)
    finally:
        os.close(lock)
