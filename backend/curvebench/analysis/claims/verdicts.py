"""Judges claims on each processor and toolchain that results come from."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from curvebench.analysis.claims.counting import count, judge_count
from curvebench.analysis.claims.measuring import measure
from curvebench.analysis.claims.rule import TOLERANCE, judge
from curvebench.core.papers.models import ClaimedRatio, PaperClaim
from curvebench.protocol.claims import ClaimVerdict, PublishedRange, RatioVerdict, Relation, Verdict
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.results import Observation

LEAST_FAVOURABLE_FIRST: tuple[Verdict, ...] = (
    "reversed",
    "no-difference",
    "weaker",
    "holds",
    "stronger",
    "untested",
)
OURS = "This concerns curvebench's implementation, not the authors' code."
_RELATIONS: dict[Relation | None, str] = {
    "reproduction": f"{OURS} It is a reproduction, on the paper's microarchitecture.",
    "transfer": f"{OURS} It is a transfer, to a microarchitecture that the claim was not made for.",
    None: OURS,
}
_COUNTED = f"{OURS} It is counted from the schedules, and is the same on every processor."


def concerns_claims(result: Observation) -> bool:
    """No claim is about a simulated core, whose simulator is not a toolchain to judge under."""
    return result.entry is None or result.entry.platform != "fpga"


def judge_all(
    claims: Sequence[PaperClaim], newest_first: Sequence[Observation]
) -> list[ClaimVerdict]:
    """Each claim under each processor and toolchain of the results."""
    groups: dict[tuple[str, str], list[Observation]] = defaultdict(list)
    for result in newest_first:
        if concerns_claims(result):
            groups[result.processor.id, result.toolchain].append(result)
    return [
        judge_claim(claim, results[0].processor, toolchain, results)
        for claim in claims
        for (_, toolchain), results in sorted(groups.items())
    ]


def judge_claim(
    claim: PaperClaim,
    processor: NamedProcessor | None,
    toolchain: str | None,
    newest_first: Sequence[Observation],
) -> ClaimVerdict:
    here = processor.microarchitecture if processor else None
    alike = {name for name, each in claim.microarchitectures.items() if each == here}
    ratios = [_judge_ratio(claim, ratio, alike, newest_first) for ratio in claim.ratios]
    is_counted = all(ratio.counted for ratio in ratios)
    relation: Relation | None = None
    if processor and not is_counted:
        relation = "reproduction" if alike else "transfer"
    deciding = min(ratios, key=lambda ratio: LEAST_FAVOURABLE_FIRST.index(ratio.verdict))
    return ClaimVerdict(
        **claim.model_dump(include={"id", "paper", "statement", "where", "basis", "notes"}),
        processor=processor,
        toolchain=toolchain,
        relation=relation,
        scope=_COUNTED if is_counted else _RELATIONS[relation],
        verdict=deciding.verdict,
        reason=_reason(deciding, ratios),
        published=deciding.published,
        measured=deciding.measured,
        counted=deciding.counted,
        tolerance=0 if is_counted else TOLERANCE,
        ratios=ratios,
    )


def tally(verdicts: Sequence[Verdict]) -> str:
    """Such as `holds: 3, untested: 1`."""
    counts = Counter(verdicts)
    return ", ".join(f"{name}: {counts[name]}" for name in LEAST_FAVOURABLE_FIRST if counts[name])


def _judge_ratio(
    claim: PaperClaim, ratio: ClaimedRatio, alike: set[str], newest_first: Sequence[Observation]
) -> RatioVerdict:
    published = _published(ratio, alike)
    measured, counted = None, None
    verdict: Verdict
    if claim.untested:
        verdict, reason = "untested", claim.untested
    elif ratio.steps:
        counted = count(ratio, ratio.steps.kind)
        verdict, reason = judge_count(ratio.steps, counted)
    elif isinstance(found := measure(ratio, newest_first), str):
        verdict, reason = "untested", found
    else:
        measured = found
        claimed = (published.low, published.high) if published else None
        verdict, reason = judge(claim.expect, claimed, (found.low, found.high))
    return RatioVerdict(
        label=ratio.label,
        expect=claim.expect,
        benchmarks=ratio.benchmarks,
        published=published,
        measured=measured,
        counted=counted,
        verdict=verdict,
        reason=reason,
    )


def _published(ratio: ClaimedRatio, alike: set[str]) -> PublishedRange | None:
    """The values for this microarchitecture if the paper has any, or else all of them."""
    values = [value for value in ratio.values if value.processor in alike] or ratio.values
    if not values:
        return None
    low, high = min(value.low for value in values), max(value.high for value in values)
    return PublishedRange(low=low, high=high, values=values)


def _reason(deciding: RatioVerdict, ratios: list[RatioVerdict]) -> str:
    if all(ratio.reason == deciding.reason for ratio in ratios):
        return deciding.reason
    counts = tally([ratio.verdict for ratio in ratios])
    return f"{deciding.label}: {deciding.reason} Its {len(ratios)} ratios: {counts}."
