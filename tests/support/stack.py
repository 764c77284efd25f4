"""A real `curvebench up` on a free port."""

import re
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.support.processes import CURVEBENCH, eventually, free_port, living, proc, variables


@dataclass
class Stack:
    url: str
    token: str | None
    data_dir: Path
    process: subprocess.Popen
    output: Path


@contextmanager
def running_stack(data_dir=None, *, port=None, wait_for_host=True, options=(), **settings):
    """Yields once the API answers and, with `wait_for_host`, the local worker has enrolled.

    Other keywords are settings: `first_suite="quick"` sets CURVEBENCH_FIRST_SUITE, which is
    otherwise off, as the reference runs are. `token` is the admin token, or None on a restart,
    when none is printed.
    """
    with tempfile.TemporaryDirectory(prefix="curvebench-stack-") as scratch:
        data_dir, port = data_dir or Path(scratch, "data"), port or free_port()
        output = Path(scratch, "output")
        # With the machine's own lock, the stacks of different tests would wait for each other.
        defaults = {
            "first_suite": "",
            "reference_runs": "false",
            "lock_file": Path(scratch, "lock"),
        }
        with output.open("w") as sink:
            process = subprocess.Popen(
                [*CURVEBENCH, "up", "--port", str(port), "--data-dir", str(data_dir), *options],
                env=variables(**defaults | settings),
                stdout=sink,
                stderr=sink,
            )
        stack = Stack(f"http://127.0.0.1:{port}", None, data_dir, process, output)
        try:
            eventually(lambda: _get(stack, "/healthz"))
            printed = re.search(r"#token=(\S+)", output.read_text())
            stack.token = settings.get("admin_token") or (printed and printed[1])
            if wait_for_host:
                eventually(lambda: _has_a_worker(stack))
            yield stack
        except BaseException:
            print(output.read_text())
            raise
        finally:
            process.terminate()
            process.wait(120)


def children(stack):
    """By role: postgres, redis, serve and worker."""
    found = {}
    for pid in (pid for pid, parent in living().items() if parent == stack.process.pid):
        words = proc(pid, "cmdline").read_text().split("\0")
        program = proc(pid, "comm").read_text().strip().removesuffix("-server")
        found[words[4] if "curvebench" in words else program] = pid
    return found


def _has_a_worker(stack):
    hosts = _get(stack, "/api/v1/hosts")
    return hosts and any(host["enrolled"] for host in hosts["items"])


def _get(stack, path):
    assert stack.process.poll() is None, "curvebench up has stopped"
    headers = {"Authorization": f"Bearer {stack.token}"} if stack.token else {}
    try:
        response = httpx.get(stack.url + path, headers=headers, trust_env=False, verify=False)
    except httpx.TransportError:
        return None
    return response.raise_for_status().json()
