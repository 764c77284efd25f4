"""Judges this host as a place to measure, and says how to mend it."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from curvebench.record.report import Finding
from curvebench_worker.build.toolchains import NO_COMPILER, Toolchain
from curvebench_worker.control.client import HelperUnavailableError, status
from curvebench_worker.control.protocol import GOVERNOR
from curvebench_worker.external.sandbox import sandbox_obstacle
from curvebench_worker.host.conditions import BOOSTS_ANYWAY, LABELS, why_unknown
from curvebench_worker.host.machine import Machine
from curvebench_worker.host.obstacle import Obstacle
from curvebench_worker.host.system import (
    BOOST,
    CPU,
    ISOLATED,
    NO_TURBO,
    PARTITIONED,
    SMT_CONTROL,
    System,
)
from curvebench_worker.process import run_child
from curvebench_worker.settings import WorkerSettings

_SIBLINGS = {
    "offline": " The measuring cores' siblings are offline.",
    "none": " The measuring cores have no siblings.",
}


def verified(check: str, detail: str) -> Finding:
    return Finding(check=check, state="verified", detail=detail, remedy=None)


def wrong(check: str, obstacle: Obstacle) -> Finding:
    return Finding(check=check, state="wrong", detail=obstacle.reason, remedy=obstacle.remedy)


def unknown(check: str, obstacle: Obstacle) -> Finding:
    return Finding(check=check, state="unknown", detail=obstacle.reason, remedy=obstacle.remedy)


def examine(
    system: System,
    machine: Machine,
    settings: WorkerSettings,
    toolchains: Mapping[str, Toolchain],
    missing_peers: Mapping[str, str],
) -> list[Finding]:
    """`missing_peers` gives the command that installs each. Nothing is changed."""
    control = control_finding(settings.control_socket)
    if machine.cannot_run:
        unseen = Obstacle("No program can be built and run here to find out.", machine.cannot_run)
        checks = ("counter", "turbo", "smt", "governor", "isolation", "virtualisation")
        hardware = [unknown(check, unseen) for check in checks]
    else:
        helped = control.state == "verified"
        hardware = [
            _counter(machine),
            _turbo(system, machine, helped),
            _smt(system, machine, helped),
            _governor(system, machine, helped),
            _isolation(system, machine),
            _virtualisation(machine),
        ]
    software = [_compilers(machine, toolchains), _peers(missing_peers), _valgrind(), _sandbox()]
    return [*hardware, *software, control]


def control_finding(socket: Path | None) -> Finding:
    try:
        reply = status(socket)
    except HelperUnavailableError as error:
        return wrong("control", error.obstacle)
    if reply.unrestored:
        return wrong("control", reply.unrestored)
    held = " A run holds the host now, so the settings shown are that run's." if reply.busy else ""
    return verified("control", f"The helper answers at {socket}.{held}")


def _counter(machine: Machine) -> Finding:
    counter = machine.environment.counter
    assert counter
    if counter.clock == "pmu":
        return verified("counter", "The PMU counts core cycles.")
    reason = f"{counter.reason} Runs use the calibrated TSC, and strict ones fail."
    return wrong("counter", Obstacle(reason, counter.remedy or ""))


def _turbo(system: System, machine: Machine, helped: bool) -> Finding:
    if machine.boosts_anyway:
        return wrong(
            "turbo", Obstacle(f"Turbo is on. {BOOSTS_ANYWAY.reason}", BOOSTS_ANYWAY.remedy)
        )
    if system.read(NO_TURBO):
        by_hand = f"write 1 to /{NO_TURBO}"
    else:
        by_hand = "write 0 to /" + (BOOST if system.read(BOOST) else f"{CPU}/cpufreq/policy*/boost")
    return _switch("turbo", system, machine, _remedy(helped, "--turbo off", by_hand))


def _smt(system: System, machine: Machine, helped: bool) -> Finding:
    remedy = _remedy(helped, "--smt off", f"write off to /{SMT_CONTROL}")
    finding = _switch("smt", system, machine, remedy)
    finding.detail += _SIBLINGS.get(machine.environment.sibling, "")
    return finding


def _switch(name: str, system: System, machine: Machine, remedy: str) -> Finding:
    found = getattr(machine.environment.controls, name).found
    if found == "unknown":
        return unknown(name, why_unknown(name, system, machine.in_guest))
    detail = f"{LABELS[name]} is {found}."
    return verified(name, detail) if found == "off" else wrong(name, Obstacle(detail, remedy))


def _remedy(helped: bool, option: str, by_hand: str) -> str:
    if helped:
        return f"Give {option} to `run` or `submit`, and the helper sets it for that run."
    return f"Set up the control helper and give {option}. Or, as root, {by_hand}."


def _governor(system: System, machine: Machine, helped: bool) -> Finding:
    if (governor := machine.environment.governor) is None:
        return unknown("governor", why_unknown("governor", system, machine.in_guest))
    if governor == GOVERNOR:
        return verified("governor", f"The governor is {GOVERNOR}.")
    by_hand = f"write {GOVERNOR} to /{CPU}/cpufreq/policy*/scaling_governor"
    remedy = _remedy(helped, "--turbo or --smt", by_hand)
    return wrong("governor", Obstacle(f"The governor is {governor}, not {GOVERNOR}.", remedy))


def _isolation(system: System, machine: Machine) -> Finding:
    if system.read(ISOLATED) is None:
        return unknown(
            "isolation", Obstacle(f"/{ISOLATED} cannot be read.", "Let this user read /sys.")
        )
    isolated = system.isolated_cpus()
    if isolated.issuperset(machine.cores.cpus):
        tickless = system.read_cpus(f"{CPU}/nohz_full").issuperset(machine.cores.cpus)
        kind = "isolated and tickless" if tickless else "isolated"
        return verified("isolation", f"The measuring CPUs are {kind}.")
    detail = "Other processes may run on the measuring CPUs. Samples that they disturb are dropped."
    if at_boot := system.read_cpus(ISOLATED):
        listed = ",".join(map(str, sorted(at_boot)))
        remedy = f"Start curvebench on the isolated CPUs alone: taskset --cpu-list {listed}"
    elif system.read_cpus(PARTITIONED):
        remedy = "Start curvebench in the isolated partition's cgroup. taskset cannot enter it."
    else:
        remedy = "Boot with isolcpus= for some cores, and start curvebench on them with taskset."
    return wrong("isolation", Obstacle(detail, remedy))


def _virtualisation(machine: Machine) -> Finding:
    environment = machine.environment
    if environment.emulator:
        detail = f"x86-64 is emulated by {environment.emulator}, so nothing is timed."
    elif environment.hypervisor:
        detail = f"This is a guest (hypervisor: {environment.hypervisor}), so no run is controlled."
    else:
        return verified("virtualisation", "CPUID shows no hypervisor.")
    return wrong("virtualisation", Obstacle(detail, "Use a bare-metal x86-64 host."))


def _compilers(machine: Machine, toolchains: Mapping[str, Toolchain]) -> Finding:
    if not toolchains:
        return wrong("compilers", Obstacle("This host has no toolchain.", NO_COMPILER))
    versions = "; ".join(dict.fromkeys(each.version for each in toolchains.values()))
    if machine.cannot_run:
        return wrong(
            "compilers", Obstacle(f"Found, and of no use: {versions}.", machine.cannot_run)
        )
    return verified("compilers", f"{versions}.")


def _peers(missing: Mapping[str, str]) -> Finding:
    if not missing:
        return verified("peers", "Every peer library is installed.")
    commands = "; ".join(dict.fromkeys(missing.values()))
    return wrong("peers", Obstacle(f"Not installed: {', '.join(missing)}.", f"Run: {commands}"))


def _valgrind() -> Finding:
    if not shutil.which("valgrind"):
        detail = "Valgrind is missing, so the constant-time check may miss a rare branch."
        return wrong("valgrind", Obstacle(detail, "Run: apt-get install valgrind"))
    outcome = run_child(["valgrind", "--quiet", "--tool=none", "true"], timeout=30)
    if outcome.code != 0:
        detail = f"Valgrind does not start: {outcome.errors or 'it gave no reason.'}"
        return wrong("valgrind", Obstacle(detail, "Mend it until `valgrind true` runs."))
    return verified("valgrind", "Valgrind runs, for the constant-time check.")


def _sandbox() -> Finding:
    if cause := sandbox_obstacle():
        remedy = "Mend that, or give --kernel-dir only code that you trust."
        return wrong("sandbox", Obstacle(f"External kernels run unconfined: {cause}", remedy))
    return verified("sandbox", "bubblewrap confines external kernels.")
