import shutil
import subprocess

import pytest

from curvebench.operate.up import sockets
from curvebench_worker.host.lock import machine_lock
from tests.support.processes import CURVEBENCH, eventually, variables
from tests.support.records import TED
from tests.support.small_disk import started


class WaitingError(Exception):
    pass


def is_held(path):
    def give_up():
        raise WaitingError

    try:
        with machine_lock(path, give_up):
            return False
    except WaitingError:
        return True


@pytest.mark.parametrize("left_by_0_1_0", [False, True])
def test_a_new_lock_is_a_folder_and_an_old_file_serves_too(tmp_path, left_by_0_1_0):
    lock = tmp_path / "lock"
    if left_by_0_1_0:
        lock.touch(0o444)
    with machine_lock(lock, pytest.fail):
        assert (is_held(lock), lock.is_dir()) == (True, not left_by_0_1_0)
    assert not is_held(lock)


def test_whoever_waits_at_a_lock_that_is_deleted_takes_the_new_one(tmp_path):
    lock = tmp_path / "lock"
    with machine_lock(lock, pytest.fail), machine_lock(lock, lambda: shutil.rmtree(lock)):
        assert is_held(lock)


def test_a_worker_whose_mounted_lock_was_deleted_gives_its_job_back_and_exits(
    tmp_path, cache, server, socket_dir
):
    on_host, mounted = tmp_path / "lock", tmp_path / "mounted"
    for folder in (on_host, mounted):
        folder.mkdir()
    container = [
        "bwrap",
        "--dev-bind",
        "/",
        "/",
        "--die-with-parent",
        "--ro-bind",
        on_host,
        mounted,
    ]
    settings = variables(
        url=server.url,
        token=server.new_token("worker")["token"],
        broker_url=sockets.broker_address(socket_dir),
        state_dir=tmp_path / "state",
        cache_dir=cache,
        lock_file=mounted,
    )
    command = [*container, *CURVEBENCH, "worker"]
    with started(command, env=settings, stderr=subprocess.PIPE) as worker:
        eventually(lambda: server.items("/hosts"))
        on_host.rmdir()
        job = server.submit(benchmarks=[TED])
        errors = worker.communicate(timeout=300)[1]
    assert (worker.returncode, "Restart the container" in errors) == (2, True)
    job = server.get(f"/jobs/{job['id']}")
    assert (job["state"], job["attempts"]) == ("queued", 0)
