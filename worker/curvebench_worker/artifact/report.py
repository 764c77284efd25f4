"""What `artifact check` found, and how it is printed."""

from collections import Counter

from pydantic import BaseModel, computed_field
from rich.console import Console
from rich.text import Text

from curvebench.analysis.numbers import format_ratio
from curvebench.analysis.regressions.rule import overall
from curvebench.protocol.regressions import Agreement, RerunCheck
from curvebench.terminal.changes_table import print_rerun, verdict_style
from curvebench.terminal.tables import one_line, plain_table, print_reasons, print_whole
from curvebench_worker.artifact.checking import Finding
from curvebench_worker.artifact.rerunning import ClaimAgreement


class Report(BaseModel):
    records: dict[str, str] = {}
    """The digest of each, as tables cite it, by its run's id."""
    findings: list[Finding]
    reruns: list[RerunCheck] = []
    claims: list[ClaimAgreement] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> Agreement:
        parts = (self.findings, self.reruns, self.claims)
        return overall(each.verdict for part in parts for each in part)


def print_report(report: Report, console: Console) -> None:
    for id_, digest in report.records.items():
        console.print(Text(f"Run {id_} has the digest {digest}."), soft_wrap=True)
    table = plain_table("Check", "Of", "Verdict")
    for each in report.findings:
        table.add_row(each.check, one_line(each.subject), _verdict(each.verdict))
    console.print()
    print_whole(table, console)
    print_reasons(
        [(f.subject, f.reason) for f in report.findings if f.verdict != "agrees"], console
    )
    for check in report.reruns:
        console.print()
        print_rerun(check, console)
    if report.claims:
        _print_claims(report.claims, console)
    console.print(Text.assemble("\n", _conclusion(report)), soft_wrap=True)


def _print_claims(claims: list[ClaimAgreement], console: Console) -> None:
    table = plain_table("Claim", "Processor", "Toolchain", "Original", "Rerun", "Verdict")
    for each in claims:
        sides = ((each.original, each.original_ratio), (each.rerun, each.rerun_ratio))
        table.add_row(
            *map(one_line, (each.claim, each.processor, each.toolchain)),
            *(f"{name} ({format_ratio(ratio)})" if ratio else name for name, ratio in sides),
            _verdict(each.verdict),
        )
    console.print()
    print_whole(table, console)
    print_reasons([(c.claim, c.reason) for c in claims if c.verdict != "agrees"], console)


def _verdict(verdict: Agreement) -> Text:
    return Text(verdict.replace("-", " "), style=verdict_style(verdict))


def _conclusion(report: Report) -> Text:
    lead = {"agrees": "All agrees", "differs": "It differs", "not-comparable": "Cannot tell"}
    parts = {
        "Checks": [each.verdict for each in report.findings],
        "Figures": [result.verdict for check in report.reruns for result in check.results],
        "Claims": [each.verdict for each in report.claims],
    }
    tallies = (
        f" {name} ({', '.join(f'{v}: {n}' for v, n in Counter(verdicts).most_common())})."
        for name, verdicts in parts.items()
        if verdicts
    )
    said = "".join(tallies).replace("-", " ")
    if not report.reruns:
        said += " Nothing was measured again."
    return Text.assemble(
        (f"{lead[report.verdict]}.", f"bold {verdict_style(report.verdict)}"), said
    )
