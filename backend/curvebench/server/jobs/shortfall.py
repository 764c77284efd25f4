"""What a job's run lacks, and how to get it."""

from collections import Counter

from curvebench.analysis.soundness import soundness
from curvebench.protocol.jobs import has_time_for_quiet
from curvebench.record import Run
from curvebench.server.database.models.jobs import JobRow

_LONGEST_CAUSE = 1500


def shortfall(job: JobRow, run: Run, baseline: Run | None) -> str | None:
    results = [*run.results, *(baseline.results if baseline else ())]
    sentences, total = [], len(results)
    if missing := Counter(result.status for result in results if result.status != "ok"):
        counts = ", ".join(f"{count} {status}" for status, count in sorted(missing.items()))
        sentences.append(f"No figure for {missing.total()} of {total} results: {counts}.")
    if contended := sum(soundness(result).provisional for result in results):
        sentences += [f"Contended: {contended} of {total} results.", _remedy(job, run)]
    if missing and job.project:
        sentences.append(_first_fault(run) or f"In the baseline, {_first_fault(baseline or run)}")
    return " ".join(sentences) or None


def _first_fault(run: Run) -> str | None:
    """One fault of a project's build tends to be every result's."""
    failed = (result for result in run.results if result.status != "ok")
    return next((f"{r.benchmark}: {(r.reason or r.status)[:_LONGEST_CAUSE]}" for r in failed), None)


def _remedy(job: JobRow, run: Run) -> str:
    if run.environment.invalidated:
        return run.environment.invalidated
    if not job.until_quiet:
        return "To get their grades, submit the job again with `until_quiet` (--until-quiet)."
    if not has_time_for_quiet(job.budget, job.timeout):
        return "It stopped in time for its time-out. Give it a longer `timeout`."
    if run.request and not run.request.until_quiet:
        return "This host's worker does not know `until_quiet`. Upgrade it, or raise the `budget`."
    return "The host stayed too busy for `until_quiet`. Stop other work on it, and submit again."
