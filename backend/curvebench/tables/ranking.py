"""Ranks measured cells among their like."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from curvebench.results.observations import Estimate, estimate, like_hand_off
from curvebench.tables.cells import Item


def note_ties(items: list[Item]) -> None:
    for item, own, rivals in _contests(items):
        item.cell.tied_with = sorted(id_ for id_, other in rivals.items() if own.overlaps(other))


def rank(items: list[Item]) -> None:
    for item, own, rivals in _contests(items):
        item.cell.rank = 1 + sum(other.high < own.low for other in rivals.values())


def _contests(items: list[Item]) -> Iterator[tuple[Item, Estimate, dict[str, Estimate]]]:
    groups: dict[Hashable, list[tuple[Item, Estimate]]] = defaultdict(list)
    for item in items:
        cell, found = item.cell, item.result and estimate(item.result)
        sound = not (cell.provisional or cell.unverified)
        if found and cell.kind and sound and cell.unit in ("cycles", "fpga-cycles"):
            # An `add` is a field's in one id and a curve's in the next.
            curve = "" if cell.kind.operation == "scalarmult" else cell.benchmark.partition(".")[0]
            like = (cell.setting, cell.unit, cell.kind.operation, cell.kind.label, curve)
            groups[like].append((item, found))
    for group in groups.values():
        for item, own in group:
            rivals = {
                rival.cell.benchmark: other
                for rival, other in group
                if rival is not item and like_hand_off(filter(None, (item.result, rival.result)))
            }
            yield item, own, rivals
