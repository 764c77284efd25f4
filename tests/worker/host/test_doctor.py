import json

import pytest

from curvebench_worker.host.system import BOOST, CPU, NO_TURBO, PARTITIONED
from tests.support.kernel_trees import make_bench
from tests.support.processes import curvebench
from tests.worker.fakes import on_bare_metal
from tests.worker.sysfs import make_state

HARDWARE = ["counter", "turbo", "smt", "governor", "isolation", "virtualisation"]


@pytest.fixture
def examine(cache, toys, monkeypatch):
    def findings(rig):
        bench = make_bench(rig.folder, cache, toys, rig.sysfs, control_socket=rig.socket)
        found = bench.findings()
        assert all(bool(each.remedy) == (each.state != "verified") for each in found)
        return {each.check: each for each in found}

    on_bare_metal(monkeypatch)
    return findings


def states(findings):
    return [findings[check].state for check in HARDWARE]


def test_a_tuned_host_is_verified(make_rig, examine):
    files = {NO_TURBO: "1", f"{CPU}/isolated": "1", f"{CPU}/nohz_full": "(null)"}
    tuned = make_state(files, per_policy={"scaling_governor": "performance"}, smt="off")
    rig = make_rig(tuned).start_thread()
    assert "taskset --cpu-list 1" in examine(rig)["isolation"].remedy
    rig.sysfs.alter(allowed=[1])
    findings = examine(rig)
    assert set(states(findings)) == {findings["control"].state, "verified"} == {"verified"}
    assert "apt-get install libabsent-dev" in findings["peers"].remedy


def test_an_untuned_host_gets_the_remedy_for_its_driver_and_is_not_changed(make_rig, examine):
    rig = make_rig("amd-pstate")
    findings = examine(rig)
    assert states(findings) == ["verified", "wrong", "wrong", "wrong", "wrong", "verified"]
    assert f"write 0 to /{BOOST}" in findings["turbo"].remedy
    assert findings["control"].state == "wrong"
    assert "the helper sets it" in examine(rig.start_thread())["turbo"].remedy
    assert rig.writes == []


def test_an_isolated_partition_is_not_entered_with_taskset(make_rig, examine):
    remedy = examine(make_rig(make_state({PARTITIONED: "1"})))["isolation"].remedy
    assert "partition's cgroup" in remedy


def test_a_valgrind_that_does_not_start_is_not_verified(make_rig, examine, tmp_path, monkeypatch):
    assert examine(make_rig("intel"))["valgrind"].state == "verified"
    (tmp_path / "valgrind").write_text("#!/bin/sh\necho Out of memory >&2; exit 1\n")
    (tmp_path / "valgrind").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    finding = examine(make_rig("intel"))["valgrind"]
    assert (finding.state, finding.detail) == ("wrong", "Valgrind does not start: Out of memory")


def test_a_guest_is_unknown(make_rig, examine, monkeypatch):
    on_bare_metal(monkeypatch, hypervisor="KVM")
    rig = make_rig("guest")
    rig.sysfs.alter({"proc/cpuinfo": ""})
    assert states(examine(rig))[1:] == ["unknown", "unknown", "unknown", "wrong", "wrong"]


def test_a_host_without_a_compiler_claims_nothing(make_rig, examine, monkeypatch):
    monkeypatch.setenv("PATH", "")
    findings = examine(make_rig("intel"))
    assert set(states(findings)) == {"unknown"}
    assert "apt-get install gcc" in findings["compilers"].remedy
    assert findings["valgrind"].state == findings["sandbox"].state == "wrong"


def test_the_command_prints_the_same_findings_as_text_and_json(tmp_path, cache):
    text, data = (
        curvebench("doctor", *options, cache_dir=cache, state_dir=tmp_path)
        for options in ((), ("--json",))
    )
    assert text.returncode == data.returncode == 0
    findings = json.loads(data.stdout)
    assert [finding["check"] for finding in findings][:8] == [*HARDWARE, "compilers", "peers"]
    for finding in findings:
        assert list(finding) == ["check", "state", "detail", "remedy"]
        assert all(words in text.stdout for words in finding.values() if words)
