"""The Markdown page of which claims hold in one run."""

from shlex import join

from curvebench.analysis.claims.rule import TOLERANCE
from curvebench.analysis.claims.verdicts import OURS, concerns_claims, judge_all, tally
from curvebench.analysis.formats.markdown import escape, pipe_table
from curvebench.analysis.numbers import format_range, format_ratio
from curvebench.analysis.observations import observe
from curvebench.analysis.tables.cells import measured_item
from curvebench.analysis.tables.notes import setting_notes
from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import load_papers, published_claims
from curvebench.protocol.claims import ClaimVerdict, RatioVerdict
from curvebench.record import Run


def verdict_page(run: Run) -> str:
    results = list(filter(concerns_claims, observe([run])))
    verdicts = judge_all(published_claims(), results)
    settings = setting_notes([measured_item(result) for result in results])
    lines = [
        f"# Which claims hold on {escape(run.environment.processor.display_name)}",
        "",
        f"{OURS} A measured ratio is of cycles, with its interval in brackets. A claim has the "
        f"verdict of its least favourable ratio, and the paper's range is widened by "
        f"{TOLERANCE:.0%}. docs/claims.md in curvebench's manual gives the rule.",
        "",
        f"- Run `{run.id}` on {escape(run.host.name)}, {run.finished_at:%Y-%m-%d}.",
        *(f"- {escape(note)}" for note in settings),
        "",
        "To measure again and write this page:",
        "",
        "```sh",
        _run_command(run, [result.toolchain for result in results]),
        "curvebench verdicts run.json --output verdicts.md",
        "```",
    ]
    for toolchain in dict.fromkeys(verdict.toolchain for verdict in verdicts):
        own = [verdict for verdict in verdicts if verdict.toolchain == toolchain]
        lines += ["", f"## With {escape(toolchain or '')}", ""]
        lines.append(f"Of {len(own)} claims, {tally([claim.verdict for claim in own])}.")
        for paper in load_papers().values():
            if claims := [claim for claim in own if claim.paper == paper.id]:
                lines += ["", f"### {escape(paper.short_name)}, {paper.year}", "", *_table(claims)]
    return "\n".join(lines) + "\n"


def _run_command(run: Run, toolchains: list[str]) -> str:
    request = run.request
    words = list(dict.fromkeys(result.benchmark for result in run.results))
    for suite, ids in load_catalogue().suites.items():
        if set(ids) == set(words):
            words = ["--suite", suite]
    for toolchain in dict.fromkeys(toolchains):
        words += ["--toolchain", toolchain]
    if request:
        words += ["--budget", f"{request.budget:g}"]
    # On one line, so that no name can close the code fence.
    return " ".join(join(["curvebench", "run", *words, "--output", "run.json"]).splitlines())


def _table(claims: list[ClaimVerdict]) -> list[str]:
    rows = []
    for claim in claims:
        about = escape(
            f"{claim.where}; {claim.basis}; {'counted' if claim.counted else claim.relation}"
        )
        statement = f"**{escape(claim.statement)}** ({about})"
        if claim.verdict == "untested" and len({ratio.reason for ratio in claim.ratios}) == 1:
            rows.append([f"{statement} {escape(claim.reason)}", "", "", "**untested**"])
            continue
        partly = claim.measured and any(ratio.verdict == "untested" for ratio in claim.ratios)
        rows.append([statement, "", "", f"**{claim.verdict}**{', in part' if partly else ''}"])
        rows += [_row(ratio) for ratio in claim.ratios]
    lines = pipe_table(["Claim", "Paper", "Measured", "Verdict"], rows, numeric=range(1, 3))
    notes = [f"- *{escape(c.statement)}* {escape(' '.join(c.notes))}" for c in claims if c.notes]
    return [*lines, "", *notes] if notes else lines


def _row(ratio: RatioVerdict) -> list[str]:
    remarks = [ratio.reason] if ratio.verdict == "untested" else []
    remarks += ratio.measured.notes if ratio.measured else []
    label = ". ".join(filter(None, [ratio.label, " ".join(remarks)]))
    return [escape(label), published_text(ratio), measured_text(ratio), ratio.verdict]


def published_text(ratio: RatioVerdict) -> str:
    published = ratio.published
    return format_range(published.low, published.high) if published else f"{ratio.expect} 1"


def measured_text(ratio: RatioVerdict) -> str:
    if counted := ratio.counted:
        steps = f"{counted.numerator_steps} / {counted.denominator_steps} steps, counted"
        return f"{format_ratio(counted.ratio)} ({steps})"
    found = ratio.measured
    return f"{format_ratio(found.ratio)} ({format_range(found.low, found.high)})" if found else ""
