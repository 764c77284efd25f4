"""What an external kernel adds to a catalogue entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from curvebench.core.catalogue import Entry, Peer
from curvebench.errors import CurvebenchError
from curvebench.record.build import Checkout
from curvebench.record.ids import EXTERNAL_PREFIX, IMPORT_PREFIX
from curvebench_worker.external.supercop_interfaces import Interface

MANIFEST = "curvebench.toml"
CPP_SUFFIXES = (".cc", ".cpp")
NASM_SUFFIXES = (".asm", ".nasm")
SOURCE_SUFFIXES = (".c", ".s", ".S", *CPP_SUFFIXES, *NASM_SUFFIXES)
OTHER_CODE_SUFFIXES = (".C", ".c++", ".cxx", ".sx", ".ASM", ".yasm", ".rs", ".go", ".zig", ".jazz")
_LONGEST_ID = 255


@dataclass(frozen=True)
class Supercop:
    interface: Interface
    primitive: str
    implementation: str
    """Its path below the primitive's folder."""
    little_endian: bool
    """Its scalar and coordinates are reversed, against the curve's encoding in curves.json."""
    curve_is_inferred: bool
    checksums: dict[str, str]
    """The expected digests, by file name."""
    tree: Path | None = None
    """The folder above its interface's, which has the subroutines."""
    is_constant_time: bool = False
    """It has both of SUPERCOP's goal files."""
    top: Path | None = None
    """Its primitive's folder, or else the one that was given. Its id is made from below that."""

    @property
    def path(self) -> str:
        return f"{self.interface.name}/{self.primitive}/{self.implementation}"


@dataclass(frozen=True)
class Project:
    """Paths are relative to the folder of its manifest, but for the root."""

    root: Path
    is_named: bool
    """Its name is not just its folder's."""
    command: str | None
    link: tuple[str, ...]
    include: tuple[str, ...]
    download: tuple[str, ...]
    adapter: str
    """The C that calls its function."""
    symbols: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ExternalEntry(Entry):
    folder: Path
    sources: list[str]
    """Each is compiled on its own."""
    reach: list[Path]
    """The folders into which its symbolic links may lead."""
    supercop: Supercop | None = None
    project: Project | None = None
    checkout: Checkout | None = None
    """Set for a commit that was written out. That of any other folder is found by looking."""
    is_copy: bool = False
    """Its folder holds just the files that an artifact lists, so git has no say in them."""
    skipped: Sequence[str] = ()
    """Files that look like its sources, and are not compiled."""
    first_point: str | None = None
    obstacle: str | None = None
    """Why no host of ours can run it."""

    def under(self, id_: str) -> Self:
        return replace(self, benchmark=self.benchmark.model_copy(update={"id": id_}))


@dataclass
class Contents:
    """What a folder adds to the catalogue, each with the file that says so."""

    entries: list[tuple[Path, ExternalEntry]] = field(default_factory=list)
    peers: list[tuple[Path, str, Peer]] = field(default_factory=list)
    suites: list[tuple[Path, str, list[str]]] = field(default_factory=list)


def as_word(name: str) -> str:
    """A folder's name as a part of an id."""
    return re.sub(r"[^\w+-]", "-", name)


def external_id(curve: str, operation: str, variant: str) -> str:
    variant = EXTERNAL_PREFIX + variant.removeprefix(EXTERNAL_PREFIX)
    if variant.startswith(IMPORT_PREFIX):
        raise CurvebenchError(f"{IMPORT_PREFIX} is for imported figures. Rename {variant}.")
    id_ = f"{curve}.{operation}.{variant}"
    if len(id_) > _LONGEST_ID:
        raise CurvebenchError(
            f"its id would have {len(id_)} characters, and the limit is {_LONGEST_ID}."
        )
    return id_
