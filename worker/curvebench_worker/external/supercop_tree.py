"""What a SUPERCOP tree has for all its implementations: integer headers, and s2n-bignum."""

import re
from pathlib import Path

from curvebench.core.toml_files import read_text
from curvebench_worker.external.files import is_within
from curvebench_worker.external.supercop_folders import reach_in
from curvebench_worker.external.workshop import KERNELS, Workshop

_PLACE = "../tree"
_HEADERS = ("cryptoint/crypto_*.h", "s2n-bignum/include/*.h", "include/*.h", "gmp/longlong.h")
_SOURCES = ("cryptoint/*[0-9]_optblocker.c", "s2n-bignum/x86/*/*.S")
_DEFINED = re.compile(
    r"(?:VISIBILITY_DIRECTIVE\(|\.globa?l\s+(?:\w+\()?|\bvolatile\s+\w+\s+)(\w+)", re.ASCII
)


class TreeParts:
    def __init__(self, workshop: Workshop, tree: Path | None) -> None:
        """Brings the headers into the workshop."""
        self._workshop, self._tree = workshop, tree
        for name, path in self._files(_HEADERS).items():
            workshop.bring(name, path)

    @staticmethod
    def include_flags(tree: Path | None) -> list[str]:
        """Its integer headers come before ours, and our services before its own."""
        first, *others = (f"-I{_PLACE}/{Path(each).parent}" for each in _HEADERS)
        ours = f"-I{KERNELS}/supercop/include"
        return [first, ours, *others] if tree else [ours]

    def compile_needed(self, compiler: list[str]) -> None:
        """Only the files that define what the objects so far lack. None needs another."""
        if not (files := self._files(_SOURCES)):
            return
        lacking = self._workshop.undefined_symbols()
        flags = [*self.include_flags(self._tree), "-DWINDOWS_ABI=0"]
        for name, path in files.items():
            if lacking.intersection(_DEFINED.findall(read_text(path))):
                self._workshop.bring(name, path)
                self._workshop.compile([*compiler, *flags], name)

    def _files(self, patterns: tuple[str, ...]) -> dict[str, Path]:
        if not (tree := self._tree):
            return {}
        reach = reach_in(tree)
        found = sorted(
            path for pattern in patterns for path in tree.glob(pattern) if path.is_file()
        )
        within = (path for path in found if is_within(path.resolve(), reach))
        return {f"{_PLACE}/{path.relative_to(tree)}": path for path in within}
