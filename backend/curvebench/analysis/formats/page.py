"""A table as words and footnote marks, which Markdown and LaTeX then only have to set."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_lowercase

from curvebench.core.lists import listed
from curvebench.protocol.tables import Comparison
from curvebench.record.digest import CITED_DIGITS

MISSING = "\N{EN DASH}"
_MOST_DIGESTS = 6


@dataclass(frozen=True)
class Words:
    text: str
    details: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    published: bool = False
    bold: bool = False
    latex: str | None = None
    """An author's own LaTeX, which takes the place of `text` there."""
    cite: list[str] = field(default_factory=list)
    """Keys, which follow the details if there are any."""
    ratio: str | None = None
    unsaid: str = ""
    """Decimals that a quoted figure does not give. Their room is left blank."""


@dataclass(frozen=True)
class Printed:
    caption: Words
    header: list[Words]
    rows: list[list[list[Words]]]
    """A place holds several figures where published columns are gathered."""
    footnotes: list[tuple[str, str]]
    notes: list[str]
    groups: list[Words | None] = field(default_factory=list)
    """For each row, the heading that it stands under."""
    spans: list[Words | None] = field(default_factory=list)
    """For each of `header`, the heading above it."""
    label: str | None = None
    records: list[str] = field(default_factory=list)
    """Each one's id and whole digest."""
    has_bibliography: bool = False
    """The paper is known to have one."""

    @property
    def keys(self) -> list[str]:
        words = [*self.header, *(each for row in self.rows for place in row for each in place)]
        return list(dict.fromkeys(key for each in words for key in each.cite))


class Footnotes:
    def __init__(self) -> None:
        self._marks: dict[str, str] = {}

    def mark(self, texts: Iterable[str]) -> list[str]:
        texts = list(texts)
        for text in texts:
            laps, letter = divmod(len(self._marks), len(ascii_lowercase))
            self._marks.setdefault(text, ascii_lowercase[letter] * (laps + 1))
        return [mark for text, mark in self._marks.items() if text in texts]

    def listed(self) -> list[tuple[str, str]]:
        return [(mark, text) for text, mark in self._marks.items()]


def records_of(table: Comparison) -> list[str]:
    runs = sorted(table.runs, key=lambda run: run.digest or "")
    return [f"Record {run.id} has the digest {run.digest}." for run in runs if run.digest]


def digest_sentence(table: Comparison) -> str:
    digests = sorted(run.digest[:CITED_DIGITS] for run in table.runs if run.digest)
    if len(digests) > _MOST_DIGESTS:
        return f"From {len(digests)} curvebench records, whose digests this table's source lists."
    if len(digests) > 1:
        return f"From the curvebench records with the digests {listed(digests)}."
    return f"From the curvebench record with the digest {digests[0]}." if digests else ""
