"""The steps of `artifact check`, on a copy of just the files that the manifest lists."""

from pathlib import Path
from typing import NamedTuple

from curvebench.core import papers
from curvebench.errors import CurvebenchError
from curvebench.record import Run
from curvebench.record.digest import digest_of
from curvebench_worker.artifact.checking import Finding, Step, digest_findings, recomputed_findings
from curvebench_worker.artifact.derived import derive, records_in
from curvebench_worker.artifact.folder import laid_out, read_files, read_manifest
from curvebench_worker.artifact.kernels import catalogue_in
from curvebench_worker.artifact.manifest import Manifest
from curvebench_worker.artifact.report import Report
from curvebench_worker.artifact.rerunning import Rerun, compare_claims, rerun_record
from curvebench_worker.runs.stages import OnProgress
from curvebench_worker.workbench import Workbench


class Rerunning(NamedTuple):
    budget: float | None
    on_progress: OnProgress


def review(folder: Path, rerunning: Rerunning | None) -> tuple[Report, list[Run]]:
    """With the records of the rerun. An artifact that has changed is not run."""
    manifest = read_manifest(folder)
    files, faults = read_files(folder, manifest)
    report, again = Report(findings=digest_findings(manifest, faults)), []
    with laid_out(files) as copy:
        step: Step = "recomputed"
        try:
            records = records_in(copy, manifest)
            report.records = {str(run.id): digest_of(run) for run in records}
            report.findings += recomputed_findings(derive(copy, manifest, records), manifest, files)
            if rerunning and report.verdict != "differs":
                step = "rerun"
                again = _rerun(report, copy, manifest, records, rerunning)
        except CurvebenchError as error:
            reason = str(error).replace(f"{copy}/", "")
            report.findings.append(
                Finding(check=step, subject="The artifact", verdict="not-comparable", reason=reason)
            )
    return report, again


def _rerun(
    report: Report, copy: Path, manifest: Manifest, records: list[Run], rerunning: Rerunning
) -> list[Run]:
    reruns: list[Rerun] = []
    with papers.including([copy / name for name in manifest.papers]) as own:
        catalogue = catalogue_in(copy, manifest.kernel_dirs)
        for record in records:
            bench = Workbench(catalogue=catalogue, needs_sandbox=True)
            if bench.machine.cannot_run:
                raise CurvebenchError(bench.machine.cannot_run)
            found = rerun_record(record, manifest, bench, *rerunning)
            if isinstance(found, Finding):
                report.findings.append(found)
            elif found:
                reruns.append(found)
        report.reruns = [each.check for each in reruns]
        ids = {paper.id for paper in own}
        report.claims = compare_claims(papers.published_claims(), ids, records, reruns)
    if not (reruns or report.verdict != "agrees"):
        raise CurvebenchError("Its records hold nothing that curvebench measured.")
    return [each.run for each in reruns]
