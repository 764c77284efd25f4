"""A regression check as GitHub's Markdown, for a pull request.

Whatever a record says goes into code, where it can neither link to anything nor mention anyone.
"""

import re
from collections.abc import Iterable, Iterator

from curvebench.analysis.formats.markdown import pipe_table
from curvebench.analysis.numbers import format_change
from curvebench.core.text import printable
from curvebench.protocol.regressions import RegressionCheck, ResultCheck
from curvebench.terminal.changes_words import (
    describe_difference,
    describe_interval,
    describe_method,
    describe_pairs,
    describe_run,
    describe_side,
    describe_subject,
    instruction_changes,
    toolchain_labels,
)

# A comment may hold 65,536 characters, and one compiler's complaint can be long.
_LONGEST_REASON = 1000


def summary(check: RegressionCheck) -> str:
    verdict = check.verdict.replace("-", " ").capitalize()
    numeric = ["Baseline", "Candidate", "Change", "Interval", *["Pairs"] * check.paired]
    counted, toolchains = instruction_changes(check), toolchain_labels(check.results)
    numeric += ["Instructions"] * bool(counted)
    table = pipe_table(
        ["Benchmark", "Toolchain", *numeric, "Verdict"],
        (
            _row(r, toolchains[r.benchmark, r.toolchain], counted, paired=check.paired)
            for r in check.results
        ),
        numeric=range(2, 2 + len(numeric)),
    )
    reasons = [
        f"{describe_subject(result)}: {_shortened(result.reason)}"
        for result in check.results
        if not result.passes
    ]
    parts = [
        f"### {verdict} at a threshold of {check.threshold:g}%",
        check.reason,
        "\n".join(table),
        _block([*reasons, *check.notes]),
        describe_method(check),
        "<details><summary>The runs, and what else changed</summary>",
        _block(_circumstances(check)),
        "</details>",
    ]
    return "\n\n".join(filter(None, parts))


def _row(
    result: ResultCheck, toolchain: str, counted: dict[tuple[str, str], str], *, paired: bool
) -> list[str]:
    verdict = result.verdict.replace("-", " ")
    return [
        _cell(result.benchmark),
        _cell(toolchain),
        describe_side(result.baseline),
        describe_side(result.candidate),
        format_change(result.change.percent) if result.change else "",
        describe_interval(result.change),
        *[describe_pairs(result.change)] * paired,
        *[counted.get((result.benchmark, result.toolchain), "")] * bool(counted),
        verdict if result.passes else f"**{verdict}**",
    ]


def _circumstances(check: RegressionCheck) -> Iterator[str]:
    yield f"Baseline: {describe_run(check.baseline)}"
    yield f"Candidate: {describe_run(check.candidate)}"
    yield f"Processor: {check.candidate.processor.name}"
    yield from map(describe_difference, check.environment)
    for result in check.results:
        if result.build:
            yield describe_subject(result)
            yield from (f"  {describe_difference(each)}" for each in result.build)
    toolchains = toolchain_labels(check.results)
    for each in check.metrics:
        if each.percent != 0:
            change = each.reason if each.percent is None else format_change(each.percent)
            toolchain = toolchains[each.benchmark, each.toolchain]
            yield f"{each.benchmark} ({toolchain}), {each.name}, not judged: {change}"


def _shortened(reason: str) -> str:
    return reason if len(reason) <= _LONGEST_REASON else f"{reason[:_LONGEST_REASON]} ..."


def _cell(text: str) -> str:
    line = printable(" ".join(text.split())).replace("|", r"\|")
    fence, gap = _fence(line, 1), " " * ("`" in line)
    return f"{fence}{gap}{line}{gap}{fence}"


def _block(lines: Iterable[str]) -> str:
    text = printable("\n".join(lines))
    fence = _fence(text, 3)
    return text and f"{fence}text\n{text}\n{fence}"


def _fence(text: str, least: int) -> str:
    """More backticks than any run of them in the text."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
