"""Prints what changed between two runs, for `compare` and `rerun`."""

import json
import re
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from curvebench.analysis.numbers import format_change, format_cycles
from curvebench.protocol.regressions import (
    Change,
    MetricChange,
    RegressionCheck,
    RerunCheck,
    ResultAgreement,
    ResultCheck,
    ResultPair,
    RunRef,
    Side,
)
from curvebench.protocol.results import Difference
from curvebench.terminal.results_table import plain_table, print_reasons, print_whole

_GOOD = ("no-regression", "improvement", "agrees")
_BAD = ("regression", "broken", "differs")
_UNITS = {"tsc": " ticks", "unknown": " (unknown clock)", "simulated": " (simulated)"}
_HASH_DIGITS = 12


def print_regressions(check: RegressionCheck, console: Console) -> None:
    _print_changes(check, ("Baseline", "Candidate"), console)
    _print_verdict(check, f" at a threshold of {check.threshold:g}%", console)


def print_rerun(check: RerunCheck, console: Console) -> None:
    _print_changes(check, ("Original", "Rerun"), console)
    _print_verdict(check, "", console)


def print_json(check: RegressionCheck | RerunCheck) -> None:
    """In ASCII, so that it is valid in any locale."""
    print(json.dumps(check.model_dump(mode="json"), indent=2))


def _printable(text: str) -> str:
    """A record may come from anyone, and must not send the terminal escape codes."""
    return "".join(c if c.isprintable() or c == "\n" else "\N{REPLACEMENT CHARACTER}" for c in text)


def _text(text: str, style: str = "") -> Text:
    return Text(_printable(text), style=style)


def _print_changes(
    check: RegressionCheck | RerunCheck, roles: tuple[str, str], console: Console
) -> None:
    for role, run in zip(roles, (check.baseline, check.candidate), strict=True):
        console.print(Text.assemble((f"{role}: ", "bold"), _text(_run(run))), soft_wrap=True)
    console.print(Text(f"Cycles are the {check.estimator} on both sides.\n", style="dim"))
    results: Sequence[ResultCheck | ResultAgreement] = check.results
    numeric = (*roles, "Change", "Interval")
    table = plain_table("Benchmark", "Toolchain", *numeric, "Verdict", numeric=numeric)
    for result in results:
        table.add_row(
            _text(result.benchmark),
            _text(result.toolchain),
            _side(result.baseline),
            _side(result.candidate),
            Text(format_change(result.change.percent) if result.change else "", style="bold"),
            _interval(result.change),
            Text(result.verdict.replace("-", " "), style=_style(result.verdict)),
        )
    print_whole(table, console)
    explained = [result for result in results if not result.passes]
    print_reasons([(_subject(each), _printable(each.reason)) for each in explained], console)
    if metrics := [metric for metric in check.metrics if metric.percent != 0]:
        _print_metrics(metrics, roles, console)
    _print_differences(check.environment, results, console)
    for note in check.notes:
        console.print(_text(f"\n{note}", "yellow"), soft_wrap=True)


def _print_metrics(metrics: list[MetricChange], roles: tuple[str, str], console: Console) -> None:
    numeric = (*roles, "Change")
    table = plain_table("Benchmark", "Toolchain", "Metric", *numeric, numeric=numeric)
    for each in metrics:
        values = ((each.baseline, each.baseline_unit), (each.candidate, each.candidate_unit))
        table.add_row(
            *map(_text, (each.benchmark, each.toolchain, each.name)),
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
        console.print(Text(f"  {_difference(difference)}"), soft_wrap=True)
    if built := [result for result in results if result.build]:
        console.print(Text("\nWhat changed in the builds", style="bold"), end="")
        changes = ((each, "".join(f"\n  {_difference(d)}" for d in each.build)) for each in built)
        print_reasons([(_subject(each), text) for each, text in changes], console)


def _print_verdict(check: RegressionCheck | RerunCheck, terms: str, console: Console) -> None:
    verdict = check.verdict.replace("-", " ").capitalize()
    line = Text.assemble(
        "\n", (verdict, f"bold {_style(check.verdict)}"), f"{terms}: {check.reason}"
    )
    console.print(line, soft_wrap=True)


def _style(verdict: str) -> str:
    return "green" if verdict in _GOOD else "red" if verdict in _BAD else "yellow"


def _subject(result: ResultPair) -> str:
    return _printable(f"{result.benchmark} ({result.toolchain})")


def _run(run: RunRef) -> str:
    revision = f", revision {run.revision}" if run.revision else ""
    return f"run {run.id} on {run.host.name}, {run.finished_at:%Y-%m-%d %H:%M} UTC{revision}"


def _side(side: Side | None) -> str:
    if side is None:
        return "none"
    if side.status != "ok":
        return side.status
    return format_cycles(side.cycles) + _UNITS.get(side.clock or "", "")


def _interval(change: Change | None) -> str:
    if change is None or change.low is None or change.high is None:
        return ""
    return (
        "exact"
        if change.low == change.high
        else f"{format_change(change.low)} to {format_change(change.high)}"
    )


def _difference(difference: Difference) -> str:
    before, after = (
        re.sub(r"\b[0-9a-f]{64}\b", lambda digest: digest[0][:_HASH_DIGITS], value or "none")
        for value in (difference.baseline, difference.candidate)
    )
    return _printable(f"{difference.name}: {before} -> {after}")
