import subprocess
from pathlib import Path

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.core.microarchitectures import find_microarchitecture
from curvebench.errors import CurvebenchError
from curvebench_worker.build.builder import Builder
from curvebench_worker.build.toolchains import Toolchain, find_toolchains
from curvebench_worker.host.conditions import read_conditions
from curvebench_worker.host.counter import choose_counter, outruns_tsc
from curvebench_worker.host.cpuid import decode_cpuid, find_emulator
from curvebench_worker.host.identity import host_id
from curvebench_worker.host.system import Cores, System
from tests.support.kernel_trees import copy_kernels, make_bench, run_on
from tests.support.processes import eventually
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


@pytest.mark.parametrize(
    ("vendor", "family", "model", "core_type", "name"),
    [
        ("AuthenticAMD", 0x17, 0x50, None, "Zen"),
        ("AuthenticAMD", 0x1A, 0x30, None, None),
        ("AuthenticAMD", 0x1A, 0x50, None, "Zen 6"),
        ("GenuineIntel", 6, 0xD7, None, "Raptor Cove"),
        ("GenuineIntel", 6, 0xB5, "atom", "Crestmont"),
        ("GenuineIntel", 6, 0xC5, "lowpower", "Crestmont LP"),
        ("GenuineIntel", 6, 0xCC, "core", "Cougar Cove"),
        ("GenuineIntel", 19, 1, None, "Panther Cove"),
    ],
)
def test_models_have_the_names_that_linux_gives_them(vendor, family, model, core_type, name):
    found = find_microarchitecture(vendor, family, model, core_type)
    assert (found and found.name) == name


def test_small_cores_without_the_third_cache_are_a_type_of_their_own(tmp_path):
    files = {f"{PMUS}/cpu_core/cpus": "0-1", f"{PMUS}/cpu_atom/cpus": "2-5"}
    system = FakeSystem(tmp_path, files | {f"{PMUS}/cpu_atom/type": 10}, set(range(6)))
    assert system.cores("atom").cpus == [2, 3, 4, 5]
    system.write({f"{CPU}/cpu{cpu}/cache/index3/size": "24576K" for cpu in range(4)})
    assert system.core_types() == ["core", "atom", "lowpower"]
    assert system.cores("atom") == Cores([2, 3], "atom", 10)
    assert system.cores("lowpower") == Cores([4, 5], "lowpower", 10)


@pytest.mark.parametrize(
    ("bypass", "branch", "found"),
    [
        ("thread vulnerable", "conditional enabled", []),
        ("thread force mitigated", "conditional force disabled", ["ssbd", "stibp"]),
        ("globally mitigated", "not affected", ["ssbd"]),
    ],
)
def test_the_mitigations_of_this_process_are_read(tmp_path, bypass, branch, found):
    status = f"Speculation_Store_Bypass:\t{bypass}\nSpeculationIndirectBranch:\t{branch}"
    assert FakeSystem(tmp_path, {"proc/self/status": status}).mitigations() == found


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
    hiding = ["qemu-x86_64", "-cpu", "Westmere,-hypervisor", program]
    hidden = decode_cpuid(subprocess.check_output(hiding, text=True))
    assert (hidden.hypervisor, find_emulator(hidden, {})) == (None, "QEMU")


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
        ("-DFAKE_TRAPPED", "traps each reading", "bare metal"),
        ("-DFAKE_JITTER", "too unsteady to pass the gate", "bare metal"),
    ],
)
def test_an_unusable_pmu_has_its_own_cause_and_remedy(with_pmu, cache, fault, reason, remedy):
    toolchain = Toolchain("faulty", "gcc", (fault,), "gcc")
    inspector = Builder(load_catalogue(with_pmu), cache, cache).inspector("pmu", toolchain)

    def refused():
        """While a neighbour has the core, neither clock passes the gate."""
        counter = choose_counter(inspector, System().cores())
        return reason in (counter.reason or "") and counter

    counter = eventually(refused, 600)
    assert counter.clock == "calibrated-tsc"
    assert remedy in counter.remedy


def test_a_pmu_is_used_where_there_is_one_and_may_wrap(tmp_path, with_pmu, cache):
    bench = make_bench(tmp_path, cache, with_pmu)
    [result] = run_on(bench, "toy.scalarmult.plain", budget=0).results
    assert (result.status, result.clock) == ("ok", "pmu")
    # A wrap taken for a negative difference would be far above the fake counter's 20 bits.
    assert max(map(max, result.samples)) < 2**20


def test_the_operator_may_choose_the_tsc(tmp_path, with_pmu, cache):
    bench = make_bench(tmp_path, cache, with_pmu, clock="calibrated-tsc")
    run = run_on(bench, "toy.scalarmult.plain", budget=0)
    assert run.results[0].clock == run.environment.counter.clock == "calibrated-tsc"
    assert "CURVEBENCH_CLOCK" in run.environment.counter.reason


def test_only_a_kernel_that_starts_threads_leaves_the_pmu(tmp_path, with_pmu, cache):
    bench = make_bench(tmp_path, cache, with_pmu)
    spawning = next(id_ for id_ in bench.catalogue.entries if id_.endswith("-spawn"))
    if reason := bench.offer(bench.catalogue.entries[spawning]).reason:
        pytest.skip(reason)
    run = run_on(bench, spawning, "toy.scalarmult.threaded", budget=0)
    assert [result.clock for result in run.results] == ["calibrated-tsc", "pmu"]


def test_the_cores_rate_against_the_tsc_shows_turbo(tmp_path, bench):
    cores, printing = bench.machine.cores, tmp_path / "inspector"
    real = subprocess.check_output([bench.machine.inspectors.clock, str(cores.cpus[0])])
    assert 0.1 < float(real) < 5
    for rate, boosts in ((1.01, False), (0.8, False), (1.1, True)):
        printing.write_text(f"#!/bin/sh\necho {rate}\n")
        printing.chmod(0o755)
        assert outruns_tsc(printing, cores) == boosts


def test_a_counter_that_is_multiplexed_during_the_run_gives_no_figure(tmp_path, with_pmu, cache):
    file = tmp_path / "toolchains.toml"
    file.write_text('faulty = { compiler = "gcc", flags = ["-DFAKE_MULTIPLEXED"] }')
    bench = make_bench(tmp_path, cache, with_pmu, toolchains_file=file)
    [result] = run_on(bench, "toy.scalarmult.plain", budget=0, toolchains=["faulty"]).results
    assert (result.status, result.cycles, result.samples) == ("unsupported", None, [])
    assert "counter kept being taken away" in result.reason
