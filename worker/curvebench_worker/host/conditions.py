"""The settings that a measurement depends on, as they read at one moment."""

from dataclasses import dataclass

from curvebench.record.environment import Sibling
from curvebench.record.fields import ControlState
from curvebench_worker.host.obstacle import Obstacle
from curvebench_worker.host.system import BOOST, CPU, SMT_CONTROL, Cores, System

LABELS = {"turbo": "Turbo", "smt": "SMT", "sibling": "The sibling", "governor": "The governor"}

STOP_OTHER_TOOLS = "Stop whatever else sets it, such as tuned, TLP or power-profiles-daemon."
IN_GUEST = Obstacle("A virtual machine cannot see the physical core.", "Use a bare-metal host.")
NO_TURBO_SWITCH = Obstacle(
    "Linux shows no turbo switch: neither intel_pstate/no_turbo nor cpufreq/boost can be read.",
    "Let the operating system manage frequency in the firmware's set-up, with intel_pstate, "
    "acpi-cpufreq or amd-pstate. An older amd-pstate may need a newer kernel.",
)
HIDDEN_BOOST = Obstacle(
    "Before Linux 6.10, acpi-cpufreq can show a policy's boost as 0 while it is on.",
    f"Give --turbo off with the control helper or, as root, write 0 to /{BOOST}.",
)
BOOSTS_ANYWAY = Obstacle(
    "Linux shows it as off, yet the core runs faster than its nominal rate.",
    f"Under acpi-cpufreq, taking a CPU offline does that: as root, write 1 and then 0 to /{BOOST}. "
    "Otherwise switch turbo off in the firmware's set-up.",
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


def read_conditions(
    system: System, cores: Cores, in_guest: bool, boosts_anyway: bool = False
) -> Conditions:
    turbo = "on" if boosts_anyway else system.turbo(cores.cpus)
    smt, sibling = system.smt(), system.sibling(cores)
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
    if setting == "turbo":
        return (
            HIDDEN_BOOST if system.read(BOOST) and system.uses_acpi_cpufreq() else NO_TURBO_SWITCH
        )
    return NO_GOVERNOR


def smt_unreadable(system: System) -> Obstacle:
    path = f"{CPU}/smt/active" if system.read(SMT_CONTROL) else SMT_CONTROL
    return Obstacle(
        f"/{path} cannot be read.",
        "Use a kernel with CONFIG_HOTPLUG_SMT, and let this user read /sys.",
    )
