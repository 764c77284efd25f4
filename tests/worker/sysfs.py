"""A stand-in for /sys behind `System`'s calls, with the kernel's errors and side effects.

Its state is a file, so that a helper in another process shares it. As a program, this module is
`curvebench` on that stand-in: python -m tests.worker.sysfs STATE_FILE ARGUMENT...
"""

import errno
import json
import os
import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from curvebench_worker.host.system import BOOST, CPU, MIN_PERFORMANCE, NO_TURBO, SMT_CONTROL, System

BOOT_ID = "proc/sys/kernel/random/boot_id"
RELEASE = "proc/sys/kernel/osrelease"
PMUS = "sys/bus/event_source/devices"
_OF_POLICY = re.compile(rf"{CPU}/(?:cpufreq/policy(\d+)|cpu(\d+)/cpufreq)/(\w+)")
_OF_CPU = re.compile(rf"{CPU}/cpu(\d+)/(online|topology/thread_siblings_list)")
_WITHOUT_TURBO = 70


def _error(number):
    return OSError(number, os.strerror(number))


def _listed(cpus):
    return ",".join(map(str, sorted(cpus)))


def policy(cpu, name):
    """A policy's number need not be its CPU's."""
    return f"{CPU}/cpufreq/policy{cpu + 100}/{name}"


def make_state(
    files=(),
    *,
    cores=((0, 2), (1, 3)),
    per_policy=None,
    governors=("performance", "powersave"),
    smt="on",
    offline=(),
    refused=(),
    **traits,
):
    """The first thread of each core is its primary. `refused` maps patterns to a write's errno."""
    cpus = [cpu for core in cores for cpu in core]
    if smt in ("off", "forceoff"):
        offline = [*offline, *(cpu for core in cores for cpu in core[1:])]
    if per_policy is None:
        per_policy = {"scaling_governor": "powersave"}
    own = {policy(cpu, name): value for cpu in cpus for name, value in per_policy.items()}
    common = {BOOT_ID: "first", RELEASE: "6.12.0", SMT_CONTROL: smt, f"{CPU}/isolated": ""}
    return {
        "files": common | own | dict(files),
        "cores": cores,
        "online": sorted(set(cpus) - set(offline)),
        "governors": governors,
        "refused": dict(refused),
        "unreadable": {},
        "writes": [],
        **traits,
    }


_INTEL = {"scaling_governor": "powersave", "energy_performance_preference": "balance_power"}
_AMD = {"scaling_governor": "powersave", "boost": "1", "scaling_driver": "amd-pstate"}
_ACPI = {"scaling_governor": "userspace", "scaling_setspeed": "2100000"}
_HYBRID = {
    f"{PMUS}/cpu_core/cpus": "0-15",
    f"{PMUS}/cpu_core/type": "4",
    f"{PMUS}/cpu_atom/cpus": "16-23",
    f"{PMUS}/cpu_atom/type": "10",
}
_HYBRID_CORES = [(cpu, cpu + 1) for cpu in range(0, 16, 2)] + [(cpu,) for cpu in range(16, 24)]


def _with_acpi_cpufreq(files, policies=None, **fields):
    """On Intel, where the package has one bit for boost. `boosting` is that bit."""
    own = {"scaling_driver": "acpi-cpufreq"} | ({"boost": policies} if policies else {})
    governors, boosting = ("performance", "userspace"), files[BOOST] == "1"
    return make_state(
        files, per_policy=_ACPI | own, governors=governors, boosting=boosting, **fields
    )


MACHINES = {
    "intel": make_state({NO_TURBO: "0", MIN_PERFORMANCE: "100"}, per_policy=_INTEL),
    "intel-locked": make_state({NO_TURBO: "1"}, per_policy=_INTEL, refused={NO_TURBO: errno.EPERM}),
    "acpi-cpufreq": _with_acpi_cpufreq({BOOST: "1"}, "1"),
    "acpi-6.1": _with_acpi_cpufreq({BOOST: "1", RELEASE: "6.1.0-28-amd64"}),
    "acpi-6.8": _with_acpi_cpufreq(
        {BOOST: "1", RELEASE: "6.8.0-31-generic"}, "0", false_zeros=True
    ),
    "acpi-boost-off": _with_acpi_cpufreq({BOOST: "0"}, "0"),
    "acpi-all-off": _with_acpi_cpufreq({BOOST: "0"}, "0", smt="off"),
    "amd-sibling-unboosted": make_state({BOOST: "1", policy(2, "boost"): "0"}, per_policy=_AMD),
    "amd-pstate": make_state({BOOST: "1", policy(1, "boost"): "0"}, per_policy=_AMD),
    "amd-boost-off": make_state({BOOST: "0"}, per_policy=_AMD | {"boost": "0"}),
    "amd-per-policy": make_state(per_policy=_AMD),
    "amd-no-boost": make_state(
        per_policy=_AMD | {"boost": "0"}, refused={"*/boost": errno.EOPNOTSUPP}
    ),
    "hybrid": make_state({NO_TURBO: "0", **_HYBRID}, cores=_HYBRID_CORES, per_policy=_INTEL),
    "forceoff": make_state({NO_TURBO: "0"}, smt="forceoff"),
    "smt-off": make_state(per_policy=_AMD, smt="off"),
    "one-sibling-offline": make_state({NO_TURBO: "0"}, offline=[2]),
    "siblings-offline": make_state({NO_TURBO: "0"}, offline=[2, 3]),
    "stubborn-cpu": make_state({NO_TURBO: "0"}, stubborn=3),
    "container": make_state({BOOST: "1"}, refused={"*": errno.EROFS}),
    "guest": make_state(
        {"proc/cpuinfo": "flags: fpu hypervisor"},
        cores=((0,), (1,)),
        per_policy={},
        smt="notsupported",
    ),
}


class FakeSysfs(System):
    def __init__(self, file, state=None):
        self.file = Path(file)
        if state:
            self._save(state)

    @property
    def state(self):
        return json.loads(self.file.read_bytes())

    def _save(self, state):
        draft = self.file.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(state))
        draft.replace(self.file)

    def alter(self, files=(), **fields):
        """Behind the helper's back."""
        state = self.state | fields
        state["files"] |= dict(files)
        self._save(state)

    def settings(self):
        """What is true of the machine, whatever its files say."""
        state = self.state
        cpus = [cpu for core in state["cores"] for cpu in core]
        untold = [cpu for cpu in cpus if state.get("false_zeros") or cpu not in state["online"]]
        files = state["files"] | {policy(cpu, "boost"): None for cpu in untold}
        return files, state["online"], state.get("boosting")

    def allowed_cpus(self):
        state = self.state
        return set(state["online"]) & set(state.get("allowed", state["online"]))

    def keep_to(self, cpus):
        if cpus.isdisjoint(self.state["online"]):
            raise _error(errno.EINVAL)
        self.alter(allowed=sorted(cpus))

    def entries(self, folder, pattern):
        state = self.state
        paths = [*state["files"], *(f"{CPU}/cpu{cpu}" for core in state["cores"] for cpu in core)]
        inside = (path.removeprefix(f"{folder}/") for path in paths if path.startswith(folder))
        return sorted({name for path in inside if fnmatchcase(name := path.split("/")[0], pattern)})

    def load(self, path):
        state = self.state
        if path in state["unreadable"]:
            raise _error(state["unreadable"][path])
        online = set(state["online"])
        threads = {cpu: online & set(core) for core in state["cores"] for cpu in core}
        files = state["files"] | {
            f"{CPU}/online": _listed(online),
            f"{CPU}/present": _listed(threads),
            f"{CPU}/smt/active": str(int(any(len(each) > 1 for each in threads.values()))),
        }
        if match := _OF_CPU.fullmatch(path):
            cpu = int(match[1])
            if match[2] == "online" and cpu != state["cores"][0][0]:
                return str(int(cpu in online))
            if match[2] != "online" and cpu in online:
                return _listed(threads[cpu])
        elif match := _OF_POLICY.fullmatch(path):
            cpu = int(match[1]) - 100 if match[1] else int(match[2])
            path = policy(cpu, match[3])
            if path in files and cpu not in online:
                raise _error(errno.EBUSY)
        if path not in files:
            raise _error(errno.ENOENT)
        return files[path]

    def store(self, path, value):
        old, state = self.load(path), self.state
        state["writes"].append([path, value])
        try:
            for pattern, number in state["refused"].items():
                if fnmatchcase(path, pattern):
                    raise _error(number)
            if path not in state.get("deaf", ()):
                _apply(state, path, old, value)
        finally:
            self._save(state)


def _apply(state, path, old, value):
    files = state["files"]
    if match := _OF_CPU.fullmatch(path):
        _plug(state, int(match[1]), value == "1")
        return
    if path == SMT_CONTROL:
        _switch_smt(state, old, value)
    elif path.endswith("scaling_governor"):
        if value not in state["governors"]:
            raise _error(errno.EINVAL)
        resets = {"energy_performance_preference": "performance", "scaling_setspeed": "3000000"}
        for name, reset in resets.items():
            if (other := path.replace("scaling_governor", name)) in files:
                files[other] = reset
    elif path.endswith("preference"):
        if files[path.replace("energy_performance_preference", "scaling_governor")] != "powersave":
            raise _error(errno.EBUSY)
    elif path.endswith(("boost", "no_turbo")):
        if value not in ("0", "1") or (path != BOOST and files.get(BOOST) == "0"):
            raise _error(errno.EINVAL)
        if path == BOOST and value != old:
            active = (policy(cpu, "boost") for cpu in state["online"])
            files |= {each: value for each in active if each in files}
        if "boosting" in state and value != old:
            state["boosting"] = value == "1"
        if (path, value) == (NO_TURBO, "1") and MIN_PERFORMANCE in files:
            files[MIN_PERFORMANCE] = str(min(int(files[MIN_PERFORMANCE]), _WITHOUT_TURBO))
    files[path] = value


def _switch_smt(state, old, value):
    assert value != "forceoff"
    if old in ("forceoff", "notsupported"):
        raise _error(errno.EPERM if old == "forceoff" else errno.ENODEV)
    if value not in ("on", "off"):
        raise _error(errno.EINVAL)
    if value == "off":
        for cpu in sorted(cpu for core in state["cores"] for cpu in core[1:]):
            _plug(state, cpu, False)
    elif old == "off":
        state["files"][SMT_CONTROL] = "on"
        for cpu in sorted(cpu for core in state["cores"] for cpu in core):
            _plug(state, cpu, True)


def _plug(state, cpu, online):
    secondary = any(cpu in core[1:] for core in state["cores"])
    if online and secondary and state["files"][SMT_CONTROL] != "on":
        raise _error(errno.EPERM)
    if not online and cpu == state.get("stubborn"):
        raise _error(errno.EBUSY)
    if online == (cpu in state["online"]):
        return
    state["online"] = sorted(set(state["online"]) ^ {cpu})
    files, own = state["files"], policy(cpu, "boost")
    if online and own in files and BOOST in files:
        files[own] = "0" if state.get("false_zeros") else files[BOOST]
    if "boosting" in state:
        state["boosting"] = not online or files[BOOST] == "1"
    left = set(state.get("allowed", ())) & set(state["online"])
    if state.get("forgets_affinity") or not left:
        state.pop("allowed", None)


if __name__ == "__main__":
    from curvebench.cli.main import main
    from curvebench_worker.commands import control

    fake = FakeSysfs(sys.argv.pop(1))
    control.System = lambda: fake
    main()
