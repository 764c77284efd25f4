"""What the worker's commands show in a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from curvebench.analysis.numbers import format_cycles
from curvebench.record.report import OfferedBenchmark
from curvebench.terminal.output import Terminal
from curvebench.terminal.tables import plain_table, print_reasons, print_whole
from curvebench_worker.runs.stability import Stability
from curvebench_worker.runs.stages import OnProgress


@contextmanager
def progress_display() -> Iterator[OnProgress]:
    console = Terminal(stderr=True)
    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    # No refresh thread: nothing of ours may run during a launch.
    with Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("")

        def show(stage: str, done: int, total: int) -> None:
            if bar.disable and stage != bar.tasks[0].description:
                console.print(f"{stage.capitalize()}...", highlight=False)
            bar.update(task, description=stage, completed=done, total=total or None, refresh=True)

        yield show


def print_offers(offers: list[OfferedBenchmark], console: Console) -> None:
    table = plain_table("Benchmark", "From", "Constant time", "Available")
    for offer in offers:
        table.add_row(
            offer.id,
            offer.paper or offer.origin,
            "claimed" if offer.constant_time else "no",
            "yes" if offer.available else Text("no", style="yellow"),
        )
    print_whole(table, console)
    print_reasons([(offer.id, offer.reason) for offer in offers], console)


def print_stability(findings: list[Stability], console: Console) -> None:
    numeric = ("Quiet", "Lowest", "Highest", "Spread", "Beside a busy process")
    table = plain_table("Benchmark", *numeric, "Stable", numeric=numeric)
    for each in findings:
        table.add_row(
            each.busy.benchmark,
            f"{len(each.quiet)} of {each.runs}",
            *(format_cycles(end(each.quiet, default=None)) for end in (min, max)),
            "" if each.spread is None else f"{each.spread:.2%}",
            f"{format_cycles(each.busy.cycles)}, {each.busy.grade}",
            Text("no", style="red") if each.faults else Text("yes", style="green"),
        )
    print_whole(table, console)
    print_reasons([(each.busy.benchmark, each.busy.reason) for each in findings], console)
    print_reasons([(each.busy.benchmark, f) for each in findings for f in each.faults], console)
