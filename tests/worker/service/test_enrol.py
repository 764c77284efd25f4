"""`curvebench enrol` and `curvebench worker` against a real API and Redis, both behind TLS."""

import json
import stat
import subprocess
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from kombu.exceptions import OperationalError

from curvebench.errors import CurvebenchError
from curvebench.protocol.broker import make_celery, open_redis
from curvebench.protocol.jobs import FINAL_STATES
from curvebench.protocol.tls import Certificate
from curvebench_worker.service.access import stored_access, worker_access
from curvebench_worker.service.enrolment import enrol_host, is_exposed
from tests.support.certificates import make_certificates
from tests.support.processes import CURVEBENCH, curvebench, eventually, free_port, variables
from tests.support.records import TED
from tests.support.tls import TlsRedis, running, serving_https


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    return make_certificates(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def redis(certificates):
    with TlsRedis(certificates) as redis:
        redis.start()
        yield redis


@pytest.fixture
def server(start_server, redis):
    return start_server(broker_url=redis.url)


@pytest.fixture
def https(server, database_url, redis, certificates):
    """The address of a private `curvebench serve` on the same database as `server`."""
    with serving_https(database_url, redis, certificates) as url:
        yield url


@pytest.fixture
def enrol(server, redis, certificates, tmp_path, cache, monkeypatch):
    """Enrols in this process, which is quicker than the command."""
    monkeypatch.setenv("CURVEBENCH_CACHE_DIR", str(cache))

    def enrol(token, state_dir=tmp_path / "state", **changes):
        monkeypatch.setenv("CURVEBENCH_STATE_DIR", str(state_dir))
        options = {"url": server.url, "broker_address": redis.address, "ca_file": certificates.ca}
        return enrol_host(state_dir, token=token, **options | {"warn": pytest.fail} | changes)

    return enrol


@pytest.mark.slow
def test_two_enrolled_hosts_take_their_own_jobs_over_tls_also_after_redis_restarts_empty(
    server, https, redis, certificates, tmp_path, cache
):
    def ended(name, **request):
        path = f"/jobs/{server.submit(host=name, benchmarks=[TED], budget=0, **request)['id']}"
        eventually(lambda: server.get(path)["state"] in FINAL_STATES)
        return server.get(path)

    def takes_a_job(name):
        """The time-out saves measuring."""
        return ended(name, timeout=0.001)["attempts"] == 1

    hosts = {}
    with ExitStack() as workers:
        for name in ("one", "two"):
            token, state, ca = server.new_token("worker"), tmp_path / name, tmp_path / "ca.pem"
            ca.write_bytes(certificates.ca.read_bytes())
            settings = variables(
                state_dir=state, host_name=name, cache_dir=cache, lock_file=tmp_path / "lock"
            )
            command = [*CURVEBENCH, "enrol", "--url", https, "--broker", redis.address]
            enrolled = subprocess.run(
                [*command, "--ca-file", ca],
                input=f"{token['token']}\n",
                env=settings,
                capture_output=True,
                text=True,
            )
            assert (enrolled.returncode, enrolled.stderr) == (0, "")
            assert token["token"] not in enrolled.stdout
            assert stat.S_IMODE(state.stat().st_mode) == 0o700
            assert stat.S_IMODE((state / "enrolment.json").stat().st_mode) == 0o600
            ca.unlink()
            worker = workers.enter_context(running([*CURVEBENCH, "worker"], env=settings))
            hosts[name] = SimpleNamespace(token=token, worker=worker)

        accounts = eventually(lambda: len(users := redis.consumers()) == 2 and users)
        assert {user.split(".")[2] for user in accounts} == {
            h["id"] for h in server.items("/hosts")
        }
        for name in ("cmdline", "environ"):
            seen = Path(f"/proc/{hosts['one'].worker.pid}/{name}").read_text()
            assert hosts["one"].token["token"] not in seen
        run = server.get(f"/runs/{ended('one')['run_id']}")
        assert (run["source"], run["host"]["name"]) == ("worker", "one")

        redis.close()
        redis.start()
        assert takes_a_job("two")
        eventually(lambda: redis.consumers() == accounts)

        server.admin.post(f"/tokens/{hosts['two'].token['id']}/revoke").raise_for_status()
        assert len(redis.consumers()) == 1
        assert hosts["two"].worker.wait(120) == 2
        assert takes_a_job("one")

    # redis-py offers its name and asks for notices, and does without.
    assert {command.partition("|")[0] for command in redis.refused_commands()} <= {"client"}


def test_a_bad_certificate_is_named_and_uses_up_no_token(
    server, https, redis, enrol, tmp_path, certificates
):
    token = server.new_token("worker")["token"]
    stranger = make_certificates(tmp_path).ca
    by_name = lambda address: address.replace("127.0.0.1", "localhost")  # noqa: E731
    for changes, words in [
        ({"url": https, "ca_file": None}, f"certificate of {https} is not trusted"),
        ({"url": by_name(https)}, "not valid for 'localhost'"),
        ({"ca_file": stranger}, f"certificate of {redis.address} is not trusted"),
        ({"broker_address": by_name(redis.address)}, "not valid for 'localhost'"),
        ({"ca_file": certificates.key}, "Cannot read an authority's certificate"),
        ({"ca_file": tmp_path / "absent"}, "No such file"),
    ]:
        with pytest.raises(CurvebenchError, match=words):
            enrol(token, **changes)
    assert server.items("/hosts") == []
    assert stored_access(tmp_path / "state") is None

    listed = curvebench(
        "token", "list", "--json", url=https, token=server.token, ca_file=certificates.ca
    )
    assert len(json.loads(listed.stdout)) == 2


@pytest.mark.parametrize("query", ["", "?ssl_cert_reqs=none"])
def test_celery_never_accepts_an_unverified_broker(redis, query):
    url = redis.url.partition("?")[0] + query
    with (
        make_celery(url).connection_for_read() as connection,
        pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"),
    ):
        connection.ensure_connection(max_retries=0)


def test_a_wrong_token_or_broker_is_named_and_enrols_nothing(server, redis, enrol, tmp_path):
    good, revoked = server.new_token("worker")["token"], server.new_token("worker")
    server.admin.post(f"/tokens/{revoked['id']}/revoke").raise_for_status()
    (tmp_path / "file").touch()
    for token, changes, words in [
        ("cb_unknown", {}, "does not know the token"),
        ("two words", {}, "printable ASCII"),
        (revoked["token"], {}, "has been revoked"),
        (server.token, {}, "has the role admin, and a host needs the role worker"),
        (good, {"url": f"http://127.0.0.1:{free_port()}"}, "Cannot reach http"),
        (good, {"broker_address": f"redis://127.0.0.1:{free_port()}"}, "Cannot reach the broker"),
        (good, {"broker_address": redis.address.replace("rediss", "redis")}, "needs rediss://"),
        (good, {"broker_address": redis.url}, "takes no user or password"),
        (good, {"broker_address": "127.0.0.1:6379"}, "must look like"),
        (good, {"state_dir": tmp_path / "file/state"}, "Cannot keep the enrolment"),
    ]:
        with pytest.raises(CurvebenchError, match=words):
            enrol(token, **changes)
    assert server.items("/hosts") == []
    with pytest.raises(CurvebenchError, match="Run `curvebench enrol`"):
        worker_access(tmp_path / "state")


def test_a_token_enrols_one_host_and_a_failed_attempt_keeps_the_old_enrolment(
    server, enrol, tmp_path, socket_dir
):
    first, second = server.new_token("worker"), server.new_token("worker")["token"]
    with pytest.raises(CurvebenchError, match="Is that the server's own Redis"):
        enrol(first["token"], broker_address=f"redis+socket://{socket_dir}/redis.sock")
    host = enrol(first["token"])
    with pytest.raises(CurvebenchError, match=f"is bound to the host {host.id}"):
        enrol(first["token"], state_dir=tmp_path / "elsewhere")
    with pytest.raises(CurvebenchError, match=f"curvebench token revoke {first['id']}"):
        enrol(second)
    assert stored_access(tmp_path / "state").token == first["token"]

    server.admin.post(f"/tokens/{first['id']}/revoke").raise_for_status()
    assert enrol(second).id == host.id
    assert stored_access(tmp_path / "state").token == second


def test_enrolment_warns_of_a_broker_without_a_password(server, redis, enrol):
    with open_redis(redis.url, timeout=60) as admin:
        admin.execute_command("ACL", "SETUSER", "default", "nopass")
    warnings = []
    enrol(server.new_token("worker")["token"], warn=warnings.append)
    assert warnings == [f"{redis.address} asks for no password, so anyone can reach every queue."]


@pytest.mark.parametrize(
    ("address", "exposed"),
    [
        ("http://bench.example.org", True),
        ("redis://192.0.2.1:6379", True),
        ("https://bench.example.org", False),
        ("redis://localhost", False),
        ("http://[::1]:8000", False),
        ("redis+socket:///run/redis.sock", False),
    ],
)
def test_only_plain_text_beyond_loopback_is_exposed(address, exposed):
    assert is_exposed(address) is exposed


def test_a_damaged_enrolment_is_named_without_its_token(tmp_path):
    (tmp_path / "enrolment.json").write_text('{"token": "cb_secret", "url": ')
    with pytest.raises(CurvebenchError, match="is damaged") as refusal:
        worker_access(tmp_path)
    assert "cb_secret" not in str(refusal.value)


def test_a_key_that_is_not_the_certificates_is_named(certificates):
    with pytest.raises(CurvebenchError, match="Cannot serve TLS"):
        Certificate(certificates.chain, certificates.ca.with_suffix(".key"))
