"""Reads a git repository's objects. It writes nothing there, and runs no hook or filter."""

import io
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from curvebench.errors import CurvebenchError

EXECUTABLE, LINK, SUBMODULE = "100755", "120000", "160000"
NO_GIT = "A revision needs git. Install it: apt-get install git"
# A hook's environment names its own repository, which need not be the folder's.
_REDIRECTIONS = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"),
    *("GIT_OBJECT_DIRECTORY", "GIT_INDEX_FILE"),
)


class GitError(CurvebenchError):
    """Git ran, and refused."""


class Item(NamedTuple):
    """A file, a link or a submodule in a commit."""

    parts: tuple[str, ...]
    mode: str
    id: str


class Repository(NamedTuple):
    root: Path
    """Or a folder within, to which its files are then relative and limited."""

    @classmethod
    def around(cls, folder: Path) -> Self:
        try:
            root = _git(folder, "rev-parse", "--show-toplevel")
        except GitError as error:
            raise GitError(f"{folder} is in no git checkout that can be read ({error}).") from None
        return cls(Path(os.fsdecode(root.removesuffix(b"\n"))))

    def commit(self, revision: str) -> str:
        if revision.startswith("-"):
            raise GitError(f"The revision {revision!r} looks like an option.")
        # In two steps, since a suffix would become a part of a search such as `:/text`.
        found = self._object(revision)
        if commit := found and self._object(f"{found}^{{commit}}"):
            return commit
        raise GitError(
            f"The repository {self.root} has no commit {revision!r}. "
            "A shallow clone may have to fetch it first."
        )

    def _object(self, name: str) -> str | None:
        try:
            found = _git(self.root, "rev-parse", "--verify", "--quiet", name).decode().strip()
        except GitError:
            return None
        return found if re.fullmatch("[0-9a-f]+", found) else None

    def items(self, commit: str) -> list[Item]:
        """In the order of their paths."""
        listing = self.ask("ls-tree", "-r", "-z", commit)
        found = re.findall(r"(\d+) \w+ (\w+)\t([^\0]+)\0", listing)
        return sorted(Item(tuple(path.split("/")), mode, id_) for mode, id_, path in found)

    def working_files(self) -> dict[str, bool]:
        """Each that is not ignored, and whether it is tracked."""
        listing = self.ask("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
        return {name: tag != "?" for tag, name in re.findall(r"(\S) ([^\0]+)\0", listing)}

    def ask(self, *arguments: str) -> str:
        return os.fsdecode(_git(self.root, *arguments))

    def contents(self, items: Sequence[Item]) -> Iterator[bytes]:
        ids = "".join(f"{item.id}\n" for item in items).encode()
        answers = io.BytesIO(_git(self.root, "cat-file", "--batch", feed=ids))
        for item in items:
            if not (size := answers.readline().split()[-1]).isdigit():
                raise GitError(f"The repository {self.root} lacks {'/'.join(item.parts)}.")
            yield answers.read(int(size) + 1)[:-1]


def git_environment() -> dict[str, str]:
    return {name: each for name, each in os.environ.items() if name not in _REDIRECTIONS}


def _git(folder: Path, *arguments: str, feed: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            ["git", "-c", "core.fsmonitor=false", "-C", folder, *arguments],
            input=feed,
            capture_output=True,
            env=git_environment(),
            check=False,
        )
    except FileNotFoundError:
        raise CurvebenchError(NO_GIT) from None
    if done.returncode != 0:
        raise GitError(done.stderr.decode(errors="replace").strip())
    return done.stdout
