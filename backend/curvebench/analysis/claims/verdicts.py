"""Judges claims on each processor and toolchain that results come from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from curvebench.analysis.claims import rule
from curvebench.analysis.claims.concluding import Conclusion, conclude
from curvebench.analysis.claims.counting import count, judge_count
from curvebench.analysis.claims.measuring import Evidence, measure
from curvebench.core.catalogue import load_catalogue
from curvebench.core.lists import some_of
from curvebench.core.papers import published_claims
from curvebench.core.papers.models import ClaimedRatio, PaperClaim
from curvebench.protocol.claims import (
    ClaimVerdict,
    Direction,
    PublishedRange,
    RatioVerdict,
    Relation,
    Size,
    Verdict,
    VerdictRegion,
)
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.results import Observation
from curvebench.record.ids import parts_of

LEAST_FAVOURABLE_FIRST: tuple[Verdict, ...] = (
    "reversed",
    "no-difference",
    "differs",
    "weaker",
    "mixed",
    "inconclusive",
    "holds",
    "stronger",
    "untested",
)
OURS = "This concerns curvebench's implementation, not the authors' code."
_RELATIONS: dict[Relation | None, str] = {
    "reproduction": " It is a reproduction, on the paper's microarchitecture.",
    "transfer": " It is a transfer, to a microarchitecture that the claim was not made for.",
    None: "",
}
_COUNTED = f"{OURS} It is counted from the schedules, and is the same on every processor."
_ARMS_NAMED = 4
_UNTESTED = Conclusion("untested", None, None)
_DIRECTIONS: dict[Direction | None, str] = {
    "confirmed": "The direction holds",
    "absent": "There is no effect",
    "reversed": "The direction is reversed",
    "mixed": "The direction differs between the ratios",
    "unsettled": "The direction is unsettled",
}
_SIZES: dict[Size | None, str] = {
    "same": "the size is the paper's",
    "larger": "the size is larger than the paper's",
    "smaller": "the size is smaller than the paper's",
    "mixed": "the size compares differently from ratio to ratio",
    "unsettled": "the size is unsettled",
}


class _Judged(NamedTuple):
    answer: RatioVerdict
    possible: list[rule.Outcome]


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
    setups = [
        (results[0].processor, toolchain, Evidence(results))
        for (_, toolchain), results in sorted(groups.items())
    ]
    return [_judge(claim, *setup) for claim in claims for setup in setups]


def judge_each(
    claims: Sequence[PaperClaim], newest_first: Sequence[Observation]
) -> list[ClaimVerdict]:
    """As `judge_all`, but every claim gets a verdict even if no result concerns any."""
    return judge_all(claims, newest_first) or [judge_claim(c, None, None, []) for c in claims]


def judge_claim(
    claim: PaperClaim,
    processor: NamedProcessor | None,
    toolchain: str | None,
    newest_first: Sequence[Observation],
) -> ClaimVerdict:
    return _judge(claim, processor, toolchain, Evidence(newest_first))


def _judge(
    claim: PaperClaim, processor: NamedProcessor | None, toolchain: str | None, evidence: Evidence
) -> ClaimVerdict:
    here = processor.microarchitecture if processor else None
    alike = {name for name, each in claim.microarchitectures.items() if each == here}
    judged = [_judge_ratio(claim, ratio, alike, evidence) for ratio in claim.ratios]
    ratios = [each.answer for each in judged]
    is_tested = any(ratio.verdict != "untested" for ratio in ratios)
    found = conclude([each.possible for each in judged]) if is_tested else _UNTESTED
    is_counted = all(ratio.counted for ratio in ratios)
    relation: Relation | None = None
    if processor and claim.microarchitectures and not is_counted:
        relation = "reproduction" if alike else "transfer"
    worst = least_favourable(ratios)
    return ClaimVerdict(
        **claim.model_dump(include={"id", "paper", "statement", "where", "basis", "notes"}),
        processor=processor,
        toolchain=toolchain,
        relation=relation,
        scope=_COUNTED if is_counted else whose_code(claim) + _RELATIONS[relation],
        **found._asdict(),
        counts=_counts([ratio.verdict for ratio in ratios]),
        reason=_reason(found, ratios),
        published=worst.published,
        measured=worst.measured,
        counted=worst.counted,
        tolerance=0 if is_counted or claim.bound else rule.tolerance(claim.expect),
        rule_version=rule.RULE_VERSION,
        ratios=ratios,
    )


def whose_code(claim: PaperClaim) -> str:
    if not claim.built_in:
        return _whose_in_a_users(claim)
    if not claim.code:
        return OURS
    theirs = " and ".join(f"{code.whose} ({id_})" for id_, code in claim.code.items())
    if all(id_ in claim.code for ratio in claim.ratios for id_ in ratio.benchmarks):
        return f"This concerns {theirs}, as the host was given it."
    return (
        f"This sets curvebench's implementation, not the authors' code, against {theirs}, as the "
        "host was given it."
    )


def _whose_in_a_users(claim: PaperClaim) -> str:
    """Its external kernels may well be its authors' own."""
    entries = load_catalogue().entries
    given, libraries, ours = [], [], []
    for id_ in claim.benchmarks:
        if parts_of(id_).is_external:
            given.append(f"{claim.code[id_].whose} ({id_})" if id_ in claim.code else id_)
        elif id_ in entries and entries[id_].benchmark.origin == "peer":
            libraries.append(id_)
        else:
            ours.append(id_)
    if not (given or libraries):
        return OURS
    kinds = {
        "{}, as the host was given it": given,
        "the installed library behind {}": libraries,
        "curvebench's own {}": ours,
    }
    arms = (words.format(some_of(ids, _ARMS_NAMED)) for words, ids in kinds.items() if ids)
    return f"This concerns the very code that is measured: {'; '.join(arms)}."


def is_measured(claim: ClaimVerdict) -> bool:
    return any(ratio.measured for ratio in claim.ratios)


def least_favourable(ratios: Sequence[RatioVerdict]) -> RatioVerdict:
    return min(ratios, key=lambda ratio: LEAST_FAVOURABLE_FIRST.index(ratio.verdict))


def tally(verdicts: Sequence[Verdict]) -> str:
    """Such as `holds: 3, untested: 1`."""
    return ", ".join(f"{name}: {number}" for name, number in _counts(verdicts).items())


def exceptions_to_ours(claims: Sequence[ClaimVerdict]) -> list[str]:
    """For a list of verdicts on built-in papers that says OURS once for all."""
    written = {claim.id: claim for claim in published_claims() if claim.built_in and claim.code}
    tested = dict.fromkeys(claim.id for claim in claims if claim.verdict != "untested")
    return [f"{id_}: {whose_code(written[id_])}" for id_ in tested if id_ in written]


def direction_and_size(found: Conclusion | ClaimVerdict) -> str:
    """A sentence, or nothing for a claim that is untested."""
    parts = filter(None, [_DIRECTIONS.get(found.direction), _SIZES.get(found.size)])
    return f"{text.capitalize()}." if (text := "; ".join(parts)) else ""


def _counts(verdicts: Sequence[Verdict]) -> dict[Verdict, int]:
    counts = Counter(verdicts)
    return {name: counts[name] for name in LEAST_FAVOURABLE_FIRST if counts[name]}


def _judge_ratio(
    claim: PaperClaim, ratio: ClaimedRatio, alike: set[str], evidence: Evidence
) -> _Judged:
    published = _published(ratio, alike)
    claimed = (published.low, published.high) if published else None
    if claim.bound:
        regions = rule.bounded(claim.expect, claim.bound)
    else:
        regions = [] if ratio.steps else rule.regions(claim.expect, claimed)
    measured, counted = None, None
    # A ratio that is not measured yet could still turn out to be anything.
    possible = [region.outcome for region in regions]
    if claim.untested:
        reason = claim.untested
    elif ratio.steps:
        counted = count(ratio, ratio.steps.kind)
        outcome, reason = judge_count(ratio.steps, counted)
        possible = [outcome]
    elif isinstance(found := measure(ratio, evidence), str):
        reason = " ".join([found, *_where_to_find(claim, ratio, evidence)])
    else:
        measured = found
        possible = rule.reached(regions, (found.low, found.high))
        reason = rule.explain(possible)
    answer = RatioVerdict(
        label=ratio.label,
        expect=claim.expect,
        bound=claim.bound,
        benchmarks=ratio.benchmarks,
        published=published,
        measured=measured,
        counted=counted,
        regions=[
            VerdictRegion(verdict=each.verdict, low=low or None, high=high if high < inf else None)
            for each, low, high in regions
        ],
        **(conclude([possible]) if measured or counted else _UNTESTED)._asdict(),
        reason=reason,
    )
    return _Judged(answer, possible)


def _where_to_find(claim: PaperClaim, ratio: ClaimedRatio, evidence: Evidence) -> list[str]:
    absent = [
        id_ for id_ in ratio.benchmarks if parts_of(id_).is_external and not evidence.of([id_])
    ]
    return [
        f"It needs SUPERCOP's {code.folder} as a kernel folder."
        if (code := claim.code.get(id_)) and code.folder
        else f"It needs the kernel folder that has {id_}."
        for id_ in absent
    ]


def _published(ratio: ClaimedRatio, alike: set[str]) -> PublishedRange | None:
    """The values for this microarchitecture if the paper has any, or else all of them."""
    values = [value for value in ratio.values if value.processor in alike] or ratio.values
    if not values:
        return None
    low, high = min(value.low for value in values), max(value.high for value in values)
    return PublishedRange(low=low, high=high, values=values)


def _reason(found: Conclusion, ratios: list[RatioVerdict]) -> str:
    worst = least_favourable(ratios)
    is_open = found.verdict in ("inconclusive", "mixed")
    lead = [direction_and_size(found)] if is_open else []
    if all(ratio.reason == worst.reason for ratio in ratios):
        return " ".join([*lead, worst.reason])
    # An inconclusive claim names a ratio that it waits for.
    names = ("inconclusive", "untested") if found.verdict == "inconclusive" else (found.verdict,)
    named = next((ratio for ratio in ratios if ratio.verdict in names), worst)
    counts = tally([ratio.verdict for ratio in ratios])
    return " ".join([*lead, f"{named.label}: {named.reason} Its {len(ratios)} ratios: {counts}."])
