"""`curvebench up`, killed in part or whole while a job runs."""

import os
import signal
from contextlib import ExitStack, suppress

import httpx
import pytest

from curvebench.client import Client, ServerUnavailableError
from curvebench.protocol.jobs import FINAL_STATES, JobRequest
from curvebench_worker.host.lock import machine_lock
from tests.support.processes import eventually, free_port, living
from tests.support.stack import children, running_stack

pytestmark = pytest.mark.slow

TOKEN = "the-admin-token"
REQUEST = JobRequest(benchmarks=["ted256189.scalarmult.wnaf5-comba"], budget=0)


def descendants(pid):
    parents, found = living(), {pid}
    while more := {child for child, parent in parents.items() if parent in found} - found:
        found |= more
    return found


def job_when(client, job, condition):
    def met():
        with suppress(ServerUnavailableError):
            return condition(now := client.get_job(job.id)) and now

    return eventually(met)


def test_jobs_outlast_the_death_of_all_of_it_of_the_supervisor_and_of_each_part(tmp_path, cache):
    data_dir, port, lock = tmp_path / "data", free_port(), tmp_path / "lock"
    settings = {"admin_token": TOKEN, "cache_dir": cache, "lock_file": lock, "lease_seconds": 600}

    def waits_in(attempt):
        return job_when(client, job, lambda now: now.attempts == attempt and now.progress)

    with Client(f"http://127.0.0.1:{port}", TOKEN) as client, ExitStack() as last:
        # The job cannot end while the test holds the machine.
        with machine_lock(lock, pytest.fail):
            with running_stack(data_dir, port=port, **settings) as stack:
                job, queued = client.submit_job(REQUEST), client.submit_job(REQUEST)
                waits_in(1)
                # Frozen first, so that none can tidy up after another's death.
                everything = descendants(stack.process.pid)
                for number in (signal.SIGSTOP, signal.SIGKILL):
                    for pid in everything:
                        with suppress(ProcessLookupError):
                            os.kill(pid, number)
            # As after a power cut, when the id may be another process's.
            lock_file = data_dir / "postgres/postmaster.pid"
            lock_file.write_text(f"{os.getpid()}\n" + lock_file.read_text().partition("\n")[2])

            with running_stack(data_dir, port=port, **settings) as stack:
                waits_in(2)
                orphans = descendants(stack.process.pid)
                stack.process.kill()

            stack = last.enter_context(running_stack(data_dir, port=port, **settings))
            eventually(lambda: not orphans & living().keys())
            waits_in(3)
            before = children(stack)
            for name in ("postgres", "redis", "serve"):
                os.kill(before[name], signal.SIGKILL)

        jobs = [
            job_when(client, each, lambda now: now.state in FINAL_STATES) for each in (job, queued)
        ]
        jobs.append(job_when(client, client.submit_job(REQUEST), lambda now: now.run_id))
        assert [(each.state, each.attempts) for each in jobs] == [
            ("succeeded", n) for n in (3, 1, 1)
        ]
        runs = httpx.get(f"{stack.url}/api/v1/runs", trust_env=False).json()["items"]
        assert sorted(run["id"] for run in runs) == sorted(str(each.run_id) for each in jobs)
        assert children(stack)["worker"] == before["worker"]
        for name in ("PostgreSQL", "Redis", "The API"):
            assert f"{name} was ended by signal 9" in stack.output.read_text()
