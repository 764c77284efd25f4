"""Launches the kernels in shuffled rounds, until each has enough or the budget is spent."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable

from curvebench.record.statistics import MIN_LAUNCHES, MIN_SAMPLES
from curvebench_worker.failure import KernelError
from curvebench_worker.host.machine import Machine
from curvebench_worker.measure import harness
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.timing import Timing

# Heartbeats and cancellation wait for the end of a launch.
_LONGEST_WAIT_SECONDS = 2.0
_LAUNCHES_PAST_BUDGET = 2 * MIN_LAUNCHES
# The last of the budget goes first to kernels that would otherwise be `contended`.
_RESERVED_SHARE = 0.5


class Sampler:
    def __init__(self, machine: Machine, floor: Floor, budget: float, seed: int) -> None:
        self._floor = floor
        self._budget = budget
        self.waited = 0.0
        self._past_budget: Counter[int] = Counter()
        self._random = random.Random(seed)
        self._cpus = list(machine.cores.cpus)
        self._pmu_type = machine.pmu_type

    @property
    def _patience(self) -> float:
        return self._budget - self.waited

    def sample(self, timings: list[Timing], progress: Callable[[int, int], None]) -> None:
        while True:
            gated = {i: len(t.gated(self._floor)) for i, t in enumerate(timings) if not t.failure}
            wanted = {i: timings[i].wanted_launches() for i in gated}
            if not (due := [i for i in gated if self._is_due(i, gated, wanted[i])]):
                return
            self._random.shuffle(due)
            fewest_threads, too_many_threads = min(timings[i].threads for i in due), math.inf
            for i in due:
                timing = timings[i]
                if timing.threads >= too_many_threads or not self._is_due(i, gated, wanted[i]):
                    continue
                progress(sum(min(gated[j], wanted[j]) for j in gated), sum(wanted.values()))
                self._past_budget[i] += self._patience <= 0
                try:
                    waited_in_vain = self._launch(timing)
                except KernelError as error:
                    timing.failure = error
                    del gated[i]
                    continue
                gated[i] = len(timing.gated(self._floor))
                # While one core is busy, kernels that need fewer can go on without waiting.
                if waited_in_vain and timing.threads > fewest_threads:
                    too_many_threads = timing.threads

    def _is_due(self, index: int, gated: dict[int, int], wanted: int) -> bool:
        if gated[index] < MIN_LAUNCHES:
            return self._past_budget[index] < _LAUNCHES_PAST_BUDGET
        all_have_a_grade = min(gated.values()) >= MIN_LAUNCHES
        reserved = 0 if all_have_a_grade else _RESERVED_SHARE * self._budget
        return gated[index] < wanted and self._patience > reserved

    def _launch(self, timing: Timing) -> bool:
        """True if it waited as long as it might, and still has too few gated samples."""
        gated_before = len(timing.gated(self._floor))
        wait = min(max(self._patience, 0), _LONGEST_WAIT_SECONDS)
        started = time.monotonic()
        launch = harness.launch(
            timing.program,
            cpus=self._cpus,
            pmu_type=self._pmu_type,
            samples=timing.wanted_samples(may_wait=wait > 0),
            wait=wait,
            ceiling=self._floor.ceiling,
            seed=(seed := self._random.getrandbits(63)),
            first_input=timing.audit.first_input,
        )
        timing.audit.note(seed, launch.trail)
        timing.launches.append(launch)
        self._floor.observe(launch.floors)

        # A launch that does not count was waiting from start to end.
        counts = len(timing.gated(self._floor)) > gated_before
        self.waited += launch.waited if counts else max(launch.waited, time.monotonic() - started)
        if launch.passed:
            at = self._cpus.index(launch.passed[-1].cpu)
            self._cpus = self._cpus[at:] + self._cpus[:at]
        return launch.waited >= wait > 0 and len(launch.passed) < MIN_SAMPLES
