"""What a job asks of this host: its own kernels, or revisions of a registered project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from curvebench.core import names
from curvebench.core.catalogue import Catalogue
from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import Job, has_time_for_quiet, require_few_enough
from curvebench.protocol.regressions import DEFAULT_THRESHOLD
from curvebench.record import Run, RunRequest
from curvebench.record.ids import parts_of
from curvebench.record.report import HostReport
from curvebench_worker.ab.versions import choose
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.projects.registry import Registration
from curvebench_worker.projects.revisions import fetch_revisions
from curvebench_worker.runs.runner import Side, perform_pairs, perform_run
from curvebench_worker.runs.stages import FETCHING
from curvebench_worker.service.lease import LeaseKeeper
from curvebench_worker.settings import WorkerSettings
from curvebench_worker.workbench import Workbench


@dataclass(frozen=True)
class Offer:
    """The code that the operator lets jobs name."""

    kernel_dirs: Sequence[Path]
    projects: Mapping[str, Registration]

    def report(self) -> HostReport:
        report = Workbench(catalogue=self._catalogue()).report()
        report.projects = list(self.projects)
        return report

    def measure(self, job: Job, keeper: LeaseKeeper) -> list[Run]:
        """A baseline's run comes first."""
        if job.project:
            return self._measure_project(job, job.project, keeper)
        bench = Workbench(catalogue=self._catalogue())
        return _perform([Side(bench, request_of(job), job.revision)], job, keeper)

    def _catalogue(self) -> Catalogue:
        catalogue = catalogue_with(self.kernel_dirs)
        for id_ in catalogue.entries:
            if (name := parts_of(id_).project) in self.projects:
                raise CurvebenchError(
                    f"A kernel folder has {id_}, an id of the project {name}. Rename one of them."
                )
        return catalogue

    def _measure_project(self, job: Job, name: str, keeper: LeaseKeeper) -> list[Run]:
        project = self.projects[names.require("project", name, self.projects)]
        keeper.on_progress(FETCHING, 0, 0)
        cache_dir = WorkerSettings().cache_dir
        with fetch_revisions(project, job.revision, job.baseline, cache_dir) as fetched:
            chosen = choose([version for _, version in fetched], job.benchmarks, job.suite)
            require_few_enough(sum(map(len, chosen)), len(job.toolchains))
            sides = []
            for (revision, version), ids in zip(fetched, chosen, strict=True):
                keeper.unsent_lines.append(f"{name} at {revision.commit[:12]}: {revision.subject}")
                bench = Workbench(catalogue=version.catalogue, needs_sandbox=True)
                sides.append(Side(bench, request_of(job, ids), revision.commit))
            runs = _perform(sides, job, keeper)
        for run, (revision, _) in zip(runs, fetched, strict=True):
            run.project_revision = revision
        return runs


def _perform(sides: list[Side], job: Job, keeper: LeaseKeeper) -> list[Run]:
    def log(line: str) -> None:
        keeper.unsent_lines.append(line)

    controls, report = job.controls.model_dump(), keeper.on_progress
    if len(sides) == 2:
        threshold = DEFAULT_THRESHOLD if job.threshold is None else job.threshold
        before, after = sides
        return list(
            perform_pairs(
                before, after, threshold, report, controls=controls, labels=job.labels, log=log
            )
        )
    bench, request, revision, _ = sides[0]
    return [
        perform_run(
            bench, request, report, controls=controls, revision=revision, labels=job.labels, log=log
        )
    ]


def request_of(job: Job, benchmarks: list[str] | None = None) -> RunRequest:
    fields = job.model_dump(include=set(RunRequest.model_fields))
    request = RunRequest(**fields | {"benchmarks": benchmarks or job.benchmarks})
    if job.until_quiet and not has_time_for_quiet(job.budget, job.timeout):
        # A job that meets its time-out stores nothing, so this one gets a budget that fits.
        request.budget, request.until_quiet = max(job.budget, job.timeout / 2), False
    return request
