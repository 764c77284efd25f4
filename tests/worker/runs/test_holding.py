"""Whole runs on fake machines. Kernels are built and verified, and their launches are made up."""

import errno
from functools import cache as remembered

import pytest

from curvebench.analysis.series import Standing, series_id, standing
from curvebench.errors import CurvebenchError
from curvebench.record import Counter, Run, RunRequest
from curvebench.record.remarks import remarks
from curvebench_worker.control.client import status
from curvebench_worker.host.system import BOOST, NO_TURBO, SMT_CONTROL
from curvebench_worker.measure import harness
from curvebench_worker.measure.audit import Audit
from curvebench_worker.runs.runner import perform_run
from curvebench_worker.runs.stages import WAITING
from tests.support.kernel_trees import make_bench
from tests.support.processes import curvebench
from tests.support.records import TED
from tests.worker.fakes import launch, on_bare_metal
from tests.worker.sysfs import make_state, policy

PLAIN = "toy.scalarmult.plain"
OFF = {"turbo": "off", "smt": "off"}


class Runner:
    def __init__(self, cache, toys):
        self._cache, self._toys = cache, toys
        self.launches, self.stages = [], []
        self.during_launch = self.on_stage = lambda _: None
        self._answer = remembered(lambda program, line: harness.evaluate(program, [line])[0])

    def launch(self, program, *, cpus, pmu_type, first_input, **_):
        self.launches.append((cpus, pmu_type))
        self.during_launch(len(self.launches))
        trail = {"output": self._answer(program, first_input)}
        made_up = launch(trail=trail, on_pmu=pmu_type is not None)
        made_up.passed = [sample._replace(cpu=cpus[0]) for sample in made_up.passed]
        return made_up

    def __call__(self, rig, controls, **fields):
        def note(stage, *_):
            self.stages.append(stage)
            self.on_stage(stage)

        bench = make_bench(
            rig.folder, self._cache, self._toys, rig.sysfs, control_socket=rig.socket
        )
        request = RunRequest(benchmarks=[PLAIN], toolchains=["gcc"], budget=60, seed=1, **fields)
        record = perform_run(bench, request, note, controls=controls)
        return Run.model_validate_json(record.model_dump_json())

    @property
    def built_nothing(self):
        return not {"building", "verifying"} & set(self.stages)


@pytest.fixture
def run(cache, toys, monkeypatch):
    on_bare_metal(monkeypatch)
    runner = Runner(cache, toys)
    monkeypatch.setattr(harness, "launch", runner.launch)
    # Made-up launches have made no calls to check.
    monkeypatch.setattr(Audit, "conclude", lambda _: None)
    return runner


@pytest.mark.parametrize("machine", ["intel", "acpi-cpufreq"])
def test_a_strict_run_is_controlled_and_leaves_the_host_as_it_was(make_rig, run, machine):
    rig = make_rig(machine).start_thread()
    record = run(rig, OFF, strict=True)
    environment = record.environment
    assert (record.results[0].grade, environment.controls.both_off) == ("controlled", True)
    assert (environment.governor, environment.sibling) == ("performance", "smt-off")
    assert (environment.cpus, remarks(environment)) == (2, [])
    assert rig.restored


def test_the_measuring_cores_are_read_once_smt_is_set(make_rig, run):
    rig = make_rig(make_state({NO_TURBO: "0"}, cores=((1, 0), (3, 2)))).start_thread()
    assert rig.sysfs.cores().cpus == [0, 2]
    run(rig, {"smt": "off"})
    assert run.launches[0][0] == [1, 3]


@pytest.mark.parametrize(
    ("machine", "helper", "found", "reason", "remedy"),
    [
        ("container", True, "on", "could not set", "/sys is writable"),
        (make_state(), True, "unknown", "no turbo switch", "firmware"),
        ("intel", False, "on", "No control helper answers", "systemctl"),
    ],
)
def test_an_unmet_control_fails_a_strict_run_and_is_recorded_by_another(
    make_rig, run, machine, helper, found, reason, remedy
):
    rig = make_rig(machine)
    if helper:
        rig.start_thread()
    with pytest.raises(CurvebenchError, match=f"turbo is {found}.*{reason}.*{remedy}"):
        run(rig, OFF, strict=True)
    assert run.built_nothing
    assert rig.restored

    record = run(rig, OFF)
    turbo = record.environment.controls.turbo
    assert (turbo.requested, turbo.found, record.results[0].grade) == ("off", found, "quiet")
    assert reason in turbo.reason
    assert remedy in turbo.remedy
    if found == "on":
        assert reason in record.environment.governor_reason


def test_controls_that_were_set_by_hand_need_no_helper(make_rig, run):
    record = run(make_rig(make_state({BOOST: "0"}, smt="forceoff")), OFF, strict=True)
    assert record.results[0].grade == "controlled"


def test_turbo_that_reads_as_off_while_the_core_boosts_is_on(make_rig, run, monkeypatch):
    rig = make_rig("acpi-boost-off")
    on_bare_metal(monkeypatch, boosts=lambda: rig.sysfs.state["boosting"])
    rig.sysfs.store(SMT_CONTROL, "off")
    assert rig.sysfs.read(BOOST) == "0"
    record = run(rig, {})
    assert (record.environment.controls.turbo.found, record.results[0].grade) == ("on", "quiet")
    with pytest.raises(CurvebenchError, match=r"faster than its nominal rate.*write 1 and then 0"):
        run(rig, OFF, strict=True)
    assert run(rig.start_thread(), OFF, strict=True).results[0].grade == "controlled"


def test_turbo_that_a_policy_may_hide_is_not_controlled(make_rig, run):
    rig = make_rig("acpi-6.8")
    rig.sysfs.store(SMT_CONTROL, "off")
    assert run(rig, {}).results[0].grade == "quiet"
    with pytest.raises(CurvebenchError, match=r"turbo is unknown\. Before Linux 6\.10"):
        run(rig, OFF, strict=True)


def test_a_hotplug_does_not_widen_the_cpus_that_the_operator_allowed(make_rig, run):
    rig = make_rig("intel").start_thread()
    rig.sysfs.alter(allowed=[1, 3], forgets_affinity=True)
    run(rig, OFF)
    assert (run.launches[0][0], rig.sysfs.allowed_cpus()) == ([1], {1, 3})

    rig.sysfs.alter(allowed=[3], forgets_affinity=False)
    with pytest.raises(CurvebenchError, match="none of the CPUs that this process may use"):
        run(rig, OFF)
    assert (rig.restored, rig.sysfs.allowed_cpus()) == (True, {3})


def test_unreadable_smt_is_unknown(make_rig, run):
    rig = make_rig("smt-off").start_thread()
    rig.sysfs.alter(unreadable={SMT_CONTROL: errno.EACCES})
    with pytest.raises(CurvebenchError, match=r"SMT is unknown.*smt/control cannot be read"):
        run(rig, OFF, strict=True)
    environment = run(rig, OFF).environment
    assert (environment.controls.smt.found, environment.sibling) == ("unknown", "unknown")


def test_a_guest_is_never_off_whatever_its_files_say(make_rig, run, monkeypatch):
    on_bare_metal(monkeypatch, hypervisor="KVM")
    record = run(make_rig("intel").start_thread(), OFF)
    controls = record.environment.controls
    assert (controls.turbo.found, controls.smt.found) == ("unknown", "unknown")
    assert (controls.smt.remedy, record.results[0].grade) == ("Use a bare-metal host.", "quiet")


def test_without_the_pmu_a_strict_run_fails_and_another_is_labelled(make_rig, run, monkeypatch):
    on_bare_metal(monkeypatch, Counter(clock="calibrated-tsc", reason="Why.", remedy="How."))
    rig = make_rig("intel").start_thread()
    with pytest.raises(CurvebenchError, match=r"needs the PMU\. Why\. How\."):
        run(rig, OFF, strict=True)
    assert run.built_nothing
    assert run(rig, OFF).results[0].clock == "calibrated-tsc"


@pytest.mark.parametrize("changes", [{3: "1"}, {15: "1"}, {3: "1", 4: "0"}])
def test_turbo_that_comes_back_even_briefly_invalidates_the_run(make_rig, run, changes):
    rig = make_rig("acpi-cpufreq").start_thread()
    run.during_launch = lambda count: count in changes and rig.sysfs.store(BOOST, changes[count])
    record = run(rig, OFF)
    turbo, [result] = record.environment.controls.turbo, record.results
    assert (turbo.before, turbo.after, turbo.found) == ("off", "on", "unknown")
    assert "Turbo went from off to on" in record.environment.invalidated
    assert (result.reason, standing(result)) == (record.environment.invalidated, Standing.DOUBTFUL)
    assert len(result.samples) == 15
    assert rig.restored

    result.grade = "quiet"
    with pytest.raises(ValueError, match="in an invalidated run"):
        Run.model_validate_json(record.model_dump_json())


def test_a_change_ends_a_strict_run_at_once(make_rig, run):
    rig = make_rig("intel").start_thread()
    run.during_launch = lambda _: rig.sysfs.alter({policy(0, "scaling_governor"): "powersave"})
    with pytest.raises(CurvebenchError, match=r"invalid.*governor went from performance"):
        run(rig, OFF, strict=True)
    assert (len(run.launches), rig.restored) == (1, True)


def test_a_run_that_asks_for_nothing_waits_for_the_helper_and_then_holds_it(make_rig, run):
    rig = make_rig("intel").start_thread()
    other, busy = rig.hold(), set()
    run.on_stage = lambda stage: stage == WAITING and other.connection.close()
    run.during_launch = lambda _: busy.add(status(rig.socket).busy)
    environment = run(rig, {}).environment
    assert (run.stages[0], busy) == (WAITING, {True})
    assert (environment.controls.turbo.found, environment.governor) == ("on", "powersave")


def test_each_core_type_has_its_own_cpus_pmu_and_series(make_rig, run, monkeypatch):
    on_bare_metal(monkeypatch, vendor="GenuineIntel", family=6, model=0x97)
    rig = make_rig("hybrid")
    rig.sysfs.alter(allowed=[2, 18])
    large, small = run(rig, {}), run(rig, {}, core_type="atom")
    assert (run.launches[0], run.launches[-1]) == (([2], 4), ([18], 10))
    processors = [record.environment.processor for record in (large, small)]
    assert [(each.core_type, each.microarchitecture) for each in processors] == [
        ("core", "Golden Cove"),
        ("atom", "Gracemont"),
    ]
    assert len({series_id(each.results[0], each) for each in (large, small)}) == 2
    assert small.environment.core_types == ["core", "atom"]


@pytest.mark.parametrize(
    ("machine", "core_type", "words"),
    [
        ("intel", "atom", "only one type of core"),
        ("hybrid", "atmo", "Nearest: atom"),
        ("hybrid", "atom", "No 'atom' core is online and allowed"),
    ],
)
def test_a_core_type_that_is_not_there_is_refused(make_rig, run, machine, core_type, words):
    rig = make_rig(machine)
    rig.sysfs.alter(allowed=[2])
    with pytest.raises(CurvebenchError, match=words):
        run(rig, {}, core_type=core_type)
    assert run.built_nothing


def test_the_command_passes_its_options_on(make_rig, cache):
    rig = make_rig("intel").start_thread()
    settings = {"cache_dir": cache, "state_dir": rig.folder, "lock_file": rig.folder / "lock"}
    options = ["--turbo", "off", "--smt", "off", "--core-type", "absent"]
    refused = curvebench("run", TED, *options, control_socket=rig.socket, **settings)
    assert (refused.returncode, "'absent'" in refused.stderr) == (2, True)
    assert [NO_TURBO, "1"] in rig.writes
    assert [SMT_CONTROL, "off"] in rig.writes
    assert rig.restored

    found = make_bench(rig.folder, cache).machine.environment.controls.turbo.found
    other = "on" if found == "off" else "off"
    strict = curvebench("run", TED, "--turbo", other, "--strict", **settings)
    assert (strict.returncode, f"needs turbo {other}" in strict.stderr) == (2, True)
