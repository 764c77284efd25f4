"""What ranks with what, each cell's rank, and the fastest on each curve."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from curvebench.analysis.observations import Estimate, alike
from curvebench.analysis.tables.cells import Item
from curvebench.protocol.tables import Cell

_RANKED_UNITS = ("cycles", "fpga-cycles")

_Rival = tuple[str, float, float]
"""A benchmark, and the ends of its interval."""


def note_ties(items: list[Item]) -> None:
    for item, (_, own_low, own_high), rivals in _contests(items):
        ties = {id_ for id_, low, high in rivals if low <= own_high and own_low <= high}
        item.cell.tied_with = sorted(ties - {item.cell.benchmark})


def rank(items: list[Item]) -> None:
    for item, (_, own_low, _), rivals in _contests(items):
        item.cell.rank = 1 + len({id_ for id_, _, high in rivals if high < own_low})


def note_leaders(items: list[Item]) -> None:
    """Of several provisional figures none leads, since to choose one would be to rank them."""
    curves: dict[Hashable, list[Item]] = defaultdict(list)
    for item in items:
        cell = item.cell
        if not (cell.published or cell.unverified) and cell.unit in (*_RANKED_UNITS, None):
            curves[_contest(cell), cell.curve].append(item)
    for rivals in curves.values():
        first = best(rivals).cell
        first.leads = first.trusted or sum(each.cell.value is not None for each in rivals) < 2


def best(rivals: list[Item]) -> Item:
    """The one to show where there is room for one."""
    return min(rivals, key=preference) if len(rivals) > 1 else rivals[0]


def preference(item: Item) -> tuple[bool, bool, bool, str, float, str]:
    cell = item.cell
    doubts = cell.value is None, cell.unverified, cell.provisional
    return *doubts, cell.unit or "", cell.value or 0, cell.benchmark


def _contest(cell: Cell) -> Hashable:
    return cell.setting, cell.operation, cell.contest


def _contests(items: list[Item]) -> Iterator[tuple[Item, Estimate, list[_Rival]]]:
    """Each item that ranks, with those that it ranks among."""
    groups: dict[Hashable, list[tuple[Item, Estimate]]] = defaultdict(list)
    for item in items:
        cell, found = item.cell, item.estimate
        if found and cell.kind and cell.trusted and cell.unit in _RANKED_UNITS:
            groups[_contest(cell), cell.unit].append((item, found))
    for group in groups.values():
        everyone = [(item.cell.benchmark, found.low, found.high) for item, found in group]
        costs = [item.cell.hand_off for item, _ in group]
        for item, own in group:
            rivals = everyone
            if item.cell.kind and item.cell.kind.threads > 1:
                paid, paired = item.cell.hand_off, zip(everyone, costs, strict=True)
                rivals = [rival for rival, cost in paired if alike(paid, cost)]
            yield item, own, rivals
