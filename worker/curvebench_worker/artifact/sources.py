"""Gathers the files of the measured external kernels, so that they keep their ids elsewhere."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from curvebench.errors import CurvebenchError
from curvebench.record import Result
from curvebench_worker.artifact.folder import File, Files
from curvebench_worker.artifact.manifest import MANIFEST as ARTIFACT_MANIFEST
from curvebench_worker.external.entry import MANIFEST, ExternalEntry, Supercop
from curvebench_worker.external.files import files_below, follow
from curvebench_worker.external.project.tree import files_of
from curvebench_worker.external.supercop_folders import reach_in
from curvebench_worker.external.supercop_interfaces import CHECKSUMS, CRYPTO_DH, SMALL
from curvebench_worker.external.supercop_tree import parts_for

_MOST_BYTES = 1 << 30
_MARKS_OF_A_RECORD = (b'"format"', b'"started_at"', b'"environment"')
_TWIN = b"The primitive is in crypto_dh too, which decides the ids of its signatures.\n"


class Sources(NamedTuple):
    files: Files
    kernel_dirs: list[str]
    origins: dict[str, Path]
    """Where each file came from."""


class _Tree(NamedTuple):
    """One folder of the artifact."""

    root: Path
    name: str


def gather(measured: Iterable[tuple[ExternalEntry, Result]], hidden: Sequence[Path]) -> Sources:
    trees: dict[_Tree, dict[str, Path | bytes]] = defaultdict(dict)
    starts: dict[_Tree, set[Path]] = defaultdict(set)
    # A folder has a result for each operation and toolchain, and only their subroutines differ.
    distinct = {(e.folder, repr(r.build and r.build.libraries)): (e, r) for e, r in measured}
    for entry, result in distinct.values():
        tree, start = _tree_of(entry)
        trees[tree] |= _files(entry, result, tree.root, hidden)
        starts[tree].add(start)
    found, taken, size = Sources({}, [], {}), set[str](), 0
    for tree, files in trees.items():
        # An id may be made from the folder's name, so a namesake moves down a level.
        places = (f"kernels/{n}/{tree.name}" if n > 1 else f"kernels/{tree.name}" for n in count(1))
        place = next(each for each in places if each.casefold() not in taken)
        taken.add(place.casefold())
        found.kernel_dirs.extend(
            str(PurePosixPath(place, each.relative_to(tree.root))) for each in sorted(starts[tree])
        )
        for name, source in sorted(_without_artifacts(files).items()):
            if re.search("[\ud800-\udfff]", f"{place}/{name}"):
                raise CurvebenchError(f"{tree.root / name}: its name is not UTF-8. Rename it.")
            file = File(source) if isinstance(source, bytes) else _read(source)
            if (size := size + len(file.content)) > _MOST_BYTES:
                raise CurvebenchError(f"{tree.root} brings the sources to over 1 GiB.")
            if not _is_record(name, file.content):
                found.files[f"{place}/{name}"] = file
                found.origins[f"{place}/{name}"] = tree.root / name
    return found


def _tree_of(entry: ExternalEntry) -> tuple[_Tree, Path]:
    """And the folder to give as --kernel-dir."""
    if entry.project:
        return _Tree(entry.project.root, entry.project.root.name), entry.folder
    if entry.supercop and (tree := entry.supercop.tree):
        return _Tree(tree, "supercop"), tree
    root = entry.supercop.top if entry.supercop and entry.supercop.top else entry.folder
    return _Tree(root, root.name), root


def _files(
    entry: ExternalEntry, result: Result, root: Path, hidden: Sequence[Path]
) -> dict[str, Path | bytes]:
    if entry.project:
        listed = files_of(entry, entry.project, hidden)
        return {name: path for name, path in listed if path.is_symlink() or path.is_file()}
    files = _below(entry.folder, root, entry.reach, hidden)
    if not (supercop := entry.supercop):
        return dict(files)
    for path in _settings_above(entry.folder, supercop):
        files[str(path.relative_to(root))] = follow(path, entry.reach)
    if not supercop.tree:
        return dict(files)
    files |= _subroutines(supercop.tree, result, hidden)
    words = {w.decode() for path in files.values() for w in re.findall(rb"\w+", path.read_bytes())}
    parts = {name: path.resolve() for name, path in parts_for(supercop.tree, words).items()}
    twin = Path(CRYPTO_DH.name, supercop.primitive)
    needs_twin = supercop.interface is not CRYPTO_DH and (supercop.tree / twin).is_dir()
    return {**files, **parts, **({str(twin / "README"): _TWIN} if needs_twin else {})}


def _below(
    folder: Path, root: Path, reach: Sequence[Path], hidden: Sequence[Path]
) -> dict[str, Path]:
    place = folder.relative_to(root)
    return {str(place / name): path for name, path in files_below(folder, reach, hidden).items()}


def _settings_above(folder: Path, supercop: Supercop) -> Iterator[Path]:
    top = supercop.top or folder
    above = (each for each in folder.parents if each.is_relative_to(top))
    paths = [each / name for each in above for name in (MANIFEST, *CHECKSUMS)]
    return filter(Path.is_file, [*paths, *top.glob("supercop/test-*.inc")])


def _subroutines(tree: Path, result: Result, hidden: Sequence[Path]) -> dict[str, Path]:
    """Only the implementation that was measured, so that a reviewer's host chooses the same."""
    files: dict[str, Path] = {}
    reach = reach_in(tree)
    for name, implementation in (result.build.libraries if result.build else {}).items():
        if parts := re.fullmatch(r"(crypto_[a-z]+)_([a-z0-9]+)", name):
            primitive = tree / parts[1] / parts[2]
            folder = Path(os.path.normpath(primitive / implementation))
            if folder.is_relative_to(primitive) and folder.is_dir():
                files |= _below(folder, tree, reach, hidden)
            if (checksum := primitive / SMALL).is_file():
                files[str(checksum.relative_to(tree))] = follow(checksum, reach)
    return files


def _without_artifacts(files: dict[str, Path | bytes]) -> dict[str, Path | bytes]:
    """An earlier artifact may lie in the kernel's folder."""
    earlier = tuple(
        name.removesuffix(ARTIFACT_MANIFEST)
        for name, path in files.items()
        if name.endswith(f"/{ARTIFACT_MANIFEST}")
        and isinstance(path, Path)
        and b'"kernel_dirs"' in _read(path).content
    )
    return {name: path for name, path in files.items() if not name.startswith(earlier)}


def _is_record(name: str, content: bytes) -> bool:
    """One beside the code would name its host."""
    return name.endswith(".json") and all(mark in content for mark in _MARKS_OF_A_RECORD)


def _read(path: Path) -> File:
    if path.is_symlink():
        return File(bytes(path.readlink()), is_link=True)
    return File(path.read_bytes(), executable=bool(path.stat().st_mode & 0o100))
