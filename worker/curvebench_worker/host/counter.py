"""Chooses between the PMU and the calibrated TSC, and says why."""

import errno
import os
from pathlib import Path

from curvebench.record import Counter
from curvebench_worker.host.obstacle import Obstacle
from curvebench_worker.host.system import Cores
from curvebench_worker.process import run_child

_SLOWEST_READING = 1000
_LEAST_QUIET_BLOCKS = 20
# A nominal rate lies within a few percent of the TSC's, and turbo's first step is further off.
_ABOVE_NOMINAL = 1.05

CHOSEN_TSC = Counter(
    clock="calibrated-tsc",
    reason="CURVEBENCH_CLOCK chooses the TSC.",
    remedy="Unset it to use the PMU where there is one.",
)
_NO_PMU = Obstacle(
    "The system offers no cycle counter.", "Use bare metal, or a guest with a virtual PMU."
)
_NO_RDPMC = Obstacle(
    "Programs may not read the cycle counter with rdpmc.",
    "As root, write 1 to /sys/bus/event_source/devices/cpu*/rdpmc.",
)
_CAUSES = {
    errno.EACCES: Obstacle(
        "kernel.perf_event_paranoid forbids the cycle counter.",
        "As root, run: sysctl kernel.perf_event_paranoid=2",
    ),
    errno.EPERM: Obstacle(
        "perf_event_open is blocked, as Docker's seccomp filter does by default.",
        "Run the worker outside a container, or give the container CAP_PERFMON. "
        "A Docker engine from before August 2022 blocks the call even then.",
    ),
    errno.EBUSY: Obstacle("Another program holds the PMU.", "Stop the other profiler."),
    errno.ENOTTY: _NO_RDPMC,
    **dict.fromkeys((errno.ENOENT, errno.ENODEV, errno.EOPNOTSUPP, errno.ENOSYS), _NO_PMU),
}


def choose_counter(inspector: Path, cores: Cores) -> Counter:
    if (cause := _obstacle(inspector, cores)) is None:
        return Counter(clock="pmu")
    return Counter(clock="calibrated-tsc", reason=cause.reason, remedy=cause.remedy)


def outruns_tsc(inspector: Path, cores: Cores) -> bool:
    """Proof of turbo that does not rest on what Linux believes."""
    outcome = run_child([inspector, str(cores.cpus[0])], timeout=30)
    return outcome.code == 0 and float(outcome.output) > _ABOVE_NOMINAL


def _obstacle(inspector: Path, cores: Cores) -> Obstacle | None:
    outcome = run_child([inspector, str(cores.cpus[0]), str(cores.pmu_type)], timeout=30)
    if outcome.code != 0:
        return _NO_RDPMC
    error, reading_ticks, cycles_per_addition, on_pmu, on_tsc = map(float, outcome.output.split())
    if number := int(error):
        failed = Obstacle(f"perf_event_open failed: {os.strerror(number)}.", _NO_PMU.remedy)
        return _CAUSES.get(number, failed)
    # Contention can slow the chain, but nothing speeds it up. A failed reading is NaN.
    if not 0.97 < cycles_per_addition < 1.5:
        return Obstacle(
            "The PMU's counter does not count core cycles.", "Stop other users of the PMU."
        )
    if not reading_ticks < _SLOWEST_READING:
        return Obstacle("The hypervisor traps each reading of the PMU.", "Use bare metal.")
    # A busy core passes on neither clock, and says nothing against the PMU.
    if on_tsc >= _LEAST_QUIET_BLOCKS and on_pmu < on_tsc / 4:
        return Obstacle(
            "The PMU's readings are too unsteady to pass the gate, and the TSC's pass.",
            "Use bare metal.",
        )
    return None
