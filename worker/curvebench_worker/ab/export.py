"""Writes out a kernel folder as it was at a git revision."""

import os
import shutil
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench_worker.ab.git import LINK, SUBMODULE, GitError, Item, Repository
from curvebench_worker.external.entry import MANIFEST
from curvebench_worker.external.supercop_interfaces import CHECKSUMS

_INHERITED = (MANIFEST, *CHECKSUMS)
"""What a SUPERCOP implementation takes from the folders above it."""

Parts = tuple[str, ...]


def export(folder: Path, revision: str, scratch: Path) -> tuple[Path, str]:
    """The copy and its commit. The copy has the folder's whole path below `scratch`, since in
    SUPERCOP's layout the names of the folders above decide a kernel's curve and id."""

    def place(path: Path) -> Path:
        return scratch / path.relative_to(path.anchor)

    repository = Repository.around(next(p for p in (folder, *folder.parents) if p.is_dir()))
    commit = repository.commit(revision)
    inherited = [above / name for above in folder.parents for name in _INHERITED]
    tracked = [path for path in inherited if path.is_relative_to(repository.root)]
    found = list(_gather(repository, commit, [folder, *tracked]))
    # Links come last, so that nothing is written through one.
    for path, item, content in found:
        place(path).parent.mkdir(parents=True, exist_ok=True)
        if item.mode != LINK:
            place(path).write_bytes(content)
    for path, item, content in found:
        if item.mode == LINK:
            place(path).symlink_to(os.fsdecode(content))
    if not place(folder).exists():
        raise CurvebenchError(f"The commit {commit[:12]} has no folder {folder}.")
    for path in inherited:
        if path not in tracked and os.path.isfile(path):  # noqa: PTH113 (Path's may raise)
            shutil.copyfile(path, place(path))
    return place(folder), commit


def _gather(
    repository: Repository, commit: str, paths: list[Path]
) -> Iterator[tuple[Path, Item, bytes]]:
    """All at or below the paths, and whatever their links lead to."""
    root, items, seen = repository.root, repository.items(commit), set[Item]()
    while paths:
        reached = {each for path in paths for each in _reached(items, path.relative_to(root).parts)}
        fresh, paths = sorted(reached - seen), []
        seen |= reached
        blobs = [item for item in fresh if item.mode != SUBMODULE]
        for item, content in zip(blobs, repository.contents(blobs), strict=True):
            path = root.joinpath(*item.parts)
            if item.mode == LINK:
                paths.append(_target(path, os.fsdecode(content), root))
            yield path, item, content
        for item in fresh:
            if item.mode == SUBMODULE:
                yield from _submodule(root.joinpath(*item.parts), item.id)


def _reached(items: list[Item], wanted: Parts) -> Iterator[Item]:
    """Without hidden files, which no build sees, and with a link or submodule on the way."""
    start = bisect_left(items, wanted, key=lambda item: item.parts)
    if start and wanted[: len((before := items[start - 1]).parts)] == before.parts:
        yield before
    for index in range(start, len(items)):
        parts = items[index].parts
        if parts[: len(wanted)] != wanted:
            return
        if not any(part.startswith(".") for part in parts[len(wanted) :]):
            yield items[index]


def _target(link: Path, text: str, root: Path) -> Path:
    target = Path(os.path.normpath(link.parent / text))
    if Path(text).is_absolute() or not target.is_relative_to(root):
        raise CurvebenchError(
            f"{link} is a link to {text}, which is no part of the commit. "
            "Make it a relative link within the repository, or commit the file itself."
        )
    return target


def _submodule(folder: Path, commit: str) -> list[tuple[Path, Item, bytes]]:
    with suppress(GitError):
        if (repository := Repository.around(folder)).root == folder:
            return list(_gather(repository, commit, [folder]))
    raise CurvebenchError(
        f"{folder} is a submodule, whose commit {commit[:12]} is not here. "
        "Run `git submodule update --init --recursive`, and fetch that commit in it."
    )
