"""A fake machine with its journal and socket, and the helper in a thread or a process."""

import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from curvebench_worker.control.client import HelperUnavailableError, status, take_hold
from curvebench_worker.control.helper import Helper, listening
from curvebench_worker.control.journal import open_journal
from curvebench_worker.control.protocol import Request
from curvebench_worker.control.switchboard import Switchboard
from tests.support.processes import eventually, variables
from tests.worker.sysfs import MACHINES, FakeSysfs

_ROOT = Path(__file__).parents[2]


class Rig:
    def __init__(self, folder, state, cleanup):
        self.folder, self._cleanup = folder, cleanup
        self.sysfs = FakeSysfs(folder / "sysfs.json", state)
        self.original = self.sysfs.settings()
        self.socket, self.journal_dir = folder / "socket", folder / "journal"
        self.journal = self.journal_dir / "journal.json"

    @property
    def restored(self):
        return self.sysfs.settings() == self.original and not self.journal.exists()

    @property
    def writes(self):
        return self.sysfs.state["writes"]

    @contextmanager
    def switchboard(self):
        with open_journal(self.journal_dir, self.sysfs) as journal:
            yield Switchboard(self.sysfs, journal)

    def start_thread(self):
        enter = self._cleanup.enter_context
        helper = Helper(enter(self.switchboard()))
        listener = enter(listening(self.socket, None))
        stop, stopper = map(enter, socket.socketpair())
        thread = threading.Thread(target=helper.serve, args=(listener, stop))
        thread.start()
        self._cleanup.callback(thread.join)
        self._cleanup.callback(stopper.close)
        return self

    def spawn(self, *arguments):
        """`curvebench control ...` on the fake machine."""
        program = [sys.executable, "-m", "tests.worker.sysfs", self.sysfs.file, "control"]
        process = subprocess.Popen(
            [*program, *arguments],
            cwd=_ROOT,
            env=variables(lock_file=self.folder / "lock"),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    def start_process(self, *options):
        helper = self.spawn(
            "serve", "--socket", self.socket, "--journal-dir", self.journal_dir, *options
        )

        def answers():
            assert helper.poll() is None, helper.stdout.read()
            with suppress(HelperUnavailableError):
                return status(self.socket)

        eventually(answers)
        return helper

    def hold(self, turbo="off", smt="off"):
        hold = take_hold(self.socket, Request(turbo=turbo, smt=smt), while_busy=pytest.fail)
        self._cleanup.enter_context(hold.connection)
        return hold


@contextmanager
def rigs():
    with ExitStack() as cleanup:

        def make_rig(machine):
            # Not under pytest's folder: a socket's path has room for 107 bytes.
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            return Rig(folder, MACHINES[machine] if isinstance(machine, str) else machine, cleanup)

        yield make_rig
