"""Ranks measured cells among their like."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from curvebench.analysis.observations import Estimate, alike
from curvebench.analysis.tables.cells import Item

_Rival = tuple[str, float, float]
"""A benchmark, and the ends of its interval."""


def note_ties(items: list[Item]) -> None:
    for item, (_, own_low, own_high), rivals in _contests(items):
        ties = {id_ for id_, low, high in rivals if low <= own_high and own_low <= high}
        item.cell.tied_with = sorted(ties - {item.cell.benchmark})


def rank(items: list[Item]) -> None:
    for item, (_, own_low, _), rivals in _contests(items):
        item.cell.rank = 1 + len({id_ for id_, _, high in rivals if high < own_low})


def _contests(items: list[Item]) -> Iterator[tuple[Item, Estimate, list[_Rival]]]:
    """Each item that ranks, with those that it ranks among."""
    groups: dict[Hashable, list[tuple[Item, Estimate]]] = defaultdict(list)
    for item in items:
        cell, found = item.cell, item.estimate
        sound = not (cell.provisional or cell.unverified)
        if found and cell.kind and sound and cell.unit in ("cycles", "fpga-cycles"):
            # An `add` is a field's in one id and a curve's in the next.
            curve = "" if cell.kind.operation == "scalarmult" else cell.benchmark.partition(".")[0]
            like = (cell.setting, cell.unit, cell.kind.operation, cell.kind.label, curve)
            groups[like].append((item, found))
    for group in groups.values():
        everyone = [(item.cell.benchmark, found.low, found.high) for item, found in group]
        costs = [item.cell.hand_off for item, _ in group]
        for item, own in group:
            rivals = everyone
            if item.cell.kind and item.cell.kind.threads > 1:
                paid, paired = item.cell.hand_off, zip(everyone, costs, strict=True)
                rivals = [rival for rival, cost in paired if alike(paid, cost)]
            yield item, own, rivals
