"""Which commit a folder holds. `git status` would run the repository's own filters."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench.record.build import Checkout
from curvebench_worker.sources.git import LINK, SUBMODULE, Item, Repository

NO_CODE = (".md", ".json", ".log", ".csv", ".tex", ".DS_Store", "~", ".swp")
"""Endings of notes, records and what editors leave."""
_MOST_NAMED = 10


def files_by_git(folder: Path) -> dict[str, bool] | None:
    """Each file below it that git does not ignore, and whether git tracks it."""
    try:
        listed = Repository(folder).working_files()
    except CurvebenchError:
        return None
    found: dict[str, bool] = {}
    for name, is_tracked in listed.items():
        if (folder / name / ".git").exists() and not (folder / name).is_symlink():
            inner = files_by_git(folder / name) or {}
            found |= {str(Path(name, each)): tracked for each, tracked in inner.items()}
        else:
            found[name] = is_tracked
    return found


def checkout_of(folder: Path) -> Checkout | None:
    """None where no commit has any of its files."""
    with suppress(CurvebenchError, OSError):
        repository = Repository(folder)
        commit = repository.commit("HEAD")
        if items := repository.items(commit):
            changed = sorted(_changed(repository, items))
            named = [os.fsencode(name).decode(errors="replace") for name in changed[:_MOST_NAMED]]
            return Checkout(commit=commit, dirty=bool(changed), changed=named)
    return None


def _changed(repository: Repository, items: list[Item]) -> Iterator[str]:
    committed = {"/".join(item.parts): item for item in items}
    yield from (name for name, item in committed.items() if _differs(repository.root / name, item))
    for name in repository.working_files().keys() - committed.keys():
        if not name.endswith(NO_CODE):
            yield name


def _differs(path: Path, item: Item) -> bool:
    if item.mode == SUBMODULE:
        inner = (path / ".git").exists() and checkout_of(path)
        return bool(inner and (inner.dirty or inner.commit != item.id))
    if item.mode == LINK and path.is_symlink():
        content = os.fsencode(os.readlink(path))  # noqa: PTH115 (Path's would tidy the text)
    elif path.is_file():
        content = path.read_bytes()
    else:
        return True
    algorithm = "sha1" if len(item.id) == 40 else "sha256"
    # Git may have checked it out with the line ends of Windows.
    blobs = (b"blob %d\0%b" % (len(c), c) for c in (content, content.replace(b"\r\n", b"\n")))
    return all(hashlib.new(algorithm, blob).hexdigest() != item.id for blob in blobs)
