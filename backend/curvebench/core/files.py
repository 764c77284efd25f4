"""Locks, and writing that a full disk or a power cut cannot leave half done."""

import errno
import fcntl
import os
import tempfile
from pathlib import Path
from uuid import uuid4

from curvebench.errors import CurvebenchError

_PROBE_BYTES = 1 << 20


def write_whole(file: Path, content: bytes, mode: int = 0o666) -> None:
    """The file takes its name only once it is on the disk."""
    draft = file.with_name(f".{uuid4().hex}.draft")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as sink:
            sink.write(content)
            sink.flush()
            os.fsync(sink.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(file.parent)


def try_lock(descriptor: int) -> bool:
    """The kernel frees the lock when the last process that holds the descriptor has gone."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def try_writing_in(folder: Path | str, size: int = _PROBE_BYTES) -> None:
    """Raises what a real write would: rights and free space say nothing of a quota."""
    with tempfile.TemporaryFile(dir=folder) as probe:
        probe.write(bytes(size))


def require_writable(output: Path) -> None:
    """Before the work, so that a mistyped path or a full disk does not cost it."""
    try:
        if output.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if output.exists() and not os.access(output, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if _can_be_replaced(output):
            try_writing_in(output.resolve().parent)
        elif output.is_char_device():
            output.write_bytes(b"")
    except OSError as error:
        raise CurvebenchError(f"Cannot write {output}: {error.strerror}.") from None


def write_output(output: Path, content: bytes) -> None:
    """To a path that a user named, which may be a link, a pipe or a file mounted by itself."""
    try:
        if not _can_be_replaced(output):
            output.write_bytes(content)
            return
        target = output.resolve()
        try:
            write_whole(target, content, target.stat().st_mode if target.exists() else 0o666)
        except OSError as error:
            if error.errno != errno.EBUSY:
                raise
            target.write_bytes(content)
    except OSError as error:
        raise CurvebenchError(f"Cannot write {output}: {error.strerror}.") from None


def _can_be_replaced(output: Path) -> bool:
    if not output.exists():
        return True
    is_plain = output.is_file() and not output.absolute().is_relative_to("/dev/fd")
    return (
        is_plain and output != Path("/dev/stdout") and os.access(output.resolve().parent, os.W_OK)
    )
