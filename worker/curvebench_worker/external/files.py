"""Walks a kernel folder, following the symbolic links that stay within its reach."""

import os
import stat
from collections.abc import Collection, Iterator
from pathlib import Path

from curvebench.errors import CurvebenchError

_MOST_FILES = 20_000


def is_within(path: Path, folders: Collection[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def follow(path: Path, reach: Collection[Path]) -> Path:
    """The file or folder that a path stands for."""
    try:
        target = Path(os.path.realpath(path, strict=True))
    except OSError as error:
        raise CurvebenchError(f"{path}: cannot follow the link: {error.strerror}.") from None
    if not is_within(target, reach):
        raise CurvebenchError(
            f"{path} is a link to {target}, outside the kernel's folder. "
            "Copy the folder with `cp -rL`, which replaces links by their files."
        )
    return target


def children(folder: Path) -> list[Path]:
    """Without hidden ones, such as .git and the ._ files of macOS."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise CurvebenchError(f"{folder}: {error.strerror}.") from None


def files_and_links(root: Path, without: Collection[str] = ()) -> Iterator[str]:
    """Their names below the root. It follows no link, and enters no folder of `without`."""
    for parent, folders, files in os.walk(root):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        folders[:] = [name for name in folders if name not in without]
        paths = (Path(parent, name) for name in (*files, *links) if name not in without)
        yield from (str(path.relative_to(root)) for path in paths)


def is_switched_off(folder: Path) -> bool:
    """SUPERCOP skips a folder with the sticky bit."""
    return bool(folder.stat().st_mode & stat.S_ISVTX)


def files_below(folder: Path, reach: Collection[Path], hidden: Collection[Path]) -> dict[str, Path]:
    """Each regular file by its relative name, but for those in `hidden`."""
    # The operator may well keep a kernel below a folder that is otherwise secret.
    hidden = [path for path in hidden if path not in folder.resolve().parents]

    def walk(place: Path, above: frozenset[Path]) -> Iterator[tuple[str, Path]]:
        for path in children(place):
            target = follow(path, reach)
            if target in above or is_within(target, hidden):
                continue
            if target.is_dir():
                yield from walk(path, above | {target})
            elif target.is_file():
                yield str(path.relative_to(folder)), target

    found: dict[str, Path] = {}
    for name, target in walk(folder, frozenset({folder.resolve()})):
        found[name] = target
        if len(found) > _MOST_FILES:
            raise CurvebenchError(
                f"{folder} holds over {_MOST_FILES:,} files. Give the kernel a folder of its own."
            )
    return found
