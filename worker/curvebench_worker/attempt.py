"""One benchmark under one toolchain, on its way from source to result."""

from dataclasses import dataclass, field

from curvebench.catalogue import Entry
from curvebench.record import Build, Check, Checks, Environment, Result
from curvebench.record.fields import Parameters
from curvebench_worker.build.builder import Program
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.external.entry import ExternalEntry
from curvebench_worker.external.verification import verify
from curvebench_worker.failure import KernelError
from curvebench_worker.measure import harness
from curvebench_worker.measure.constant_time import (
    ValgrindUnusableError,
    check_by_timing,
    check_with_valgrind,
)
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.known_answers import Case, check_known_answers, load_cases
from curvebench_worker.measure.timing import Timing
from curvebench_worker.workbench import Workbench


@dataclass
class Attempt:
    entry: Entry
    toolchain: Toolchain
    timing: Timing | None = None
    """Set only once the kernel has given every known answer."""
    _failure: KernelError | None = None
    _build: Build | None = None
    _checks: Checks = field(default_factory=Checks)
    _parameters: Parameters = field(default_factory=dict)

    def prepare(self, bench: Workbench, seed: int) -> None:
        try:
            self.timing = self._verify(bench, self._balanced_program(bench), seed)
        except KernelError as error:
            self._failure = error

    def _balanced_program(self, bench: Workbench) -> Program:
        """Split points are compiled in, so the one binary that is verified and timed has them."""
        program = bench.build(self.entry, self.toolchain)
        if not self.entry.recipe.splits or bench.cannot_measure(self.entry):
            return program
        self.entry = self.entry.with_splits(harness.balance(program.path, self.entry.recipe.splits))
        return bench.build(self.entry, self.toolchain)

    def _verify(self, bench: Workbench, program: Program, seed: int) -> Timing:
        self._build = program.build
        description = harness.describe(program.path)
        self._build.libraries = description.libraries
        self._parameters = {**description.parameters}

        if isinstance(self.entry, ExternalEntry):
            check, cases = verify(program.path, description, self.entry, bench.catalogue.root)
        else:
            cases = load_cases(bench.catalogue.root, self.entry)
            check = check_known_answers(program.path, cases)
        self._checks.known_answers = check
        if check.outcome == "failed":
            raise KernelError("wrong", check.detail or "")
        if reason := bench.cannot_measure(self.entry):
            raise KernelError("unsupported", reason)
        if self.entry.benchmark.constant_time:
            self._checks.constant_time = self._check_constant_time(bench, program, cases, seed)
        return Timing(program.path, cases[-1], self.entry.benchmark.threads)

    def _check_constant_time(
        self, bench: Workbench, program: Program, cases: list[Case], seed: int
    ) -> Check:
        if not (why := self.entry.recipe.hidden_from_valgrind):
            try:
                return check_with_valgrind(
                    program.binary or program.path, cases, program.confinement
                )
            except ValgrindUnusableError as error:
                why = str(error)
        return check_by_timing(program.path, cases[-1], bench.machine, seed, why)

    def result(self, environment: Environment, floor: Floor, budget: float) -> Result:
        known = {
            "benchmark": self.entry.benchmark.id,
            "toolchain": self.toolchain.name,
            "entry": self.entry.benchmark,
            "build": self._build,
            "checks": self._checks,
            "parameters": self.entry.recipe.parameters
            | self.entry.recipe.splits
            | self._parameters,
        }
        try:
            outcome = self._measured(environment, floor, budget)
        except KernelError as error:
            outcome = {"status": error.status, "reason": str(error)}
        return Result.model_validate(known | outcome)

    def _measured(self, environment: Environment, floor: Floor, budget: float) -> dict[str, object]:
        if failure := self._failure or (self.timing and self.timing.failure):
            raise failure
        assert self.timing
        assert environment.counter
        measurement = self.timing.conclude(floor, budget)
        quiet = "controlled" if environment.controls.both_off else "quiet"
        return {
            "status": "ok",
            "reason": measurement.contention,
            "clock": environment.counter.clock,
            "grade": "contended" if measurement.contention else quiet,
            "samples": measurement.samples,
            "sampling": measurement.sampling,
            "metrics": measurement.metrics,
        }
