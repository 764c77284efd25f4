"""The settings that a measurement depends on, as they read at one moment."""

from dataclasses import dataclass

from curvebench.record.environment import Sibling
from curvebench.record.fields import ControlState
from curvebench_worker.host.obstacle import Obstacle
from curvebench_worker.host.system import CPU, SMT_CONTROL, Cores, System

LABELS = {"turbo": "Turbo", "smt": "SMT", "sibling": "The sibling", "governor": "The governor"}

STOP_OTHER_TOOLS = "Stop whatever else sets it, such as tuned, TLP or power-profiles-daemon."
IN_GUEST = Obstacle("A virtual machine cannot see the physical core.", "Use a bare-metal host.")
NO_TURBO_SWITCH = Obstacle(
    "Linux shows no turbo switch: neither intel_pstate/no_turbo nor cpufreq/boost can be read.",
    "Let the operating system manage frequency in the firmware's set-up, with intel_pstate, "
    "acpi-cpufreq or amd-pstate. An older amd-pstate may need a newer kernel.",
)
NO_GOVERNOR = Obstacle(
    "Linux shows no frequency governor.",
    "Let the operating system manage frequency in the firmware's set-up.",
)


@dataclass(frozen=True)
class Conditions:
    turbo: ControlState
    smt: ControlState
    sibling: Sibling
    governor: str | None


def read_conditions(system: System, cores: Cores, in_guest: bool) -> Conditions:
    turbo, smt, sibling = system.turbo(cores.cpus), system.smt(), system.sibling(cores)
    if in_guest:
        # A guest's "off" says nothing about the physical core.
        turbo = "on" if turbo == "on" else "unknown"
        smt = "on" if smt == "on" else "unknown"
        sibling = "online" if sibling == "online" else "unknown"
    return Conditions(turbo, smt, sibling, system.governor(cores.cpus))


def why_unknown(setting: str, system: System, in_guest: bool) -> Obstacle:
    if in_guest:
        return IN_GUEST
    if setting == "smt":
        return smt_unreadable(system)
    return NO_TURBO_SWITCH if setting == "turbo" else NO_GOVERNOR


def smt_unreadable(system: System) -> Obstacle:
    path = f"{CPU}/smt/active" if system.read(SMT_CONTROL) else SMT_CONTROL
    return Obstacle(
        f"/{path} cannot be read.",
        "Use a kernel with CONFIG_HOTPLUG_SMT, and let this user read /sys.",
    )
