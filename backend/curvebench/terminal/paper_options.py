"""`--paper` and CURVEBENCH_PAPER_DIRS, for the commands that take a user's own papers."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from curvebench.core.papers import Paper, including
from curvebench.errors import CurvebenchError

_FOLDERS = "CURVEBENCH_PAPER_DIRS"

PaperFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--paper",
        metavar="FILE",
        help=f"Your own paper, beside those in the folders of {_FOLDERS}. May be repeated.",
    ),
]


def use_papers(context: typer.Context, given: list[Path] | None) -> list[Paper]:
    """Until the command ends."""
    return context.with_resource(including(paper_files(given)))


def paper_files(given: list[Path] | None) -> list[Path]:
    folders = filter(None, os.environ.get(_FOLDERS, "").split(os.pathsep))
    return [*(given or ()), *(file for folder in folders for file in _files_in(Path(folder)))]


def _files_in(folder: Path) -> Iterator[Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError as error:
        raise CurvebenchError(f"{_FOLDERS}: {folder}: {error.strerror}.") from None
    # Editors and macOS leave hidden files with the same suffix.
    return (file for file in files if file.suffix.lower() == ".toml" and file.name[0] != ".")
