"""What a SUPERCOP tree has for all its implementations: integer headers, and s2n-bignum."""

import re
from collections.abc import Sequence
from pathlib import Path

from curvebench.core.toml_files import read_text
from curvebench_worker.external.files import is_within
from curvebench_worker.external.supercop_folders import reach_in
from curvebench_worker.external.workshop import KERNELS, Workshop

_PLACE = "../tree"
_HEADERS = ("cryptoint/crypto_*.h", "s2n-bignum/include/*.h", "include/*.h", "gmp/longlong.h")
_BLOCKERS, _S2N_BIGNUM = "cryptoint/*[0-9]_optblocker.c", "s2n-bignum/x86/*/*.S"
_SOURCES = (_BLOCKERS, _S2N_BIGNUM)
_DEFINED = re.compile(
    r"(?:VISIBILITY_DIRECTIVE\(|\.globa?l\s+(?:\w+\()?|\bvolatile\s+\w+\s+)(\w+)", re.ASCII
)


class TreeParts:
    def __init__(self, workshop: Workshop, tree: Path | None) -> None:
        """Brings the headers into the workshop."""
        self._workshop, self._tree = workshop, tree
        for name, path in _files(tree, _HEADERS).items():
            workshop.bring(f"{_PLACE}/{name}", path)

    @staticmethod
    def include_flags(tree: Path | None) -> list[str]:
        """Its integer headers come before ours, and our services before its own."""
        first, *others = (f"-I{_PLACE}/{Path(each).parent}" for each in _HEADERS)
        ours = f"-I{KERNELS}/supercop/include"
        return [first, ours, *others] if tree else [ours]

    def compile_needed(self, compiler: list[str]) -> None:
        """Only the files that define what the objects so far lack. None needs another."""
        if not (files := _files(self._tree, _SOURCES)):
            return
        lacking = self._workshop.undefined_symbols()
        flags = [*self.include_flags(self._tree), "-DWINDOWS_ABI=0"]
        for name, path in files.items():
            if _defines_any(path, lacking):
                self._workshop.bring(f"{_PLACE}/{name}", path)
                self._workshop.compile([*compiler, *flags], f"{_PLACE}/{name}")


def parts_for(tree: Path, words: set[str]) -> dict[str, Path]:
    """What code made of these words may need of the tree, by the name below it."""
    called = {
        n: path for n, path in _files(tree, [_S2N_BIGNUM]).items() if _defines_any(path, words)
    }
    return _files(tree, [*_HEADERS, _BLOCKERS]) | called


def _defines_any(path: Path, symbols: set[str]) -> bool:
    return not symbols.isdisjoint(_DEFINED.findall(read_text(path)))


def _files(tree: Path | None, patterns: Sequence[str]) -> dict[str, Path]:
    if not tree:
        return {}
    reach = reach_in(tree)
    found = sorted(path for pattern in patterns for path in tree.glob(pattern) if path.is_file())
    return {str(path.relative_to(tree)): path for path in found if is_within(path.resolve(), reach)}
