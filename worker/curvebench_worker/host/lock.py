import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from curvebench.core.files import try_lock
from curvebench.errors import CurvebenchError

# Seldom, since each try wakes this process beside the other's measurement.
_RETRY_SECONDS = 0.5


class StaleLockError(CurvebenchError):
    """The lock is a mount of something that was deleted, so nobody else can meet it."""


@contextmanager
def machine_lock(path: Path, while_waiting: Callable[[], None]) -> Iterator[None]:
    """One run at a time on a machine. The lock ends with its process, however that ends."""
    descriptor = _open(path)
    try:
        while not (try_lock(descriptor) and os.fstat(descriptor).st_nlink):
            # A cleaner of /tmp may delete it at any moment.
            if not os.fstat(descriptor).st_nlink:
                descriptor, deleted = _open(path), descriptor
                os.close(deleted)
            else:
                while_waiting()
                time.sleep(_RETRY_SECONDS)
        yield
    finally:
        os.close(descriptor)


def _open(path: Path) -> int:
    """A new lock is a folder, as it is when Docker makes it. A file that is there serves too."""
    try:
        with suppress(FileExistsError):
            path.mkdir()
            path.chmod(0o555)
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW)
    except OSError as error:
        raise CurvebenchError(
            f"Cannot open the machine's lock {path}: {error.strerror}. "
            "CURVEBENCH_LOCK_FILE names another."
        ) from None
    if not os.fstat(descriptor).st_nlink:
        os.close(descriptor)
        raise StaleLockError(
            f"The lock that is mounted at {path} was deleted on the host. "
            "Restart the container, which mounts the new one."
        )
    return descriptor
