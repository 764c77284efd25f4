"""The figures against their targets, as Markdown."""

from dataclasses import dataclass

from .crowd import READERS, Outcome
from .timing import Times, percentile

MAX_MILLISECONDS, MAX_GROWTH, MAX_MEGABYTES = 100, 2, 300
_ERRORS_SHOWN = 5


@dataclass(frozen=True)
class Report:
    lines: list[str]
    missed: list[str]


def report(
    sizes: tuple[int, int], small: Times, large: Times, outcome: Outcome, megabytes: float
) -> Report:
    headings = [f"{size:,}: {name}" for size in sizes for name in ("p50", "p95")]
    lines = [_row("Request, in ms", *headings, "Slowest", "Growth of p95", "Met")]
    lines.append("|---|--:|--:|--:|--:|--:|--:|---|")
    missed = []

    def judge(name: str, met: bool) -> str:
        if not met:
            missed.append(name)
        return "yes" if met else "**no**"

    for name in large:
        figures = [percentile(each[name], p) for each in (small, large) for p in (0.5, 0.95)]
        growth = figures[3] / figures[1]
        met = judge(name, figures[3] < MAX_MILLISECONDS and growth <= MAX_GROWTH)
        # A repeated report comes from the server's cache, which hides its cost from a percentile.
        figures.append(max(large[name]))
        lines.append(_row(name, *(f"{each:.1f}" for each in figures), f"{growth:.2f}", met))
    errors = outcome.errors
    work = f"{len(outcome.reads):,} reads by {READERS} readers, beside {outcome.uploads} uploads"
    sound = judge("Errors", not errors and bool(outcome.reads) and outcome.uploads > 0)
    small_enough = judge("Memory", megabytes < MAX_MEGABYTES)
    lines += [
        "",
        _row(f"With {sizes[1]:,} results", "Figure", "Target", "Met"),
        "|---|--:|--:|---|",
        _row(f"Errors in {work}", str(len(errors)), "0", sound),
        _row("The API's peak memory", f"{megabytes:.0f} MB", f"< {MAX_MEGABYTES} MB", small_enough),
        "",
        *(f"- {error}" for error in errors[:_ERRORS_SHOWN]),
        f"Missed: {'; '.join(missed)}." if missed else "Every target is met.",
    ]
    return Report(lines, missed)


def disturbance(probes: list[float]) -> str:
    median, high = (percentile(probes, share) / min(probes) for share in (0.5, 0.95))
    return (
        f"Between the requests, a fixed loop took {median:.2f} times its least time at the median, "
        f"and {high:.2f} times at the 95th percentile."
    )


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
