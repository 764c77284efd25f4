"""Files that are kept beside their hash, so that one that was damaged is made again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path


def file_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def keep(made: Path, cached: Path) -> None:
    """`made` is in a scratch folder on the cache's own disk."""
    seal = _seal_of(made)
    seal.write_text(_fingerprint(made))
    made.replace(cached)
    seal.replace(_seal_of(cached))


def is_intact(cached: Path) -> bool:
    with suppress(OSError):
        return _seal_of(cached).read_bytes() == _fingerprint(cached).encode()
    return False


def _seal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.seal")


def _fingerprint(path: Path) -> str:
    return f"{file_digest(path)} {'program' if os.access(path, os.X_OK) else 'data'}"
