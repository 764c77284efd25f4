"""Debian under QEMU's emulator: three cores of two threads, and no sign of a hypervisor."""

import json
import socket
import subprocess
import tempfile
from base64 import b64decode, b64encode
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tests.support.processes import eventually

FOLDER = Path(__file__).parents[2] / "build/guest"
LOOPBACK = "10.0.2.2"
"""Where the guest reaches this machine's loopback."""


def wait_for(condition):
    """Seldom, since each question costs the emulator time."""
    return eventually(condition, seconds=600, pause=1)


class Guest:
    """Commands go through QEMU's agent, which needs no network and no key."""

    def __init__(self, agent):
        self._agent, self._turns = agent, count(1)

    def _ask(self, command, seconds=120, **arguments):
        with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as answers:
            connection.settimeout(seconds)
            connection.connect(str(self._agent))
            turn = next(self._turns)
            question = {"execute": command, "arguments": arguments, "id": turn}
            connection.sendall(json.dumps(question).encode() + b"\n")
            # It may still answer what it was asked while it started.
            while (answer := json.loads(answers.readline())).get("id") != turn:
                continue
        assert "return" in answer, answer
        return answer["return"]

    def _start(self, script, feed=b""):
        fed = {"input-data": b64encode(feed).decode()} if feed else {}
        options = {"path": "/bin/bash", "arg": ["-lec", script], "capture-output": True}
        return self._ask("guest-exec", **options | fed)["pid"]

    def run(self, script, feed=b"", statuses=(0,)):
        """As root. Gives its output."""
        pid = self._start(script, feed)
        ended = wait_for(lambda: (now := self._ask("guest-exec-status", pid=pid))["exited"] and now)
        output, errors = (b64decode(ended.get(f"{name}-data", "")) for name in ("out", "err"))
        assert ended.get("exitcode") in statuses, (script, output, errors)
        return output.decode().strip()

    def copy(self, file, place):
        self.run(f"install -D -m 644 /dev/stdin {place}", file.read_bytes())

    def boot_id(self):
        with suppress(OSError, ValueError, AssertionError):
            self._ask("guest-ping", seconds=2)
            return self.run("cat /proc/sys/kernel/random/boot_id")

    def crash(self):
        """Restarts at once, as after a power cut: no unit gets to stop."""
        before = self.boot_id()
        self._start("sync; sleep 1; echo b > /proc/sysrq-trigger")
        wait_for(self._is_down)
        wait_for(lambda: self.boot_id() not in (None, before))

    def _is_down(self):
        try:
            self._ask("guest-ping", seconds=2)
        except (OSError, ValueError):
            return True
        return False


@contextmanager
def running_guest(console, boot_options=""):
    """Nothing that it writes outlasts it."""
    assert (FOLDER / "disk.img").exists(), "`make test-guest` builds the guest's disk."
    # Not under pytest's folder: a socket's path has room for 107 bytes.
    with tempfile.TemporaryDirectory() as folder:
        agent = Path(folder, "agent")
        command = [
            *("qemu-system-x86_64", "-accel", "tcg", "-nodefaults", "-display", "none"),
            *(
                "-cpu",
                "Broadwell,-hypervisor,check=off",
                "-smp",
                "6,cores=3,threads=2",
                "-m",
                "1536",
            ),
            *("-kernel", FOLDER / "vmlinuz", "-initrd", FOLDER / "initrd.img"),
            *("-append", f"root=/dev/vda rw console=ttyS0 quiet {boot_options}"),
            *("-drive", f"file={FOLDER / 'disk.img'},format=raw,if=virtio,snapshot=on"),
            *("-nic", "user,model=virtio-net-pci,ipv6=off", "-serial", f"file:{console}"),
            *("-chardev", f"socket,id=agent,path={agent},server=on,wait=off"),
            *("-device", "virtio-serial"),
            *("-device", "virtserialport,chardev=agent,name=org.qemu.guest_agent.0"),
        ]
        with subprocess.Popen(command) as qemu:
            try:
                guest = Guest(agent)
                wait_for(lambda: qemu.poll() is not None or guest.boot_id())
                assert qemu.poll() is None
                yield guest
            finally:
                qemu.kill()
