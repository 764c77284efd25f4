"""Adds the kernels of `--kernel-dir` folders to the catalogue."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from curvebench.core import names
from curvebench.core.catalogue import Catalogue, Entry, load_catalogue
from curvebench.core.papers import published_claims
from curvebench.errors import CurvebenchError
from curvebench.record.ids import EXTERNAL_PREFIX, parts_of
from curvebench_worker.external.entry import MANIFEST, Contents, ExternalEntry
from curvebench_worker.external.manifests import blaming
from curvebench_worker.external.own_layout import catalogue_files, read_own_layout
from curvebench_worker.external.project.manifest import is_project, read_project
from curvebench_worker.external.supercop_layout import read_supercop_layout

SUITE, AUTHORS = "external", "authors"


def catalogue_with(folders: Iterable[Path] | None) -> Catalogue:
    """Reads the folders afresh, since their code changes while a worker runs."""
    ours = load_catalogue()
    found = [_read(Path(os.path.realpath(folder))) for folder in folders or ()]
    if not found:
        return ours
    peers = dict(ours.peers)
    for path, name, peer in (each for contents in found for each in contents.peers):
        if peers.setdefault(name, peer) != peer:
            raise CurvebenchError(f"{path}: another library is called {name}. Rename this one.")
    listed = [each for contents in found for each in contents.entries]
    for path, entry in listed:
        with blaming(path):
            for library in entry.libraries:
                names.require("peer", library, peers)
    external = _by_id(listed)
    entries = ours.entries | external
    suites = ours.suites | {"all": list(entries), SUITE: _with_peers(external, ours)}
    if compared := _compared_by_papers(external):
        suites[AUTHORS] = [id_ for id_ in entries if id_ in compared]
        suites[SUITE] = list(dict.fromkeys([*suites[SUITE], *suites[AUTHORS]]))
    for path, name, patterns in (each for contents in found for each in contents.suites):
        with blaming(path):
            suites[name] = list(dict.fromkeys([*suites.get(name, []), *_expand(patterns, entries)]))
    return replace(ours, entries=entries, peers=peers, suites=suites)


def _read(folder: Path) -> Contents:
    try:
        if not folder.is_dir():
            fault = "is a file. Give its folder" if folder.exists() else "does not exist"
            raise CurvebenchError(f"The kernel folder {folder} {fault}.")
        if is_project(folder):
            return read_project(folder)
        if catalogue_files(folder):
            return read_own_layout(folder)
        contents = read_supercop_layout(folder)
    except OSError as error:
        raise CurvebenchError(f"{error.filename}: {error.strerror}.") from None
    if not contents.entries:
        raise CurvebenchError(
            f"{folder} holds no kernel: neither catalogue/*.toml nor, as in SUPERCOP, an api.h, "
            f"nor a {MANIFEST} with [functions]. `curvebench new` writes an example of each."
        )
    return contents


def _by_id(listed: list[tuple[Path, ExternalEntry]]) -> dict[str, Entry]:
    """A kernel that two of the folders hold counts once."""
    first: dict[str, tuple[Path, ExternalEntry]] = {}
    for path, entry in listed:
        id_ = entry.benchmark.id
        other_path, other = first.setdefault(id_, (path, entry))
        if (other.folder, other.recipe, other.sources) != (
            entry.folder,
            entry.recipe,
            entry.sources,
        ):
            has_manifest = entry.supercop or entry.project
            remedy = f'write name = "NAME" in its {MANIFEST}' if has_manifest else "change its id"
            raise CurvebenchError(
                f"Two kernels would be {id_}: those of {other_path} and {path}. For one, {remedy}."
            )
    return {id_: entry for id_, (_, entry) in first.items()}


def _with_peers(external: dict[str, Entry], ours: Catalogue) -> list[str]:
    subjects = {(each.benchmark.curve, each.benchmark.operation) for each in external.values()}
    benchmarks = (entry.benchmark for entry in ours.entries.values())
    peers = (b.id for b in benchmarks if b.origin == "peer" and (b.curve, b.operation) in subjects)
    return [*external, *peers]


def _compared_by_papers(external: dict[str, Entry]) -> set[str]:
    """Those that a paper names, and what they are set against."""
    ratios = [ratio.benchmarks for claim in published_claims() for ratio in claim.ratios]
    twins = [[id_, twin] for id_, e in external.items() if (twin := e.benchmark.published_as)]
    return {id_ for ids in ratios + twins if external.keys() & ids for id_ in ids}


def spellings_of(ids: Iterable[str]) -> dict[str, str]:
    """A folder's kernels may also be named as its catalogue does, without the prefix."""
    spellings = {id_: id_ for id_ in ids}
    external = [id_ for id_ in spellings if parts_of(id_).is_external]
    return spellings | {id_.replace(f".{EXTERNAL_PREFIX}", ".", 1): id_ for id_ in external}


def _expand(patterns: list[str], entries: dict[str, Entry]) -> list[str]:
    spellings = spellings_of(entries)
    return [spellings[spelling] for spelling in names.expand(patterns, spellings)]
