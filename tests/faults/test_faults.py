"""Whatever fails, a job ends with exactly one stored run, or in a final state with a reason."""

import os
import shutil
import signal
from datetime import timedelta

import psycopg
import pytest

from curvebench.operate.up import sockets
from curvebench.protocol.broker import TASK_NAME, make_celery, open_redis, queue_name
from curvebench.record import Run
from curvebench_worker.runs.stages import WAITING
from tests.faults.rig import ADMIN_TOKEN, HELD, LONG_LEASE, PLAIN, SHORT_LEASE
from tests.support.processes import eventually, living

pytestmark = pytest.mark.slow

# For tests in which no lease may expire, however loaded the machine is.
with_a_long_lease = pytest.mark.parametrize("rig", [LONG_LEASE], indirect=True)


def are_gone(pids):
    return eventually(lambda: not pids & living().keys())


def lease_lasts(rig, job, seconds):
    """Whether the lease reaches this far past the claim. Only heartbeats take it past one term."""
    with psycopg.connect(sockets.database_url(rig.sockets)) as db:
        query = "SELECT lease_expires_at - started_at > %s FROM jobs WHERE id = %s"
        return db.execute(query, [timedelta(seconds=seconds), job.id]).fetchone()[0]


def lease_has_expired(rig, job):
    with psycopg.connect(sockets.database_url(rig.sockets)) as db:
        query = "SELECT (lease_expires_at < now()) IS NOT FALSE FROM jobs WHERE id = %s"
        return db.execute(query, [job.id]).fetchone()[0]


def waits_for_the_machine(rig, job):
    return eventually(lambda: (now := rig.client.get_job(job.id).progress) and now.stage == WAITING)


def finish_while_the_api_is_down(rig):
    job = rig.submit_held()
    rig.api.kill()
    rig.machine.let_go()
    eventually(lambda: rig.worker.spooled(f"{job.id}.*.json"))
    return job


def test_a_bad_kernel_costs_only_its_own_result(rig):
    expected = {
        "toy.scalarmult.hang": ("timeout", "no answer in 3 s"),
        "toy.scalarmult.crash": ("crashed", "Segmentation fault"),
        "toy.scalarmult.garble": ("crashed", "did not describe itself"),
        "toy.scalarmult.bad-bytes": ("crashed", "exit code 3. a\ufffdb\ufffd"),
        PLAIN: ("ok", ""),
    }
    floods = ["toy.scalarmult.flood", "toy.scalarmult.flood-answer"]
    labels = {"note": 'F₂²⁵¹ λ_mul "v2", 50% & a\\b'}
    job = rig.submit(*expected, benchmark_timeout=3, labels=labels)
    flooded = rig.submit(*floods, PLAIN)
    run = rig.stores_one_run(job)
    assert ({result.benchmark for result in run.results}, run.labels) == (set(expected), labels)
    for result in run.results:
        status, phrase = expected[result.benchmark]
        assert (result.status, phrase in (result.reason or "")) == (status, True), result.reason
    assert any("a\ufffdb\ufffd" in line.text for line in rig.client.job_log(job.id))

    results = {result.benchmark: result for result in rig.stores_one_run(flooded).results}
    assert results[PLAIN].status == "ok"
    assert all("wrote over 64 MiB" in results[id_].reason for id_ in floods)


def test_heartbeats_keep_the_lease_through_one_long_step(rig):
    job = rig.submit_held()
    eventually(lambda: lease_lasts(rig, job, 2.5 * SHORT_LEASE))
    assert len(rig.machine.held()) == 1
    rig.machine.let_go()
    rig.stores_one_run(job)


def test_cancel_stops_the_running_child_and_the_next_job_runs(rig):
    job, following = rig.submit_held(), rig.submit()
    rig.client.cancel_job(job.id)
    assert are_gone(*rig.machine.held())
    rig.stores_one_run(following)
    assert "Cancelled by" in rig.ends_without_a_run(job, "cancelled")


def test_the_worker_ends_a_job_at_its_time_out_even_without_the_server(rig):
    # The first job fills the build cache, so that the second's time goes to its kernel.
    rig.stores_one_run(rig.submit(HELD))
    job = rig.submit_held(timeout=5)
    rig.api.kill()
    assert are_gone(*rig.machine.held())
    rig.serve()
    assert "time-out of 5 s while verifying" in rig.ends_without_a_run(job, "failed")
    rig.stores_one_run(rig.submit())


def test_a_worker_killed_mid_job_leaves_no_child_and_the_job_is_tried_again(rig):
    job, following = rig.submit_held(), rig.submit()
    rig.worker.kill()
    assert are_gone(*rig.machine.held())
    assert "stopped answering during attempt 1" in rig.reaches(job, "queued").reason
    rig.machine.let_go()
    rig.worker.start()
    first, second = rig.stores_one_run(job, attempts=2), rig.stores_one_run(following)
    assert first.started_at < second.started_at


def test_a_run_finished_while_the_api_is_down_is_stored_when_it_is_back(rig):
    job = finish_while_the_api_is_down(rig)
    eventually(lambda: lease_has_expired(rig, job))
    rig.serve()
    rig.stores_one_run(job)
    eventually(lambda: not rig.worker.spooled(f"{job.id}.*"))


def test_a_spooled_run_outlasts_its_worker_and_its_lease(rig):
    job = finish_while_the_api_is_down(rig)
    [file] = rig.worker.spooled(f"{job.id}.*.json")
    spooled = file.read_text()
    rig.worker.kill()
    rig.serve()
    rig.reaches(job, "queued")
    rig.worker.start()
    assert str(rig.stores_one_run(job).id) in spooled
    eventually(lambda: not rig.worker.spooled(f"{job.id}.*"))


def test_a_stale_attempt_that_reports_late_overwrites_nothing_and_keeps_its_run(rig, tmp_path):
    stale, job = rig.worker, finish_while_the_api_is_down(rig)
    stale.signal(signal.SIGSTOP)
    try:
        rig.serve()
        rig.reaches(job, "queued")
        # The same host with a spool of its own, as after restoring a disk from a backup.
        shutil.copy(stale.state_dir / "host-id", tmp_path)
        rig.new_worker(state_dir=tmp_path, token=stale.token)
        run = rig.stores_one_run(job, attempts=2)
    finally:
        stale.signal(signal.SIGCONT)
    [kept] = eventually(lambda: stale.spooled("refused/*.json"))
    late = Run.model_validate_json(kept.read_text())
    assert (late.revision, late.id == run.id) == (job.revision, False)
    assert rig.stores_one_run(job, attempts=2) == run
    [warning] = eventually(lambda: stale.log(job=job.id, run=late.id, level="warning"))
    assert "superseded" in warning["message"]
    assert str(kept) in warning["message"]


def test_redis_restarted_empty_loses_no_job(rig):
    rig.worker.signal(signal.SIGSTOP)
    try:
        jobs = [rig.submit(), rig.submit()]
        rig.redis.stop()
        jobs.append(rig.submit())
        rig.redis.start()
    finally:
        rig.worker.signal(signal.SIGCONT)
    for job in jobs:
        rig.stores_one_run(job)
    # Only a message from the new Redis can start this one.
    rig.stores_one_run(rig.submit())


def test_a_post_is_answered_while_redis_is_frozen(rig):
    with open_redis(sockets.broker_url(rig.sockets), timeout=60) as redis:
        pid = redis.info("server")["process_id"]
    complaints = len(rig.api.log(logger="curvebench.server.doorbell"))
    os.kill(pid, signal.SIGSTOP)
    try:
        job = rig.submit()
        eventually(lambda: len(rig.api.log(logger="curvebench.server.doorbell")) > complaints)
        assert rig.http.get("/healthz").is_success
    finally:
        os.kill(pid, signal.SIGCONT)
    rig.stores_one_run(job)


def test_postgresql_restarted_as_a_job_ends_loses_nothing(rig):
    job, following = rig.submit_held(), rig.submit()
    rig.postgres.stop()
    rig.machine.let_go()
    eventually(lambda: rig.worker.spooled(f"{job.id}.*.json"))
    assert rig.http.get("/healthz").status_code == 503
    assert "curvebench_database_up 0.0" in rig.http.get("/metrics").text
    rig.serve()
    rig.stores_one_run(job)
    rig.stores_one_run(following)


@with_a_long_lease
def test_a_restarted_worker_does_not_wait_for_its_old_lease(rig):
    job = rig.submit_held()
    rig.worker.signal(signal.SIGTERM)
    assert rig.worker.process.wait(120) == 0
    assert are_gone(*rig.machine.held())
    assert "was shut down" in rig.reaches(job, "queued").reason

    rig.machine.hold()
    rig.worker.start()
    eventually(rig.machine.held)
    rig.worker.kill()
    assert are_gone(*rig.machine.held())
    rig.machine.let_go()
    rig.worker.start()
    # The shutdown cost no attempt, and the crash one.
    rig.stores_one_run(job, attempts=2)


@with_a_long_lease
def test_a_message_delivered_twice_to_two_processes_of_a_host_runs_once(rig):
    job = rig.submit_held()
    twin = rig.new_worker(state_dir=rig.worker.state_dir, token=rig.worker.token)
    eventually(twin.enrolled)
    url, queue = sockets.broker_url(rig.sockets), queue_name(twin.host)
    with make_celery(url) as celery, open_redis(url, timeout=60) as redis:
        for _ in range(4):
            celery.send_task(TASK_NAME, args=[str(job.id)], queue=queue)
        eventually(lambda: redis.llen(queue) == 0)
    following = rig.submit(HELD)
    assert waits_for_the_machine(rig, following)
    assert len(rig.machine.held()) == 1
    rig.machine.let_go()
    for each in (job, following):
        assert rig.stores_one_run(each).results[0].status == "ok"
    assert twin.log(job=job.id, message="Started.") == []


@with_a_long_lease
def test_two_hosts_on_one_machine_get_their_own_jobs_and_take_turns(rig):
    first, second = rig.worker, rig.new_worker()
    eventually(second.enrolled)
    jobs = {first: [rig.submit_held()], second: [rig.submit(HELD, worker=second)]}
    assert waits_for_the_machine(rig, jobs[second][0])
    url = sockets.broker_url(rig.sockets)
    for worker, other in ((first, second), (second, first)):
        jobs[worker].append(rig.submit(HELD, worker=worker))
        with make_celery(url) as celery:
            celery.send_task(TASK_NAME, [str(jobs[worker][-1].id)], queue=queue_name(other.host))
    assert len(rig.machine.held()) == 1
    rig.machine.let_go()
    for worker, other in ((first, second), (second, first)):
        for job in jobs[worker]:
            run = rig.stores_one_run(job)
            # The kernel is `unsupported` if any of its launches meets another.
            assert (run.host.id, run.results[0].status) == (worker.host, "ok")
            assert other.log(job=job.id) == []


@with_a_long_lease
def test_a_revoked_worker_stops_its_job_and_exits_with_the_reason(rig):
    worker = rig.new_worker()
    eventually(worker.enrolled)
    rig.machine.hold()
    rig.submit(HELD, worker=worker)
    eventually(rig.machine.held)
    [token] = [each for each in rig.client.list_tokens() if each.host_id == worker.host]
    rig.client.revoke_token(token.id)
    assert are_gone(*rig.machine.held())
    assert worker.process.wait(120) == 2
    assert "has been revoked" in worker.log_file.read_text().splitlines()[-1]


@with_a_long_lease
def test_logs_name_the_job_host_and_attempt_and_hold_no_secret(rig):
    job = rig.submit()
    run = rig.stores_one_run(job)
    fields = {"job": job.id, "host": job.host.id, "attempt": 1}
    assert eventually(lambda: rig.worker.log(**fields, run=run.id, component="worker"))
    assert eventually(lambda: rig.api.log(**fields, run=run.id, component="api"))
    states = [entry["state"] for entry in rig.api.log(job=job.id)]
    assert sorted(states) == ["queued", "running", "succeeded"]
    text = rig.api.log_file.read_text() + rig.worker.log_file.read_text()
    for secret in (ADMIN_TOKEN, rig.worker.token, sockets.broker_password(rig.sockets)):
        assert secret not in text
