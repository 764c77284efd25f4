"""Tries the helper on this machine's real settings, and believes only what it reads itself."""

from collections.abc import Iterator
from pathlib import Path

from curvebench.record.fields import ControlRequest
from curvebench.record.report import Finding
from curvebench_worker.control.client import Hold, Waiting, status, take_hold
from curvebench_worker.control.protocol import GOVERNOR, Request
from curvebench_worker.control.switchboard import snapshot
from curvebench_worker.host.conditions import IN_GUEST, LABELS, read_conditions
from curvebench_worker.host.doctor import control_finding, unknown, verified, wrong
from curvebench_worker.host.obstacle import Obstacle
from curvebench_worker.host.system import System

_SEE_LOG = "See the helper's log: journalctl --unit curvebench-control"


def check_control(system: System, socket: Path | None, while_busy: Waiting) -> Iterator[Finding]:
    if "hypervisor" in system.cpuinfo().get("flags", "").split():
        yield wrong("virtualisation", IN_GUEST)
        return
    yield (helper := control_finding(socket))
    if helper.state != "verified":
        return

    def hold(state: ControlRequest) -> Hold:
        return take_hold(socket, Request(turbo=state, smt=state), while_busy)

    # Under a hold, so that these are the operator's settings and not another run's.
    idle = hold("as-is")
    original = snapshot(system)
    idle.release()

    changing: ControlRequest | None = None
    for state in ("on", "off"):
        held = hold(state)
        try:
            findings = _prove(system, state, held)
            changing = state if snapshot(system) != original else changing
        finally:
            held.release()
        yield from findings
        yield _compare(f"restored after {state}", system, original)

    if changing is None:
        yield unknown("restored after a crash", Obstacle("Nothing could be changed.", _SEE_LOG))
        return
    # All that the helper sees of a killed process.
    hold(changing).connection.close()
    status(socket)
    yield _compare("restored after a crash", system, original)


def _prove(system: System, state: ControlRequest, held: Hold) -> list[Finding]:
    found = read_conditions(system, system.cores(), in_guest=False)

    def finding(name: str, wanted: str) -> Finding:
        check, value = f"{name} {wanted}", getattr(found, name) or "unknown"
        detail = f"{LABELS[name]} reads {value}."
        if value == wanted:
            return verified(check, detail)
        cause = held.obstacles.get(name, Obstacle("The helper saw no fault.", _SEE_LOG))
        judge = unknown if value == "unknown" else wrong
        return judge(check, Obstacle(f"{detail} {cause.reason}", cause.remedy))

    return [finding("turbo", state), finding("smt", state), finding("governor", GOVERNOR)]


def _compare(check: str, system: System, original: dict[str, str]) -> Finding:
    now = snapshot(system)
    for path, old in original.items():
        if (value := now.get(path, "nothing")) != old:
            return wrong(check, Obstacle(f"/{path} reads {value}, and was {old}.", _SEE_LOG))
    return verified(check, f"All {len(original)} files read as they did before.")
