"""Measures an artifact's records again, and compares each figure and each claim."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from curvebench.analysis.claims.verdicts import is_measured, judge_all
from curvebench.analysis.observations import observe
from curvebench.analysis.regressions.checks import check_rerun
from curvebench.core.papers.models import PaperClaim
from curvebench.errors import CurvebenchError
from curvebench.protocol.claims import ClaimVerdict, Verdict
from curvebench.protocol.regressions import Agreement, RerunCheck
from curvebench.record import Result, Run
from curvebench.record.ids import parts_of
from curvebench_worker.artifact.checking import Finding
from curvebench_worker.artifact.kernels import was_tried
from curvebench_worker.artifact.manifest import Manifest
from curvebench_worker.runs.anonymity import Identity, rewritten, stand_in
from curvebench_worker.runs.rerun import perform_rerun, plan_rerun
from curvebench_worker.runs.stages import OnProgress
from curvebench_worker.workbench import Workbench

_UNDECIDED = ("untested", "inconclusive")
_LACKS_CODE = "The artifact does not hold the code that was measured."

_Key = tuple[str, str]


class Rerun(NamedTuple):
    run: Run
    check: RerunCheck
    of_other_code: set[_Key]


class ClaimAgreement(BaseModel):
    claim: str
    processor: str
    toolchain: str
    original: Verdict
    original_ratio: float | None
    rerun: Verdict
    rerun_ratio: float | None
    verdict: Agreement
    reason: str


def rerun_record(
    record: Run, manifest: Manifest, bench: Workbench, budget: float | None, show: OnProgress
) -> Rerun | Finding | None:
    """None for a record with nothing to measure, and a finding if it cannot be measured here."""
    tried = list(filter(was_tried, record.results))
    if not tried:
        return None
    original = record.model_copy(update={"results": tried})
    lacking = {_key(r): _LACKS_CODE for r in tried if not _has_code(r, manifest, bench)}
    runnable = [result for result in tried if _key(result) not in lacking]
    try:
        if not runnable:
            raise CurvebenchError(_LACKS_CODE)
        plan = plan_rerun(record.model_copy(update={"results": runnable}), bench, [], budget)
    except CurvebenchError as error:
        subject = f"Run {record.id}"
        return Finding(check="rerun", subject=subject, verdict="not-comparable", reason=str(error))
    again = perform_rerun(original, bench, plan, show)
    # A reviewer is anonymous too, and the two hosts' folders are no difference between builds.
    identity, labels = Identity.here([again]), again.labels
    again = rewritten(again, identity.masked, stand_in(again, "rerun"))
    again.labels = labels
    overruled: dict[_Key, tuple[Agreement, str]] = {
        **dict(_other_code(original, again, manifest)),
        **{key: ("not-comparable", reason) for key, reason in lacking.items()},
    }
    check = check_rerun(original, again, plan.left_out, overruled=overruled)
    if any(_source(result) and manifest.source_hashes.get(_source(result)) for result in tried):
        check.notes.append(
            "The artifact's folders give another source hash than the record. Its manifest says "
            "that the author's host built the same program from both."
        )
    return Rerun(again, check, set(overruled))


def _key(result: Result) -> _Key:
    return result.benchmark, result.toolchain


def _source(result: Result) -> str:
    return (result.build and result.build.source_sha256) or ""


def _has_code(result: Result, manifest: Manifest, bench: Workbench) -> bool:
    if not parts_of(result.benchmark).is_external:
        return True
    is_listed = result.benchmark in bench.catalogue.entries
    return is_listed and manifest.source_hashes.get(_source(result), "") is not None


def _other_code(
    original: Run, again: Run, manifest: Manifest
) -> Iterator[tuple[_Key, tuple[Agreement, str]]]:
    """Which headers a kernel reads may depend on the compiler, the processor and the libraries."""
    rebuilt = {_key(result): result.build for result in again.results}
    before, now = original.environment, again.environment
    for result in (each for each in original.results if parts_of(each.benchmark).is_external):
        old, new, recorded = result.build, rebuilt.get(_key(result)), _source(result)
        if not (old and new and recorded):
            continue
        if new.source_sha256 == manifest.source_hashes.get(recorded, recorded):
            continue
        if (old.compiler, old.libraries, before.processor.key, before.curvebench_version) == (
            new.compiler,
            new.libraries,
            now.processor.key,
            now.curvebench_version,
        ):
            yield _key(result), ("differs", "Its sources are not those that the record measured.")
        else:
            reason = "Its source hash is not the record's, in another build. It may be other code."
            yield _key(result), ("not-comparable", reason)


def compare_claims(
    claims: Sequence[PaperClaim], own: set[str], records: Sequence[Run], reruns: Sequence[Rerun]
) -> list[ClaimAgreement]:
    """All of the artifact's `own` papers, and those of the others that its records decide."""
    same_code = [
        each.run.model_copy(
            update={"results": [r for r in each.run.results if _key(r) not in each.of_other_code]}
        )
        for each in reruns
    ]
    again = {(each.id, each.toolchain): each for each in judge_all(claims, observe(same_code))}
    before = judge_all(claims, observe(records))
    measured = {each.id for each in before if is_measured(each)}
    return [
        _agree(each, again.get((each.id, each.toolchain)))
        for each in before
        if (each.paper in own or each.verdict not in _UNDECIDED)
        and (is_measured(each) or (each.paper in own and each.id not in measured))
        and not all(ratio.counted for ratio in each.ratios)
    ]


def _agree(old: ClaimVerdict, new: ClaimVerdict | None) -> ClaimAgreement:
    assert old.processor
    assert old.toolchain
    verdict: Agreement = "not-comparable"
    if old.verdict in _UNDECIDED:
        reason = f"The artifact's records do not decide it. {old.reason}"
    elif not (new and new.processor):
        reason = f"Nothing was measured again under {old.toolchain}."
    elif new.verdict in _UNDECIDED:
        reason = f"The rerun does not decide it. {new.reason}"
    elif new.processor.id != old.processor.id:
        reason = f"The processors differ. The rerun's verdict is for {new.processor.name}."
    elif new.verdict == old.verdict:
        verdict, reason = "agrees", "The rerun gives the same verdict."
    else:
        verdict, reason = "differs", new.reason
    return ClaimAgreement(
        claim=old.id,
        processor=old.processor.id,
        toolchain=old.toolchain,
        original=old.verdict,
        original_ratio=old.measured.ratio if old.measured else None,
        rerun=new.verdict if new else "untested",
        rerun_ratio=new.measured.ratio if new and new.measured else None,
        verdict=verdict,
        reason=reason,
    )
