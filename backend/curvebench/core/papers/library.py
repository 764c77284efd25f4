"""Holds the built-in papers and a user's own, and answers questions about them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path

from curvebench.core import curves
from curvebench.core.papers.models import Figure, Paper, PaperClaim, Unit
from curvebench.core.papers.reading import Contents, read_paper
from curvebench.errors import CurvebenchError
from curvebench.record import Benchmark
from curvebench.record.ids import parts_of

DATA = Path(__file__).parent / "data"

# Not a context variable, since a server's threads must all see its papers.
_included: list[Contents] = []


@contextmanager
def including(files: Iterable[Path]) -> Iterator[list[Paper]]:
    """Every reader sees exactly these files, and then the built-in papers. Gives their papers."""
    distinct = {(path.name, path.resolve()): path for path in files}
    own = [read_paper(path, built_in=False) for path in distinct.values()]
    for index, file in enumerate(own):
        _refuse_clashes(file, [*_read_folder(DATA), *own[:index]])
    before = list(_included)
    _include(own)
    try:
        yield own_papers()
    finally:
        _include(before)


def _refuse_clashes(file: Contents, others: list[Contents]) -> None:
    for other in others:
        whose = other.source.path if other.paper.file else "a paper that curvebench ships"
        if file.paper.id == other.paper.id:
            with file.source.blaming():
                raise CurvebenchError(
                    f"its name makes the id {file.paper.id}, which is that of {whose}. Rename it."
                )
        if file.paper.cite_key.lower() == other.paper.cite_key.lower():
            with file.source.blaming("cite_key"):
                raise CurvebenchError(f"{file.paper.cite_key} is also the key of {whose}.")
        theirs = {curve.id: curve.model_dump(exclude={"papers"}) for curve in other.curves}
        for curve in file.curves:
            if theirs.get(curve.id) not in (None, curve.model_dump(exclude={"papers"})):
                with file.source.blaming("curves", curve.id):
                    raise CurvebenchError(f"{whose} describes {curve.id} otherwise.")


def _include(files: list[Contents]) -> None:
    _included[:] = files
    described: dict[str, curves.Curve] = {}
    for curve in (curve for file in files for curve in file.curves):
        earlier = described[curve.id].papers if curve.id in described else []
        described[curve.id] = curve.model_copy(update={"papers": earlier + curve.papers})
    curves.from_papers[:] = described.values()
    _figures_for.cache_clear()


def own_papers() -> list[Paper]:
    """The user's."""
    return [file.paper for file in _included]


def own_benchmarks() -> list[str]:
    """Those that the figures and claims of the user's papers need measured."""
    return list(dict.fromkeys(id_ for file in _included for id_ in file.benchmarks))


def absent_kernels(present: Collection[str], holder: str) -> list[str]:
    """A sentence for each external kernel that a user's paper names and no `holder` has."""
    external = sorted(id_ for id_ in present if parts_of(id_).is_external)
    sentences = []
    for file in _included:
        for id_, place in file.benchmarks.items():
            if parts_of(id_).is_external and id_ not in present:
                nearest = ", ".join(get_close_matches(id_, external, cutoff=0))
                sentences.append(
                    f"{file.source.path}: line {file.source.line_of(place)}: no {holder} has {id_}."
                    + f" Nearest: {nearest}." * bool(nearest)
                )
    return sentences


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


def _papers(folder: Path) -> list[Contents]:
    return [*_included, *_read_folder(DATA)] if folder == DATA else _read_folder(folder)


@cache
def _read_folder(folder: Path) -> list[Contents]:
    return [read_paper(path, built_in=True) for path in sorted(folder.glob("*.toml"))]
