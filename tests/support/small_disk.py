"""A real disk that a test can fill: a tmpfs in a mount namespace of its own."""

import errno
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

# PostgreSQL refuses root, and wants a user that has a name.
_NOBODY = "65534"


def on_small_disk(folder, mib, *, as_nobody=False):
    """The words that start a command with such a disk at `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    disk = ["--size", str(mib << 20), "--tmpfs", str(folder)]
    user = ["--unshare-user", "--uid", _NOBODY] * as_nobody
    return ["bwrap", "--dev-bind", "/", "/", *user, "--die-with-parent", *disk]


def seen_by(process, folder):
    """Where this process finds the disk of one that `on_small_disk` started."""
    [child] = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return Path(f"/proc/{child}/root{folder}")


def fill(folder):
    ballast = folder / "ballast"

    def write_for_ever():
        with ballast.open("ab", buffering=0) as sink:
            while True:
                sink.write(bytes(1 << 16))

    with pytest.raises(OSError, match=str(errno.ENOSPC)):
        write_for_ever()
    return ballast


@contextmanager
def started(command, **options):
    with subprocess.Popen(list(map(str, command)), text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()
