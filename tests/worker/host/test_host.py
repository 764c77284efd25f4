import subprocess
from pathlib import Path

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.core.microarchitectures import find_microarchitecture
from curvebench.errors import CurvebenchError
from curvebench_worker.build.builder import Builder
from curvebench_worker.build.toolchains import Toolchain, find_toolchains
from curvebench_worker.host.conditions import read_conditions
from curvebench_worker.host.counter import choose_counter
from curvebench_worker.host.cpuid import decode_cpuid, find_emulator
from curvebench_worker.host.identity import host_id
from curvebench_worker.host.system import Cores, System
from tests.support.kernel_trees import copy_kernels, make_bench, run_on
from tests.worker.fakes import FakeSystem

CPU, PMUS = "sys/devices/system/cpu", "sys/bus/event_source/devices"
SMT_OFF, SMT_ON = {"smt/control": "off", "smt/active": 0}, {"smt/control": "on", "smt/active": 1}
BOOSTED_SIBLING = {f"cpu{cpu}/cpufreq/boost": cpu // 2 for cpu in range(3)} | {
    "cpu0/topology/thread_siblings_list": "0,2"
}


@pytest.mark.parametrize(
    ("files", "in_guest", "turbo", "smt"),
    [
        ({}, False, "unknown", "unknown"),
        ({"intel_pstate/no_turbo": 1, **SMT_OFF}, False, "off", "off"),
        ({"intel_pstate/no_turbo": 0, **SMT_ON}, False, "on", "on"),
        ({"cpufreq/boost": 1}, False, "on", "unknown"),
        ({"cpufreq/boost": 0, "cpu0/cpufreq/boost": 1}, False, "off", "unknown"),
        ({"cpufreq/boost": 1, "cpu0/cpufreq/boost": 0}, False, "on", "unknown"),
        (BOOSTED_SIBLING, False, "on", "unknown"),
        ({"cpu0/cpufreq/boost": 0}, False, "unknown", "unknown"),
        ({"cpu0/cpufreq/boost": 0, "cpu1/cpufreq/boost": 0}, False, "off", "unknown"),
        ({"cpufreq/boost": 0, **SMT_OFF}, True, "unknown", "unknown"),
        (SMT_ON, True, "unknown", "on"),
        ({"smt/active": 0}, False, "unknown", "unknown"),
        ({"smt/control": "off"}, False, "unknown", "unknown"),
    ],
)
def test_only_proof_counts_as_off(tmp_path, files, in_guest, turbo, smt):
    system = FakeSystem(tmp_path, {f"{CPU}/{name}": text for name, text in files.items()})
    found = read_conditions(system, Cores([0, 1]), in_guest)
    assert (found.turbo, found.smt) == (turbo, smt)


@pytest.mark.parametrize(
    ("machine", "cores", "smt", "sibling"),
    [
        ("intel", Cores([0]), "on", "online"),
        ("smt-off", Cores([0]), "off", "smt-off"),
        ("forceoff", Cores([0]), "off", "smt-off"),
        ("siblings-offline", Cores([0, 1]), "off", "offline"),
        ("one-sibling-offline", Cores([0]), "on", "offline"),
        ("one-sibling-offline", Cores([0, 1]), "on", "online"),
        ("hybrid", Cores([18], "atom"), "on", "none"),
        ("guest", Cores([0]), "unknown", "unknown"),
    ],
)
def test_smt_off_and_a_sibling_offline_or_online_are_told_apart(
    make_rig, machine, cores, smt, sibling
):
    found = read_conditions(make_rig(machine).sysfs, cores, in_guest=machine == "guest")
    assert (found.smt, found.sibling) == (smt, sibling)


def test_a_probe_that_fails_gives_null_and_not_zero(tmp_path, cache):
    environment = make_bench(tmp_path, cache, system=FakeSystem(tmp_path, {})).machine.environment
    assert (environment.governor, environment.microcode) == (None, None)


@pytest.mark.parametrize(
    ("allowed", "cores"),
    [({0, 1, 2, 18}, Cores([0, 2], "core", 4)), ({18, 19}, Cores([18, 19], "atom", 10))],
)
def test_a_run_stays_on_one_core_type_and_one_thread_per_core(tmp_path, allowed, cores):
    files = {
        f"{PMUS}/cpu_core/cpus": "0-15",
        f"{PMUS}/cpu_core/type": 4,
        f"{PMUS}/cpu_atom/cpus": "16-23",
        f"{PMUS}/cpu_atom/type": 10,
        f"{CPU}/cpu1/topology/thread_siblings_list": "0-1",
    }
    assert FakeSystem(tmp_path, files, allowed).cores() == cores


def test_core_types_of_one_model_have_their_own_names():
    names = [
        find_microarchitecture("GenuineIntel", 6, 0x97, kind).name for kind in ("core", "atom")
    ]
    assert names == ["Golden Cove", "Gracemont"]
    assert find_microarchitecture("GenuineIntel", 6, 0x01, None) is None


def test_cpuid_agrees_with_linux(bench):
    environment, cpuinfo = bench.machine.environment, System().cpuinfo()
    assert environment.processor.family == int(cpuinfo["cpu family"])
    assert environment.processor.model == int(cpuinfo["model"])
    assert environment.emulator is None
    for feature in ("avx", "avx2", "bmi2", "adx", "avx512ifma", "vpclmulqdq", "gfni"):
        assert (feature in environment.features) == (feature in cpuinfo["flags"].split())


def test_qemu_is_recognised(cache):
    program = Builder(load_catalogue(), cache, cache).inspector("cpuid", find_toolchains()["gcc"])
    listing = subprocess.check_output(["qemu-x86_64", "-cpu", "Westmere", program], text=True)
    cpuid = decode_cpuid(listing)
    assert find_microarchitecture(cpuid.vendor, cpuid.family, cpuid.model, None).name == "Westmere"
    assert cpuid.features == ["ssse3", "sse4.1", "pclmul"]
    assert find_emulator(cpuid, System().cpuinfo())


def test_a_host_keeps_its_id(tmp_path):
    assert host_id(tmp_path / "a") == host_id(tmp_path / "a") != host_id(tmp_path / "b")
    (tmp_path / "a" / "host-id").write_text("damaged")
    with pytest.raises(CurvebenchError, match="does not hold a UUID"):
        host_id(tmp_path / "a")


@pytest.fixture(scope="module")
def with_pmu(tmp_path_factory, toys):
    return copy_kernels(tmp_path_factory.mktemp("pmu"), toys, Path(__file__).with_name("fake_pmu"))


@pytest.mark.parametrize(
    ("fault", "reason", "remedy"),
    [
        ("-DFAKE_ERRNO=EACCES", "perf_event_paranoid", "sysctl"),
        ("-DFAKE_ERRNO=EPERM", "seccomp", "CAP_PERFMON"),
        ("-DFAKE_ERRNO=ENOENT", "no cycle counter", "bare metal"),
        ("-DFAKE_MULTIPLEXED", "does not count core cycles", "Stop other"),
        ("-DFAKE_RATE=0", "does not count core cycles", "Stop other"),
        ("-DFAKE_RATE=0.5", "does not count core cycles", "Stop other"),
    ],
)
def test_an_unusable_pmu_has_its_own_cause_and_remedy(with_pmu, cache, fault, reason, remedy):
    toolchain = Toolchain("faulty", "gcc", (fault,), "gcc")
    inspector = Builder(load_catalogue(with_pmu), cache, cache).inspector("pmu", toolchain)
    counter = choose_counter(inspector, System().cores())
    assert counter.clock == "calibrated-tsc"
    assert reason in counter.reason
    assert remedy in counter.remedy


def test_a_pmu_is_used_where_there_is_one_and_may_wrap(tmp_path, with_pmu, cache):
    bench = make_bench(tmp_path, cache, with_pmu)
    [result] = run_on(bench, "toy.scalarmult.plain", budget=0).results
    assert (result.status, result.clock) == ("ok", "pmu")
    # A wrap taken for a negative difference would be far above the fake counter's 20 bits.
    assert max(map(max, result.samples)) < 2**20


def test_a_counter_that_is_multiplexed_during_the_run_gives_no_figure(tmp_path, with_pmu, cache):
    file = tmp_path / "toolchains.toml"
    file.write_text('faulty = { compiler = "gcc", flags = ["-DFAKE_MULTIPLEXED"] }')
    bench = make_bench(tmp_path, cache, with_pmu, toolchains_file=file)
    [result] = run_on(bench, "toy.scalarmult.plain", budget=0, toolchains=["faulty"]).results
    assert (result.status, result.cycles, result.samples) == ("unsupported", None, [])
    assert "counter kept being taken away" in result.reason
