"""Redis and `curvebench serve` behind TLS, on loopback."""

import subprocess
from contextlib import ExitStack, contextmanager

import httpx
from redis import RedisError

from curvebench.protocol.broker import open_redis, trusting_url
from curvebench.protocol.tls import trusting
from tests.support.processes import CURVEBENCH, eventually, free_port, variables


@contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def succeeds(request):
    try:
        return request()
    except (RedisError, httpx.TransportError):
        return False


class TlsRedis(ExitStack):
    """It saves nothing, so each start is an empty one."""

    def __init__(self, certificates):
        super().__init__()
        self._certificates, self._port = certificates, free_port()
        self.address = f"rediss://127.0.0.1:{self._port}"
        self.url = trusting_url(f"rediss://:secret@127.0.0.1:{self._port}", certificates.ca)

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", 0, "--tls-port", self._port]
        command += ["--tls-cert-file", self._certificates.chain, "--tls-auth-clients", "no"]
        command += ["--tls-key-file", self._certificates.key, "--requirepass", "secret"]
        self.enter_context(running([*command, "--save", ""], stdout=subprocess.DEVNULL))
        eventually(lambda: succeeds(self.enter_context(open_redis(self.url)).ping))

    def consumers(self):
        with open_redis(self.url, timeout=60) as redis:
            return {each["user"] for each in redis.client_list() if each["cmd"] == "brpop"}

    def refused_commands(self):
        with open_redis(self.url, timeout=60) as redis:
            return {each["object"] for each in redis.acl_log() if each["reason"] != "auth"}


@contextmanager
def serving_https(database_url, redis, certificates):
    """Gives the address of a private server."""
    port = free_port()
    tls = ["--tls-cert", certificates.chain, "--tls-key", certificates.key]
    settings = variables(
        database_url=database_url,
        broker_url=redis.url,
        first_suite="",
        sweep_seconds=0.2,
        private=1,
    )
    url = f"https://127.0.0.1:{port}"
    with (
        running([*CURVEBENCH, "serve", "--port", port, *tls], env=settings) as process,
        httpx.Client(verify=trusting(certificates.ca), trust_env=False) as http,
    ):
        eventually(lambda: process.poll() or succeeds(lambda: http.get(f"{url}/healthz")))
        assert process.poll() is None
        yield url
