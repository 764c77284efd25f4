"""The real API, in a process of its own and with its default settings."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from curvebench.core.settings import PREFIX
from curvebench.operate.up.child import Child
from curvebench.operate.up.sockets import broker_url
from curvebench.protocol.bodies import API_PREFIX
from curvebench.protocol.tokens import new_secret
from curvebench.server.listening import listen

from .databases import Cluster

_LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Api:
    port: int
    token: str
    process: Child

    def client(self, *, signed_in: bool = False) -> httpx.Client:
        return httpx.Client(
            base_url=f"http://{_LOOPBACK}:{self.port}{API_PREFIX}",
            headers={"Authorization": f"Bearer {self.token}"} if signed_in else {},
            timeout=120,
            trust_env=False,
        )

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        [kibibytes] = re.findall(r"VmHWM:\s+(\d+)", status)
        return int(kibibytes) * 1024 / 1e6


@contextmanager
def running_api(cluster: Cluster, results: int) -> Iterator[Api]:
    token = new_secret()
    # None of the user's settings, which may name the user's database.
    variables = {k: v for k, v in os.environ.items() if not k.startswith((PREFIX, "PG"))} | {
        f"{PREFIX}DATABASE_URL": cluster.with_results(results),
        f"{PREFIX}BROKER_URL": broker_url(cluster.sockets),
        f"{PREFIX}ADMIN_TOKEN": token,
    }
    with listen(_LOOPBACK, 0) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "curvebench", "serve", "--port", str(port)]
    with (
        cluster.folder.log(f"api-{results}").open("wb") as log,
        Child("The API", command, env=variables, stdout=log, stderr=log) as process,
    ):
        api = Api(port, token, process)
        with api.client() as http:
            process.wait_until(lambda: _answers(http))
        yield api


def _answers(http: httpx.Client) -> bool:
    try:
        return http.get("/curves").is_success
    except httpx.TransportError:
        return False
