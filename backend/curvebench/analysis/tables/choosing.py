"""Finds the one figure that each cell of a table file means, and never guesses between two."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from curvebench.analysis.tables.outline import Choice, Line, Outline, Row
from curvebench.core.curves import load_curves
from curvebench.core.lists import listed, some_of
from curvebench.core.names import UnknownNameError
from curvebench.core.papers import load_papers
from curvebench.core.toml_files import Place, PlacedError
from curvebench.protocol.tables import Cell, Setting

_OF_SETTING = ("processor", "toolchain", "turbo", "smt")
_KEYS = ("paper", "implementation", "variant", "curve", "operation", *_OF_SETTING)


class Candidate(NamedTuple):
    cell: Cell
    names: dict[str, list[str]]
    """For each key of a table file, the values that choose it. The first is the one to suggest."""


class _Wish(NamedTuple):
    place: Place
    key: str
    values: list[str]

    def is_met(self, candidate: Candidate) -> bool:
        own = {name.casefold() for name in candidate.names[self.key]}
        return any(value.casefold() in own for value in self.values)


def candidate(cell: Cell, setting: Setting) -> Candidate:
    processor, controls = setting.processor, setting.controls
    curve = next((each for each in load_curves() if each.id == cell.curve), None)
    names: dict[str, list[str | None]] = {key: [] for key in _KEYS}
    names["variant"] = [cell.variant]
    names["curve"] = [cell.curve, *([curve.familiar_name, *curve.aliases] if curve else [])]
    names["operation"] = [cell.operation]
    names["toolchain"] = [setting.toolchain]
    names["processor"] = [setting.label] if cell.published else []
    if processor:
        names["processor"] += [processor.id, processor.microarchitecture, processor.name]
    if controls:
        names |= {"turbo": [controls.turbo], "smt": [controls.smt]}
    if cell.imported:
        names["paper"] = [cell.imported.source]
        names["implementation"] = [cell.imported.implementation]
    if figure := cell.figure:
        names["paper"] = [figure.paper, load_papers()[figure.paper].short_name]
        names["implementation"] = [figure.id]
    return Candidate(cell, {key: list(filter(None, each)) for key, each in names.items()})


def names_setting(line: Line) -> bool:
    return any(getattr(line, key) for key in _OF_SETTING)


def choose(outline: Outline, candidates: Sequence[Candidate]) -> list[list[Cell | None]]:
    """A cell is None where nothing matches. A whole row or column of those is a mistake."""
    grid = [_row(outline, number, candidates) for number in range(len(outline.rows))]
    for number, column in enumerate(outline.columns):
        if not any(cells[number] for cells in grid):
            _narrowed(candidates, _wishes(column, "columns", number))
            raise PlacedError(("columns", number), "No row has a figure in this column.")
    return grid


def needed(outline: Outline, candidates: Sequence[Candidate]) -> list[Cell]:
    """Of a server's cells, those that `choose` may want. Quoted figures may come from elsewhere."""
    cells: list[Cell | None] = []
    for number, row in enumerate(outline.rows):
        if row.is_quoted:
            wishes = _wishes(row)
            cells += [each.cell for each in candidates if all(w.is_met(each) for w in wishes)]
        else:
            cells += _row(outline, number, candidates)
    return [cell for cell in cells if cell]


def _row(outline: Outline, number: int, candidates: Sequence[Candidate]) -> list[Cell | None]:
    row, place = outline.rows[number], ("rows", number)
    own = _wishes(row, *place)
    pool = [each for each in candidates if each.cell.published == row.is_quoted]
    if row.is_quoted and not pool:
        raise PlacedError(place, 'There are no quoted figures. Name their CSV: quoted = "FILE".')
    pool = list(_narrowed(pool, own))
    found: list[Candidate | None] = []
    for across, column in enumerate(outline.columns):
        wishes = _wishes(column, "columns", across)
        shared = _defaults(outline, row, {wish.key for wish in own + wishes})
        for wish in shared:
            _narrowed(candidates, [wish])
        matches = [each for each in pool if all(wish.is_met(each) for wish in wishes + shared)]
        if len(matches) > 1:
            what = f"In column {across + 1}, this row matches {len(matches)} figures"
            raise PlacedError(place, _ambiguity(what, matches, _KEYS))
        found.append(matches[0] if matches else None)
    if not any(found):
        for across, column in enumerate(outline.columns):
            _narrowed(candidates, _wishes(column, "columns", across))
        has = dict.fromkeys(_described(each) for each in pool)
        message = f"This row has no figure in any column. It has {some_of(list(has), 6)}."
        raise PlacedError(place, message)
    _check_alike(place, zip(outline.columns, found, strict=True))
    return [each and each.cell for each in found]


def _check_alike(place: Place, found: Iterable[tuple[Line, Candidate | None]]) -> None:
    """A row may not take one operation from one processor, and the next from another."""
    cells = [each for column, each in found if each and not names_setting(column)]
    if any(len({tuple(each.names[key][:1]) for each in cells}) > 1 for key in _OF_SETTING):
        what = "This row's figures were not measured alike"
        raise PlacedError(place, _ambiguity(what, cells, _OF_SETTING))


def _wishes(choice: Choice, *place: str | int) -> list[_Wish]:
    given = ((key, getattr(choice, key, None)) for key in _KEYS)
    return [
        _Wish((*place, key), key, value if isinstance(value, list) else [value])
        for key, value in given
        if value
    ]


def _defaults(outline: Outline, row: Row, overruled: set[str]) -> list[_Wish]:
    """The table's processor and toolchain are the author's, and not those of a quoted paper."""
    skipped = overruled | ({"variant", *_OF_SETTING} if row.is_quoted else set())
    return [wish for wish in _wishes(outline) if wish.key not in skipped]


def _narrowed(pool: Sequence[Candidate], wishes: list[_Wish]) -> Sequence[Candidate]:
    for wish in wishes:
        for value in wish.values:
            if not any(map(wish._replace(values=[value]).is_met, pool)):
                valid = (name for each in pool for name in each.names[wish.key])
                raise PlacedError(wish.place, str(UnknownNameError(wish.key, value, valid)))
        pool = list(filter(wish.is_met, pool))
    return pool


def _ambiguity(what: str, matches: list[Candidate], keys: Sequence[str]) -> str:
    choices = []
    for key in keys:
        values = sorted({f'"{name}"' for each in matches for name in each.names[key][:1]})
        if len(values) > 1:
            choices.append(f"`{key}` ({some_of(values, 6)})")
    if not choices:
        return f"{what}, which no key tells apart. Leave out a record."
    return f"{what}. Choose by {listed(choices)}."


def _described(each: Candidate) -> str:
    where = ", ".join(each.names["processor"][:1] + each.names["toolchain"])
    return f"{each.cell.curve} {each.cell.operation} ({where})"
