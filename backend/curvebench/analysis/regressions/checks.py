"""The two questions about a pair of runs: did it get slower, and does a rerun agree?"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from curvebench.analysis import changes
from curvebench.analysis.builds import has_own_build
from curvebench.analysis.numbers import plural
from curvebench.analysis.regressions import rule
from curvebench.analysis.regressions.metrics import metric_changes
from curvebench.analysis.regressions.outlines import Outline, are_linked
from curvebench.analysis.regressions.pairs import Finding, Pair, examine, examine_new, pair_up
from curvebench.analysis.soundness import soundness
from curvebench.protocol.hosts import HostRef
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.regressions import (
    Agreement,
    RegressionCheck,
    RerunCheck,
    ResultAgreement,
    ResultCheck,
    ResultVerdict,
    RunRef,
    RunVerdict,
    Side,
)
from curvebench.protocol.results import Difference, Observation
from curvebench.record import Run
from curvebench.record.run import RunHeader

_REGRESSED: set[ResultVerdict] = {"regression", "broken"}
_PASSED: set[ResultVerdict] = {"no-regression", "improvement", "new"}


def check_regressions(
    baseline: Run,
    candidate: Run,
    threshold: float,
    patterns: Sequence[str] = (),
    *,
    shared: bool = False,
) -> RegressionCheck:
    outlines = Outline.of(baseline), Outline.of(candidate)
    return check_outlines(*outlines, threshold, patterns, shared=shared)


def check_outlines(
    baseline: Outline,
    candidate: Outline,
    threshold: float,
    patterns: Sequence[str],
    *,
    shared: bool = False,
) -> RegressionCheck:
    """With `shared`, a result that only one run has is left out of the verdict."""
    every = pair_up(baseline, candidate, ("baseline", "candidate"), patterns)
    pairs = [pair for pair in every if not shared or (pair.baseline and pair.candidate)]
    results = sorted((_check(pair, threshold) for pair in pairs), key=_worst_first)
    verdicts = {result.verdict for result in results}
    verdict: RunVerdict = "cannot-tell"
    if verdicts & _REGRESSED:
        verdict = "regression"
    elif results and all(result.passes for result in results):
        verdict = "no-regression"
    check = RegressionCheck(
        verdict=verdict,
        reason=_tally(each.verdict for each in results)
        if results
        else "No result is in both runs.",
        threshold=threshold,
        results=results,
        **_of_runs(baseline.header, candidate.header, pairs),
    )
    if left_out := len(every) - len(pairs):
        check.notes.append(f"Left out: {plural(left_out, 'result')} that only one run has.")
    return check


def check_rerun(
    original: Run,
    rerun: Run,
    left_out: Mapping[tuple[str, str], str],
    patterns: Sequence[str] = (),
    overruled: Mapping[tuple[str, str], tuple[Agreement, str]] | None = None,
) -> RerunCheck:
    """By benchmark and toolchain, `left_out` says why a result was not measured again, and
    `overruled` gives the verdict that it has whatever its cycles."""
    outlines = Outline.of(original), Outline.of(rerun)
    pairs = [p for p in pair_up(*outlines, ("original", "rerun"), patterns) if p.baseline]
    results = [_agree(pair, left_out) for pair in pairs]
    for result in results:
        if ruling := (overruled or {}).get((result.benchmark, result.toolchain)):
            (result.verdict, result.reason), result.passes = ruling, False
    return RerunCheck(
        verdict=rule.overall(result.verdict for result in results),
        reason=_tally(result.verdict for result in results),
        results=results,
        **_of_runs(original, rerun, pairs),
    )


def _check(pair: Pair, threshold: float) -> ResultCheck:
    finding = examine(pair)
    verdict: ResultVerdict
    if pair.linked and pair.candidate and not pair.baseline:
        finding = examine_new(pair.candidate) or Finding(None)
    if finding.obstacle:
        verdict, reason = finding.obstacle, finding.reason
    elif pair.baseline is None:
        verdict, reason = "new", "Only the candidate has it."
    else:
        verdict, reason = rule.judge(*_interval(finding), threshold)
    if verdict in _PASSED and pair.candidate and soundness(pair.candidate.result).unverified:
        state = "new" if verdict == "new" else "no slower"
        verdict, reason = "unverified", f"It is {state}, but nothing checked its answers."
    return ResultCheck(
        verdict=verdict, passes=verdict in _PASSED, reason=reason, **_of_pair(pair, finding)
    )


def _agree(pair: Pair, left_out: Mapping[tuple[str, str], str]) -> ResultAgreement:
    finding = examine(pair)
    verdict: Agreement = "not-comparable"
    reason = finding.reason
    if finding.obstacle is None:
        _, low, high = _interval(finding)
        verdict, reason = rule.agreement(low, high, rule.RERUN_MARGIN)
    elif finding.obstacle == "missing":
        reason = left_out.get((pair.benchmark, pair.toolchain), "The rerun has no such result.")
    elif finding.obstacle == "broken":
        verdict = "differs"
    elif finding.obstacle == "failed" and pair.baseline and pair.candidate:
        original = pair.baseline.result
        if soundness(original).broken and pair.candidate.result.status == "ok":
            verdict = "differs"
            reason = f"The original has the status {original.status}, and this is ok."
    return ResultAgreement(
        verdict=verdict, passes=verdict == "agrees", reason=reason, **_of_pair(pair, finding)
    )


def _interval(finding: Finding) -> tuple[float, float, float]:
    change = finding.change
    assert change
    assert change.low is not None
    assert change.high is not None
    return change.percent, change.low, change.high


def _worst_first(result: ResultCheck) -> tuple[bool, bool, float]:
    change = result.change
    return result.verdict not in _REGRESSED, change is None, -change.percent if change else 0


def _tally(verdicts: Iterable[str]) -> str:
    counts = Counter(verdicts).most_common()
    return ", ".join(f"{count} {verdict.replace('-', ' ')}" for verdict, count in counts) + "."


def _of_pair(pair: Pair, finding: Finding) -> dict[str, Any]:
    return {
        "benchmark": pair.benchmark,
        "toolchain": pair.toolchain,
        "baseline": pair.baseline and side_of(pair.baseline.result),
        "candidate": pair.candidate and side_of(pair.candidate.result),
        "change": finding.change,
        "build": _build_differences(pair),
        "own_build": any(
            has_own_build(arm.result) for arm in (pair.baseline, pair.candidate) if arm
        ),
    }


def side_of(result: Observation) -> Side:
    return Side.model_validate(vars(result) | {"soundness": soundness(result)})


def _build_differences(pair: Pair) -> list[Difference]:
    if not (pair.baseline and pair.candidate):
        return []
    results = pair.baseline.result, pair.candidate.result
    kinds = changes.tool_differences, changes.code_differences, changes.flag_differences
    return [difference for find in kinds for difference in find(*results)]


def _of_runs(baseline: RunHeader, candidate: RunHeader, pairs: list[Pair]) -> dict[str, Any]:
    notes = []
    if baseline.id == candidate.id:
        notes.append("Both records have the same id. Was a run compared with itself?")
    arms = [pair.candidate for pair in pairs if pair.candidate]
    unverified = [arm for arm in arms if soundness(arm.result).unverified]
    if ids := sorted({arm.result.benchmark for arm in unverified}):
        notes.append(f"Unverified, and so perhaps timed while wrong: {', '.join(ids)}.")
    nonconforming = [arm for arm in arms if soundness(arm.result).nonconforming]
    if ids := sorted({arm.result.benchmark for arm in nonconforming}):
        notes.append(f"Nonconforming, on cases that no honest party sends: {', '.join(ids)}.")
    return {
        "paired": are_linked(baseline, candidate),
        "baseline": _reference(baseline),
        "candidate": _reference(candidate),
        "environment": changes.environment_differences(_place(baseline), _place(candidate)),
        "metrics": metric_changes(pairs),
        "notes": notes,
    }


def _place(run: RunHeader) -> changes.Place:
    return changes.Place(HostRef.model_validate(run.host), run.environment)


def _reference(run: RunHeader) -> RunRef:
    return RunRef(
        id=run.id,
        host=HostRef.model_validate(run.host),
        processor=NamedProcessor.of(run.environment.processor),
        revision=run.revision,
        finished_at=run.finished_at,
    )
