"""Holds the host for one run: has its controls set, proves them, and watches that they stay."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict

from curvebench.errors import CurvebenchError
from curvebench.record import Control, Controls, Environment, Result, RunRequest
from curvebench_worker.control.client import HelperUnavailableError, Hold, Waiting, take_hold
from curvebench_worker.control.protocol import GOVERNOR, Request
from curvebench_worker.host.conditions import (
    BOOSTS_ANYWAY,
    LABELS,
    STOP_OTHER_TOOLS,
    Conditions,
    why_unknown,
)
from curvebench_worker.host.lock import machine_lock
from curvebench_worker.host.machine import choose_cores
from curvebench_worker.host.obstacle import Obstacle
from curvebench_worker.host.system import CPU, System
from curvebench_worker.workbench import Workbench

log = logging.getLogger("curvebench.worker")

_SET_BACK = Obstacle("It did not stay as the helper set it.", STOP_OTHER_TOOLS)


class Watch:
    """The conditions at the start of a run, and the first reading that differed from them."""

    def __init__(
        self, bench: Workbench, wanted: Request, obstacles: dict[str, Obstacle], strict: bool
    ) -> None:
        self._system, self._machine = bench.system, bench.machine
        self._wanted, self._obstacles, self._strict = wanted, obstacles, strict
        self._before = self._after = self._read()
        self._invalidated: str | None = None
        if strict:
            self._require_proof()

    def look(self) -> None:
        """Between launches too, since a setting may be changed and then changed back."""
        if self._invalidated:
            return
        now = self._read()
        watched = ["turbo", "smt", "sibling"]
        if self._wanted.changes_anything:
            watched.append("governor")
        old, new = asdict(self._before), asdict(now)
        changes = [
            f"{LABELS[name]} went from {old[name] or 'unknown'} to {new[name] or 'unknown'}."
            for name in watched
            if old[name] != new[name]
        ]
        if changes:
            self._after = now
            self._invalidated = " ".join(
                ["The run is invalid, as the host changed during it.", *changes, STOP_OTHER_TOOLS]
            )
            if self._strict:
                raise CurvebenchError(self._invalidated)

    def environment(self) -> Environment:
        governor = self._before.governor
        unset = self._wanted.changes_anything and governor not in (None, GOVERNOR)
        cause = self._obstacles.get("governor", _SET_BACK).reason
        facts = {
            "controls": Controls(turbo=self._control("turbo"), smt=self._control("smt")),
            "sibling": self._before.sibling,
            "governor": governor,
            "governor_reason": f"The governor is {governor}, not {GOVERNOR}. {cause}"
            if unset
            else None,
            "invalidated": self._invalidated,
        }
        return self._machine.environment.model_copy(update=facts)

    def qualify(self, result: Result) -> Result:
        """A figure from an invalidated run is kept, and ranks nowhere."""
        if self._invalidated and result.grade:
            return result.model_copy(update={"grade": "contended", "reason": self._invalidated})
        return result

    def _read(self) -> Conditions:
        return self._machine.conditions(self._system)

    def _control(self, name: str) -> Control:
        control = Control(
            requested=getattr(self._wanted, name),
            before=getattr(self._before, name),
            after=getattr(self._after, name),
        )
        if obstacle := self._unmet(name):
            control.reason = (
                f"{LABELS[name]} is {control.before}, not {control.requested}. {obstacle.reason}"
            )
            control.remedy = obstacle.remedy
        return control

    def _unmet(self, name: str) -> Obstacle | None:
        found = getattr(self._before, name)
        if getattr(self._wanted, name) in ("as-is", found):
            return None
        if found == "unknown" or self._machine.in_guest:
            return why_unknown(name, self._system, self._machine.in_guest)
        if name == "turbo" and self._machine.boosts_anyway:
            return BOOSTS_ANYWAY
        return self._obstacles.get(name, _SET_BACK)

    def _require_proof(self) -> None:
        faults = [
            f"It needs {label} {getattr(self._wanted, name)}, but {label} is "
            f"{getattr(self._before, name)}. {obstacle.reason} {obstacle.remedy}"
            for name, label in (("turbo", "turbo"), ("smt", "SMT"))
            if (obstacle := self._unmet(name))
        ]
        counter = self._machine.environment.counter
        if counter and counter.clock != "pmu":
            faults.append(f"It needs the PMU. {counter.reason} {counter.remedy}")
        if faults:
            raise CurvebenchError("\n".join(["The run is strict, and cannot start.", *faults]))


@contextmanager
def hold_host(
    bench: Workbench,
    request: RunRequest,
    wanted: Request,
    while_busy: Waiting,
    while_switching: Waiting,
) -> Iterator[Watch]:
    """Leaves `bench.machine` describing the cores to measure on, as they are once SMT is set."""
    with ExitStack() as held:
        held.enter_context(machine_lock(bench.settings.lock_file, while_busy))
        system = bench.system
        allowed = system.allowed_cpus()
        barred = system.read_cpus(f"{CPU}/online") - allowed
        held.callback(_keep_off, system, barred, allowed)
        try:
            # Even to change nothing: a helper that is held refuses everyone else, kernels too.
            hold = take_hold(bench.settings.control_socket, wanted, while_busy, while_switching)
        except HelperUnavailableError as error:
            obstacles = dict.fromkeys(("turbo", "smt", "governor"), error.obstacle)
        else:
            held.callback(_release, hold, while_switching)
            obstacles = hold.obstacles
        if not _keep_off(system, barred, allowed):
            raise CurvebenchError(
                "With SMT off, none of the CPUs that this process may use is online. "
                "Allow it the first thread of a core."
            )
        bench.machine = choose_cores(bench.machine, system, request.core_type)
        yield Watch(bench, wanted, obstacles, request.strict)


def _keep_off(system: System, barred: set[int], allowed: set[int]) -> bool:
    """Linux widens a process's CPUs when all of them go offline and, before 6.2, at any hotplug
    inside a cpuset. False if they cannot be narrowed again."""
    try:
        if system.allowed_cpus() & barred:
            system.keep_to(allowed)
    except OSError:
        return False
    return True


def _release(hold: Hold, while_switching: Waiting) -> None:
    if unrestored := hold.release(while_switching):
        log.warning("%s %s", unrestored.reason, unrestored.remedy)
