"""Running the `curvebench` command from tests."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

CURVEBENCH = [sys.executable, "-m", "curvebench"]

_PORTS_EACH = 250
_PROCESS = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_FIRST_PORT = 20_000 + _PROCESS * _PORTS_EACH
_OWN_PORTS = cycle(range(_FIRST_PORT, _FIRST_PORT + _PORTS_EACH))


def free_port():
    """Below the ports that Linux hands out, so that nothing takes it before its server starts."""
    for port in islice(_OWN_PORTS, _PORTS_EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("All the ports of this test process are in use.")


def variables(**settings):
    """This process's environment with only the given settings: `url=` sets CURVEBENCH_URL."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("CURVEBENCH_")}
    return kept | {f"CURVEBENCH_{name.upper()}": str(value) for name, value in settings.items()}


def curvebench(*arguments, **settings):
    command = [*CURVEBENCH, *map(str, arguments)]
    return subprocess.run(
        command, env=variables(**settings), capture_output=True, text=True, timeout=300
    )


def proc(pid, name):
    return Path(f"/proc/{pid}/{name}")


def living():
    """The parent of each process that is not a zombie."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_ = stat.read_text().rpartition(") ")[2].split()
            if state != "Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents


def eventually(condition, seconds=120, pause=0.05):
    """The condition's first true value. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} never came true"
        time.sleep(pause)
    return value
