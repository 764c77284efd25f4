"""What a job's run lacks, and how to get it."""

from collections import Counter

from curvebench.analysis.soundness import soundness
from curvebench.protocol.jobs import has_time_for_quiet
from curvebench.record import Run
from curvebench.server.database.models.jobs import JobRow


def shortfall(job: JobRow, run: Run) -> str | None:
    sentences, total = [], len(run.results)
    if missing := Counter(result.status for result in run.results if result.status != "ok"):
        counts = ", ".join(f"{count} {status}" for status, count in sorted(missing.items()))
        sentences.append(f"No figure for {missing.total()} of {total} results: {counts}.")
    if contended := sum(soundness(result).provisional for result in run.results):
        sentences += [f"Contended: {contended} of {total} results.", _remedy(job, run)]
    return " ".join(sentences) or None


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
