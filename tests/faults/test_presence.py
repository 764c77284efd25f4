"""Real workers that stop, freeze and return. The test moves the clock on in the database."""

import re
import signal

import psycopg
import pytest

from curvebench.operate.up import sockets
from curvebench.protocol.broker import open_redis
from curvebench.protocol.hosts import ONLINE_SECONDS
from tests.faults.rig import ADMIN_TOKEN, HELD, LONG_LEASE, PLAIN
from tests.support.processes import curvebench, eventually

pytestmark = pytest.mark.parametrize("rig", [LONG_LEASE], indirect=True)


def let_a_minute_pass(rig):
    with psycopg.connect(sockets.database_url(rig.sockets)) as db:
        db.execute("UPDATE hosts SET heard_at = heard_at - %s * interval '1 s'", [ONLINE_SECONDS])


def state(rig):
    host = rig.http.get(f"/api/v1/hosts/{rig.worker.host}").json()
    gauges = re.findall(r'curvebench_hosts{state="(\w+)"} 1', rig.http.get("/metrics").text)
    return host["online"], host["busy"], gauges


IDLE, BUSY, OFFLINE = (True, False, ["idle"]), (True, True, ["busy"]), (False, False, ["offline"])


def has_a_listener(rig):
    with open_redis(sockets.broker_url(rig.sockets), timeout=60) as redis:
        return any(each["cmd"] == "brpop" for each in redis.client_list())


def test_a_worker_is_heard_idle_or_busy_and_missed_when_it_is_gone(rig):
    let_a_minute_pass(rig)
    eventually(lambda: state(rig) == IDLE)

    job = rig.submit_held()
    let_a_minute_pass(rig)
    eventually(lambda: state(rig) == BUSY)

    rig.worker.kill()
    eventually(lambda: not has_a_listener(rig))
    eventually(lambda: let_a_minute_pass(rig) or state(rig) == OFFLINE)
    rig.client.cancel_job(job.id)
    options = {"url": rig.url, "token": ADMIN_TOKEN}
    queued = curvebench("submit", PLAIN, "--budget", 0, **options)
    assert queued.returncode == 0
    assert "is offline, so its job waits" in queued.stderr
    assert "curvebench_jobs_waiting_for_offline_hosts 1.0" in rig.http.get("/metrics").text
    waiting = rig.client.get_job(queued.stdout.split()[2])
    assert (waiting.state, waiting.host_online) == ("queued", False)

    rig.worker.start()
    assert rig.reaches(waiting, "succeeded").host_online
    assert (
        curvebench("submit", PLAIN, "--budget", 0, "--wait", **options).stderr.count("offline") == 0
    )


@pytest.mark.slow
def test_a_frozen_worker_goes_offline_though_it_keeps_its_connection(rig):
    eventually(lambda: has_a_listener(rig))
    rig.worker.signal(signal.SIGSTOP)
    try:
        eventually(lambda: state(rig) == OFFLINE)
        assert has_a_listener(rig)
    finally:
        rig.worker.signal(signal.SIGCONT)
    eventually(lambda: state(rig) == IDLE)


def test_the_jobs_of_a_revoked_host_end_and_no_others(rig):
    worker = rig.new_worker()
    eventually(worker.enrolled)
    rig.machine.hold()
    jobs = [rig.submit(HELD, worker=worker)]
    eventually(rig.machine.held)
    jobs.append(rig.submit(worker=worker))
    other = rig.submit()
    [token] = [each for each in rig.client.list_tokens() if each.host_id == worker.host]
    # In the database, as an operator with no token does it.
    revoked = curvebench(
        "token", "revoke", token.id, database_url=sockets.database_url(rig.sockets)
    )
    assert revoked.returncode == 0
    for job in jobs:
        assert rig.ends_without_a_run(job, "failed").endswith("was revoked.")
    rig.stores_one_run(other)
    assert not rig.http.get(f"/api/v1/hosts/{worker.host}").json()["online"]
