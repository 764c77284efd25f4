"""Reads a folder in curvebench's own layout: catalogue/*.toml, and the sources that they name."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from curvebench.core.catalogue import listed_in, parse_entry
from curvebench.core.toml_files import read_toml
from curvebench.errors import CurvebenchError
from curvebench_worker.external.curves import known_curve
from curvebench_worker.external.entry import SOURCE_SUFFIXES, Contents, ExternalEntry, external_id
from curvebench_worker.external.files import children, follow
from curvebench_worker.external.manifests import Library, Strict, Word, blaming


class _Document(Strict):
    benchmarks: dict[str, dict[str, Any]] = {}
    defaults: dict[str, Any] = {}
    schemes: list[dict[str, Any]] = []
    peers: dict[Word, Library] = {}
    suites: dict[Word, list[str]] = {}


class _Additions(Strict):
    """The keys that only an external kernel has."""

    more_sources: list[str] = []
    first_point: Annotated[str, Field(pattern=r"^([0-9a-fA-F]{2})+$")] | None = None


def catalogue_files(folder: Path) -> list[Path]:
    place = folder / "catalogue"
    return [p for p in children(place) if p.suffix.lower() == ".toml"] if place.is_dir() else []


def read_own_layout(folder: Path) -> Contents:
    contents = Contents()
    for path in catalogue_files(folder):
        document = read_toml(follow(path, [folder]), _Document)
        with blaming(path):
            listed = list(listed_in(document.model_dump()))
        for id_, fields in listed:
            with blaming(f"{path}: {id_}"):
                contents.entries.append((path, _entry(folder, id_, dict(fields))))
        contents.peers += [(path, name, each.peer(name)) for name, each in document.peers.items()]
        contents.suites += [(path, name, each) for name, each in document.suites.items()]
    if not contents.entries:
        raise CurvebenchError(
            f"{folder / 'catalogue'}: no file there has a [benchmarks] or [[schemes]] entry."
        )
    return contents


def _entry(folder: Path, id_: str, fields: dict[str, Any]) -> ExternalEntry:
    if len(parts := id_.split(".")) != 3 or not all(parts):
        raise CurvebenchError('write an id in quotes, as [benchmarks."CURVE.OPERATION.VARIANT"].')
    curve, operation, variant = parts
    if (known := known_curve(curve)) and known.id != curve:
        raise CurvebenchError(f"the id of this curve is {known.id}.")
    if fields.get("platform", "x86-64") != "x86-64":
        raise CurvebenchError("an external kernel's platform is x86-64.")
    added = {name: fields.pop(name) for name in _Additions.model_fields if name in fields}
    additions = _Additions.model_validate(added)
    own = {"origin": "external", "paper": None}
    entry = parse_entry(external_id(curve, operation, variant), fields | own)
    sources = [entry.recipe.source, *additions.more_sources]
    return ExternalEntry(
        benchmark=entry.benchmark,
        recipe=entry.recipe,
        folder=folder,
        sources=list(dict.fromkeys(_source(folder, name) for name in sources)),
        reach=[folder],
        first_point=additions.first_point,
    )


def _source(folder: Path, name: str) -> str:
    path = Path(os.path.normpath(name.replace("\\", "/")))
    if path.is_absolute() or ".." in path.parts:
        raise CurvebenchError(f"{name} must be a path within {folder}, and relative to it.")
    if path.suffix not in SOURCE_SUFFIXES:
        raise CurvebenchError(f"{name} is none of {', '.join(SOURCE_SUFFIXES)}.")
    if not (folder / path).is_file():
        raise CurvebenchError(f"there is no file {folder / path}.")
    return str(path)
