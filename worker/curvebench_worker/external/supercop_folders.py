"""What SUPERCOP's folders say: where the implementations are, and what each consists of."""

import re
from collections.abc import Iterator
from pathlib import Path

from curvebench.core.toml_files import read_text
from curvebench.errors import CurvebenchError
from curvebench_worker.external.entry import NASM_SUFFIXES, OTHER_CODE_SUFFIXES, SOURCE_SUFFIXES
from curvebench_worker.external.files import children, is_switched_off

_GOALS = ("goal-constbranch", "goal-constindex")
_DEEPEST = 5
_SHARED_FOLDERS = ("cryptoint", "s2n-bignum", "include", "gmp")


def implementations_in(folder: Path, depth: int = _DEEPEST) -> Iterator[Path]:
    """Below one implementation there are no others, only its own headers."""
    if (api := folder / "api.h").is_symlink() or api.is_file():
        yield folder
    elif depth:
        for path in children(folder):
            if path.is_dir() and not is_switched_off(path):
                yield from implementations_in(path, depth - 1)


def reach_in(tree: Path) -> list[Path]:
    """In a whole tree, links also lead to the implementations of other operations."""
    return [*tree.glob("crypto_*"), *(tree / name for name in _SHARED_FOLDERS)]


def sources_of(folder: Path) -> list[str]:
    """An .asm file beside an .s file of its name is the same code for another assembler."""
    found = [each for each in children(folder) if each.suffix in SOURCE_SUFFIXES]
    for_gas = {each.stem for each in found if each.suffix.lower() == ".s"}
    return [e.name for e in found if not (e.suffix in NASM_SUFFIXES and e.stem in for_gas)]


def skipped_in(folder: Path) -> list[str]:
    code = (e for e in children(folder) if e.suffix in SOURCE_SUFFIXES + OTHER_CODE_SUFFIXES)
    return sorted({each.name for each in code} - set(sources_of(folder)))


def claims_constant_time(folder: Path) -> bool:
    return all((folder / goal).exists() for goal in _GOALS)


def read_checksum(file: Path) -> str:
    digest = read_text(file).strip().lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise CurvebenchError(f"{file} must hold 64 hexadecimal digits and nothing else.")
    return digest


def obstacle_in(folder: Path) -> str | None:
    architectures = folder / "architectures"
    if architectures.is_file() and not re.search(r"\bamd64\b", read_text(architectures)):
        return "Its `architectures` file does not list amd64."
    if (folder / "Cargo.toml").exists():
        return "It is written in Rust. Make it a project, as `curvebench new --layout cargo` shows."
    if not sources_of(folder):
        return f"There is no {', '.join(SOURCE_SUFFIXES)} file beside its api.h."
    return None
