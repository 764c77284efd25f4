"""BibTeX entries for the works that a table cites, as far as curvebench knows them."""

import re
from collections.abc import Iterable
from hashlib import sha256

from curvebench.analysis.formats.concise import concise
from curvebench.analysis.formats.latex_text import escape
from curvebench.analysis.formats.names import imported_key
from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import Paper, load_papers
from curvebench.protocol.tables import Cell, Comparison


def write(table: Comparison) -> str:
    return bibliography(entries(concise(table).keys, table).values())


def bibliography(texts: Iterable[str]) -> str:
    body = "".join(f"\n{text}" for text in texts)
    return f"{_first_line(body)}\n{body}"


def is_untouched(text: str) -> bool:
    """It is as curvebench wrote it, so nothing is lost if it is replaced."""
    first, _, body = text.partition("\n")
    return first == _first_line(body)


def _first_line(body: str) -> str:
    seal = sha256(body.encode()).hexdigest()[:8]
    return f"% Written by curvebench, which replaces this file unless it was edited ({seal})."


def entries(keys: Iterable[str], table: Comparison) -> dict[str, str]:
    """Of those keys that name a paper, the source of a quoted figure, or a library shown."""
    known: dict[str, dict[str, str | None]] = {}
    for cell in (cell for row in table.rows for cell in row.cells if cell):
        if (imported := cell.imported) and imported.citation:
            known.setdefault(
                imported_key(imported),
                {"key": _text(imported.source), "note": _text(imported.citation.removesuffix("."))},
            )
        elif cell.library and (peer := _peer(cell)):
            title = f"{{{_text(cell.library)}}}"
            known.setdefault(peer, {"key": _text(peer), "title": title, "howpublished": "Software"})
    known = {paper.cite_key: _paper(paper) for paper in load_papers().values()} | known
    return {key: _entry(key, known[key]) for key in keys if key in known}


def _peer(cell: Cell) -> str | None:
    entry = load_catalogue().entries.get(cell.benchmark)
    return entry.benchmark.peer if entry else None


def _paper(paper: Paper) -> dict[str, str | None]:
    venue = paper.venue or ""
    link = f"https://doi.org/{paper.doi}" if paper.doi else paper.url
    return {
        "author": " and ".join(map(_author, paper.authors)),
        "title": f"{{{_text(paper.title)}}}",
        "howpublished": _text(venue),
        "year": str(paper.year),
        "note": link and rf"\texttt{{{_text(link)}}}".replace("/", r"/\allowbreak{}"),
    }


def _author(name: str) -> str:
    """BibTeX would part it at an `and`, or at a second comma."""
    is_whole = name.count(",") > 1 or "and" in name.lower().split()
    if is_whole:
        return f"{{{_text(name)}}}"
    # It takes an accented letter for one only in braces.
    return re.sub(r"\\[^a-zA-Z]\{[a-zA-Z]\}|\\[a-zA-Z]\{[a-zA-Z]\}", r"{\g<0>}", _text(name))


def _text(text: str) -> str:
    """BibTeX counts even escaped braces."""
    return escape(text).replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")


def _entry(key: str, fields: dict[str, str | None]) -> str:
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@misc{{{key},\n{''.join(lines)}}}\n"
