"""Reads the two sides of `curvebench ab`, and chooses each one's benchmarks."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from curvebench.core import names
from curvebench.core.catalogue import Catalogue
from curvebench.errors import CurvebenchError
from curvebench.record.ids import parts_of
from curvebench_worker.ab.own_kernels import is_our_folder, read_our_folder
from curvebench_worker.external.entry import ExternalEntry, as_word, external_id
from curvebench_worker.external.folders import catalogue_with, spellings_of
from curvebench_worker.sources.export import Exported, export

ROLES = ("baseline", "candidate")


@dataclass(frozen=True)
class Version:
    catalogue: Catalogue
    """With the folder's kernels alone."""
    commit: str | None
    is_ours: bool
    """It is a version of curvebench's own kernels."""
    renamed: Sequence[tuple[str, str]] = ()
    """Each kernel's id by its own folder's name, and the baseline's id that it took."""


@contextmanager
def read_versions(baseline: str, candidate: str) -> Iterator[tuple[Version, Version]]:
    """Their files last as long as the context."""
    with TemporaryDirectory(prefix="curvebench-ab-") as scratch:
        before, after = (
            _read(text, role, Path(scratch).resolve() / role)
            for text, role in zip((baseline, candidate), ROLES, strict=True)
        )
        # Ours run outside the sandbox, so a candidate must not be able to pass for them.
        if before.is_ours != after.is_ours:
            raise CurvebenchError(
                f"Only {baseline if before.is_ours else candidate} is a version of curvebench's "
                "own kernels. Give two versions of the same folder."
            )
        yield before, _under_the_name_of(before, after)


def split_revision(text: str) -> tuple[str, str | None]:
    """A folder's name and a revision may both hold an @, so the folders that exist decide."""
    if not text:
        raise CurvebenchError("give a folder, or FOLDER@REVISION.")
    if os.path.lexists(text):
        return text, None
    splits: list[tuple[str, str | None]] = [
        (text[:at], text[at + 1 :]) for at, sign in enumerate(text) if sign == "@"
    ]
    folder, revision = max(splits, key=lambda each: _existing(each[0]), default=(text, None))
    if revision == "":
        raise CurvebenchError("write a revision after the @, such as HEAD.")
    return folder, revision


def _existing(name: str) -> int:
    """How much of a path exists. The folder itself may be gone from the working tree."""
    while name and not os.path.lexists(name):
        name = name.rpartition("/")[0]
    return len(name)


def _read(text: str, role: str, scratch: Path) -> Version:
    exported = scratch / "export"
    try:
        name, revision = split_revision(text)
        folder = Path(os.path.realpath(name))
        written = export(folder, revision, exported) if revision else None
        folder, commit = (written.folder, written.checkout.commit) if written else (folder, None)
        if is_our_folder(folder):
            return Version(read_our_folder(folder, scratch / "kernels"), commit, is_ours=True)
        catalogue = catalogue_with([folder])
    except (CurvebenchError, OSError) as error:
        cause = str(error).replace(str(exported), "").replace(f"{scratch}/", "")
        raise CurvebenchError(f"The {role}, {text!r}: {cause}") from None
    entries = {
        e.benchmark.id: _in_working_tree(e, exported) for e in kernels_in(catalogue, written)
    }
    return Version(replace(catalogue, entries=dict(entries)), commit, is_ours=False)


def kernels_in(catalogue: Catalogue, written: Exported | None) -> Iterator[ExternalEntry]:
    for entry in catalogue.entries.values():
        if isinstance(entry, ExternalEntry) and written:
            skipped = [*entry.skipped, *written.absent]
            yield replace(entry, checkout=written.checkout, skipped=skipped)
        elif isinstance(entry, ExternalEntry):
            yield entry


def _in_working_tree(entry: ExternalEntry, exported: Path) -> ExternalEntry:
    """A revision of a folder in a SUPERCOP tree takes its subroutines from the tree as it is."""
    supercop = entry.supercop
    if not (supercop and supercop.tree and supercop.tree.is_relative_to(exported)):
        return entry
    tree = Path("/", supercop.tree.relative_to(exported))
    return replace(entry, supercop=replace(supercop, tree=tree))


def _under_the_name_of(before: Version, after: Version) -> Version:
    """A project's id, and a SUPERCOP implementation's id and symbols, come from its folder's name.
    Where each side is just one, that name must keep neither the results nor the programs apart."""
    old, new = (_sole_implementation(version) for version in (before, after))
    are_projects = all(each.project for each in (*old.values(), *new.values()))
    if not old or not (are_projects or list(old) == list(new)):
        return after
    entries, renamed, earlier = {}, [], next(iter(old.values()))
    for (curve, operation), entry in new.items():
        own_id = entry.benchmark.id
        id_ = external_id(curve, operation, parts_of(earlier.benchmark.id).variant)
        if own_id != id_ and _is_named(entry):
            return after
        entries[id_] = entry.under(id_)
        if entry.supercop and earlier.supercop:
            supercop = replace(entry.supercop, implementation=earlier.supercop.implementation)
            entries[id_] = replace(entries[id_], supercop=supercop)
        renamed += [(own_id, id_)] * (own_id != id_)
    suites = renamed_suites(after.catalogue, dict(renamed))
    return replace(
        after,
        catalogue=replace(after.catalogue, entries=dict(entries), suites=suites),
        renamed=renamed,
    )


def renamed_suites(catalogue: Catalogue, ids: Mapping[str, str]) -> dict[str, list[str]]:
    return {name: [ids.get(id_, id_) for id_ in own] for name, own in catalogue.suites.items()}


def _is_named(entry: ExternalEntry) -> bool:
    """A name that a manifest gives is meant."""
    if not entry.supercop:
        return bool(entry.project and entry.project.is_named)
    benchmark, variant = entry.benchmark, as_word(entry.supercop.implementation)
    return benchmark.id != external_id(benchmark.curve, benchmark.operation, variant)


def _sole_implementation(version: Version) -> dict[tuple[str, str], ExternalEntry]:
    """Its benchmarks by curve and operation, or nothing."""
    entries = version.catalogue.entries.values()
    found = [
        each
        for each in entries
        if isinstance(each, ExternalEntry) and (each.supercop or each.project)
    ]
    if len(found) < len(entries) or len({each.folder for each in found}) > 1:
        return {}
    return {(each.benchmark.curve, each.benchmark.operation): each for each in found}


def choose(versions: Sequence[Version], patterns: list[str], suite: str | None) -> list[list[str]]:
    """Each side's benchmarks. A pattern or a suite need only be known to one of them."""
    catalogues = [version.catalogue for version in versions]
    spellings = spellings_of(id_ for each in catalogues for id_ in each.entries)
    spellings.update(pair for version in versions for pair in version.renamed)
    chosen = [spellings[each] for each in names.expand(patterns, spellings)]
    if suite:
        names.require("suite", suite, catalogues[0].suites | catalogues[-1].suites)
        chosen += [id_ for each in catalogues for id_ in each.suites.get(suite, [])]
    sides = [[id_ for id_ in dict.fromkeys(chosen) if id_ in each.entries] for each in catalogues]
    for role, side in zip(ROLES[-len(sides) :], sides, strict=True):
        if not side:
            raise CurvebenchError(
                f"The {role} has none of the chosen benchmarks."
                + " Add one that both sides have." * (len(sides) > 1)
            )
    return sides
