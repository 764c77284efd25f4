"""A job's life, from the worker's side of the client."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from sqlalchemy import func, update

from curvebench.client import Client, RefusedError
from curvebench.protocol.jobs import MAX_LINE_LENGTH, Progress
from curvebench.record import Run
from curvebench.server.database.models.jobs import JobRow
from curvebench.server.jobs.queries import MAX_LOG_LINES
from curvebench.server.jobs.sweeper import sweep
from tests.support.problems import detail
from tests.support.processes import eventually
from tests.support.records import JAC, TED, make_host, make_result, make_run


@pytest.fixture
def worker(server):
    return server.enrol()


@pytest.fixture
def client(server, worker):
    with Client(server.url, worker.token) as client:
        yield client


@pytest.fixture
def job_id(server, worker):
    return server.submit(benchmarks=[TED])["id"]


def run_on(host, *results):
    return Run.model_validate(make_run(*results, host=host))


def expire_leases(server):
    with server.context.sessions.begin() as db:
        db.execute(update(JobRow).values(lease_expires_at=func.now() - timedelta(seconds=1)))


def refusal(action, *arguments):
    with pytest.raises(RefusedError) as caught:
        action(*arguments)
    return caught.value.status


def test_a_job_runs_to_a_stored_worker_run(server, worker, client, job_id):
    claim = client.claim_job(job_id)
    assert (claim.job.state, claim.job.attempts) == ("running", 1)
    assert str(claim.lease) not in server.anyone.get(f"/jobs/{job_id}").text
    progress = Progress(stage="Measuring", done=1, total=7)
    assert client.heartbeat(job_id, claim.lease, progress, ["one", "two"]) is False
    assert client.heartbeat(job_id, claim.lease, None, ["three"]) is False
    assert client.get_job(job_id).progress == progress
    log = server.items(f"/jobs/{job_id}/log", limit=2)
    assert [(each["line"], each["text"]) for each in log] == [(1, "one"), (2, "two"), (3, "three")]
    assert [line.text for line in client.job_log(job_id, after=2)] == ["three"]

    run = run_on(worker.host)
    job = client.complete_job(job_id, claim.lease, run)
    assert (job.state, job.run_id, job.reason, job.progress) == ("succeeded", run.id, None, None)
    assert job.created_at <= job.started_at <= job.finished_at
    assert client.get_run(run.id).source == "worker"
    assert client.complete_job(job_id, claim.lease, run) == job
    assert refusal(client.complete_job, job_id, claim.lease, run_on(worker.host)) == 409
    assert refusal(client.fail_job, job_id, claim.lease, "late") == 409
    assert "already succeeded" in detail(server.admin.post(f"/jobs/{job_id}/cancel"), 409)
    assert len(server.items("/runs")) == len(server.items("/results")) == 1


def test_a_job_with_a_wrong_result_succeeds_and_says_so(server, worker, client):
    job_id = server.submit(benchmarks=[TED, JAC])["id"]
    run = run_on(worker.host, make_result(TED), make_result(JAC, status="wrong"))
    job = client.complete_job(job_id, client.claim_job(job_id).lease, run)
    assert (job.state, job.reason) == ("succeeded", "No figure for 1 of 2 results: 1 wrong.")


def test_of_racing_claims_one_wins(client, job_id):
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(client.claim_job, [job_id] * 8))
    assert len([claim for claim in claims if claim]) == 1
    assert client.get_job(job_id).attempts == 1


def test_a_message_that_names_no_job_claims_nothing(client):
    assert client.claim_job(uuid4()) is None
    assert client.claim_job("../tokens") is None


def test_only_the_hosts_own_token_works_on_its_job(server, worker, client, job_id):
    with Client(server.url, server.enrol().token) as other:
        assert refusal(other.claim_job, job_id) == 403
        lease = client.claim_job(job_id).lease
        assert refusal(other.heartbeat, job_id, lease) == 403
        assert refusal(other.complete_job, job_id, lease, run_on(worker.host)) == 403
        assert refusal(other.fail_job, job_id, lease, "no") == 403
        assert refusal(other.release_job, job_id, lease) == 403
    assert refusal(client.complete_job, job_id, lease, run_on(make_host())) == 403
    assert refusal(client.complete_job, job_id, lease, run_on(worker.host, make_result(JAC))) == 422
    assert server.items("/runs") == []


def test_a_superseded_lease_cannot_write(server, worker, client, job_id):
    stale = client.claim_job(job_id).lease
    expire_leases(server)
    sweep(server.context)
    assert client.get_job(job_id).state == "queued"
    fresh = client.claim_job(job_id).lease
    assert client.heartbeat(job_id, stale, None, ["from the past"]) is True
    assert refusal(client.complete_job, job_id, stale, run_on(worker.host)) == 409
    assert refusal(client.fail_job, job_id, stale, "late") == 409
    assert client.release_job(job_id, stale).state == "running"
    assert "from the past" not in [line.text for line in client.job_log(job_id)]
    job = client.complete_job(job_id, fresh, run_on(worker.host))
    assert [run["id"] for run in server.items("/runs")] == [str(job.run_id)]


def test_a_late_run_is_stored_if_no_other_attempt_has_begun(server, worker, client, job_id):
    lease = client.claim_job(job_id).lease
    expire_leases(server)
    sweep(server.context)
    assert refusal(client.complete_job, job_id, uuid4(), run_on(worker.host)) == 409
    run = run_on(worker.host)
    for _ in range(2):
        job = client.complete_job(job_id, lease, run, ["the last line"])
    assert (job.state, job.run_id, job.reason, job.attempts) == ("succeeded", run.id, None, 1)
    assert [line.text for line in client.job_log(job_id)][1:] == ["the last line"]
    assert client.claim_job(job_id) is None


def test_a_worker_that_is_heard_again_goes_on_with_its_attempt(server, client, job_id):
    lease = client.claim_job(job_id).lease
    expire_leases(server)
    sweep(server.context)
    assert client.heartbeat(job_id, lease) is False
    job = client.get_job(job_id)
    assert (job.state, job.attempts, job.reason) == ("running", 1, None)
    assert client.claim_job(job_id) is None


def test_a_claim_whose_answer_was_lost_can_be_repeated(client, job_id):
    first, again = client.claim_job(job_id, "key"), client.claim_job(job_id, "key")
    assert (again.lease, again.job.attempts) == (first.lease, 1)
    assert client.claim_job(job_id, "another key") is None


def test_a_shutdown_costs_no_attempt_and_a_crash_costs_one(client, job_id):
    seen = []
    for crashed in (False, True, True, False, True):
        lease = client.claim_job(job_id).lease
        job = client.release_job(job_id, lease, crashed=crashed)
        assert client.release_job(job_id, lease, crashed=crashed) == job
        seen.append((job.state, job.attempts))
    assert seen == [("queued", 0), ("queued", 1), ("queued", 2), ("queued", 2), ("failed", 3)]
    assert job.reason == "The worker died during attempt 3 of 3."


def test_queue_positions_count_the_hosts_own_queued_jobs(server, worker, client):
    other = server.enrol().host
    hosts = [worker.host, other, worker.host, worker.host]
    jobs = [server.submit(suite="quick", host=host["id"]) for host in hosts]
    assert [job["queue_position"] for job in jobs] == [1, 1, 2, 3]
    first, _, second, third = (job["id"] for job in jobs)

    def positions():
        return [job["queue_position"] for job in reversed(server.items("/jobs"))]

    claim = client.claim_job(first)
    assert (claim.job.queue_position, positions()) == (None, [None, 1, 1, 2])
    server.admin.post(f"/jobs/{second}/cancel").raise_for_status()
    assert client.release_job(first, claim.lease).queue_position == 1
    assert positions() == [1, 1, None, 2]
    assert list(map(str, client.queued_jobs())) == [first, third]


def test_time_outs_grow_with_the_job_and_must_be_positive(server, worker):
    job = server.submit(benchmarks=[TED, JAC], toolchains=["gcc", "clang"], budget=5000)
    assert (job["timeout"], job["benchmark_timeout"]) == (5000 + 3600 + 4 * 60, 30)
    for field in ("timeout", "benchmark_timeout"):
        assert server.submit(suite="quick", **{field: 7})[field] == 7
        for bad in (0, -1, "9", 1e9):
            response = server.admin.post("/jobs", json={"suite": "quick", field: bad})
            assert field in detail(response, 422)


def test_the_server_ends_a_job_whose_worker_ignores_the_time_out(server, worker, client):
    job_id = server.submit(benchmarks=[TED], timeout=0.2)["id"]
    lease = client.claim_job(job_id).lease
    eventually(lambda: client.heartbeat(job_id, lease, Progress(stage="building", done=0, total=1)))
    job = client.get_job(job_id)
    assert job.state == "failed"
    assert "time-out of 0.2 s while building" in job.reason
    assert refusal(client.complete_job, job_id, lease, run_on(worker.host)) == 409


def test_a_run_that_waited_out_the_time_out_in_a_spool_is_stored(server, worker, client):
    job_id = server.submit(benchmarks=[TED], timeout=1e-6)["id"]
    lease = client.claim_job(job_id).lease
    sweep(server.context)
    assert client.complete_job(job_id, lease, run_on(worker.host)).state == "succeeded"


def test_a_job_whose_worker_keeps_dying_fails_after_three_attempts(server, client, job_id):
    states = []
    while client.claim_job(job_id) and len(states) < 10:
        expire_leases(server)
        sweep(server.context)
        states.append(client.get_job(job_id).state)
    assert states == ["queued", "queued", "failed"]
    assert client.get_job(job_id).reason == "The worker stopped answering during attempt 3 of 3."


def test_a_pattern_that_matches_nothing_never_reaches_the_queue(server, client):
    response = server.admin.post("/jobs", json={"benchmarks": ["*.no-such.*"]})
    assert "*.no-such.*" in detail(response, 422)
    assert client.queued_jobs() == []


def test_a_heartbeat_renews_the_lease(server, client, job_id):
    lease = client.claim_job(job_id).lease
    expire_leases(server)
    client.heartbeat(job_id, lease)
    sweep(server.context)
    assert client.get_job(job_id).state == "running"


@pytest.mark.parametrize("absence", [{"after_absence": True}, {"due": 0}])
def test_the_servers_own_absence_costs_no_lease(server, worker, client, job_id, absence):
    lease = client.claim_job(job_id).lease
    expire_leases(server)
    sweep(server.context, **absence)
    assert client.get_job(job_id).state == "running"
    assert client.complete_job(job_id, lease, run_on(worker.host)).state == "succeeded"


def test_the_sweeper_runs_by_itself(start_server):
    server = start_server(lease_seconds=0.1, sweep_seconds=0.1, max_attempts=1)
    worker = server.enrol()
    path = f"/jobs/{server.submit(suite='quick')['id']}"
    worker.http.post(f"{path}/claim").raise_for_status()
    eventually(lambda: server.get(path)["state"] == "failed")
    assert "stopped answering" in server.get(path)["reason"]


def test_cancelling_stops_the_worker_and_stores_nothing(server, worker, client, job_id):
    waiting = server.submit(suite="quick")["id"]
    lease = client.claim_job(job_id).lease
    with Client(server.url, server.token) as admin:
        for each in (job_id, waiting, waiting):
            assert admin.cancel_job(each).state == "cancelled"
    assert client.claim_job(waiting) is None
    assert client.heartbeat(job_id, lease) is True
    assert refusal(client.complete_job, job_id, lease, run_on(worker.host)) == 409
    assert server.items("/runs") == []


def test_bad_bytes_in_a_log_are_replaced_and_the_outcome_is_kept(server, worker, client, job_id):
    lease = client.claim_job(job_id).lease
    raw = b"a\x00b\xff".decode(errors="surrogateescape")
    client.heartbeat(job_id, lease, None, [raw, "x" * 100_000])
    by_hand = f'{{"lease": "{lease}", "log_lines": ["a\\u0000b\\udcff"]}}'
    worker.http.post(f"/jobs/{job_id}/heartbeat", content=by_hand).raise_for_status()
    first, long, last = (line.text for line in client.job_log(job_id))
    assert first == last == "a\ufffdb\ufffd"
    assert len(long) == MAX_LINE_LENGTH
    job = client.fail_job(job_id, lease, raw)
    assert (job.state, job.reason) == ("failed", "a\ufffdb\ufffd")
    assert client.fail_job(job_id, lease, raw) == job


def test_a_flood_of_output_ends_the_log_and_not_the_job(client, job_id):
    lease = client.claim_job(job_id).lease
    for _ in range(3):
        assert client.heartbeat(job_id, lease, None, ["y"] * (MAX_LOG_LINES * 3 // 5)) is False
    [last] = client.job_log(job_id, after=MAX_LOG_LINES - 1)
    assert "limit" in last.text
