"""What ranks with what, and each cell's rank."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from curvebench.analysis.observations import Estimate, alike
from curvebench.analysis.tables.cells import Item
from curvebench.protocol.tables import Cell

RANKED_UNITS = ("cycles", "fpga-cycles")

_Rival = tuple[str, float, float]
"""A benchmark, and the ends of its interval."""


def note_ties(items: list[Item]) -> None:
    for item, (_, own_low, own_high), rivals in _contests(items):
        ties = {id_ for id_, low, high in rivals if low <= own_high and own_low <= high}
        item.cell.tied_with = sorted(ties - {item.cell.benchmark})


def rank(items: list[Item]) -> None:
    for item, (_, own_low, _), rivals in _contests(items):
        item.cell.rank = 1 + len({id_ for id_, _, high in rivals if high < own_low})


def can_rank(item: Item) -> bool:
    cell = item.cell
    sound = cell.trusted and not cell.nonconforming
    return bool(sound and item.estimate and cell.kind and cell.unit in RANKED_UNITS)


def beats(item: Item, rival: Item) -> bool:
    """Clearly, and under like conditions."""
    own, other, kind = item.estimate, rival.estimate, item.cell.kind
    if kind and kind.threads > 1 and not alike(item.cell.hand_off, rival.cell.hand_off):
        return False
    return bool(own and other and own.high < other.low)


def best(rivals: list[Item]) -> Item:
    """The one to show where there is room for one."""
    return min(rivals, key=preference) if len(rivals) > 1 else rivals[0]


def preference(item: Item) -> tuple[tuple[bool, ...], str, float, str]:
    cell = item.cell
    return doubts(cell), cell.unit or "", cell.value or 0, cell.benchmark


def doubts(cell: Cell) -> tuple[bool, ...]:
    """The gravest first."""
    return cell.value is None, cell.unverified, cell.nonconforming, cell.provisional


def _contest(cell: Cell) -> Hashable:
    return cell.setting, cell.operation, cell.contest


def _contests(items: list[Item]) -> Iterator[tuple[Item, Estimate, list[_Rival]]]:
    """Each item that ranks, with those that it ranks among."""
    groups: dict[Hashable, list[tuple[Item, Estimate]]] = defaultdict(list)
    for item in items:
        cell, found = item.cell, item.estimate
        if found and can_rank(item):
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
