"""A project's benchmarks along its commits, and where they changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from uuid import UUID

from curvebench.analysis.observations import unit_of
from curvebench.analysis.regressions.checks import check_outlines, side_of
from curvebench.analysis.regressions.outlines import Outline, are_linked
from curvebench.analysis.series import setting_id, standing
from curvebench.protocol.projects import (
    CommitChange,
    CommitPair,
    ProjectCommit,
    ProjectHistory,
    ProjectLine,
    ProjectPoint,
    ProjectSetting,
)
from curvebench.protocol.regressions import ResultCheck
from curvebench.protocol.results import Observation
from curvebench.record.build import ProjectRevision

_DECIDED = ("regression", "no-regression", "improvement", "broken")


def project_history(
    name: str, newest_first: Sequence[Outline], threshold: float, *, complete: bool
) -> ProjectHistory:
    runs = _Runs(newest_first, threshold)
    by_setting: dict[str, list[Observation]] = defaultdict(list)
    for result, _ in (each for run in newest_first for each in run.results):
        by_setting[setting_id(result)].append(result)
    largest_first = sorted(by_setting.items(), key=lambda each: -len(each[1]))
    return ProjectHistory(
        name=name,
        threshold=threshold,
        commits=[ProjectCommit.model_validate(each) for each in runs.commits],
        settings=[runs.setting(id_, results) for id_, results in largest_first],
        complete=complete,
    )


class _Runs:
    def __init__(self, newest_first: Sequence[Outline], threshold: float) -> None:
        self._threshold = threshold
        self._runs = {run.header.id: run for run in newest_first}
        revisions = {id_: r.header.project_revision for id_, r in self._runs.items()}
        self._commit_of = {id_: each.commit for id_, each in revisions.items() if each}
        newest: dict[str, ProjectRevision] = {}
        for revision in filter(None, revisions.values()):
            newest.setdefault(revision.commit, revision)
        self.commits = sorted(newest.values(), key=lambda c: (c.depth, c.committed_at, c.commit))
        self._checks: dict[tuple[UUID, UUID], dict[tuple[str, str], ResultCheck]] = {}

    def setting(self, id_: str, newest_first: list[Observation]) -> ProjectSetting:
        pairs = list(self._linked(newest_first))
        by_benchmark: dict[str, list[Observation]] = defaultdict(list)
        for result in newest_first:
            by_benchmark[result.benchmark].append(result)
        first, builds = newest_first[0], (result.build for result in newest_first)
        return ProjectSetting(
            id=id_,
            processor=first.processor,
            toolchain=first.toolchain,
            compilers=list(dict.fromkeys(build.compiler for build in builds if build)),
            controls=first.controls,
            lines=[
                ProjectLine(benchmark=benchmark, points=list(self._points(results, pairs)))
                for benchmark, results in sorted(by_benchmark.items())
            ],
            pairs=pairs,
        )

    def _linked(self, results: list[Observation]) -> Iterator[CommitPair]:
        for id_ in dict.fromkeys(result.run_id for result in results):
            header = self._runs[id_].header
            if header.link and header.link.role == "candidate":
                other = self._runs.get(header.link.other)
                if other and are_linked(other.header, header):
                    yield self._pair(other.header.id, id_)

    def _pair(self, baseline: UUID, candidate: UUID) -> CommitPair:
        return CommitPair(
            baseline=self._commit_of[baseline],
            candidate=self._commit_of[candidate],
            baseline_run_id=baseline,
            candidate_run_id=candidate,
        )

    def _points(
        self, newest_first: list[Observation], pairs: list[CommitPair]
    ) -> Iterator[ProjectPoint]:
        """A commit shows its result as a series would."""
        shown: dict[str, Observation] = {}
        for result in sorted(newest_first, key=standing, reverse=True):
            shown.setdefault(self._commit_of[result.run_id], result)
        last: str | None = None
        for revision in (each for each in self.commits if each.commit in shown):
            commit, result = revision.commit, shown[revision.commit]
            ways = [pair for pair in pairs if pair.candidate == commit != pair.baseline]
            if revision.on_default_branch:
                turned = (self._pair(pair.candidate_run_id, pair.baseline_run_id) for pair in pairs)
                ways = [p for p in (*ways, *turned) if (p.baseline, p.candidate) == (last, commit)]
                ways += [self._pair(shown[last].run_id, result.run_id)] if last else []
                last = commit
            yield ProjectPoint(
                **vars(side_of(result)),
                commit=commit,
                run_id=result.run_id,
                unit=unit_of(result),
                step=self._step(result, ways),
            )

    def _step(self, result: Observation, ways: list[CommitPair]) -> CommitChange | None:
        """By the first of the ways that decides, and so by pairs of launches if any do."""
        key, steps = (result.benchmark, result.toolchain), []
        for pair in ways:
            check = self._check(pair.baseline_run_id, pair.candidate_run_id).get(key)
            if check and check.baseline and check.candidate:
                facts = {"verdict": check.verdict, "change": check.change, "reason": check.reason}
                steps.append(CommitChange.model_validate(vars(pair) | facts))
        return min(steps, key=lambda step: step.verdict not in _DECIDED, default=None)

    def _check(self, baseline: UUID, candidate: UUID) -> dict[tuple[str, str], ResultCheck]:
        if (baseline, candidate) not in self._checks:
            check = check_outlines(self._runs[baseline], self._runs[candidate], self._threshold, ())
            self._checks[baseline, candidate] = {
                (r.benchmark, r.toolchain): r for r in check.results
            }
        return self._checks[baseline, candidate]
