"""Keeps what was found in a program, for as long as it and its libraries stay the same."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from curvebench.record import Environment
from curvebench_worker.build.builder import Program
from curvebench_worker.build.store import file_digest
from curvebench_worker.host.notes import keep_note

Found = TypeVar("Found", bound=BaseModel)


class Memory:
    def __init__(
        self, cache_dir: Path, program: Program, libraries: Sequence[str], environment: Environment
    ) -> None:
        self._folder = cache_dir / "findings"
        self._subject = [
            _own_version(),
            program.build.binary_sha256,
            [_library_digest(Path(name)) for name in libraries],
            # A library may choose its code by these.
            environment.processor.key,
            environment.features,
        ]

    def recall(self, model: type[Found], *question: object) -> Found | None:
        with suppress(OSError, ValidationError):
            seal, _, content = self._file(model, question).read_bytes().partition(b"\n")
            if seal == _seal(content):
                return model.model_validate_json(content)
        return None

    def keep(self, found: Found, *question: object) -> Found:
        content = found.model_dump_json().encode()
        keep_note(self._file(type(found), question), _seal(content) + b"\n" + content)
        return found

    def _file(self, model: type[BaseModel], question: object) -> Path:
        key = json.dumps([model.__name__, self._subject, question])
        return self._folder / hashlib.sha256(key.encode()).hexdigest()


def _seal(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


@cache
def _own_version() -> list[str]:
    """A change to how things are found forgets what was found before."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return [version("iced-x86"), *map(file_digest, sources)]


def _library_digest(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file():
            facts = path.stat()
            return _digest_while(path, facts.st_ino, facts.st_size, facts.st_ctime_ns)
    return None


@lru_cache(maxsize=256)
def _digest_while(path: Path, *_unchanged: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
