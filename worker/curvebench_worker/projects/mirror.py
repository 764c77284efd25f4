"""This host's copy of a registered repository, and the revisions of it that may be built."""

import fcntl
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import partial
from hashlib import sha256
from pathlib import Path

from curvebench.core.settings import PREFIX
from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import REVISION
from curvebench.record.build import ProjectRevision
from curvebench.record.fields import MAX_NAME
from curvebench_worker.limits import Limits
from curvebench_worker.process import run_child
from curvebench_worker.projects.registry import Registration
from curvebench_worker.sources.git import NO_GIT, GitError, Repository, git_environment

_TAGS, _BRANCHES = "refs/tags/", "refs/heads/"
_USUAL_DEFAULTS = (f"{_BRANCHES}main", f"{_BRANCHES}master")
_MOST_TAGS = 20
_LAST_SECOND = 2**33


class Mirror:
    def __init__(self, project: Registration, folder: Path) -> None:
        self._project, self.repository = project, Repository(folder)
        self._refs: list[str] = []
        self._default: str | None = None

    def update(self) -> None:
        listing = self._git("ls-remote", "--symref", "--", self._project.url)
        offered = re.findall(r"^[0-9a-f]+\t(refs/[^\s^]+)$", listing, re.MULTILINE)
        patterns = [p for p in self._project.refs if any(fnmatchcase(ref, p) for ref in offered)]
        self._refs = [ref for ref in offered if any(map(partial(fnmatchcase, ref), patterns))]
        named = re.findall(r"^ref: (\S+)\tHEAD$", listing, re.MULTILINE)
        default = next((ref for ref in (*named, *_USUAL_DEFAULTS) if ref in offered), None)
        self._default = default if default in self._refs else None
        if not patterns:
            raise CurvebenchError(f"{self._project.name} has no commit in {self._allowed}.")
        try:
            self._fetch(patterns)
        except GitError:
            # A worker that was killed may have left a lock, or half a file.
            shutil.rmtree(self.repository.root)
            self._fetch(patterns)

    def _fetch(self, patterns: list[str]) -> None:
        self.repository.root.mkdir(parents=True, exist_ok=True)
        self._git("init", "--quiet", "--bare", "--template=")
        options = ("--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--update-shallow")
        self._git("fetch", *options, "--", self._project.url, *(f"+{p}:{p}" for p in patterns))

    def _git(self, *arguments: str) -> str:
        """As a child that a cancelled job stops, with the operator's settings for git and ssh."""
        if not shutil.which("git"):
            raise CurvebenchError(NO_GIT)
        own = {
            name: each for name, each in git_environment().items() if not name.startswith(PREFIX)
        }
        folder, timeout = self.repository.root, Limits().build_timeout
        outcome = run_child(
            ["git", "-c", "gc.autoDetach=false", f"--git-dir={folder}", *arguments],
            timeout=timeout,
            folder=folder.parent,
            variables=own | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"},
            writes_in=folder,
        )
        if outcome.code == 0:
            return outcome.output
        lead = f"The repository of {self._project.name} cannot be fetched"
        if outcome.code is None:
            raise CurvebenchError(f"{lead}: git took over {timeout:g} s.")
        # Anyone may read a job's reason.
        cause = outcome.errors.partition("\n\n")[0].replace(self._project.url, "its address")
        raise GitError(f"{lead}: " + re.sub(r"\w+://[^\s']+", "its address", cause))

    @property
    def _allowed(self) -> str:
        return f"the refs that this host may build ({', '.join(self._project.refs)})"

    def head(self) -> str | None:
        """Of the default branch, if that may be built."""
        return self._default and self.repository.commit(self._default)

    def find(self, text: str | None) -> ProjectRevision:
        commit = self._commit(text or "HEAD")
        ask = self.repository.ask
        holders = ask("for-each-ref", "--format=%(refname)", f"--contains={commit}").split()
        # What was fetched under earlier settings, or pushed over since, is still here.
        if set(holders).isdisjoint(self._refs):
            raise self._unknown(text or "HEAD")
        pointing = ask(
            "for-each-ref", "--format=%(refname)", f"--points-at={commit}", _TAGS
        ).split()
        facts = ask("log", "-1", "--no-show-signature", "--format=%ct %s", commit, "--")
        seconds, _, subject = facts.rstrip("\n").partition(" ")
        return ProjectRevision(
            name=self._project.name,
            commit=commit,
            subject=_text(subject),
            committed_at=datetime.fromtimestamp(min(max(int(seconds or 0), 0), _LAST_SECOND), UTC),
            depth=int(ask("rev-list", "--count", commit, "--")),
            tags=[_text(ref.removeprefix(_TAGS)) for ref in pointing[:_MOST_TAGS]],
            on_default_branch=self._default in holders,
            trial=commit != self.head(),
        )

    def _commit(self, text: str) -> str:
        if not (parts := REVISION.fullmatch(text)):
            raise self._unknown(text)
        name = parts["name"]
        spellings = (name, f"refs/{name}", _TAGS + name, _BRANCHES + name)
        start = next((each for each in spellings if each in self._refs), None)
        if name == "HEAD" and not (start := self._default):
            raise CurvebenchError(
                f"{self._project.name} has no default branch in {self._allowed}. Name a revision."
            )
        # A branch may be given the name of a commit, and must not stand in for it.
        if re.fullmatch(r"[0-9a-fA-F]{7,64}" if start else r"[0-9a-fA-F]{4,64}", name):
            found = self.repository.ask("rev-parse", f"--disambiguate={name.lower()}").split()
            commits = [id_ for id_ in found if self._is_commit(id_)]
            if len(commits) > 1:
                raise CurvebenchError(
                    f"Several commits begin with {name}. Give more of its digits."
                )
            start = next(iter(commits), start)
        with suppress(GitError):
            if start:
                return self.repository.commit(start + parts["steps"])
        raise self._unknown(text)

    def _is_commit(self, id_: str) -> bool:
        return self.repository.ask("cat-file", "-t", id_).strip() in ("commit", "tag")

    def _unknown(self, text: str) -> CurvebenchError:
        short = [ref.removeprefix(_TAGS).removeprefix(_BRANCHES) for ref in self._refs]
        nearest = ", ".join(get_close_matches(text, short))
        return CurvebenchError(
            f"{self._project.name} has no revision {text!r} in {self._allowed}."
            + f" The nearest: {nearest}." * bool(nearest)
        )


@contextmanager
def updated_mirror(project: Registration, cache_dir: Path) -> Iterator[Mirror]:
    """Workers that share a cache take turns."""
    folder = cache_dir.resolve() / "mirrors"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = f"{project.name}-{sha256(project.url.encode(errors='replace')).hexdigest()[:16]}"
    with (folder / f"{stem}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        mirror = Mirror(project, folder / stem)
        mirror.update()
        yield mirror


def _text(text: str) -> str:
    return text.encode(errors="replace").decode()[:MAX_NAME]
