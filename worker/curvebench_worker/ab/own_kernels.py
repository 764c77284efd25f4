"""A version of curvebench's own kernels/ folder."""

import shutil
from pathlib import Path

from curvebench.core.catalogue import Catalogue, load_catalogue
from curvebench.core.resources import KERNELS
from curvebench_worker.external.files import files_below

_INSTRUMENTS = ("harness", "inspect")


def is_our_folder(folder: Path) -> bool:
    return all((folder / name).exists() for name in ("catalogue", "harness/main.c", "curves.json"))


def read_our_folder(folder: Path, root: Path) -> Catalogue:
    """Of a copy in `root` that has today's harness and vectors, so that only the kernels differ."""
    for name, path in files_below(folder, [folder], []).items():
        if Path(name).parts[0] not in _INSTRUMENTS:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, root / name)
    for name in (*_INSTRUMENTS, "vectors"):
        shutil.copytree(KERNELS / name, root / name, dirs_exist_ok=True)
    return load_catalogue(root)
