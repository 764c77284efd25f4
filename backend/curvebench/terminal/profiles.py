"""Prints what one call of a kernel runs, or how two kernels differ in that."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from curvebench.analysis.numbers import format_change, format_cycles
from curvebench.record import Result
from curvebench.record.profile import Mix, Profile
from curvebench.terminal.tables import one_line, plain_table, print_reasons, print_whole

_MOST_FUNCTIONS = 12
_INEXACT = "Its threads or its randomness make the counts vary from call to call."


def instructions_per_cycle(result: Result) -> float | None:
    if not (result.profile and result.cycles):
        return None
    return result.profile.instructions / result.profile.operations / result.cycles


def print_profiles(results: Sequence[Result], console: Console) -> None:
    """Of one or two results that each have a profile."""
    profiles = [result.profile for result in results if result.profile]
    print_whole(_totals(results, profiles), console)
    for result, profile in zip(results, profiles, strict=True):
        console.print()
        print_whole(_functions(result.benchmark, profile), console)
    inexact = (r.benchmark for r, each in zip(results, profiles, strict=True) if not each.exact)
    print_reasons([(id_, _INEXACT) for id_ in inexact], console)


def _figures(result: Result, profile: Profile) -> dict[str, float | None]:
    per = profile.operations
    mix = {f"  {sort}": getattr(profile.mix, sort) / per for sort in Mix.model_fields}
    return {
        "Cycles": result.cycles,
        "Instructions": profile.instructions / per,
        **mix,
        "Instructions per cycle": instructions_per_cycle(result),
        "Code bytes": profile.code_bytes,
        "Stack bytes": profile.stack_bytes,
    }


def _totals(results: Sequence[Result], profiles: Sequence[Profile]) -> Table:
    columns = [_figures(r, each) for r, each in zip(results, profiles, strict=True)]
    headings = (*(result.benchmark for result in results), *["Change"] * (len(results) == 2))
    table = plain_table("Per operation", *headings, numeric=headings)
    for name in columns[0]:
        values = [column[name] for column in columns]
        cells = [_cell(name, value, column) for value, column in zip(values, columns, strict=True)]
        if name == "Cycles":
            cells = [f"{cell} ({r.grade})" for cell, r in zip(cells, results, strict=True)]
        if len(values) == 2:
            old, new = values
            cells.append(format_change(100 * (new / old - 1)) if old and new is not None else "")
        table.add_row(Text(name), *cells)
    if any(profile.operations > 1 for profile in profiles):
        table.add_row("Operations in a call", *(f"{each.operations:,}" for each in profiles))
    return table


def _cell(name: str, value: float | None, column: dict[str, float | None]) -> str:
    if value is None:
        return ""
    if name == "Instructions per cycle":
        return f"{value:.2f}"
    figure, whole = format_cycles(value) if value else "0", column["Instructions"]
    return f"{figure} ({value / whole:3.0%})" if name.startswith(" ") and whole else figure


def _functions(benchmark: str, profile: Profile) -> Table:
    numeric = ("Instructions in a call", "Share")
    table = plain_table(f"Functions of {benchmark}", *numeric, numeric=numeric)
    shares = [(each.name, each.instructions) for each in profile.functions]
    if len(shares) > _MOST_FUNCTIONS:
        rest = sum(count for _, count in shares[_MOST_FUNCTIONS - 1 :])
        shares[_MOST_FUNCTIONS - 1 :] = [("(the others)", rest)]
    for name, count in shares:
        table.add_row(one_line(name), f"{count:,}", f"{count / max(profile.instructions, 1):.1%}")
    return table
