"""What Linux says about the processors. A file that cannot be read means unknown, never off."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from curvebench.core import names
from curvebench.errors import CurvebenchError
from curvebench.record.environment import Sibling
from curvebench.record.fields import ControlState

CPU = "sys/devices/system/cpu"
NO_TURBO = f"{CPU}/intel_pstate/no_turbo"
MIN_PERFORMANCE = f"{CPU}/intel_pstate/min_perf_pct"
BOOST = f"{CPU}/cpufreq/boost"
SMT_CONTROL = f"{CPU}/smt/control"
ISOLATED = f"{CPU}/isolated"
PARTITIONED = "sys/fs/cgroup/cpuset.cpus.isolated"
_PMUS = "sys/bus/event_source/devices"
_WITHOUT_SIBLINGS = ("off", "forceoff", "1", "notsupported")
# The first Linux whose acpi-cpufreq gives each policy's boost truly (commit d92467ad9d9e).
_TRUE_POLICY_BOOST = (6, 10)
_MITIGATIONS = {
    "ssbd": r"^Speculation_Store_Bypass:.*mitigated",
    "stibp": r"^SpeculationIndirectBranch:.*disabled",
}


@dataclass(frozen=True)
class Cores:
    """Where to measure: one CPU from each allowed core, all of one type."""

    cpus: list[int]
    core_type: str | None = None
    pmu_type: int = 0


def _cpu_list(text: str | None) -> set[int]:
    spans = (part.partition("-") for part in (text or "").split(",") if part[:1].isdigit())
    return {cpu for low, _, high in spans for cpu in range(int(low), int(high or low) + 1)}


class System:
    """Every access goes through `load`, `store` and `entries`, which tests replace."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root

    def load(self, path: str) -> str:
        return (self._root / path).read_text(errors="replace").strip()

    def store(self, path: str, value: str) -> None:
        """For the control helper alone."""
        descriptor = os.open(self._root / path, os.O_WRONLY | os.O_TRUNC)
        try:
            os.write(descriptor, value.encode())
        finally:
            os.close(descriptor)

    def entries(self, folder: str, pattern: str) -> list[str]:
        return sorted(path.name for path in (self._root / folder).glob(pattern))

    def read(self, path: str) -> str | None:
        with suppress(OSError):
            return self.load(path)
        return None

    def read_cpus(self, path: str) -> set[int]:
        return _cpu_list(self.read(path))

    def allowed_cpus(self) -> set[int]:
        return os.sched_getaffinity(0)

    def keep_to(self, cpus: set[int]) -> None:
        """This thread, and all that it starts from now on."""
        os.sched_setaffinity(0, cpus)

    def isolated_cpus(self) -> set[int]:
        """Linux moves no process between these."""
        return self.read_cpus(ISOLATED) | self.read_cpus(PARTITIONED)

    def mitigations(self) -> list[str] | None:
        """Those that Linux switches on for single processes, as it once did under seccomp."""
        if (status := self.read("proc/self/status")) is None:
            return None
        return [name for name, line in _MITIGATIONS.items() if re.search(line, status, re.M)]

    def cpuinfo(self) -> dict[str, str]:
        first = (self.read("proc/cpuinfo") or "").partition("\n\n")[0]
        pairs = (line.partition(":") for line in first.splitlines())
        return {name.strip(): value.strip() for name, _, value in pairs}

    def core_types(self) -> list[str]:
        """The large cores first. Empty unless the processor is hybrid."""
        return list(self._cores_by_type())

    def _cores_by_type(self) -> dict[str, Cores]:
        found = {}
        for pmu in sorted(self.entries(_PMUS, "cpu_*"), key=lambda pmu: pmu != "cpu_core"):
            name, cpus = pmu.removeprefix("cpu_"), sorted(self.read_cpus(f"{_PMUS}/{pmu}/cpus"))
            found[name] = Cores(cpus, name, int(self.read(f"{_PMUS}/{pmu}/type") or 0))
        if (small := found.get("atom")) and "lowpower" not in found:
            # Meteor Lake's low-power cores share the E-cores' PMU, but not their third cache.
            cached = [cpu for cpu in small.cpus if self.read(f"{CPU}/cpu{cpu}/cache/index3/size")]
            if cached and (others := [cpu for cpu in small.cpus if cpu not in cached]):
                found["atom"] = Cores(cached, "atom", small.pmu_type)
                found["lowpower"] = Cores(others, "lowpower", small.pmu_type)
        return found

    def cores(self, core_type: str | None = None) -> Cores:
        """By default, of the first type that this process may run on."""
        allowed, types = self.allowed_cpus(), self._cores_by_type()
        if core_type and not types:
            raise CurvebenchError(
                f"This host has only one type of core, so {core_type!r} cannot be chosen."
            )
        for name in [names.require("core type", core_type, types)] if core_type else types:
            if cpus := allowed.intersection(types[name].cpus):
                return Cores(self._one_per_core(cpus), name, types[name].pmu_type)
        if core_type:
            raise CurvebenchError(
                f"No {core_type!r} core is online and allowed to this process. "
                "Widen its affinity or cpuset."
            )
        return Cores(self._one_per_core(allowed))

    def _one_per_core(self, cpus: set[int]) -> list[int]:
        chosen: list[int] = []
        for cpu in sorted(cpus):
            if self.threads_of(cpu).isdisjoint(chosen):
                chosen.append(cpu)
        return chosen

    def threads_of(self, cpu: int) -> set[int]:
        """The online threads of its core."""
        return self.read_cpus(f"{CPU}/cpu{cpu}/topology/thread_siblings_list")

    def governor(self, cpus: list[int]) -> str | None:
        found = {self.read(f"{CPU}/cpu{cpu}/cpufreq/scaling_governor") or "" for cpu in cpus}
        return " and ".join(sorted(found)) if found and all(found) else None

    def turbo(self, cpus: list[int]) -> ControlState:
        if (no_turbo := self.read(NO_TURBO)) in ("0", "1"):
            return "off" if no_turbo == "1" else "on"
        everywhere = self.read(BOOST)
        if everywhere == "0":
            return "off"
        # A core has one clock, which either of its threads can raise.
        threads = set(cpus).union(*map(self.threads_of, cpus))
        boosts = {self.read(f"{CPU}/cpu{cpu}/cpufreq/boost") or everywhere for cpu in threads}
        if "1" in boosts:
            return "on"
        return "off" if boosts == {"0"} and not self.policies_may_hide_boost() else "unknown"

    def uses_acpi_cpufreq(self) -> bool:
        policies = (f"{CPU}/cpufreq/{name}" for name in self.entries(f"{CPU}/cpufreq", "policy*"))
        drivers = (self.read(f"{policy}/scaling_driver") for policy in policies)
        return next(filter(None, drivers), None) == "acpi-cpufreq"

    def policies_may_hide_boost(self) -> bool:
        """Whether a policy's `boost` may read 0 while it boosts."""
        release = re.findall(r"\d+", self.read("proc/sys/kernel/osrelease") or "")[:2]
        is_mended = tuple(map(int, release)) >= _TRUE_POLICY_BOOST
        return not is_mended and self.read(BOOST) != "0" and self.uses_acpi_cpufreq()

    def smt(self) -> ControlState:
        active = self.read(SMT_CONTROL) and self.read(f"{CPU}/smt/active")
        return "on" if active == "1" else "off" if active == "0" else "unknown"

    def sibling(self, cores: Cores) -> Sibling:
        counts = {len(self.threads_of(cpu)) for cpu in cores.cpus}
        if any(count > 1 for count in counts):
            return "online"
        if self.smt() == "off" and self.read(SMT_CONTROL) in _WITHOUT_SIBLINGS:
            return "smt-off"
        present, online = self.read_cpus(f"{CPU}/present"), self.read_cpus(f"{CPU}/online")
        if self.smt() == "unknown" or counts != {1} or not present or not online:
            return "unknown"
        # An offline thread leaves its core's list. A hybrid's small cores never had one.
        return "offline" if present - online and cores.core_type in (None, "core") else "none"
