"""Reads the data files, once, and answers questions about them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from curvebench.core.papers.claims import paper_claims
from curvebench.core.papers.datafile import KEY, DataFile
from curvebench.core.papers.figures import table_figures
from curvebench.core.papers.models import Figure, Paper, PaperClaim, Table, Unit
from curvebench.errors import CurvebenchError
from curvebench.record import Benchmark

DATA = Path(__file__).parent / "data"


class _Contents(NamedTuple):
    paper: Paper
    figures: list[Figure]
    claims: list[PaperClaim]


# Not a context variable, since a server's threads must all see its papers.
_included: list[_Contents] = []


@contextmanager
def including(files: Iterable[Path]) -> Iterator[list[Paper]]:
    """Every reader sees exactly these files, and then the built-in papers. Gives their papers."""
    before = list(_included)
    _include([_read_paper(path) for path in files])
    try:
        yield [file.paper for file in _included]
    finally:
        _include(before)


def _include(files: list[_Contents]) -> None:
    _included[:] = files
    _figures_for.cache_clear()


def load_papers(folder: Path = DATA) -> dict[str, Paper]:
    return {file.paper.id: file.paper for file in _papers(folder)}


def published_figures(folder: Path = DATA) -> list[Figure]:
    """Every figure in every unit, by paper and then in the order printed."""
    return [figure for file in _papers(folder) for figure in file.figures]


def published_claims(folder: Path = DATA) -> list[PaperClaim]:
    return [claim for file in _papers(folder) for claim in file.claims]


def figures_for(benchmark: Benchmark, unit: Unit = "cycles") -> list[Figure]:
    """The figures that compare with a benchmark's results: on its platform and in one unit."""
    return list(_figures_for(benchmark.id, benchmark.published_as, benchmark.platform, unit))


@lru_cache(maxsize=2048)
def _figures_for(id_: str, twin: str | None, platform: str, unit: Unit) -> list[Figure]:
    ids = {id_, twin} - {None}
    return [
        figure
        for figure in published_figures()
        if figure.benchmark in ids and figure.platform == platform and figure.unit == unit
    ]


def _papers(folder: Path) -> list[_Contents]:
    return [*_included, *_read_folder(DATA)] if folder == DATA else _read_folder(folder)


@cache
def _read_folder(folder: Path) -> list[_Contents]:
    return [_read_paper(path) for path in sorted(folder.glob("*.toml"))]


def _read_paper(path: Path) -> _Contents:
    try:
        if not re.fullmatch(KEY, path.stem):
            raise CurvebenchError("name the file in lower-case letters, digits and hyphens")
        # Decimals keep a printed 12.20 as it stands, and multiply by 1000 exactly.
        document = tomllib.loads(path.read_text(encoding="utf-8"), parse_float=Decimal)
        file = DataFile.model_validate(document)
        figures = [figure for id_ in file.tables for figure in table_figures(path.stem, file, id_)]
        claims = paper_claims(path.stem, file, figures)
    except (CurvebenchError, ValueError) as error:
        raise CurvebenchError(f"{path}: {error}") from error
    paper = Paper(
        id=path.stem,
        tables=[Table(id=id_, caption=table.caption) for id_, table in file.tables.items()],
        code=file.code,
        cite_key=file.cite_key or path.stem,
        file=None if path.parent == DATA else path.name,
        **file.model_dump(
            include={"title", "authors", "short_name", "year", "venue", "doi", "url"}
        ),
    )
    return _Contents(paper, figures, claims)
