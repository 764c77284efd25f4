from typing import Literal, Self
from uuid import UUID

from pydantic import Field, model_validator

from curvebench.record.build import ProjectRevision
from curvebench.record.environment import Environment, Host
from curvebench.record.fields import (
    BenchmarkId,
    Budget,
    Labels,
    Many,
    Moment,
    Name,
    RecordModel,
    Seed,
)
from curvebench.record.result import Result

MAX_RESULTS = 10_000


class RunRequest(RecordModel):
    """What was asked for, with patterns expanded and defaults filled in."""

    benchmarks: Many[BenchmarkId]
    suite: Name | None = None
    toolchains: Many[Name]
    budget: Budget
    seed: Seed
    strict: bool = False
    core_type: Name | None = None
    until_quiet: bool = False
    explain: bool = False


class RunLink(RecordModel):
    """Joins two runs that were measured together, in pairs of launches."""

    role: Literal["baseline", "candidate"]
    other: UUID


class RunHeader(RecordModel):
    """All of a run but its results."""

    format: Literal[1]
    id: UUID
    started_at: Moment
    finished_at: Moment
    host: Host
    environment: Environment
    revision: Name | None = None
    labels: Labels = {}
    request: RunRequest | None = None
    link: RunLink | None = None
    project_revision: ProjectRevision | None = None

    @property
    def is_trial(self) -> bool:
        return self.project_revision is not None and self.project_revision.trial


class Run(RunHeader):
    """An immutable, self-contained record of one measurement on one host."""

    results: Many[Result] = Field(min_length=1, max_length=MAX_RESULTS)

    @property
    def is_import(self) -> bool:
        return all(result.imported for result in self.results)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.finished_at < self.started_at:
            raise ValueError("finished_at lies before started_at")
        seen: set[tuple[str, str]] = set()
        for index, result in enumerate(self.results):
            if (result.benchmark, result.toolchain) in seen:
                raise ValueError(
                    f"results[{index}] repeats {result.benchmark} under {result.toolchain}"
                )
            seen.add((result.benchmark, result.toolchain))
            if result.grade and self.environment.emulator:
                raise ValueError(f"results[{index}] is graded, but its timings were emulated")
            if result.grade in ("quiet", "controlled") and self.environment.invalidated:
                raise ValueError(f"results[{index}] is graded {result.grade} in an invalidated run")
            if result.grade == "controlled" and not self.environment.controls.both_off:
                raise ValueError(
                    f"results[{index}] is graded controlled, "
                    "but turbo and SMT were not both read as off before and after"
                )
        return self
