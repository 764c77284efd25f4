"""`curvebench up`, with its real children."""

import os
import signal
import socket
from contextlib import suppress
from math import inf
from pathlib import Path

import pytest

from curvebench.client import Client
from curvebench.errors import CurvebenchError
from curvebench.operate.up.child import Child
from curvebench.operate.up.part import Part
from curvebench.operate.up.programs import find_programs
from curvebench.operate.up.sockets import broker_password
from curvebench.record import Run
from tests.support.processes import curvebench, eventually, free_port, living, proc
from tests.support.records import make_run
from tests.support.stack import children, running_stack


def listening_addresses(pids):
    descriptors = set()
    for link in (link for pid in pids for link in proc(pid, "fd").iterdir()):
        with suppress(OSError):
            descriptors.add(str(link.readlink()))
    tables = Path("/proc/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return {row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in descriptors}


@pytest.mark.slow
def test_data_outlasts_every_way_of_stopping_and_no_child_does(tmp_path):
    # Too long a path for a socket, in a folder that only its owner can enter.
    data_dir = tmp_path / ("an awkward folder's name " * 5) / "data"
    tmp_path.chmod(0o700)
    port, token, host_ids = free_port(), None, set()
    run = Run.model_validate(make_run())
    for stop in (signal.SIGINT, signal.SIGKILL, signal.SIGTERM):
        with running_stack(data_dir, port=port) as stack:
            assert (stack.token is None) == (token is not None)
            token = token or stack.token
            with Client(stack.url, token) as client:
                assert client.upload_run(run)[1] == (stop == signal.SIGINT)
                host_ids |= {each.host_id for each in client.list_tokens() if each.host_id}
            pids = eventually(lambda: len(found := children(stack)) == 4 and set(found.values()))
            sockets = (data_dir / "sockets").readlink()
            stack.process.send_signal(stop)
            if stop == signal.SIGKILL:
                eventually(lambda pids=pids: not pids & living().keys())
            else:
                assert stack.process.wait(120) == 0
                assert not pids & living().keys()
                assert not sockets.exists()
            assert "Traceback" not in stack.output.read_text()
    assert len(host_ids) == 1


@pytest.fixture(scope="module")
def stack():
    with running_stack(admin_token="preset-admin", token="preset-admin") as stack:
        yield stack


def test_only_the_api_listens_and_only_on_loopback(stack):
    port = int(stack.url.rpartition(":")[2])
    assert listening_addresses(children(stack).values()) == {f"0100007F:{port:04X}"}


def test_the_worker_gets_neither_the_database_nor_the_admin_token(stack):
    environment = proc(children(stack)["worker"], "environ").read_text()
    assert f"CURVEBENCH_STATE_DIR={stack.data_dir}/worker" in environment
    assert "CURVEBENCH_DATABASE_URL" not in environment
    assert broker_password(stack.data_dir / "sockets") not in environment
    assert "preset-admin" not in environment + stack.output.read_text()


def test_whoever_has_lost_the_token_makes_another_from_the_data_folder(stack):
    secret, link = curvebench("token", "create", "--data-dir", stack.data_dir).stdout.splitlines()
    assert link == f"Sign in: {stack.url}/#token={secret}"
    with Client(stack.url, secret) as client:
        assert len(client.list_tokens()) == 3


def test_a_second_up_on_the_folder_is_refused_and_harms_nothing(stack):
    second = curvebench("up", "--port", free_port(), "--data-dir", stack.data_dir)
    assert (second.returncode, "Another `curvebench up`" in second.stderr) == (2, True)
    assert curvebench("token", "list", "--data-dir", stack.data_dir).returncode == 0


@pytest.mark.slow
def test_a_worker_that_dies_is_started_again(stack):
    first = children(stack)["worker"]
    os.kill(first, signal.SIGKILL)
    eventually(lambda: "The worker was ended by signal 9" in stack.output.read_text())
    assert eventually(lambda: children(stack).get("worker")) != first


def test_a_wait_for_a_child_ends_at_its_limit_or_without_one_when_the_child_does():
    with Child("The toy", ["sleep", "600"]) as child, pytest.raises(CurvebenchError) as late:
        child.wait_until(lambda: False, seconds=0)
    with Child("The toy", ["false"]) as child, pytest.raises(CurvebenchError) as dead:
        child.wait_until(lambda: False, seconds=inf)
    assert "not ready after 0 seconds" in str(late.value)
    assert "stopped with status 1" in str(dead.value)


def failing_part(starts, **options):
    def start():
        starts.append(Child("The toy", ["false"]))
        return starts[-1]

    return Part(start, pauses=(0, 0), **options)


def test_an_essential_part_that_keeps_dying_ends_the_service_with_the_reason():
    starts = []
    with failing_part(starts) as part, pytest.raises(CurvebenchError) as caught:
        eventually(part.tend)
    assert len(starts) == 3
    assert str(caught.value).startswith("The toy stopped with status 1.")


def test_a_worker_that_keeps_dying_stays_down_and_ends_nothing(caplog):
    starts = []
    with failing_part(starts, essential=False) as part:
        eventually(lambda: part.tend() or "It stays down" in caplog.text)
        part.tend()
    assert len(starts) == 3


def test_a_busy_port_is_named_before_anything_starts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        process = curvebench("up", "--port", port, "--data-dir", tmp_path)
    assert (process.returncode, f"Port {port} is in use" in process.stderr) == (2, True)
    assert not (tmp_path / "postgres").exists()


def test_missing_programs_come_with_the_command_that_installs_them(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CurvebenchError, match=r"apt-get install -y postgresql redis-server$"):
        find_programs(tmp_path, versions=tmp_path)


def test_a_cluster_is_opened_by_the_version_that_wrote_it(tmp_path):
    for version in ("15", "17"):
        (tmp_path / version / "bin").mkdir(parents=True)
        (tmp_path / version / "bin/initdb").touch()
    assert find_programs(tmp_path, versions=tmp_path).postgres == tmp_path / "17/bin/postgres"
    (tmp_path / "PG_VERSION").write_text("15\n")
    assert find_programs(tmp_path, versions=tmp_path).postgres == tmp_path / "15/bin/postgres"


def test_a_cluster_of_a_version_that_is_gone_is_named_and_left_alone(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres/PG_VERSION").write_text("11\n")
    process = curvebench("up", "--port", free_port(), "--data-dir", tmp_path)
    assert (process.returncode, "the package postgresql-11" in process.stderr) == (2, True)
    assert [each.name for each in (tmp_path / "postgres").iterdir()] == ["PG_VERSION"]
