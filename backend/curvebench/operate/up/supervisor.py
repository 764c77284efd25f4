"""Starts the parts in order, starts again any that dies, and stops them in reverse."""

import os
import signal
import sys
import time
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from pathlib import Path

import httpx

from curvebench.core.logs import set_up_logging
from curvebench.core.settings import PREFIX, ServerSettings
from curvebench.operate.up.child import Child
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.part import Part
from curvebench.operate.up.postgres import running_postgres
from curvebench.operate.up.programs import find_programs
from curvebench.operate.up.redis import running_redis
from curvebench.operate.up.sockets import broker_address, broker_url, database_url, socket_folder
from curvebench.server.listening import listen, local_url
from curvebench.terminal.output import say

_LOOPBACK = "127.0.0.1"
# -P: a folder called curvebench in the working directory must not stand in for the package.
_CURVEBENCH = (sys.executable, "-P", "-m", "curvebench")
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_WATCH_SECONDS = 0.5


class _Stop(BaseException):
    """Raised in the main thread by SIGINT or SIGTERM."""


def _on_stop_signal(*_: object) -> None:
    # A second Ctrl-C must not cut the shutdown short.
    for each in _STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise _Stop


def run_service(folder: DataFolder, port: int, papers: list[Path]) -> None:
    options = [f"--paper={file.absolute()}" for file in papers]
    set_up_logging("up")
    programs = find_programs(folder.postgres)
    url = local_url(_LOOPBACK, port)
    for each in _STOP_SIGNALS:
        signal.signal(each, _on_stop_signal)
    with suppress(_Stop), ExitStack() as parts:
        parts.enter_context(folder.occupied())
        listen(_LOOPBACK, port).close()
        folder.public_url.write_text(os.environ.get(f"{PREFIX}PUBLIC_URL", "").rstrip("/") or url)
        say(f"Keeping data in {folder.root}. Stop with Ctrl-C.")
        sockets = parts.enter_context(socket_folder(folder))
        postgres = parts.enter_context(Part(partial(running_postgres, programs, folder, sockets)))
        redis = parts.enter_context(Part(partial(running_redis, programs, folder, sockets)))
        api = parts.enter_context(Part(partial(_start_api, folder, sockets, port, options)))
        assert api.child
        with httpx.Client(base_url=url, trust_env=False) as http:
            # It migrates the database first, and no limit would suit every size.
            api.child.wait_until(lambda: _is_healthy(http), seconds=inf)
        # Without its own worker, the service still shows results and serves other hosts.
        worker = Part(partial(_start_worker, folder, sockets, url, options), essential=False)
        parts.enter_context(worker)
        while True:
            time.sleep(_WATCH_SECONDS)
            for part in (postgres, redis, api, worker):
                part.tend()


def _start_api(folder: DataFolder, sockets: Path, port: int, options: list[str]) -> Child:
    command = [*_CURVEBENCH, "serve", "--host", _LOOPBACK, "--port", str(port), *options]
    return Child("The API", command, env=_api_variables(folder, sockets))


def _start_worker(folder: DataFolder, sockets: Path, url: str, options: list[str]) -> Child:
    variables = _worker_variables(folder, sockets, url)
    return Child("The worker", [*_CURVEBENCH, "worker", *options], env=variables, grace=15)


def _is_healthy(http: httpx.Client) -> bool:
    try:
        return http.get("/healthz").is_success
    except httpx.RequestError:
        return False


def _api_variables(folder: DataFolder, sockets: Path) -> dict[str, str]:
    return _inherited(without=("PG", f"{PREFIX}WORKER_TOKEN")) | {
        f"{PREFIX}DATABASE_URL": database_url(sockets),
        f"{PREFIX}BROKER_URL": broker_url(sockets),
        f"{PREFIX}WORKER_TOKEN_FILE": str(folder.worker_token()),
    }


def _worker_variables(folder: DataFolder, sockets: Path, url: str) -> dict[str, str]:
    secrets = [PREFIX + name.upper() for name in (*ServerSettings.secret_fields, "token")]
    return _inherited(without=("PG", *secrets)) | {
        f"{PREFIX}URL": url,
        f"{PREFIX}TOKEN_FILE": str(folder.worker_token()),
        f"{PREFIX}BROKER_URL": broker_address(sockets),
        f"{PREFIX}STATE_DIR": str(folder.worker_state),
    }


def _inherited(without: tuple[str, ...]) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(without)}
