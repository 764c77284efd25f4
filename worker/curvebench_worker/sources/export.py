"""Writes out a kernel folder as it was at a git revision."""

import os
import shutil
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from curvebench.errors import CurvebenchError
from curvebench.record.build import Checkout
from curvebench_worker.external.entry import MANIFEST
from curvebench_worker.external.files import files_below, follow
from curvebench_worker.external.project.manifest import glue_of, is_project, root_of
from curvebench_worker.external.supercop_interfaces import CHECKSUMS
from curvebench_worker.sources.checkout import files_by_git
from curvebench_worker.sources.git import EXECUTABLE, LINK, SUBMODULE, GitError, Item, Repository

_INHERITED = (MANIFEST, *CHECKSUMS)
"""What a SUPERCOP implementation takes from the folders above it."""

Parts = tuple[str, ...]
Donor = Callable[[], Path | None]
"""Gives the same folder in another version, for a commit that is older than its manifest."""


@dataclass(frozen=True)
class Exported:
    folder: Path
    checkout: Checkout
    absent: list[str]
    """Submodules whose files were not to be had."""


def export(folder: Path, revision: str, scratch: Path) -> Exported:
    """Of a working tree. The copy has the folder's whole path below `scratch`, since in SUPERCOP's
    layout the names of the folders above decide a kernel's curve and id."""

    def place(path: Path) -> Path:
        return scratch / path.relative_to(path.anchor)

    repository = Repository.around(next(p for p in (folder, *folder.parents) if p.is_dir()))
    root, commit = repository.root, repository.commit(revision)
    exported = export_commit(
        repository, commit, folder.relative_to(root), place(root), lambda: folder
    )
    for path in (above / name for above in root.parents for name in _INHERITED):
        if os.path.isfile(path):  # noqa: PTH113 (Path's may raise)
            shutil.copyfile(path, place(path))
    return exported


def export_commit(
    repository: Repository, commit: str, folder: Path, copy: Path, donor: Donor
) -> Exported:
    """`folder` is relative to the repository's root, for which `copy` stands."""
    lender, borrowed = None, []
    with TemporaryDirectory() as name:
        probe = Path(name).resolve()
        _Writer(repository, commit, probe).write([folder / MANIFEST])
        try:
            root = _project_root(probe / folder, folder)
        except CurvebenchError as error:
            raise CurvebenchError(str(error).replace(name, str(copy))) from None
        has_manifest = os.path.lexists(probe / folder / MANIFEST)
    if not has_manifest and (lender := donor()):
        root = _project_root(lender, folder)
    writer = _Writer(repository, commit, copy, is_whole=root is not None)
    inherited = (above / name for above in folder.parents for name in _INHERITED)
    writer.write([folder, *inherited] if root is None else [root])
    if lender and root is not None:
        borrowed = _borrow(lender, copy / folder, is_alone=root != folder)
    if not (copy / folder).exists():
        raise CurvebenchError(f"The commit {commit[:12]} has no folder {copy / folder}.")
    checkout = Checkout(commit=commit, dirty=False, borrowed=borrowed)
    return Exported(follow(copy / folder, [copy]), checkout, writer.absent)


def _project_root(version: Path, folder: Path) -> Path | None:
    """Relative to the repository, as `folder` is."""
    if not is_project(version := version.resolve()):
        return None
    root = Path(os.path.normpath(folder / os.path.relpath(root_of(version), version)))
    if ".." in root.parts:
        raise CurvebenchError(f"{version / MANIFEST}: `root` leads out of the repository.")
    return root


def _borrow(lender: Path, folder: Path, *, is_alone: bool) -> list[str]:
    """The manifest and its glue, or all of a folder that holds nothing else."""
    root = root_of(lender)
    wanted = {os.path.relpath(path, lender) for path in (lender / MANIFEST, *glue_of(lender))}
    if is_alone:
        wanted |= set(files_by_git(lender) or files_below(lender, [root], []))
    borrowed = []
    for name in sorted(wanted):
        target = Path(os.path.normpath(folder / name))
        # The commit's links must not choose where a file is written.
        if os.path.lexists(target) or target.resolve() != target or not (lender / name).is_file():
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(follow(lender / name, [root]), target)
        borrowed.append(name)
    return borrowed


@dataclass
class _Writer:
    repository: Repository
    commit: str
    copy: Path
    is_whole: bool = False
    """For a project's own build, which sees hidden files, and may not need every link or
    submodule."""
    absent: list[str] = field(default_factory=list)

    def write(self, paths: list[Path]) -> None:
        root = self.repository.root
        gathered = self._gather(self.repository, self.commit, [root / path for path in paths])
        found = [(self.copy / p.relative_to(root), item, content) for p, item, content in gathered]
        # Links come last, so that nothing is written through one.
        for path, item, content in found:
            path.parent.mkdir(parents=True, exist_ok=True)
            if item.mode != LINK:
                path.write_bytes(content)
                path.chmod(0o755 if item.mode == EXECUTABLE else 0o644)
        for path, item, content in found:
            if item.mode == LINK:
                path.symlink_to(os.fsdecode(content))

    def _gather(
        self, repository: Repository, commit: str, paths: list[Path]
    ) -> Iterator[tuple[Path, Item, bytes]]:
        """All at or below the paths, and whatever their links lead to."""
        root, items, seen = repository.root, repository.items(commit), set[Item]()
        while paths:
            wanted = (path.relative_to(root).parts for path in paths)
            reached = {each for parts in wanted for each in self._reached(items, parts)}
            fresh, paths = sorted(reached - seen), []
            seen |= reached
            blobs = [item for item in fresh if item.mode != SUBMODULE]
            for item, content in zip(blobs, repository.contents(blobs), strict=True):
                path = root.joinpath(*item.parts)
                if item.mode == LINK and not self.is_whole:
                    paths.append(_target(path, os.fsdecode(content), root))
                yield path, item, content
            for item in fresh:
                if item.mode == SUBMODULE:
                    yield from self._submodule(root.joinpath(*item.parts), item.id)

    def _reached(self, items: list[Item], wanted: Parts) -> Iterator[Item]:
        """With a link or submodule on the way."""
        start = bisect_left(items, wanted, key=lambda item: item.parts)
        if start and wanted[: len((before := items[start - 1]).parts)] == before.parts:
            yield before
        for index in range(start, len(items)):
            parts = items[index].parts
            if parts[: len(wanted)] != wanted:
                return
            hidden = {part for part in parts[len(wanted) :] if part.startswith(".") or not part}
            if not hidden or (self.is_whole and hidden.isdisjoint({"", ".", "..", ".git"})):
                yield items[index]

    def _submodule(self, folder: Path, commit: str) -> list[tuple[Path, Item, bytes]]:
        with suppress(GitError):
            if (repository := Repository.around(folder)).root == folder:
                return list(self._gather(repository, commit, [folder]))
        if self.is_whole:
            self.absent.append(f"the submodule {folder.relative_to(self.repository.root)}")
            return []
        raise CurvebenchError(
            f"{folder} is a submodule, whose commit {commit[:12]} is not here. "
            "Run `git submodule update --init --recursive`, and fetch that commit in it."
        )


def _target(link: Path, text: str, root: Path) -> Path:
    target = Path(os.path.normpath(link.parent / text))
    if Path(text).is_absolute() or not target.is_relative_to(root):
        raise CurvebenchError(
            f"{link} is a link to {text}, which is no part of the commit. "
            "Make it a relative link within the repository, or commit the file itself."
        )
    return target
