"""Sets the fixed list of settings and puts them back. Nothing else writes to sysfs."""

import errno
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from curvebench_worker.control.journal import Journal, Step
from curvebench_worker.control.protocol import GOVERNOR, Request
from curvebench_worker.host.conditions import (
    NO_GOVERNOR,
    NO_TURBO_SWITCH,
    STOP_OTHER_TOOLS,
    smt_unreadable,
)
from curvebench_worker.host.obstacle import Obstacle
from curvebench_worker.host.system import (
    BOOST,
    CPU,
    MIN_PERFORMANCE,
    NO_TURBO,
    SMT_CONTROL,
    System,
)

log = logging.getLogger("curvebench.control")

# Switching turbo off lowers the least performance, and switching it on does not raise it again.
_NO_TURBO_FILES = [NO_TURBO, MIN_PERFORMANCE]
_SEE_KERNEL_LOG = "See the kernel's log: dmesg"
_REMEDIES = {
    errno.EROFS: "Run the helper on the host itself, where /sys is writable.",
    errno.EACCES: "Run the helper as root, under no profile that guards /sys.",
    errno.EINVAL: "The driver refuses the value. Check the firmware's set-up, and dmesg.",
    errno.EOPNOTSUPP: "Enable boost in the firmware's set-up, if the processor has it.",
}
_TURBO_LOCKED = Obstacle("The firmware has disabled turbo.", "Enable it in the firmware's set-up.")
_SMT_FIXED = {
    "forceoff": Obstacle("SMT is forced off until the next boot.", "Reboot without nosmt=force."),
    "notsupported": Obstacle(
        "Linux sees no SMT.", "Enable it in the firmware's set-up, if the processor has it."
    ),
    "notimplemented": Obstacle(
        "This kernel cannot switch SMT.", "Set it in the firmware's set-up."
    ),
}
_SIBLINGS_OFFLINE = Obstacle(
    "SMT is allowed, but every sibling thread was taken offline.",
    f"As root, write 1 to /{CPU}/cpu*/online.",
)


class Switchboard:
    def __init__(self, system: System, journal: Journal) -> None:
        self._system, self._journal = system, journal
        self.unrestored: Obstacle | None = None

    def apply(self, request: Request) -> dict[str, Obstacle]:
        """One setting's failure does not keep the others from being set."""
        if not request.changes_anything:
            return {}
        frequency: dict[str, Callable[[], Obstacle | None]] = {"governor": self._set_governor}
        if request.turbo != "as-is":
            frequency["turbo"] = partial(self._set_turbo, request.turbo == "on")
        # Before SMT, since the policy of an offline CPU can be neither read nor written.
        outcomes = {name: change() for name, change in frequency.items()}
        if request.smt != "as-is":
            outcomes["smt"] = self._set_smt(request.smt)
        if request.smt == "on":
            # For the policies that have just come online.
            outcomes |= {name: change() for name, change in frequency.items() if not outcomes[name]}
        if _boost_can_return(self._system) and (obstacle := self._stop_boost_again()):
            outcomes["turbo"] = obstacle
        return {name: obstacle for name, obstacle in outcomes.items() if obstacle}

    def restore(self) -> None:
        """Undoes the steps in reverse order. One that fails stays in the journal for next time."""
        steps, faults = list(self._journal.steps), []
        for index, step in reversed(list(enumerate(steps))):
            if differing := self._undo(step):
                faults += differing
            else:
                # At once: undoing an earlier step may take this one's files offline.
                self._journal.forget(index)
        self.unrestored = None
        if faults:
            more = f", nor {len(faults) - 1} more" if len(faults) > 1 else ""
            self.unrestored = Obstacle(
                f"The helper could not restore {faults[0]}{more}.",
                f"It tries again at each request. The old values are in {self._journal.file}.",
            )
        elif steps:
            log.info("Restored the host.")

    def _undo(self, step: Step) -> list[str]:
        for path, old in step.items():
            # After a switch that stopped halfway, smt/control still reads as before.
            if path == SMT_CONTROL or self._system.read(path) != old:
                with suppress(OSError):
                    self._system.store(path, old)
        if SMT_CONTROL in step and BOOST in step and _boost_can_return(self._system):
            self._toggle_boost()
        return [f"/{path} to {old}" for path, old in step.items() if self._system.read(path) != old]

    def _set_governor(self) -> Obstacle | None:
        if not (governors := _policy_files(self._system, "scaling_governor")):
            return NO_GOVERNOR
        return self._change(dict.fromkeys(governors, GOVERNOR), _governor_files(self._system))

    def _set_turbo(self, on: bool) -> Obstacle | None:
        if self._system.read(NO_TURBO) is not None:
            return self._change({NO_TURBO: "0" if on else "1"}, _NO_TURBO_FILES)
        everywhere, policies = self._system.read(BOOST), _policy_files(self._system, "boost")
        if everywhere is None and not policies:
            return NO_TURBO_SWITCH
        switches = policies if everywhere is None else [BOOST, *policies] if on else [BOOST]
        wanted = dict.fromkeys(switches, "1" if on else "0")
        return self._change(wanted, _boost_files(self._system))

    def _stop_boost_again(self) -> Obstacle | None:
        return self._remember([BOOST]) or self._toggle_boost()

    def _toggle_boost(self) -> Obstacle | None:
        """Most kernels ignore a write of the value that the switch already shows."""
        return self._write(BOOST, "1") or self._write(BOOST, "0")

    def _set_smt(self, wanted: str) -> Obstacle | None:
        control, state = self._system.read(SMT_CONTROL), self._system.smt()
        if control is None or state == "unknown":
            return smt_unreadable(self._system)
        if control in _SMT_FIXED:
            return None if state == wanted else _SMT_FIXED[control]
        # Switching SMT on also wakes the CPUs that the operator had taken offline.
        # A policy that comes back online forgets its own boost.
        affected = [*_smt_files(self._system), *_boost_files(self._system)]
        if obstacle := self._change({SMT_CONTROL: wanted}, affected):
            return obstacle
        return _SIBLINGS_OFFLINE if wanted == "on" and self._system.smt() == "off" else None

    def _change(self, wanted: dict[str, str], affected: list[str]) -> Obstacle | None:
        if all(self._system.read(path) == value for path, value in wanted.items()):
            return None
        if obstacle := self._remember(affected):
            return obstacle
        obstacles = [self._write(path, value) for path, value in wanted.items()]
        return next(filter(None, obstacles), None)

    def _remember(self, affected: list[str]) -> Obstacle | None:
        try:
            self._journal.add(_values(self._system, affected))
        except OSError as error:
            return Obstacle(
                f"The helper could not write its journal, so it changed nothing: {error.strerror}.",
                f"Make {self._journal.file.parent} writable, with room to spare.",
            )
        return None

    def _write(self, path: str, value: str) -> Obstacle | None:
        try:
            if self._system.load(path) != value:
                self._system.store(path, value)
            found = self._system.load(path)
        except OSError as error:
            if (path, error.errno) == (NO_TURBO, errno.EPERM):
                return _TURBO_LOCKED
            remedy = _REMEDIES.get(error.errno or 0, _SEE_KERNEL_LOG)
            return Obstacle(f"The helper could not set /{path}: {error.strerror}.", remedy)
        if found == value:
            return None
        return Obstacle(
            f"The helper could not set /{path}: it reads {found} after {value} was written.",
            STOP_OTHER_TOOLS,
        )


def snapshot(system: System) -> dict[str, str]:
    """Every file that the helper's work can change."""
    turbo = [*_NO_TURBO_FILES, *_boost_files(system)]
    return _values(system, [*_governor_files(system), *turbo, *_smt_files(system)])


def _values(system: System, paths: Iterable[str]) -> dict[str, str]:
    return {path: value for path in paths if (value := system.read(path)) is not None}


def _policy_files(system: System, name: str) -> list[str]:
    """Of the policies that have a CPU online."""
    policies = system.entries(f"{CPU}/cpufreq", "policy*")
    return list(_values(system, (f"{CPU}/cpufreq/{policy}/{name}" for policy in policies)))


def _boost_files(system: System) -> list[str]:
    """The global switch overwrites the policies' own, and at 0 forbids writing them."""
    if system.read(BOOST) == "0":
        return [BOOST]
    policies = _values(system, _policy_files(system, "boost"))
    # To write a false 0 back would really switch boost off.
    doubtful = "0" if system.policies_may_hide_boost() else None
    return [BOOST, *(path for path, value in policies.items() if value != doubtful)]


def _boost_can_return(system: System) -> bool:
    """acpi-cpufreq enables boost on a CPU that goes offline. Intel has one bit for the package."""
    return system.read(BOOST) == "0" and system.uses_acpi_cpufreq()


def _governor_files(system: System) -> list[str]:
    """The governors, and then what a change of governor resets."""
    governors = _values(system, _policy_files(system, "scaling_governor"))
    speeds = [
        path.removesuffix("governor") + "setspeed"
        for path, governor in governors.items()
        if governor == "userspace"
    ]
    return [*governors, *speeds, *_policy_files(system, "energy_performance_preference")]


def _smt_files(system: System) -> list[str]:
    return [SMT_CONTROL, *(f"{CPU}/{cpu}/online" for cpu in system.entries(CPU, "cpu[0-9]*"))]
