"""Real disks that fill up. No kernel is blamed, and no run is lost."""

import json
import re
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.operate.up import sockets
from curvebench.protocol.jobs import FINAL_STATES
from curvebench.record import Run
from curvebench_worker.host.identity import host_id
from curvebench_worker.host.lock import machine_lock
from tests.support.processes import CURVEBENCH, curvebench, eventually, free_port, variables
from tests.support.records import TED, make_run
from tests.support.small_disk import fill, on_small_disk, seen_by, started

SPLIT = next(id_ for id_, entry in load_catalogue().entries.items() if entry.recipe.splits)
TOKEN = "the-admin-token"


def run_with_disk(disk, mib, before, *arguments, **settings):
    """`before` is a shell command that prepares the disk."""
    shell = ["sh", "-c", f'cd "$0"; {before}; "$@"; status=$?; cat old; exit $status', disk]
    command = [*on_small_disk(disk, mib), *shell, *CURVEBENCH, *arguments]
    return subprocess.run(command, env=variables(**settings), capture_output=True, text=True)


def test_a_full_state_folder_still_delivers_the_run(server, socket_dir, settings):
    state = settings["state_dir"]
    environment = variables(
        url=server.url,
        token=server.new_token("worker")["token"],
        broker_url=sockets.broker_address(socket_dir),
        **settings,
    )
    with started([*on_small_disk(state, 1), *CURVEBENCH, "worker"], env=environment) as worker:
        eventually(lambda: server.items("/hosts"))
        fill(seen_by(worker, state))
        # A first run would store its floor, and this kernel its split point.
        path = f"/jobs/{server.submit(benchmarks=[TED, SPLIT], budget=1)['id']}"
        eventually(lambda: server.get(path)["state"] in FINAL_STATES)
    job = server.get(path)
    assert (job["state"], job["attempts"]) == ("succeeded", 1), job["reason"]
    assert server.get(f"/runs/{job['run_id']}")["results"][0]["status"] == "ok"


def test_a_full_cache_ends_the_run_and_blames_no_kernel(tmp_path, settings):
    disk = tmp_path / "cache"
    warm = "{} doctor >/dev/null; cat /dev/zero >ballast".format(" ".join(CURVEBENCH))
    done = run_with_disk(disk, 20, warm, "run", TED, **settings | {"cache_dir": disk})
    assert done.returncode == 2
    assert re.search("curvebench: .*No space left on device.*CURVEBENCH_CACHE_DIR", done.stderr)
    assert "build-failed" not in done.stdout


def test_an_output_on_a_full_disk_is_refused_before_measuring(tmp_path, settings):
    disk = tmp_path / "disk"
    full = "echo earlier >old; cat /dev/zero >ballast"
    done = run_with_disk(disk, 2, full, "run", TED, "--output", "old", **settings)
    assert (done.returncode, done.stdout) == (2, "earlier\n")
    assert done.stderr.endswith("curvebench: Cannot write old: No space left on device.\n")
    assert "Building" not in done.stderr


def test_a_disk_that_fills_during_a_run_costs_neither_record(tmp_path, settings):
    disk = tmp_path / "disk"
    host_id(settings["state_dir"])
    shell = ["sh", "-c", 'echo earlier >"$0"; "$@"; echo $?; cat "$0"', disk / "run.json"]
    arguments = ["run", TED, "--budget", "0", "--output", disk / "run.json"]
    command = [*on_small_disk(disk, 2), *shell, *CURVEBENCH, *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with ExitStack() as held, ExitStack() as running:
        held.enter_context(machine_lock(settings["lock_file"], pytest.fail))
        run = running.enter_context(started(command, env=variables(**settings), **pipes))
        assert "Waiting for another run" in run.stderr.readline()
        fill(seen_by(run, disk))
        held.close()
        output, errors = run.communicate(timeout=300)
    assert TED in output
    assert output.endswith("2\nearlier\n")
    [kept] = settings["state_dir"].glob("*.json")
    assert f"No space left on device. The record is kept as {kept}" in errors
    assert Run.model_validate_json(kept.read_bytes()).results[0].status == "ok"


def test_an_output_keeps_its_link_and_its_mode_and_may_be_a_stream(tmp_path):
    record, target, link = (tmp_path / name for name in ("run.json", "table.json", "link.json"))
    record.write_text(json.dumps(make_run()))
    target.touch(0o600)
    link.symlink_to(target)
    assert curvebench("export", "--record", record, "--output", link).returncode == 0
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)
    assert json.loads(target.read_text())["rows"]
    assert TED in curvebench("export", "--record", record, "--output", "/dev/stdout").stdout
    assert set(tmp_path.iterdir()) == {record, target, link}


@pytest.mark.slow
def test_a_full_database_disk_is_named_until_there_is_room(tmp_path, settings):
    disk, port = tmp_path / "disk", free_port()
    up = [*CURVEBENCH, "up", "--port", port, "--data-dir", disk / "data"]
    del settings["state_dir"]
    environment = variables(admin_token=TOKEN, first_suite="", reference_runs=False, **settings)
    address = {"base_url": f"http://127.0.0.1:{port}", "trust_env": False, "timeout": 120}
    with (
        started([*on_small_disk(disk, 200, as_nobody=True), *up], env=environment) as stack,
        httpx.Client(headers={"Authorization": f"Bearer {TOKEN}"}, **address) as http,
    ):

        def has_a_host():
            try:
                return http.get("/api/v1/hosts").json()["items"]
            except httpx.TransportError:
                return None

        eventually(has_a_host)
        ballast, run = fill(seen_by(stack, disk)), make_run()
        for answer in (http.get("/healthz"), http.post("/api/v1/runs", json=run)):
            assert answer.status_code == 503
            assert "disk is full" in answer.json()["detail"]
        assert "curvebench_database_disk_full 1.0" in http.get("/metrics").text

        ballast.unlink()
        assert http.get("/healthz").status_code == 200
        assert http.post("/api/v1/runs", json=run).status_code == 201
        assert "curvebench_database_disk_full 0.0" in http.get("/metrics").text
