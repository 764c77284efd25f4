"""The limit on the request rate."""

import subprocess
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import httpx
import pytest
from limits.aio.storage import memory

from curvebench.client import Client, ServerUnavailableError
from curvebench.core.settings import ServerSettings
from curvebench.errors import CurvebenchError
from curvebench.record import Run
from tests.support.problems import detail
from tests.support.processes import CURVEBENCH, eventually, free_port, variables
from tests.support.records import TED, make_run


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The limiter's, which stands still until a test moves it."""
    clock = SimpleNamespace(now=time.time(), time=lambda: clock.now)
    monkeypatch.setattr(memory, "time", clock)
    return clock


def statuses(http, count, path="/curves"):
    return [http.get(path).status_code for _ in range(count)]


def test_an_address_and_each_token_have_their_own_allowance(start_server, clock):
    server = start_server(requests_per_minute=3)
    submitter = server.http(server.new_token("submitter")["token"])
    assert statuses(server.anyone, 4) == statuses(submitter, 4) == [200, 200, 200, 429]
    assert statuses(server.admin, 3) == [200, 200, 429]

    refused = server.anyone.get("/curves")
    assert "3 requests a minute" in detail(refused, 429)
    assert 1 <= int(refused.headers["retry-after"]) <= 60
    assert statuses(server.anyone, 1, f"{server.url}/healthz") == [200]
    with Client(server.url, server.token) as client, pytest.raises(ServerUnavailableError):
        client.session()
    clock.now += 60
    assert statuses(server.anyone, 4) == [200, 200, 200, 429]


@pytest.mark.parametrize(("private", "allowed"), [(False, 200), (True, 401)])
def test_made_up_and_revoked_tokens_count_as_none(start_server, private, allowed):
    server = start_server(requests_per_minute=3, private=private)
    revoked = server.new_token("submitter")
    server.admin.post(f"/tokens/{revoked['id']}/revoke").raise_for_status()
    tokens = [revoked["token"], "made-up", "another", "one-more"]
    assert [server.http(each).get("/curves").status_code for each in tokens] == [
        *[allowed] * 3,
        429,
    ]


def test_a_worker_finishes_its_job_with_no_allowance_left(start_server):
    server = start_server(requests_per_minute=2)
    worker = server.enrol()
    job_id = server.submit(benchmarks=[TED])["id"]
    assert statuses(worker.http, 2) == [200, 429]
    assert statuses(server.admin, 1, "/queue") == [429]
    with Client(server.url, worker.token) as client:
        claim = client.claim_job(*client.queued_jobs())
        assert not client.heartbeat(job_id, claim.lease)
        run = Run.model_validate(make_run(host=worker.host))
        assert client.complete_job(job_id, claim.lease, run).state == "succeeded"


def test_zero_sets_no_limit_and_redis_is_not_needed(start_server):
    absent = f"redis://127.0.0.1:{free_port()}"
    assert statuses(start_server(requests_per_minute=0).anyone, 2) == [200, 200]
    assert statuses(start_server(requests_per_minute=1, broker_url=absent).anyone, 2) == [200, 429]


@contextmanager
def serving(**settings):
    """`curvebench serve` itself, since the trust in proxies is set there."""
    port = free_port()
    command = [*CURVEBENCH, "serve", "--port", str(port)]

    def is_up():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return http.get("/healthz")

    with (
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as http,
        subprocess.Popen(command, env=variables(**settings)) as process,
    ):
        try:
            eventually(is_up)
            yield http
        finally:
            process.terminate()


@pytest.mark.parametrize(
    ("trusted", "expected"),
    [("", [200, 429, 429, 429, 429]), ("192.0.2.200, 127.0.0.0/8", [200, 200, 429, 200, 429])],
)
def test_only_a_trusted_proxy_may_name_the_sender(database_url, broker_url, trusted, expected):
    senders = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.2", "2001:db8::1", "2001:db8::2"]
    with serving(
        database_url=database_url,
        broker_url=broker_url,
        requests_per_minute=1,
        trusted_proxies=trusted,
    ) as http:
        answers = [http.get("/api/v1/curves", headers={"X-Forwarded-For": x}) for x in senders]
    assert [each.status_code for each in answers] == expected


def test_a_proxy_that_is_no_address_is_named():
    with pytest.raises(CurvebenchError, match="CURVEBENCH_TRUSTED_PROXIES"):
        ServerSettings(trusted_proxies="*")
