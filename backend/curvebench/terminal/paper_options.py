"""`--paper` and CURVEBENCH_PAPER_DIRS, for the commands that take a user's own papers."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from curvebench.client import Client
from curvebench.core.papers import Paper, absent_kernels, including, own_papers, published_figures
from curvebench.errors import CurvebenchError
from curvebench.record import Run
from curvebench.terminal.output import complain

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


def warn_of_absent(runs: Iterable[Run]) -> None:
    """Or a misspelt external kernel would only look untested."""
    measured = {result.benchmark for run in runs for result in run.results}
    for sentence in absent_kernels(measured, "record"):
        complain(sentence)


def require_on_server(client: Client) -> None:
    """A server draws on its own papers alone, since no request may bring one."""
    served = client.paper_ids() if own_papers() else []
    for paper in own_papers():
        own = [figure for figure in published_figures() if figure.paper == paper.id]
        if paper.id not in served:
            fault = f"does not have the paper {paper.id}"
        elif client.figures(paper.id) != [figure.model_dump(mode="json") for figure in own]:
            fault = f"has other figures for the paper {paper.id}"
        else:
            continue
        raise CurvebenchError(
            f"{paper.file}: the server {fault}. Start it with this file as --paper, "
            "or export from records with --record."
        )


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
