"""Prints a run's whole operations by implementations, each under its best toolchain."""

from collections import defaultdict

from rich.console import Console
from rich.text import Text

from curvebench.analysis.builds import OWN_BUILD
from curvebench.analysis.numbers import format_cycles
from curvebench.analysis.observations import observe
from curvebench.analysis.simulation import is_simulated
from curvebench.analysis.tables import ranking
from curvebench.analysis.tables.cells import Item, measured_item
from curvebench.analysis.tables.layout import set_apart, shape_of
from curvebench.analysis.tables.order import subject_order
from curvebench.core.operations import SCHEMES, is_whole, ranks_across_curves, title_of
from curvebench.record import Run
from curvebench.terminal.tables import one_line, plain_table, print_whole


def print_best(run: Run, console: Console) -> None:
    """Nothing where it would only repeat the list of results."""
    has_choice = len({each.toolchain for each in run.results if not is_simulated(each)}) > 1
    families: dict[str, list[Item]] = defaultdict(list)
    for item in sorted(map(measured_item, observe([run])), key=lambda i: subject_order(i.cell)):
        cell = item.cell
        is_wanted = has_choice or not ranks_across_curves(cell.operation)
        if is_whole(cell.operation) and is_wanted and not cell.simulated:
            scheme = SCHEMES.get(cell.curve)
            families[(scheme and scheme.family) or cell.curve].append(item)
    for items in families.values():
        if has_choice or len({item.cell.operation for item in items}) > 1:
            what = "Each one's best toolchain" if has_choice else "Operations by implementations"
            console.print(Text(f"\n{what}, in cycles", style="bold"))
            _print_family(items, console, has_choice=has_choice)


def _print_family(items: list[Item], console: Console, *, has_choice: bool) -> None:
    rows: dict[tuple[str, str], dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    titles = [title_of(item.cell.curve, item.cell.operation) for item in items]
    for item, title in zip(items, titles, strict=True):
        rows[shape_of(item.cell), item.cell.variant][title].append(item)
    columns = tuple(dict.fromkeys(titles))
    table = plain_table("Implementation", *columns, numeric=columns)
    for (shape, variant), found in sorted(rows.items()):
        cells = (
            _words(ranking.best(found[each]), has_choice) if found[each] else "" for each in columns
        )
        table.add_row(one_line(f"{variant} ({shape})" if shape else variant), *map(one_line, cells))
    print_whole(table, console)


def _words(item: Item, with_toolchain: bool) -> str:
    cell = item.cell
    if cell.value is None:
        return cell.status
    marks = {
        OWN_BUILD if cell.own_build else item.setting.toolchain or "": with_toolchain,
        "contended": cell.provisional,
        "unverified": cell.unverified,
        "nonconforming": cell.nonconforming,
        "leaks": cell.leak,
        cell.unit or "": cell.unit != "cycles",
    }
    said = ", ".join(filter(None, [*(mark for mark in marks if marks[mark]), set_apart(cell)]))
    return f"({said}) " * bool(said) + format_cycles(cell.value)
