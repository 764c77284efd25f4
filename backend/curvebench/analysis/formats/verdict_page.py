"""The Markdown page of which claims hold in some runs."""

from collections import defaultdict
from collections.abc import Sequence
from shlex import join
from uuid import UUID

from curvebench.analysis.claims.rule import RULE_VERSION
from curvebench.analysis.claims.verdicts import (
    OURS,
    concerns_claims,
    direction_and_size,
    exceptions_to_ours,
    is_measured,
    judge_all,
    judge_each,
    tally,
)
from curvebench.analysis.formats.markdown import escape, pipe_table
from curvebench.analysis.numbers import format_cycles, format_range, format_ratio
from curvebench.analysis.observations import observe
from curvebench.analysis.series import POOLED_RUNS, label_of
from curvebench.analysis.tables.cells import measured_item
from curvebench.analysis.tables.notes import setting_notes
from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import Paper, load_papers, own_papers, published_claims
from curvebench.protocol.claims import ClaimVerdict, RatioVerdict, RunRatio, VerdictRegion
from curvebench.protocol.results import Observation
from curvebench.record import Run
from curvebench.record.ids import parts_of

_RULE = (
    f"These verdicts follow version {RULE_VERSION} of the rule, which docs/claims.md in "
    "curvebench's manual gives. A ratio is of cycles, with its interval in brackets. It has a "
    "verdict only if the whole interval lies in that verdict's region, and a claim only if no "
    "further measuring could change it."
)
_EVIDENCE = (
    f"A ratio is the geometric mean of the newest runs of the same code, {POOLED_RUNS} at most. "
    "Each run's ratio is the quotient of its two figures. Where it launched the two sides in "
    "pairs, they give the interval. An interval is widened where it is finer than the noise "
    "between runs."
)


def verdict_page(
    *records: Run,
    reference: Sequence[Run] = (),
    kernel_dirs: Sequence[str] = (),
    again: str | None = None,
) -> str:
    """`kernel_dirs` are only named, in the commands that measure again. `again` replaces those."""
    own_runs = {run.id: run for run in records}
    every = {run.id: run for run in reference} | own_runs
    runs = sorted(every.values(), key=lambda run: run.finished_at)
    numbers = {run.id: number for number, run in enumerate(runs, 1)}
    results = list(filter(concerns_claims, observe(own_runs.values(), reference)))
    labels = {result.run_id: label_of(result) for result in results}
    verdicts = _verdicts(results)
    settings = setting_notes([measured_item(result) for result in results])
    names = {run.environment.processor.key: run.environment.processor.display_name for run in runs}
    lines = [
        f"# Which claims hold on {escape(' and '.join(names.values()))}",
        "",
        _RULE if own_papers() else f"{OURS} {_RULE}",
        "",
        *(line for each in exceptions_to_ours(verdicts) for line in (escape(each), "")),
        _EVIDENCE,
        "",
        *(
            f"- Run {numbers[run.id]} is `{run.id}`, on {escape(run.host.name)}, "
            f"{run.finished_at:%Y-%m-%d}.{_as_reference(labels.get(run.id))}"
            for run in runs
        ),
        *(f"- {escape(note)}" for note in settings),
        "",
        *([again] if again else _to_measure_again(runs, results, kernel_dirs)),
    ]
    sections: dict[str, list[ClaimVerdict]] = defaultdict(list)
    for claim in verdicts:
        sections[_heading(claim, names)].append(claim)
    for heading, own in sections.items():
        lines += ["", f"## {escape(heading)}"]
        if not own_papers():
            lines += ["", _total(own)]
        for paper in load_papers().values():
            if claims := [claim for claim in own if claim.paper == paper.id]:
                lines += ["", f"### {escape(paper.short_name)}, {paper.year}", ""]
                lines += [_about(paper, claims), ""] if own_papers() else []
                lines += [*_table(claims, own=bool(paper.file)), *_evidence(claims, numbers)]
    for paper in own_papers():
        if all(claim.paper != paper.id for claim in verdicts):
            lines += ["", f"The file {escape(paper.file or '')} makes no claim."]
    return "\n".join(lines) + "\n"


def _verdicts(results: list[Observation]) -> list[ClaimVerdict]:
    """Beside a user's papers, ours show only the claims that the results test."""
    ours = judge_all([claim for claim in published_claims() if claim.built_in], results)
    if not own_papers():
        return ours
    own = judge_each([claim for claim in published_claims() if not claim.built_in], results)
    return [*own, *filter(is_measured, ours)]


def _heading(claim: ClaimVerdict, names: dict[str, str]) -> str:
    if not claim.processor:
        return "Not measured"
    if len(names) == 1:
        return f"With {claim.toolchain}"
    name = names[claim.processor.id]
    is_shared = list(names.values()).count(name) > 1
    return f"With {claim.toolchain} on {name}" + f" ({claim.processor.id})" * is_shared


def _total(claims: list[ClaimVerdict]) -> str:
    number = f"{len(claims)} claim" + "s" * (len(claims) > 1)
    return f"Of {number}, {tally([claim.verdict for claim in claims])}."


def _about(paper: Paper, claims: list[ClaimVerdict]) -> str:
    if not paper.file:
        return f"curvebench ships this paper. Only the claims that were measured follow. {OURS}"
    source = f"from the file {paper.file}, which is not curvebench's"
    return f"This is *{escape(paper.title)}*, {escape(source)}. {_total(claims)}"


def _to_measure_again(
    runs: list[Run], results: list[Observation], kernel_dirs: Sequence[str]
) -> list[str]:
    files = [f"run{n}.json" for n in range(1, len(runs) + 1)] if runs[1:] else ["run.json"]
    papers = [word for paper in own_papers() for word in ("--paper", paper.file or "")]
    commands, is_guessed = [], False
    for run, file in zip(runs, files, strict=False):
        ids = (parts_of(result.benchmark) for result in run.results)
        kernels = list(dict.fromkeys(each.project for each in ids if each.project))
        folders = kernel_dirs or (kernels if papers else [])
        is_guessed |= bool(folders and not kernel_dirs)
        toolchains = [result.toolchain for result in results if result.run_id == run.id]
        options = [*_selection(run, toolchains), *_kernel_dirs(folders if kernels else []), *papers]
        commands.append(["run", *options, "--output", file])
    again = [*files, *_kernel_dirs(kernel_dirs), *papers]
    commands.append(["verdicts", *again, "--output", "verdicts.md"])
    return [
        "To measure again and write this page"
        + ", in the folder that holds the files named" * bool(papers)
        + " (a record names no kernel folder, so each is called after its kernel)" * is_guessed
        + ":",
        "",
        "```sh",
        # On one line, so that no name can close the code fence.
        *(" ".join(join(["curvebench", *words]).splitlines()) for words in commands),
        "```",
    ]


def _kernel_dirs(folders: Sequence[str]) -> list[str]:
    return [word for folder in folders for word in ("--kernel-dir", folder)]


def _as_reference(label: str | None) -> str:
    return f" It is a reference run, of {escape(label)}." if label else ""


def _selection(run: Run, toolchains: list[str]) -> list[str]:
    request = run.request
    words = list(dict.fromkeys(result.benchmark for result in run.results))
    suites = load_catalogue().suites
    # The suite that was asked for may have grown since.
    asked = request.suite if request and request.suite in suites else None
    if suite := asked or next((s for s, ids in suites.items() if set(ids) == set(words)), None):
        words = [*(id_ for id_ in words if id_ not in suites[suite]), "--suite", suite]
    for toolchain in dict.fromkeys(toolchains):
        words += ["--toolchain", toolchain]
    if request:
        words += [
            "--budget",
            f"{request.budget:g}",
            *(["--until-quiet"] if request.until_quiet else []),
        ]
    return words


def _table(claims: list[ClaimVerdict], *, own: bool) -> list[str]:
    rows = []
    for claim in claims:
        # Alone, `measured` would read as a word on these runs, and not on the paper.
        basis = claim.basis if claim.where or claim.basis != "measured" else ""
        facts = [claim.where, basis, "counted" if claim.counted else claim.relation]
        about = escape("; ".join(filter(None, facts)))
        statement = f"**{escape(claim.statement)}**" + f" ({about})" * bool(about)
        if claim.verdict == "untested" and len({ratio.reason for ratio in claim.ratios}) == 1:
            rows.append([f"{statement} {escape(claim.reason)}", "", "", "", "**untested**"])
            continue
        verdict = f"**{claim.verdict}**"
        if len(claim.counts) > 1:
            verdict += f" ({tally([ratio.verdict for ratio in claim.ratios])})"
        if claim.verdict in ("inconclusive", "mixed"):
            statement += f" {direction_and_size(claim)}"
        rows += [[statement, "", "", "", verdict], *map(_row, claim.ratios)]
    headings = ["Claim", "Holds at", "Paper", "Measured", "Verdict"]
    lines = pipe_table(headings, rows, numeric=range(1, 4))
    notes = [
        f"- *{escape(claim.statement)}* {escape(' '.join(remarks))}"
        for claim in claims
        if (remarks := [claim.scope] * (own and claim.verdict != "untested") + claim.notes)
    ]
    return [*lines, "", *notes] if notes else lines


def _row(ratio: RatioVerdict) -> list[str]:
    remarks = [ratio.reason] if ratio.verdict == "untested" else []
    remarks += ratio.measured.notes if ratio.measured else []
    label = ". ".join(filter(None, [ratio.label, " ".join(remarks)]))
    holds = "".join(_region_text(each) for each in ratio.regions if each.verdict == "holds")
    return [escape(label), holds, published_text(ratio), measured_text(ratio), ratio.verdict]


def _region_text(region: VerdictRegion) -> str:
    if region.low and region.high:
        return format_range(region.low, region.high)
    return f"{'over' if region.low else 'under'} {format_ratio(region.low or region.high or 1)}"


def _evidence(claims: list[ClaimVerdict], numbers: dict[UUID, int]) -> list[str]:
    rows = [
        [escape(ratio.label), str(numbers[run.run_id]), *_run_cells(run)]
        for claim in claims
        for ratio in claim.ratios
        if ratio.measured
        for run in reversed(ratio.measured.runs)
    ]
    if not rows:
        return []
    headings = ["Ratio", "Run", "Cycles of", "Against", "Pairs", "In this run", "Widened from"]
    table = pipe_table(headings, rows, numeric=range(4, 7))
    return ["", "<details><summary>Each run's figures</summary>", "", *table, "", "</details>"]


def _run_cells(run: RunRatio) -> list[str]:
    own, judged = format_range(run.own_low, run.own_high), format_range(run.low, run.high)
    return [
        f"{format_cycles(run.numerator_cycles)} `{run.numerator[0]}`",
        f"{format_cycles(run.denominator_cycles)} `{run.denominator[0]}`",
        str(run.pairs or "none"),
        f"{format_ratio(run.ratio)} ({judged})",
        own if own != judged else "",
    ]


def published_text(ratio: RatioVerdict) -> str:
    published = ratio.published
    if published:
        return format_range(published.low, published.high)
    return f"{ratio.expect} {ratio.bound or 1:g}"


def measured_text(ratio: RatioVerdict) -> str:
    if counted := ratio.counted:
        steps = f"{counted.numerator_steps} / {counted.denominator_steps} steps, counted"
        return f"{format_ratio(counted.ratio)} ({steps})"
    found = ratio.measured
    return f"{format_ratio(found.ratio)} ({format_range(found.low, found.high)})" if found else ""
