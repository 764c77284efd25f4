"""A reader who types a page's commands into bash, one after another, in a checkout.

It departs from the page only to keep to itself and to finish soon: it has its own port and
folders, installs nothing and queues no first suite. Only `ab` waits for a quiet core, and it may
wait longer, since its verdict is checked.
"""

import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.support.checkout import ROOT
from tests.support.processes import eventually, free_port, variables
from tests.support.repositories import GIT_SETTINGS

_PAGES_URL = "http://127.0.0.1:8000"
_PAGES_TOKEN = "cb_..."

# The file `exported` carries variables, such as the PATH of `activate`, to the next command.
_SCRIPT = """
set -e -o pipefail
. {exported}
curvebench() {{
    case $1 in
        run | submit) command curvebench "${{@/#--until-quiet/--budget=0}}" --budget 0 ;;
        ab) command curvebench "$@" --budget 240 ;;
        *) command curvebench "$@" ;;
    esac
}}
{command}
export -p | grep -v 'PWD=' > {exported}
"""


class Reader(ExitStack):
    def __init__(self, scratch, cache):
        super().__init__()
        self.checkout = scratch / "checkout"
        self.checkout.mkdir()
        for name in ("Makefile", "frontend", "scripts"):
            (self.checkout / name).symlink_to(ROOT / name)
        (self.checkout / ".venv").symlink_to(Path(sys.prefix))
        self._exported, self._log = scratch / "exported", scratch / "service.log"
        self._exported.touch()
        port = free_port()
        self.url, self._token = f"http://127.0.0.1:{port}", None
        self._variables = variables(
            url=self.url,
            first_suite="",
            cache_dir=cache,
            state_dir=scratch / "state",
            lock_file=scratch / "lock",
        ) | {
            "PORT": str(port),
            "DATA_DIR": str(scratch / "data"),
            "MAKEFLAGS": "PACKAGES=true PREPARE=true",
            "NO_COLOR": "1",
            **GIT_SETTINGS,
        }

    def type(self, command, folder=None):
        """The status, and what was printed, with the page's address in place of this one."""
        if self._token:
            command = command.replace(_PAGES_TOKEN, self._token)
        command = command.replace(_PAGES_URL, self.url)
        done = subprocess.run(
            ["bash", "-c", _SCRIPT.format(command=command, exported=f"'{self._exported}'")],
            cwd=folder or self.checkout,
            env=self._variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        return done.returncode, done.stdout.replace(self.url, _PAGES_URL)

    def start_service(self, command):
        """Leaves the command running, and gives what it printed until its worker was ready."""
        with self._log.open("w") as sink:
            service = subprocess.Popen(
                ["bash", "-c", f"exec {command}"],
                cwd=self.checkout,
                env=self._variables,
                stdout=sink,
                stderr=sink,
            )
        self.callback(service.wait, 120)
        self.callback(service.terminate)
        eventually(lambda: service.poll() is not None or "Enrolled as" in self._log.read_text())
        printed = self._log.read_text()
        assert service.poll() is None, printed
        self._token = re.search(r"#token=(\S+)", printed)[1]
        return printed.replace(self.url, _PAGES_URL).replace(self._token, _PAGES_TOKEN)
