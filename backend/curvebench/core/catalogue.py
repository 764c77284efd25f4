"""The catalogue: every benchmark's id, description and recipe, read without compiling."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from curvebench.core import names
from curvebench.core.operations import OPERATIONS, SCHEMES, scheme_of
from curvebench.core.resources import KERNELS
from curvebench.errors import CurvebenchError
from curvebench.record import Benchmark
from curvebench.record.fields import Parameters
from curvebench.record.ids import parts_of


class Recipe(BaseModel):
    """How to build and check a benchmark. Paths are relative to the kernel folder."""

    model_config = ConfigDict(extra="forbid")

    source: str
    defines: dict[str, str | int] = {}
    parameters: Parameters = {}
    splits: dict[str, int] = {}
    """Split points, each a macro in capitals. A run replaces them with the host's own."""
    libraries: list[str] = []
    """Entries of `peers` that a kernel of ours links."""
    vectors: str | None = None
    """Its name in vectors/operations/<curve>.json, where that is not the operation's."""
    hidden_from_valgrind: str | None = None
    """Why Valgrind would run other code than is timed, so that no taint check is made."""
    known_faults: list[str] = []
    """A peer's: the comments of the known answers that its library gets wrong."""
    follows_scheme: bool = False
    """It has its scheme's encodings. Otherwise its operation's name means what its vectors say."""


class SchemeKernels(BaseModel):
    """An entry of `schemes`: one source that has several operations, perhaps on several curves.

    Its other keys are those of a benchmark."""

    model_config = ConfigDict(extra="allow")

    variant: str
    curves: list[str]
    timed: dict[str, str]
    """For each operation that it has."""

    def benchmarks(self, defaults: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        shared = defaults | (self.model_extra or {}) | {"follows_scheme": True}
        for curve in self.curves:
            names.require("curve with a scheme", curve, SCHEMES)
        for name, timed in self.timed.items():
            operation = OPERATIONS[names.require("operation", name, OPERATIONS)]
            if not (curves := [curve for curve in self.curves if scheme_of(curve, name)]):
                raise CurvebenchError(f"No scheme on {' or '.join(self.curves)} has {name}.")
            own = {"timed": timed} | ({} if operation.has_secret else {"constant_time": False})
            for curve in curves:
                yield f"{curve}.{name}.{self.variant}", shared | own


class Peer(BaseModel):
    """An installed library that adapters link."""

    model_config = ConfigDict(extra="forbid")

    header: str | None = None
    """The system header that shows a packaged library to be installed."""
    archive: str | None = None
    """For a library that `make peers` installs: its file in <peers folder>/<peer>/lib."""
    link: list[str] = []
    install: str


@dataclass(frozen=True)
class Entry:
    benchmark: Benchmark
    recipe: Recipe

    @property
    def vectors(self) -> str:
        return self.recipe.vectors or self.benchmark.operation

    @property
    def is_ours(self) -> bool:
        return self.benchmark.origin not in ("peer", "external")

    @property
    def libraries(self) -> list[str]:
        return [*filter(None, [self.benchmark.peer]), *self.recipe.libraries]

    def with_splits(self, splits: dict[str, int]) -> Self:
        return replace(self, recipe=self.recipe.model_copy(update={"splits": splits}))


@dataclass(frozen=True)
class Catalogue:
    root: Path
    entries: dict[str, Entry]
    peers: dict[str, Peer]
    suites: dict[str, list[str]]


@cache
def load_catalogue(root: Path = KERNELS) -> Catalogue:
    entries: dict[str, Entry] = {}
    peers: dict[str, Peer] = {}
    suite_patterns: dict[str, list[str]] = {"all": ["*"]}
    for path in sorted((root / "catalogue").rglob("*.toml")):
        try:
            document = tomllib.loads(path.read_text(encoding="utf-8"))
            for id_, fields in listed_in(document):
                if id_ in entries:
                    raise CurvebenchError(f"{path}: {id_} is in the catalogue twice.")
                entries[id_] = parse_entry(id_, fields)
            peers |= {name: Peer(**fields) for name, fields in document.get("peers", {}).items()}
        except (tomllib.TOMLDecodeError, ValidationError) as error:
            raise CurvebenchError(f"{path}: {error}") from error
        for suite, patterns in document.get("suites", {}).items():
            suite_patterns.setdefault(suite, []).extend(patterns)
    for entry in entries.values():
        for library in entry.libraries:
            names.require("peer", library, peers)
    suites = {name: names.expand(patterns, entries) for name, patterns in suite_patterns.items()}
    return Catalogue(root, entries, peers, suites)


def listed_in(document: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each benchmark of a catalogue's file, with all its keys."""
    defaults = document.get("defaults", {})
    for id_, fields in document.get("benchmarks", {}).items():
        yield id_, defaults | fields
    for fields in document.get("schemes", []):
        yield from SchemeKernels.model_validate(fields).benchmarks(defaults)


def parse_entry(id_: str, fields: dict[str, Any]) -> Entry:
    curve, operation, _ = parts_of(id_)
    allowed = Benchmark.model_fields.keys() - {"id", "curve", "operation"}
    public = {name: value for name, value in fields.items() if name in allowed}
    private = {name: value for name, value in fields.items() if name not in public}
    benchmark = Benchmark(id=id_, curve=curve, operation=operation, **public)
    recipe = Recipe(**private)
    if recipe.known_faults and benchmark.origin != "peer":
        raise CurvebenchError(f"{id_} is not one of curvebench's peers, so has no known_faults.")
    if recipe.follows_scheme and not scheme_of(curve, operation):
        raise CurvebenchError(f"No scheme on {curve} has {operation}.")
    return Entry(benchmark, recipe)
