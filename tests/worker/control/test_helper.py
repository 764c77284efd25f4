"""The helper behind its socket, and the death of either side."""

import errno
import json
import os
import stat
import subprocess

import pytest

from curvebench.errors import CurvebenchError
from curvebench_worker.control.check import check_control
from curvebench_worker.control.client import HelperUnavailableError, status, take_hold
from curvebench_worker.control.helper import listening
from curvebench_worker.control.protocol import PACKET_BYTES, Reply, Request, new_socket
from curvebench_worker.control.switchboard import Switchboard
from curvebench_worker.host.system import NO_TURBO
from curvebench_worker.process import run_child
from tests.support.processes import CURVEBENCH, eventually, variables
from tests.support.records import TED


def test_the_second_client_waits_and_then_finds_the_host_restored(make_rig):
    rig = make_rig("intel").start_thread()
    first = rig.hold()
    assert status(rig.socket).busy

    def while_busy():
        assert (rig.sysfs.read(NO_TURBO), rig.sysfs.smt()) == ("1", "off")
        first.connection.close()

    second = take_hold(rig.socket, Request(turbo="off"), while_busy)
    assert (rig.sysfs.read(NO_TURBO), rig.sysfs.smt()) == ("1", "on")
    assert second.release() is None
    assert rig.restored


@pytest.mark.parametrize(
    "packet",
    [b'{"smt": "forceoff"}', b'{"turbo": "off", "path": "file"}', b'{"turbo": 1}', b"\xff", b"[]"],
)
def test_a_request_outside_the_vocabulary_is_refused(make_rig, packet):
    rig = make_rig("intel").start_thread()
    with new_socket() as silent, new_socket() as client:
        silent.connect(str(rig.socket))
        client.connect(str(rig.socket))
        client.send(packet)
        assert Reply.model_validate_json(client.recv(PACKET_BYTES)).refusal
        assert rig.writes == []
        assert rig.hold().obstacles == {}


def test_a_child_does_not_inherit_the_hold(make_rig):
    make_rig("intel").start_thread().hold()
    descriptors = run_child(["ls", "-l", "/proc/self/fd/"], timeout=60).output
    assert "pipe:" in descriptors
    assert "socket:" not in descriptors


def test_only_its_own_user_may_connect_until_a_group_is_named(make_rig):
    path = make_rig("intel").socket
    for group, mode in ((None, 0o600), (str(os.getgid()), 0o660)):
        with listening(path, group):
            assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_gid) == (mode, os.getgid())
    with pytest.raises(CurvebenchError, match="no group 'absent'"), listening(path, "absent"):
        pass


def test_a_second_helper_takes_neither_the_journal_nor_the_socket_nor_a_file(make_rig):
    rig = make_rig("intel").start_thread()
    with pytest.raises(CurvebenchError, match="A running helper"), rig.switchboard():
        pass
    for path in (rig.socket, rig.sysfs.file):
        with pytest.raises(CurvebenchError, match="already in use"), listening(path, None):
            pass
    assert rig.hold().obstacles == {}


def test_each_absence_of_the_helper_has_its_cause(make_rig, monkeypatch):
    rig = make_rig("intel")
    with pytest.raises(HelperUnavailableError, match="set CURVEBENCH_CONTROL_SOCKET"):
        status(None)
    with pytest.raises(HelperUnavailableError, match=r"No such file.*systemctl"):
        status(rig.socket)
    monkeypatch.setattr("curvebench_worker.control.client._PATIENCE_SECONDS", 1)
    with listening(rig.socket, None), pytest.raises(HelperUnavailableError, match="silent"):
        status(rig.socket)

    # Root is never refused, and tests may run as root.
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("socket.socket.connect", refuse)
    with pytest.raises(HelperUnavailableError, match="Add it to the socket's group"):
        status(rig.socket)


def test_a_killed_helper_restores_at_its_next_start_and_a_stopped_one_at_once(make_rig):
    rig = make_rig("amd-pstate")
    helper, hold = rig.start_process(), rig.hold()
    helper.kill()
    helper.wait()
    assert "did not confirm" in hold.release().reason
    assert rig.sysfs.smt() == "off"

    helper = rig.start_process()
    assert rig.restored
    rig.hold()
    assert not rig.restored
    helper.terminate()
    assert helper.wait() == 0
    assert rig.restored
    assert not rig.socket.exists()


def test_the_restore_command_needs_only_the_journal(make_rig):
    rig = make_rig("intel")
    with rig.switchboard() as switchboard:
        switchboard.apply(Request(turbo="off", smt="off"))
    command = rig.spawn("restore", "--journal-dir", rig.journal_dir)
    assert (command.communicate()[0], command.returncode) == ("Restored the host.\n", 0)
    assert rig.restored


@pytest.mark.slow
def test_a_worker_killed_with_turbo_off_leaves_a_restored_host_and_the_next_job_runs(
    make_rig, server, broker_url, tmp_path, cache
):
    rig = make_rig("intel")
    helper = rig.start_process()
    stall = tmp_path / "stall.c"
    os.mkfifo(stall)
    toolchains = tmp_path / "toolchains.toml"
    toolchains.write_text(f'stuck = {{ compiler = "gcc", flags = ["-include", "{stall}"] }}')
    settings = variables(
        url=server.url,
        token=server.new_token("worker")["token"],
        broker_url=broker_url,
        state_dir=tmp_path / "state",
        cache_dir=cache,
        lock_file=tmp_path / "lock",
        toolchains_file=toolchains,
        control_socket=rig.socket,
    )
    job = {"benchmarks": [TED], "controls": {"turbo": "off"}, "budget": 0}

    with subprocess.Popen([*CURVEBENCH, "worker"], env=settings) as worker:
        try:
            eventually(lambda: server.items("/hosts"))
            first = server.submit(**job, toolchains=["stuck"])
            # The compiler blocks on the pipe, so the job cannot end by itself.
            pipe = eventually(lambda: _open_for_writing(stall))
            assert rig.sysfs.read(NO_TURBO) == "1"
        finally:
            worker.kill()
    eventually(lambda: rig.restored)
    stall.unlink()
    os.close(pipe)

    server.admin.post(f"/jobs/{first['id']}/cancel").raise_for_status()
    with subprocess.Popen([*CURVEBENCH, "worker"], env=settings) as worker:
        try:
            second = server.submit(**job)
            run_id = eventually(lambda: server.get(f"/jobs/{second['id']}")["run_id"])
        finally:
            worker.terminate()
    assert server.get(f"/runs/{run_id}")["environment"]["controls"]["turbo"]["requested"] == "off"
    assert [value for path, value in rig.writes if path == NO_TURBO] == ["1", "0", "1", "0"]
    findings = {
        each["check"]: each for each in server.get(f"/hosts/{first['host']['id']}")["findings"]
    }
    assert findings["control"]["state"] == "verified"
    assert helper.poll() is None


def _open_for_writing(pipe):
    try:
        return os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return None


def test_the_check_sets_proves_and_restores(make_rig):
    rig = make_rig("amd-pstate").start_thread()
    command = rig.spawn("check", "--socket", rig.socket, "--json")
    findings = json.loads(command.communicate()[0])
    assert {finding["state"] for finding in findings} == {"verified"}
    checks = {finding["check"] for finding in findings}
    assert checks >= {"turbo off", "smt off", "turbo on", "smt on", "restored after a crash"}
    assert (command.returncode, rig.restored) == (0, True)


def faults(rig):
    findings = check_control(rig.sysfs, rig.socket, pytest.fail)
    return {finding.check for finding in findings if finding.state != "verified"}


@pytest.mark.parametrize(
    ("machine", "expected"),
    [
        ("guest", {"virtualisation"}),
        ("intel-locked", {"turbo on"}),
        ("container", {"turbo off", "smt off", "governor performance", "restored after a crash"}),
    ],
)
def test_the_check_names_what_a_machine_cannot_do(make_rig, machine, expected):
    assert faults(make_rig(machine).start_thread()) == expected


def test_the_check_fails_without_a_helper_or_with_one_that_does_not_restore(make_rig, monkeypatch):
    rig = make_rig("intel")
    command = rig.spawn("check", "--socket", rig.socket)
    assert "No control helper answers" in command.communicate()[0]
    assert command.returncode == 1
    monkeypatch.setattr(Switchboard, "restore", lambda _: None)
    expected = {"restored after on", "restored after off", "restored after a crash"}
    assert faults(rig.start_thread()) == expected
