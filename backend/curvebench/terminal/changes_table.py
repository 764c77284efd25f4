"""Prints what changed between two runs, for `compare` and `rerun`."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from curvebench.analysis.numbers import format_change
from curvebench.core.text import printable
from curvebench.protocol.regressions import (
    MetricChange,
    RegressionCheck,
    RerunCheck,
    ResultAgreement,
    ResultCheck,
    ResultPair,
)
from curvebench.protocol.results import Difference
from curvebench.record.profile import INSTRUCTIONS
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
from curvebench.terminal.output import say_json
from curvebench.terminal.tables import plain_table, print_reasons, print_whole

_GOOD = ("no-regression", "improvement", "new", "agrees")
_BAD = ("regression", "broken", "differs")


def print_regressions(check: RegressionCheck, console: Console) -> None:
    _print_changes(check, ("Baseline", "Candidate"), console)
    _print_verdict(check, f" at a threshold of {check.threshold:g}%", console)


def print_rerun(check: RerunCheck, console: Console) -> None:
    _print_changes(check, ("Original", "Rerun"), console)
    _print_verdict(check, "", console)


def print_json(check: RegressionCheck | RerunCheck) -> None:
    """In ASCII, so that it is valid in any locale."""
    say_json(check.model_dump(mode="json"))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def _print_changes(
    check: RegressionCheck | RerunCheck, roles: tuple[str, str], console: Console
) -> None:
    for role, run in zip(roles, (check.baseline, check.candidate), strict=True):
        console.print(
            Text.assemble((f"{role}: ", "bold"), _text(describe_run(run))), soft_wrap=True
        )
    console.print(Text(f"{describe_method(check)}\n", style="dim"), soft_wrap=True)
    results: Sequence[ResultCheck | ResultAgreement] = check.results
    counted, toolchains = instruction_changes(check), toolchain_labels(results)
    numeric = (*roles, "Change", "Interval", *["Pairs"] * check.paired)
    numeric += ("Instructions",) * bool(counted)
    table = plain_table("Benchmark", "Toolchain", *numeric, "Verdict", numeric=numeric)
    for result in results:
        table.add_row(
            _text(result.benchmark),
            _text(toolchains[result.benchmark, result.toolchain]),
            describe_side(result.baseline),
            describe_side(result.candidate),
            Text(format_change(result.change.percent) if result.change else "", style="bold"),
            describe_interval(result.change),
            *[describe_pairs(result.change)] * check.paired,
            *[counted.get((result.benchmark, result.toolchain), "")] * bool(counted),
            Text(result.verdict.replace("-", " "), style=verdict_style(result.verdict)),
        )
    print_whole(table, console)
    explained = [result for result in results if not result.passes]
    print_reasons([(_subject(each), printable(each.reason)) for each in explained], console)
    if metrics := [
        each for each in check.metrics if each.percent != 0 and each.name != INSTRUCTIONS
    ]:
        _print_metrics(metrics, toolchains, roles, console)
    _print_differences(check.environment, results, console)
    for note in check.notes:
        console.print(_text(f"\n{note}", "yellow"), soft_wrap=True)


def _print_metrics(
    metrics: list[MetricChange],
    toolchains: dict[tuple[str, str], str],
    roles: tuple[str, str],
    console: Console,
) -> None:
    numeric = (*roles, "Change")
    table = plain_table("Benchmark", "Toolchain", "Metric", *numeric, numeric=numeric)
    for each in metrics:
        values = ((each.baseline, each.baseline_unit), (each.candidate, each.candidate_unit))
        table.add_row(
            *map(_text, (each.benchmark, toolchains[each.benchmark, each.toolchain], each.name)),
            *(_text("" if value is None else f"{value:,.10g} {unit}") for value, unit in values),
            each.reason if each.percent is None else format_change(each.percent),
        )
    console.print(Text("\nOther metrics that changed. They are not judged.", style="bold"))
    print_whole(table, console)


def _print_differences(
    environment: list[Difference], results: Sequence[ResultPair], console: Console
) -> None:
    heading = "What changed in the environment" if environment else "The environment is the same."
    console.print(Text(f"\n{heading}", style="bold" if environment else ""))
    for difference in environment:
        console.print(Text(f"  {describe_difference(difference)}"), soft_wrap=True)
    if built := [result for result in results if result.build]:
        console.print(Text("\nWhat changed in the builds", style="bold"), end="")
        changes = (
            (each, "".join(f"\n  {describe_difference(d)}" for d in each.build)) for each in built
        )
        print_reasons([(_subject(each), text) for each, text in changes], console)


def _print_verdict(check: RegressionCheck | RerunCheck, terms: str, console: Console) -> None:
    verdict = check.verdict.replace("-", " ").capitalize()
    line = Text.assemble(
        "\n", (verdict, f"bold {verdict_style(check.verdict)}"), f"{terms}: {check.reason}"
    )
    console.print(line, soft_wrap=True)


def verdict_style(verdict: str) -> str:
    return "green" if verdict in _GOOD else "red" if verdict in _BAD else "yellow"


def _subject(result: ResultPair) -> str:
    return printable(describe_subject(result))
