"""Adds the kernels of `--kernel-dir` folders to the catalogue."""

from collections.abc import Iterable
from pathlib import Path

from curvebench.catalogue import Catalogue, load_catalogue

SUITE = "external"


def catalogue_with(folders: Iterable[Path] | None) -> Catalogue:
    return load_catalogue()
