"""Each worker's Redis user, on a real Redis."""

from uuid import UUID

import pytest
from redis import AuthenticationError
from redis import ConnectionError as RedisConnectionError
from redis.exceptions import NoPermissionError

from curvebench.errors import CurvebenchError
from curvebench.operate.tokens import DirectTokens
from curvebench.operate.up.sockets import broker_address
from curvebench.protocol.broker import (
    Account,
    account_url,
    checked_address,
    make_celery,
    open_redis,
    queue_name,
)
from curvebench.protocol.tokens import digest
from curvebench.server.jobs.sweeper import sweep
from curvebench.server.tokens.first import ensure_first_tokens
from tests.support.processes import eventually
from tests.support.records import make_host, make_report


@pytest.fixture
def sign_in(socket_dir):
    def sign_in(host, token):
        account = Account.of(UUID(host["id"]), digest(token))
        return open_redis(account_url(broker_address(socket_dir), account), timeout=60)

    return sign_in


def is_refused(redis):
    try:
        with redis:
            return not redis.ping()
    except AuthenticationError:
        return True


def token_of(server, host):
    return next(token["id"] for token in server.items("/tokens") if token["host_id"] == host["id"])


def test_a_worker_takes_from_its_own_queue_and_can_do_nothing_else(server, sign_in):
    worker, other = server.enrol(), server.enrol()
    jobs = [server.submit(suite="quick", host=each.host["id"])["id"] for each in (worker, other)]
    eventually(lambda: server.rung(worker.host) and server.rung(other.host))
    own, foreign = queue_name(worker.host["id"]), queue_name(other.host["id"])
    forbidden = [
        ("BRPOP", foreign, 1),
        ("BRPOP", own, foreign, 1),
        ("BRPOP", f"{foreign}\x06\x163", 1),
        ("LRANGE", foreign, 0, -1),
        ("LPUSH", foreign, "message"),
        ("LPUSH", own, "message"),
        ("DEL", foreign),
        ("SADD", f"_kombu.binding.{foreign}", own),
        ("KEYS", "*"),
        ("SCAN", 0),
        ("FLUSHALL",),
        ("FLUSHDB",),
        ("PUBLISH", "channel", "message"),
        ("EVAL", "return 1", 0),
        ("ACL", "USERS"),
        ("CLIENT", "LIST"),
    ]
    with sign_in(worker.host, worker.token) as redis:
        for command in forbidden:
            with pytest.raises(NoPermissionError):
                redis.execute_command(*command)
        assert jobs[0].encode() in redis.brpop([own], 1)[1]
    assert (server.rung(worker.host), server.rung(other.host)) == ([], jobs[1:])


@pytest.mark.parametrize("read_before_stopping", [False, True])
def test_a_worker_that_stops_as_a_job_comes_puts_no_message_back(
    server, socket_dir, read_before_stopping
):
    worker, messages = server.enrol(), []
    account = Account.of(UUID(worker.host["id"]), digest(worker.token))
    celery = make_celery(account_url(broker_address(socket_dir), account))
    queue = celery.amqp.queues[queue_name(worker.host["id"])]
    with (
        celery.connection_for_read(transport_options={"polling_interval": 60}) as connection,
        connection.Consumer([queue], on_message=messages.append),
    ):
        # It leaves a request for the next message open.
        with pytest.raises(TimeoutError):
            connection.drain_events(timeout=0.01)
        server.submit(suite="quick", host=worker.host["id"])
        if read_before_stopping:
            connection.drain_events(timeout=60)
    assert len(messages) == read_before_stopping
    assert server.rung(worker.host) == []
    with server.redis() as redis:
        assert "lpush" not in {
            e["object"] for e in redis.acl_log() if e["username"] == account.user
        }


def test_only_a_bound_token_opens_an_account_and_only_its_own(server, sign_in, socket_dir):
    worker, other = server.enrol(), server.enrol()
    assert not is_refused(sign_in(worker.host, worker.token))
    assert is_refused(sign_in(worker.host, other.token))
    assert is_refused(sign_in(make_host(), server.new_token("worker")["token"]))
    assert is_refused(open_redis(broker_address(socket_dir)))


def test_revoking_ends_the_account_and_its_open_connection_at_once(server, sign_in):
    worker, other = server.enrol(), server.enrol()
    with sign_in(worker.host, worker.token) as redis:
        assert redis.ping()
        server.admin.post(f"/tokens/{token_of(server, worker.host)}/revoke").raise_for_status()
        with pytest.raises(RedisConnectionError):
            redis.ping()
    assert is_refused(sign_in(worker.host, worker.token))
    assert not is_refused(sign_in(other.host, other.token))

    successor = server.new_token("worker")["token"]
    server.http(successor).post("/hosts", json=make_report(worker.host)).raise_for_status()
    sweep(server.context)
    assert not is_refused(sign_in(worker.host, successor))
    assert is_refused(sign_in(worker.host, worker.token))


def test_a_revocation_in_the_database_reaches_redis_with_the_next_sweep(
    server, database_url, sign_in
):
    worker, tokens = server.enrol(), DirectTokens(database_url, server.url)
    tokens.revoke_token(UUID(token_of(server, worker.host)))
    tokens.close()
    sweep(server.context)
    assert is_refused(sign_in(worker.host, worker.token))


def test_a_changed_preset_token_replaces_the_account(start_server, sign_in):
    server, host = start_server(worker_token="old"), make_host()
    server.http("old").post("/hosts", json=make_report(host)).raise_for_status()
    changed = server.context.settings.model_copy(update={"worker_token": "new"})
    with server.context.sessions.begin() as db:
        ensure_first_tokens(db, changed, server.url)
    sweep(server.context)
    assert is_refused(sign_in(host, "old"))
    server.http("new").post("/hosts", json=make_report(host)).raise_for_status()
    assert [is_refused(sign_in(host, token)) for token in ("old", "new")] == [True, False]


def test_a_server_that_may_not_manage_accounts_says_so(start_server, server, socket_dir, caplog):
    with server.redis() as redis:
        redis.execute_command("ACL", "SETUSER", "limited", "on", ">pw", "~*", "+@all", "-@admin")
    limited = account_url(broker_address(socket_dir), Account("limited", "pw"))
    start_server(broker_url=limited).enrol()
    assert "Redis refuses the server, so workers' accounts wait for it" in caplog.text


@pytest.mark.parametrize(
    "address", ["amqp://:pw@a", "a:6379", "redis://:pw@", "redis://:pw@a:port", "redis+socket://"]
)
def test_a_bad_address_is_refused_without_showing_its_password(address):
    with pytest.raises(CurvebenchError, match="must look like") as refusal:
        checked_address(address)
    assert "pw" not in str(refusal.value)


@pytest.mark.parametrize(("same_host", "state"), [(True, "queued"), (False, "failed")])
def test_jobs_wait_to_see_whose_a_new_preset_token_is(start_server, same_host, state):
    server, report = start_server(worker_token="first"), make_report()
    server.http("first").post("/hosts", json=report).raise_for_status()
    path = f"/jobs/{server.submit(suite='quick')['id']}"
    server = start_server(worker_token="second")
    sweep(server.context)
    assert server.get(path)["state"] == "queued"
    server.http("second").post("/hosts", json=report if same_host else make_report())
    sweep(server.context)
    assert server.get(path)["state"] == state
