"""Reads a project's curvebench.toml."""

import os
import re
from collections.abc import Iterator
from glob import glob, has_magic
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from curvebench.core import names
from curvebench.core.catalogue import parse_entry
from curvebench.core.curves import Curve, built_in_curves
from curvebench.core.operations import OPERATIONS, SCALARMULT, SCHEMES
from curvebench.core.toml_files import read_toml
from curvebench.errors import CurvebenchError
from curvebench.record.fields import Name, Text
from curvebench_worker.external.curves import known_curve
from curvebench_worker.external.entry import (
    MANIFEST,
    OTHER_CODE_SUFFIXES,
    SOURCE_SUFFIXES,
    Contents,
    ExternalEntry,
    Project,
    as_word,
    external_id,
)
from curvebench_worker.external.files import follow
from curvebench_worker.external.manifests import Library, Strict, Word, blaming
from curvebench_worker.external.project import calls

DEPENDENCY_FILES = ("Cargo.toml", "go.mod")
_SCHEME_NAMES = {scheme.name.lower(): curve for curve, scheme in SCHEMES.items()}

Paths = Annotated[list[Name], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class _Outline(BaseModel):
    build: object = None
    functions: object = None


class _Build(Strict):
    command: Text | None = None
    link: Paths = []
    sources: Paths = []
    include: Paths = []
    download: Paths | None = None
    root: Annotated[str, Field(pattern=r"^\.\.?([/\\]\.\.)*[/\\]?$")] = "."


class _Manifest(Strict):
    name: Annotated[str, Field(pattern=r"^[\w+-]+$")] | None = None
    summary: Text | None = None
    constant_time: bool = False
    hidden_from_valgrind: str | None = None
    needs: list[Name] = []
    libraries: list[str] = []
    peers: dict[Word, Library] = {}
    build: _Build
    functions: dict[str, dict[str, Text]]


def is_project(folder: Path) -> bool:
    """SUPERCOP's layout has a manifest of the same name, with other keys."""
    path = folder / MANIFEST
    if not path.is_file() or not path.resolve().is_relative_to(folder):
        return False
    return bool(read_toml(path, _Outline).model_fields_set)


def root_of(folder: Path) -> Path:
    return _root(folder, _read(folder).build)


def glue_of(folder: Path) -> list[Path]:
    """The sources that its manifest names one by one."""
    build = _read(folder).build
    with blaming(folder / MANIFEST):
        named = (_path(folder, _root(folder, build), name) for name in build.sources)
        return [folder / name for name in named if not has_magic(name)]


def read_project(folder: Path) -> Contents:
    manifest, path = _read(folder), folder / MANIFEST
    with blaming(path):
        entries = list(_entries(folder, manifest))
        if not entries:
            raise CurvebenchError("it names no function, as under [functions.curve25519].")
    peers = [(path, name, each.peer(name)) for name, each in manifest.peers.items()]
    return Contents([(path, entry) for entry in entries], peers)


def _read(folder: Path) -> _Manifest:
    return read_toml(follow(folder / MANIFEST, [folder]), _Manifest)


def _root(folder: Path, build: _Build) -> Path:
    return Path(os.path.normpath(folder / build.root.replace("\\", "/")))


def _entries(folder: Path, manifest: _Manifest) -> Iterator[ExternalEntry]:
    build, root = manifest.build, _root(folder, manifest.build)
    if not (build.link or build.sources):
        raise CurvebenchError("[build] needs `link`, the libraries to link, or `sources`.")
    name = manifest.name or as_word(root.name)
    link = tuple(each if _is_flag(each) else _path(folder, root, each) for each in build.link)
    include = tuple(_path(folder, root, each) for each in build.include)
    download, (sources, skipped) = _downloads(folder, root, build), _sources(folder, root, build)
    shared = manifest.model_dump(include={"needs", "hidden_from_valgrind", "libraries"})
    for curve, operation, made in _calls(manifest):
        prepared = "".join(f" {each.symbol} makes the key before." for each in made[1:])
        fields = shared | {
            "origin": "external",
            "summary": manifest.summary or f"{made[0].symbol}, of the project {name}.",
            "timed": f"One call of {made[0].symbol}, from bytes to bytes.{prepared}",
            "constant_time": manifest.constant_time and OPERATIONS[operation].has_secret,
            "follows_scheme": operation != SCALARMULT,
            "source": MANIFEST,
        }
        entry = parse_entry(external_id(curve.id, operation, name), fields)
        project = Project(
            root=root,
            is_named=manifest.name is not None,
            command=build.command,
            link=link,
            include=include,
            download=download,
            adapter=calls.adapter(curve, operation, *made),
            symbols=tuple(each.symbol for each in made),
        )
        yield ExternalEntry(
            benchmark=entry.benchmark,
            recipe=entry.recipe,
            folder=folder,
            sources=sources,
            skipped=skipped,
            reach=[root],
            project=project,
        )


def _calls(manifest: _Manifest) -> Iterator[tuple[Curve, str, list[calls.Call]]]:
    seen = set()
    for spelling, lines in manifest.functions.items():
        if not (curve := known_curve(_SCHEME_NAMES.get(spelling.lower(), spelling))):
            raise names.UnknownNameError("curve", spelling, [each.id for each in built_in_curves()])
        if curve.id in seen:
            raise CurvebenchError(f"[functions] has {curve.id} under two names.")
        seen.add(curve.id)
        with blaming(f"functions.{spelling}.{calls.PREPARE}"):
            text = lines.get(calls.PREPARE)
            preparation = None if text is None else calls.read_preparation(curve, text)
        for operation in (name for name in lines if name != calls.PREPARE):
            with blaming(f"functions.{spelling}.{operation}"):
                names.require("operation", operation, OPERATIONS)
                call = calls.read_call(curve, operation, lines[operation], preparation)
            yield curve, operation, calls.calls_of(call, preparation)


def _is_flag(word: str) -> bool:
    if word.startswith("-") and not re.fullmatch(r"-l\w[\w.+-]*|-pthread", word):
        raise CurvebenchError(f"`link` takes files and -lNAME, and not {word}.")
    return word.startswith("-")


def _path(folder: Path, root: Path, text: str) -> str:
    path = os.path.normpath(text.replace("\\", "/"))
    if Path(path).is_absolute() or not Path(os.path.normpath(folder / path)).is_relative_to(root):
        raise CurvebenchError(
            f"{text} must be a relative path within the project. "
            'If that begins above this folder, write root = ".." under [build].'
        )
    return path


def _downloads(folder: Path, root: Path, build: _Build) -> tuple[str, ...]:
    if build.download is None:
        return tuple(n for n in DEPENDENCY_FILES if build.command and (folder / n).is_file())
    for name in (found := tuple(_path(folder, root, each) for each in build.download)):
        if Path(name).name not in DEPENDENCY_FILES or not (folder / name).is_file():
            raise CurvebenchError(f"`download`: {name} is no {' or '.join(DEPENDENCY_FILES)} here.")
    return found


def _sources(folder: Path, root: Path, build: _Build) -> tuple[list[str], list[str]]:
    """Those to compile, and the code in other languages that a pattern also matched."""
    found: list[str] = []
    for pattern in (_path(folder, root, each) for each in build.sources):
        matches = sorted(glob(pattern, root_dir=folder))  # noqa: PTH207 (Path's takes hidden files)
        if not matches:
            raise CurvebenchError(f"`sources`: there is no file {pattern}.")
        if not any(name.endswith(SOURCE_SUFFIXES) for name in matches):
            raise CurvebenchError(
                f"`sources`: {pattern} is none of {', '.join(SOURCE_SUFFIXES)}. "
                "Build it with `command`."
            )
        found += (name for name in matches if name not in found)
    compiled, skipped = (
        [name for name in found if name.endswith(suffixes)]
        for suffixes in (SOURCE_SUFFIXES, OTHER_CODE_SUFFIXES)
    )
    return compiled, skipped
