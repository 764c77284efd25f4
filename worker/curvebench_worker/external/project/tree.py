"""Copies a project's files for its build, without what an earlier build left among them."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench_worker.build.store import file_digest
from curvebench_worker.external.entry import MANIFEST, ExternalEntry, Project
from curvebench_worker.external.files import files_and_links, is_within
from curvebench_worker.sources.checkout import NO_CODE, files_by_git
from curvebench_worker.sources.git import Repository

LIBRARY = re.compile(r".*\.(a|o|so[.\d]*)")
_MOST_BYTES, _MOST_FILES = 1 << 30, 200_000
_OBJECTS = (".o", ".lo", ".la", ".obj")
_MARKS_OF_A_BUILD_FOLDER = ("CMakeCache.txt", "CACHEDIR.TAG", "build.ninja")
# The same for all, so that make regenerates nothing that was committed.
_MODIFIED = (1_600_000_000, 1_600_000_000)


def copy_tree(entry: ExternalEntry, project: Project, copy: Path, hidden: Collection[Path]) -> str:
    """Returns a digest of the files, to which a README or a record makes no difference."""
    root, digests, size = project.root, {}, 0
    for name, source in files_of(entry, project, hidden):
        target = copy / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_symlink():
            target.symlink_to(source.readlink())
            digests[name] = str(source.readlink())
        elif source.is_file():
            if (size := size + source.stat().st_size) > _MOST_BYTES or len(digests) > _MOST_FILES:
                raise CurvebenchError(f"{root} has over 1 GiB, or over {_MOST_FILES:,} files.")
            digests[name] = file_digest(shutil.copyfile(source, target))
            target.chmod(0o755 if source.stat().st_mode & 0o100 else 0o644)
            os.utime(target, _MODIFIED)
    code = sorted(each for each in digests.items() if not each[0].endswith(NO_CODE))
    return hashlib.sha256(json.dumps(code).encode()).hexdigest()


def files_of(
    entry: ExternalEntry, project: Project, hidden: Collection[Path]
) -> Iterator[tuple[str, Path]]:
    """What its build is given, by the name below its root."""
    hidden = [path for path in hidden if path not in project.root.parents]
    for name in _names(entry, project):
        source = project.root / name
        # Git may still list a file whose folder has become a link.
        if not is_within(source, hidden) and source.parent.resolve() == source.parent:
            yield name, source


def _names(entry: ExternalEntry, project: Project) -> list[str]:
    root = project.root
    if entry.checkout or entry.is_copy:
        return list(files_and_links(root, without=[".git"]))
    if root != entry.folder and not _is_in_its_checkout(root, entry.folder):
        raise CurvebenchError(f"`root` leads to {root}, outside the project's git checkout.")
    listed = files_by_git(root)
    if not listed or os.path.relpath(entry.folder / MANIFEST, root) not in listed:
        listed = dict.fromkeys(files_and_links(root, without=[".git"]), False)
    if not project.command:
        return list(listed)
    outputs = [os.path.relpath(entry.folder / each, root) for each in project.link]
    marks = (Path(name) for name, is_tracked in listed.items() if not is_tracked)
    built_in = {mark.parent for mark in marks if mark.name in _MARKS_OF_A_BUILD_FOLDER}
    built_in -= {Path(), entry.folder.relative_to(root)}

    def is_left_over(name: str) -> bool:
        return (
            name.endswith(_OBJECTS)
            or Path(name).name in _MARKS_OF_A_BUILD_FOLDER
            or bool(LIBRARY.fullmatch(name) and any(fnmatchcase(name, each) for each in outputs))
            or is_within(Path(name), built_in)
        )

    return [name for name, is_tracked in listed.items() if is_tracked or not is_left_over(name)]


def _is_in_its_checkout(root: Path, folder: Path) -> bool:
    """A folder from elsewhere must not choose which of this host's files its build reads."""
    try:
        return root.is_relative_to(Repository.around(folder).root)
    except CurvebenchError:
        return False
