"""Setting and restoring each kind of machine."""

import errno
import json
from itertools import count, product

import pytest

from curvebench.errors import CurvebenchError
from curvebench_worker.control.protocol import Request
from curvebench_worker.host.system import BOOST, NO_TURBO, SMT_CONTROL, System
from tests.worker.sysfs import BOOT_ID, MACHINES, RELEASE, FakeSysfs, policy

OFF = Request(turbo="off", smt="off")

# What stands in the way, by machine and request. Everything else must succeed.
OBSTACLES = {
    ("intel-locked", "turbo", "on"): "firmware has disabled turbo",
    ("amd-no-boost", "turbo", "on"): "Enable boost in the firmware",
    ("forceoff", "smt", "on"): "nosmt=force",
    ("siblings-offline", "smt", "on"): "taken offline",
    ("stubborn-cpu", "smt", "off"): "could not set /sys/devices/system/cpu/smt/control: Device",
    ("container", "turbo", "off"): "Read-only file system",
    ("container", "smt", "off"): "on the host itself",
    ("container", "governor", "performance"): "Read-only file system",
    ("guest", "turbo", "off"): "no turbo switch",
    ("guest", "turbo", "on"): "no turbo switch",
    ("guest", "smt", "on"): "sees no SMT",
    ("guest", "governor", "performance"): "no frequency governor",
}


@pytest.mark.parametrize("machine", MACHINES)
def test_each_setting_is_made_or_explained_and_all_are_undone(make_rig, machine):
    rig = make_rig(machine)
    for turbo, smt in product(("off", "on"), repeat=2):
        with rig.switchboard() as switchboard:
            obstacles = switchboard.apply(Request(turbo=turbo, smt=smt))
            online = sorted(rig.sysfs.allowed_cpus())
            for name, wanted, found in (
                ("turbo", turbo, rig.sysfs.turbo(online)),
                ("smt", smt, rig.sysfs.smt()),
                ("governor", "performance", rig.sysfs.governor(online)),
            ):
                if words := OBSTACLES.get((machine, name, wanted)):
                    assert found != wanted
                    assert words in f"{obstacles[name].reason} {obstacles[name].remedy}"
                else:
                    assert (found, obstacles.get(name)) == (wanted, None)
            assert rig.sysfs.state.get("boosting") in (None, turbo == "on")
            switchboard.restore()
        assert switchboard.unrestored is None
        assert rig.restored


def test_smt_is_set_last_and_restored_first_and_global_boost_before_the_policies(make_rig):
    rig = make_rig("amd-pstate")
    with rig.switchboard() as switchboard:
        switchboard.apply(OFF)
        switchboard.restore()
    governors = [policy(cpu, "scaling_governor") for cpu in range(4)]
    assert rig.writes == [
        *([path, "performance"] for path in governors),
        [BOOST, "0"],
        [SMT_CONTROL, "off"],
        [SMT_CONTROL, "on"],
        [BOOST, "1"],
        [policy(1, "boost"), "0"],
        *([path, "powersave"] for path in governors),
    ]


def test_as_is_leaves_its_control_alone(make_rig):
    rig = make_rig("intel")
    with rig.switchboard() as switchboard:
        assert switchboard.apply(Request()) == {}
        assert rig.writes == []
        switchboard.apply(Request(smt="off"))
    assert (rig.sysfs.read(NO_TURBO), rig.sysfs.smt()) == ("0", "off")


@pytest.mark.parametrize("machine", ["acpi-boost-off", "amd-sibling-unboosted", "acpi-6.8"])
def test_switching_only_smt_leaves_boost_as_it_was(make_rig, machine):
    rig = make_rig(machine)
    boosting = rig.sysfs.state.get("boosting")
    for _ in range(2):
        with rig.switchboard() as switchboard:
            switchboard.apply(Request(smt="off"))
            assert rig.sysfs.state.get("boosting") == boosting
            switchboard.restore()
        assert rig.restored


def test_a_policy_that_may_hide_its_boost_proves_nothing_and_is_not_written_back(make_rig):
    rig = make_rig("acpi-6.8")
    assert rig.sysfs.turbo([0, 1]) == "unknown"
    # After the first turn, only the threads that came back online read 0.
    for _ in range(2):
        with rig.switchboard() as switchboard:
            switchboard.apply(OFF)
            switchboard.restore()
        assert rig.sysfs.state["boosting"]


@pytest.mark.parametrize(("machine", "release"), [("acpi-6.8", "6.10.0"), ("amd-pstate", "6.8.0")])
def test_any_other_policy_is_believed(make_rig, machine, release):
    sysfs = make_rig(machine).sysfs
    sysfs.alter({RELEASE: release} | {policy(cpu, "boost"): "0" for cpu in range(4)})
    assert sysfs.turbo([0, 1]) == "off"


class Death(BaseException):
    pass


@pytest.mark.parametrize(
    ("machine", "state"),
    [
        ("amd-pstate", "off"),
        ("smt-off", "on"),
        ("intel", "off"),
        ("acpi-6.8", "off"),
        ("acpi-boost-off", "off"),
        ("acpi-all-off", "on"),
    ],
)
def test_the_journal_restores_after_a_death_at_any_write(make_rig, monkeypatch, machine, state):
    def store_and_die(self, path, value):
        real_store(self, path, value)
        if len(rig.writes) == last:
            raise Death

    real_store = FakeSysfs.store
    monkeypatch.setattr(FakeSysfs, "store", store_and_die)
    for last in count(1):
        rig = make_rig(machine)
        try:
            with rig.switchboard() as switchboard:
                switchboard.apply(Request(turbo="off", smt=state))
                switchboard.restore()
            break
        except Death:
            with rig.switchboard() as successor:
                successor.restore()
        assert rig.restored, f"after write {last}"
    assert last > 10


def test_a_journal_from_an_earlier_boot_is_dropped_unapplied(make_rig):
    rig = make_rig("intel")
    with rig.switchboard() as switchboard:
        switchboard.apply(OFF)
    # This boot's own configuration happens to be what the helper had set.
    rig.sysfs.alter({BOOT_ID: "second"}, writes=[])
    with rig.switchboard() as switchboard:
        switchboard.restore()
    assert (rig.writes, rig.journal.exists()) == ([], False)


def fill_the_disk(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("curvebench_worker.control.journal.write_whole", refuse)


def test_nothing_is_changed_that_cannot_be_journalled(make_rig, monkeypatch):
    rig = make_rig("intel")
    with rig.switchboard() as switchboard:
        fill_the_disk(monkeypatch)
        obstacles = switchboard.apply(OFF)
    assert set(obstacles) == {"governor", "turbo", "smt"}
    assert "could not write its journal" in obstacles["turbo"].reason
    assert rig.writes == []


def test_a_journal_that_stops_taking_writes_does_not_stop_the_restoration(make_rig, monkeypatch):
    rig = make_rig("intel")
    with rig.switchboard() as switchboard:
        switchboard.apply(OFF)
        fill_the_disk(monkeypatch)
        switchboard.restore()
    assert rig.restored


def test_a_write_that_does_not_take_is_found_by_reading_back(make_rig):
    rig = make_rig("intel")
    rig.sysfs.alter(deaf=[NO_TURBO])
    with rig.switchboard() as switchboard:
        assert "reads 0 after 1 was written" in switchboard.apply(OFF)["turbo"].reason


def test_an_unregistered_intel_pstate_leaves_turbo_to_the_other_driver(make_rig):
    rig = make_rig("acpi-cpufreq")
    rig.sysfs.alter(unreadable={NO_TURBO: errno.EAGAIN})
    with rig.switchboard() as switchboard:
        assert switchboard.apply(OFF) == {}
    assert rig.sysfs.read(BOOST) == "0"


def test_a_value_that_cannot_be_restored_outlasts_later_holds(make_rig):
    rig = make_rig("intel")
    with rig.switchboard() as switchboard:
        switchboard.apply(OFF)
        rig.sysfs.alter(refused={NO_TURBO: errno.EIO})
        switchboard.restore()
        assert "no_turbo to 0" in switchboard.unrestored.reason
        assert rig.sysfs.smt() == "on"
        switchboard.apply(OFF)
        rig.sysfs.alter(refused={})
        switchboard.restore()
    assert rig.restored


@pytest.mark.parametrize(
    "text", ["{", json.dumps({"boot_id": "first", "steps": [{"elsewhere/file": "1"}]})]
)
def test_a_damaged_journal_is_kept_and_nothing_is_written(make_rig, text):
    rig = make_rig("intel")
    rig.journal_dir.mkdir()
    rig.journal.write_text(text)
    with pytest.raises(CurvebenchError, match="is damaged"), rig.switchboard():
        pass
    assert (rig.journal.read_text(), rig.writes) == (text, [])


def test_a_real_write_replaces_the_value_and_makes_no_file(tmp_path):
    system = System(tmp_path)
    (tmp_path / "control").write_text("off\n")
    system.store("control", "on")
    assert system.load("control") == "on"
    with pytest.raises(FileNotFoundError):
        system.store("absent", "1")
