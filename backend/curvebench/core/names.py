"""Resolves the names that people type, and suggests the nearest valid ones."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from fnmatch import fnmatchcase

from curvebench.errors import CurvebenchError


class UnknownNameError(CurvebenchError):
    def __init__(self, kind: str, name: str, valid: Iterable[str]) -> None:
        self.kind = kind
        self.name = name
        self.nearest = get_close_matches(name, sorted(set(valid)), n=3, cutoff=0)
        advice = f"Nearest: {', '.join(self.nearest)}." if self.nearest else "There are none."
        super().__init__(f"No {kind} matches {name!r}. {advice}")


def require(kind: str, name: str, valid: Collection[str]) -> str:
    if name not in valid:
        raise UnknownNameError(kind, name, valid)
    return name


def expand(patterns: Iterable[str], ids: Collection[str]) -> list[str]:
    """The ids that match, in the order of `ids`. Each pattern must match at least one."""
    chosen: set[str] = set()
    for pattern in patterns:
        matches = {id_ for id_ in ids if fnmatchcase(id_, pattern)}
        if not matches:
            raise UnknownNameError("benchmark", pattern, ids)
        chosen |= matches
    return [id_ for id_ in ids if id_ in chosen]
