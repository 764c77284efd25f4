"""What `--project` and `--project-refs` say."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench.record.ids import EXTERNAL_PREFIX

BRANCHES_AND_TAGS = ("refs/heads/*", "refs/tags/*")

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_REFS = re.compile(r"refs/[\w./+-]*\*?[\w./+-]*")
_RESERVED = re.compile(rf"{EXTERNAL_PREFIX}.*|import(-.*)?")


@dataclass(frozen=True)
class Registration:
    name: str
    url: str = field(repr=False)
    """It may hold a password, so it never leaves this host."""
    folder: Path
    """Its kernel folder, relative to its root."""
    refs: tuple[str, ...]


def read_registrations(projects: Sequence[str], refs: Sequence[str]) -> dict[str, Registration]:
    patterns = tuple(word for each in refs for word in each.split()) or BRANCHES_AND_TAGS
    for pattern in patterns:
        if not _REFS.fullmatch(pattern) or ".." in pattern:
            raise CurvebenchError(
                f"--project-refs takes whole names with one * at most, such as refs/heads/main "
                f"or 'refs/pull/*/head', and not {pattern!r}."
            )
    found: dict[str, Registration] = {}
    for each in (_read(text, patterns) for text in projects):
        if found.setdefault(each.name, each) != each:
            raise CurvebenchError(f"--project: two repositories are called {each.name}.")
    return found


def _read(text: str, refs: tuple[str, ...]) -> Registration:
    name, equals, place = text.partition("=")
    url, _, path = place.partition("#")
    if not (equals and url and _NAME.fullmatch(name)) or url.startswith("-"):
        raise CurvebenchError(
            "--project takes NAME=GIT_URL, or NAME=GIT_URL#FOLDER. "
            "A name has up to 64 letters, digits, hyphens and underscores."
        )
    if _RESERVED.fullmatch(name):
        raise CurvebenchError(f"--project: ids give {name!r} another meaning. Choose another name.")
    folder = Path(os.path.normpath(path.strip("/") or "."))
    if ".." in folder.parts:
        raise CurvebenchError(f"--project: the folder of {name} must lie within its repository.")
    # To git, a colon before any slash makes an address, and all else is a path.
    if ":" not in url.partition("/")[0]:
        url = str(Path(url).expanduser().absolute())
    return Registration(name, url, folder, refs)
