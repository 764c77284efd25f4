"""Spends the quiet moments of a machine on the kernels that need them most.

No launch waits out a busy spell. One that finds no quiet soon ends, and the next looks in its
place, so the wait is the run's, and work that needs fewer cores goes on meanwhile.
"""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from time import monotonic

from curvebench.record.statistics import MIN_LAUNCHES, MIN_SAMPLES
from curvebench_worker.failure import KernelError
from curvebench_worker.host.machine import Machine
from curvebench_worker.measure import harness
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.goals import Group
from curvebench_worker.measure.timing import SAMPLES_PER_LAUNCH, Timing

USUAL_LAUNCHES = 15
_PATIENCE_SECONDS = 0.1
# Heartbeats and cancellation wait for the end of a launch.
_LONGEST_WAIT_SECONDS = 3.0
_REST_SECONDS = 0.5
# The end of the budget goes to launches that do not wait, so that every kernel has a figure.
_RESERVED_SHARE, _FORCED_LAUNCH_SECONDS = 0.05, 0.025
# That many of them may fail on any budget, so that a small run still has intervals.
_FREE_FAILURES = 4 * MIN_LAUNCHES


class _Need(Enum):
    """The most urgent first."""

    GRADE = auto()
    USUAL = auto()
    MORE = auto()


@dataclass
class _Turn:
    number: int
    seed: int
    warm_up: int = 0
    """The calls with which its first launch warmed up."""


class Sampler:
    """The budget pays for time that gave no gated sample, and for launches beyond the usual."""

    def __init__(
        self, machine: Machine, floor: Floor, budget: float, seed: int, overtime: float = 0
    ) -> None:
        """`overtime` is how much longer it may wait for kernels that have no grade."""
        self._floor = floor
        self._budget, self._limit = budget, budget + overtime
        self.waited = self.refined = self._reserve = 0.0
        self._random = random.Random(seed)
        self._turns = count()
        self._cpus = list(machine.cores.cpus)
        self._pmu_type = machine.pmu_type
        self._forced: set[Timing] = set()
        self._failures_left = _FREE_FAILURES
        self._too_many_threads, self._rest_ends = math.inf, 0.0

    def sample(self, groups: Sequence[Group], progress: Callable[[int, int], None]) -> None:
        timings = [timing for group in groups for timing in group.members]
        while found := self._next_round(groups, timings):
            need, turns = found
            done = sum(self._steps(timing) for timing in timings)
            resting = self._too_many_threads < math.inf
            self._random.shuffle(turns)
            for members in turns:
                turn = _Turn(next(self._turns), self._random.getrandbits(63))
                for timing in self._random.sample(members, len(members)):
                    if self._may_launch(timing, need):
                        progress(done, USUAL_LAUNCHES * len(timings))
                        done -= self._steps(timing)
                        self._launch(timing, need, turn)
                        done += self._steps(timing)
                if resting and monotonic() >= self._rest_ends:
                    break

    @property
    def _spent(self) -> float:
        return self.waited + self.refined

    def _count(self, timing: Timing) -> int:
        return len(timing.gated(self._floor))

    def _steps(self, timing: Timing) -> int:
        return USUAL_LAUNCHES if timing.failure else min(self._count(timing), USUAL_LAUNCHES)

    def _next_round(
        self, groups: Sequence[Group], timings: list[Timing]
    ) -> tuple[_Need, list[list[Timing]]] | None:
        blank = sum(not (each.has_figure or each.failure) for each in timings)
        forced_seconds = _FORCED_LAUNCH_SECONDS * max(blank, _FREE_FAILURES)
        self._reserve = max(_RESERVED_SHARE * self._budget, forced_seconds)
        if self._too_many_threads < math.inf and monotonic() < self._rest_ends:
            for need in (_Need.GRADE, _Need.USUAL):
                if turns := self._due(groups, need):
                    return need, turns
        self._too_many_threads = math.inf
        return next(((need, turns) for need in _Need if (turns := self._due(groups, need))), None)

    def _due(self, groups: Sequence[Group], need: _Need) -> list[list[Timing]]:
        turns = (
            [timing for timing in self._needing(group, need) if self._may_launch(timing, need)]
            for group in groups
        )
        return list(filter(None, turns))

    def _needing(self, group: Group, need: _Need) -> Iterable[Timing]:
        if need is _Need.MORE:
            return group.unsettled(self._floor)
        wanted = MIN_LAUNCHES if need is _Need.GRADE else USUAL_LAUNCHES
        return (timing for timing in group.members if self._count(timing) < wanted)

    def _may_launch(self, timing: Timing, need: _Need) -> bool:
        if timing.failure or timing.threads >= self._too_many_threads:
            return False
        if need is not _Need.GRADE:
            return self._spent < self._budget
        owed_a_figure = not (timing.has_figure or timing in self._forced)
        return owed_a_figure or self._spent < self._limit or self._failures_left > 0

    def _launch(self, timing: Timing, need: _Need, turn: _Turn) -> None:
        end = self._limit - self._reserve if need is _Need.GRADE else self._budget
        wait = min(max(end - self._spent, 0), _LONGEST_WAIT_SECONDS)
        if not wait:
            self._forced.add(timing)
        gated_before, started = self._count(timing), monotonic()
        try:
            launch = harness.launch(
                timing.program,
                cpus=self._cpus,
                pmu_type=self._pmu_type,
                samples=SAMPLES_PER_LAUNCH,
                # Some of a threaded kernel's samples are lost to another hand-off.
                enough=MIN_SAMPLES + (2 if timing.threads == 1 else 18),
                wait=wait,
                patience=min(wait, _PATIENCE_SECONDS),
                ceiling=self._floor.ceiling,
                warm_up=turn.warm_up,
                seed=turn.seed,
                first_input=timing.audit.first_input,
                supply=timing.audit.supply,
            )
            timing.audit.note(turn.seed, launch.trail)
        except KernelError as error:
            timing.failure = error
            return
        turn.warm_up = turn.warm_up or launch.warm_up
        timing.add(turn.number, launch)
        self._floor.observe(launch.floors)

        seconds = monotonic() - started
        if self._count(timing) <= gated_before:
            self.waited += seconds
            self._failures_left -= not wait
        elif wait:
            self.waited += launch.waited
            if need is _Need.MORE:
                self.refined += seconds - launch.waited
        if launch.passed:
            at = self._cpus.index(launch.passed[-1].cpu)
            self._cpus = self._cpus[at:] + self._cpus[:at]
        elif timing.threads > 1:
            self._too_many_threads, self._rest_ends = timing.threads, monotonic() + _REST_SECONDS
