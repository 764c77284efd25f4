"""The real worker behind the real API, PostgreSQL, Redis and Celery."""

import subprocess
from uuid import uuid4

import pytest

from curvebench.client import Client
from curvebench.protocol.broker import TASK_NAME, make_celery, queue_name
from curvebench.protocol.jobs import FINAL_STATES, JobRequest
from curvebench_worker.host.lock import machine_lock
from curvebench_worker.runs.runner import WAITING
from tests.support.processes import CURVEBENCH, eventually, variables

COMBA = "ted256189.scalarmult.wnaf5-comba"


@pytest.fixture
def client(server, broker_url, tmp_path, cache):
    """An admin's client of a server with one worker."""
    toolchains = tmp_path / "toolchains.toml"
    toolchains.write_text('broken = { compiler = "gcc", flags = ["-Dfe_sqr=1"] }')
    with Client(server.url, server.token) as admin:
        settings = variables(
            url=server.url,
            token=server.new_token("worker")["token"],
            broker_url=broker_url,
            state_dir=tmp_path / "state",
            cache_dir=cache,
            lock_file=tmp_path / "lock",
            toolchains_file=toolchains,
        )
        with subprocess.Popen([*CURVEBENCH, "worker"], env=settings) as worker:
            try:
                eventually(lambda: server.items("/hosts"))
                yield admin
            finally:
                worker.terminate()
                assert worker.wait(60) == 0


def submit(client, **fields):
    return client.submit_job(JobRequest(benchmarks=[COMBA], budget=0.5, **fields))


def ended(client, job):
    eventually(lambda: client.get_job(job.id).state in FINAL_STATES)
    return client.get_job(job.id)


def test_a_job_becomes_a_run_of_its_host(client):
    job = ended(client, submit(client, toolchains=["gcc", "broken"], seed=5, labels={"a": "λ"}))
    assert job.state == "succeeded"
    run = client.get_run(job.run_id)
    assert (run.source, run.host.id, run.labels, run.request.seed) == (
        "worker",
        job.host.id,
        {"a": "λ"},
        5,
    )
    assert [result.status for result in run.results] == ["ok", "build-failed"]
    log = "\n".join(line.text for line in client.job_log(job.id))
    assert f"{COMBA} (gcc): {run.results[0].cycles:,.1f} cycles" in log
    assert f"{COMBA} (broken): build-failed" in log


@pytest.mark.slow
def test_a_job_until_quiet_outlasts_its_budget_and_ends_with_a_grade(client):
    job = ended(
        client, client.submit_job(JobRequest(benchmarks=[COMBA], budget=0, until_quiet=True))
    )
    run = client.get_run(job.run_id)
    assert (job.reason, run.request.until_quiet) == (None, True)
    assert run.results[0].grade in ("quiet", "controlled")


def test_forged_and_repeated_messages_run_nothing(client, server, broker_url):
    first = ended(client, submit(client))
    with make_celery(broker_url) as celery:
        for job_id in (str(first.id), str(uuid4()), "../tokens"):
            celery.send_task(TASK_NAME, args=[job_id], queue=queue_name(first.host.id))
    second = ended(client, submit(client))
    stored = {run["id"] for run in server.items("/runs")}
    assert stored == {str(first.run_id), str(second.run_id)}


def test_a_strict_job_fails_with_its_cause_and_the_next_one_runs(client, bench):
    other = "on" if bench.machine.environment.controls.turbo.found == "off" else "off"
    strict = ended(client, submit(client, strict=True, controls={"turbo": other}))
    assert (strict.state, strict.run_id) == ("failed", None)
    assert f"needs turbo {other}" in strict.reason
    assert ended(client, submit(client)).state == "succeeded"


@pytest.mark.slow
def test_a_cancelled_job_stops_and_stores_nothing(client, server, tmp_path):
    with machine_lock(tmp_path / "lock", pytest.fail):
        job = submit(client)
        eventually(lambda: (p := client.get_job(job.id).progress) and p.stage == WAITING)
        client.cancel_job(job.id)
        following = submit(client)
        eventually(lambda: client.get_job(following.id).state == "running")
    assert ended(client, following).state == "succeeded"
    assert ended(client, job).state == "cancelled"
    assert len(server.items("/runs")) == 1
