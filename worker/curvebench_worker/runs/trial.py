"""One benchmark under one toolchain, on its way from source to result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from curvebench.core.catalogue import Entry
from curvebench.record import Checks, Environment, Metric, Result
from curvebench.record.fields import Parameters
from curvebench.record.profile import Profile
from curvebench_worker.build.builder import Program
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.failure import KernelError
from curvebench_worker.inside.constant_time import Subject
from curvebench_worker.measure import harness
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.leak_timing import check_by_timing
from curvebench_worker.measure.splits import host_splits
from curvebench_worker.measure.timing import Timing
from curvebench_worker.runs.inspection import Inspection
from curvebench_worker.runs.verification import verify_answers
from curvebench_worker.workbench import Workbench

_DAMAGED = (
    "Its program changed or vanished in this host's build cache during the run, so nothing is "
    "known of the kernel. The next run builds it again."
)


@dataclass
class Trial:
    """A step that fails decides the result, and the later steps then do nothing."""

    bench: Workbench
    entry: Entry
    toolchain: Toolchain
    seed: int = 0
    timing: Timing | None = None
    """Set only once the kernel has given every known answer."""
    why_timed: str | None = None
    """Set where only the timing test can check the claim of constant time."""
    _failure: KernelError | None = None
    _program: Program | None = None
    _checks: Checks = field(default_factory=Checks)
    _parameters: Parameters = field(default_factory=dict)
    _inspection: Inspection | None = None
    _sizes: list[Metric] = field(default_factory=list)
    _profile: Profile | None = None

    def build(self) -> None:
        if not self._failure:
            with self._noting_failure():
                self._program = self.bench.build(self.entry, self.toolchain)

    def balance(self) -> None:
        """Takes timings. Split points are compiled in, so the kernel must then be built again."""
        if self._program and not self.bench.cannot_measure(self.entry):
            program, self._program = self._program, None
            with self._noting_failure():
                splits = host_splits(
                    program,
                    self.entry.recipe.splits,
                    self.bench.machine,
                    self.bench.settings.state_dir,
                )
                self.entry = self.entry.with_splits(splits)

    def verify(self) -> None:
        if self._program:
            with self._noting_failure():
                self.timing = self._verify(self._program)

    def measure_sizes(self, *, explain: bool) -> None:
        if self._inspection:
            self._sizes, self._profile = self._inspection.sizes(explain=explain)

    def check_constant_time(self) -> None:
        if self._inspection:
            found, checks = self._inspection.evidence(), self._checks
            checks.constant_time, checks.leak = found.verdict, found.leak
            checks.taint, checks.taint_build = found.taint, found.taint_build
            self.why_timed = None if found.verdict else found.why_timed

    def test_for_leaks(self, seed: int) -> None:
        """Takes timings."""
        if (timing := self.timing) and (why := self.why_timed) and self._inspection:
            test = partial(check_by_timing, timing.program, timing.audit, self.bench.machine, seed)
            with self._noting_failure():
                self._checks.constant_time = self._inspection.timed(test, why)

    def audit(self) -> None:
        if (timing := self.timing) and not timing.failure:
            with self._noting_failure():
                self._checks.timed_calls = check = timing.audit.conclude()
                if check and check.outcome == "failed":
                    raise KernelError("wrong", check.detail or "")

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except KernelError as error:
            self._failure, self.timing = error, None

    def _verify(self, program: Program) -> Timing:
        description = harness.describe(program.path)
        program.build.libraries |= description.libraries
        self._parameters = {**description.parameters}

        check, self._checks.conformance, cases, audit = verify_answers(
            program.path, description, self.entry, self.bench.catalogue, self.seed
        )
        self._checks.known_answers = check
        if check.outcome == "failed":
            raise KernelError("wrong", check.detail or "")
        if reason := self.bench.cannot_measure(self.entry):
            raise KernelError("unsupported", reason)
        subject = Subject(self.bench, self.entry, self.toolchain, program)
        self._inspection = Inspection(subject, description, cases)
        return Timing(program.path, audit, self.entry.benchmark.threads)

    def result(self, environment: Environment, floor: Floor) -> Result:
        known = {
            "benchmark": self.entry.benchmark.id,
            "toolchain": self.toolchain.name,
            "entry": self.entry.benchmark,
            "build": self._program.build if self._program else None,
            "checks": self._checks,
            "parameters": self.entry.recipe.parameters
            | self.entry.recipe.splits
            | self._parameters,
        }
        try:
            outcome = self._measured(environment, floor)
        except KernelError as error:
            outcome = {"status": error.status, "reason": str(error)}
            if self._program and not self._program.is_as_built:
                outcome = {"status": "unsupported", "reason": _DAMAGED, "checks": Checks()}
        return Result.model_validate(known | outcome)

    def _measured(self, environment: Environment, floor: Floor) -> dict[str, object]:
        if failure := self._failure or (self.timing and self.timing.failure):
            raise failure
        assert self.timing
        measurement = self.timing.conclude(floor)
        quiet = "controlled" if environment.controls.both_off else "quiet"
        contention = measurement.contention or _why_ungated(environment)
        return {
            "status": "ok",
            "reason": contention,
            "clock": measurement.clock,
            "grade": "contended" if contention else quiet,
            "samples": measurement.samples,
            "sampling": measurement.sampling,
            "metrics": [*measurement.metrics, *self._sizes],
            "profile": self._profile,
        }


def _why_ungated(environment: Environment) -> str | None:
    check = environment.probes.gate_check if environment.probes else None
    if check and check.outcome == "failed":
        return f"The gate failed its check on this host, so no sample counts. {check.detail}"
    return None
