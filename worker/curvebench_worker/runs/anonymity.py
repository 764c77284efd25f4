"""Finds the names of a user, a home folder and a host, and takes them out of a record."""

import getpass
import re
import socket
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from uuid import uuid5

from curvebench.errors import CurvebenchError
from curvebench.protocol.runs import Stamps
from curvebench.record import Host, Run
from curvebench.record.ids import parts_of
from curvebench_worker.settings import WorkerSettings, peer_folders

_IN_A_PATH = r"[^\s:=,'\"()]"
_USUAL_PEERS = rf"/{_IN_A_PATH}*/curvebench/peers"
_HOME = r"/(?:home|Users)/([^/\s:=,'\"()]+)"
_ROOTS_HOME = r"(?<![\w/])(?:-[A-Za-z]+)?/root\b"
_START_OF_A_PATH = r"(?<![^\s:=,'\"(\u2018`])(-[A-Za-z]+)?"
_SYSTEM = "usr|bin|sbin|lib|lib64|etc|sys|proc|dev|nix"
_FOREIGN_FOLDER = re.compile(rf"{_START_OF_A_PATH}/(?!/|(?:{_SYSTEM})/){_IN_A_PATH}*(?=/)")
# These tell nobody apart, and code and prose are full of them.
_COMMON = re.compile(
    r".{1,3}|root|user|admin|guest|test|tests|bench|build|runner|worker|server|host|local|home"
    r"|localhost|ubuntu|debian|linux|docker|nobody|anonymous|curvebench"
)
_IDS = ("id", "benchmark", "benchmarks", "toolchain", "toolchains", "entry")


@dataclass(frozen=True)
class Identity:
    """Who made some records, and where."""

    home: Path
    names: Collection[str]
    """Of users and hosts."""
    peer_folders: Sequence[Path] = ()

    @classmethod
    def here(cls, runs: Sequence[Run], allowed: Collection[str] = ()) -> Self:
        """This user and host, and those that the records name."""
        settings, home = WorkerSettings(), Path.home()
        hosts = [run.host.name for run in runs if run.host.name != name_of(run)]
        hosts += [settings.host_name, socket.gethostname()]
        texts = (text for run in runs for text in _texts(_document(run)))
        users = [home.name, *(user for text in texts for user in re.findall(_HOME, text))]
        with suppress(KeyError, OSError):
            users.append(getpass.getuser())
        names = {each.lower() for each in (*users, *hosts, *(h.split(".")[0] for h in hosts))}
        # A host is often named after its processor, which the record must give.
        processors = " ".join(run.environment.processor.display_name for run in runs).lower()
        names -= {*map(str.lower, allowed), *map(name_of, runs), *re.split(r"\W", processors), ""}
        return cls(home, names, peer_folders(settings.peers_dir))

    def found_in(self, text: str) -> re.Match[str] | None:
        return self._telling.search(text)

    def without_peers(self, text: str) -> str:
        return self._peers.sub("$CURVEBENCH_PEERS_DIR", text)

    def masked(self, text: str) -> str:
        """Of a path outside the system's folders, only the last part stays."""
        text = re.sub(f"{self._own_home}|{_HOME}", "$HOME", self.without_peers(text))
        return self._words.sub("anonymous", _FOREIGN_FOLDER.sub(r"\1$FOLDER", text))

    @cached_property
    def _own_home(self) -> str:
        if self.home == Path(self.home.root):
            return "(?!)"
        return rf"(?:(?<![\w/.])|(?<=-[A-Z])){re.escape(str(self.home))}(?![\w.-])"

    @cached_property
    def _peers(self) -> re.Pattern[str]:
        folders = sorted(map(str, self.peer_folders), key=len, reverse=True)
        return re.compile(f"(?:{'|'.join([*map(re.escape, folders), _USUAL_PEERS])})(?![\\w-])")

    @cached_property
    def _words(self) -> re.Pattern[str]:
        rare = sorted((n for n in self.names if not _COMMON.fullmatch(n)), key=len, reverse=True)
        either = "|".join(map(re.escape, rare)) or "(?!)"
        return re.compile(rf"(?i:(?<![^\W_])(?:{either})(?![^\W_]))")

    @cached_property
    def _telling(self) -> re.Pattern[str]:
        either = "|".join(map(re.escape, sorted(self.names))) or "(?!)"
        homes = rf"/(?:home|Users)/(?:{either})(?![\w.-])"
        return re.compile(f"{self._own_home}|{homes}|{self._words.pattern}")


def name_of(run: Run) -> str:
    """In place of its host's: `zen5`, `raptor-cove`."""
    processor = run.environment.processor
    name = re.sub(r" (?=\d)", "", processor.microarchitecture or processor.key)
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")


def stand_in(run: Run, name: str | None = None) -> Host:
    return Host(id=uuid5(run.id, "host"), name=name or name_of(run))


def rewritten(run: Run, change: Callable[[str], str], host: Host) -> Run:
    """On another host, without labels, and with every text changed but the ids."""
    document = _with_texts(_document(run) | {"labels": {}}, change)
    return Run.model_validate(document | {"host": host})


def require_anonymous(run: Run, identity: Identity, remedy: str) -> None:
    for text in _texts(_document(run)):
        if identity.found_in(text) or re.search(f"{_HOME}|{_ROOTS_HOME}", text):
            raise CurvebenchError(
                f"The record names a user, a home folder or its host: {text[:200]!r}. {remedy}"
            )


def _document(run: Run) -> dict[str, Any]:
    return run.model_dump(mode="json", exclude=set(Stamps.model_fields))


def _with_texts(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {
            change(key): each if key in _IDS else _with_texts(each, change)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [_with_texts(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _texts(value: Any) -> Iterator[str]:
    """An entry of curvebench's catalogue is the same on every host, and may hold any word."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        is_ours = "entry" in value and not parts_of(value["benchmark"]).is_external
        yield from _texts([each for key, each in value.items() if not (is_ours and key == "entry")])
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each)
