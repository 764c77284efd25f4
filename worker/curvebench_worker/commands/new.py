"""`curvebench new`."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from curvebench.core.operations import SCALARMULT
from curvebench.errors import CurvebenchError
from curvebench.terminal.output import say
from curvebench_worker import external
from curvebench_worker.external.entry import as_word, external_id
from curvebench_worker.external.files import children, files_below

_EXAMPLES = Path(external.__file__).resolve().with_name("examples")


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    layout: Annotated[
        Literal["curvebench", "supercop"], typer.Option(help="How the folder is laid out.")
    ] = "curvebench",
) -> None:
    """Write a working X25519 kernel, as a start for your own."""
    id_ = external_id("curve25519", SCALARMULT, as_word(folder.resolve().name))
    files = {
        name: source.read_text(encoding="utf-8").replace("curve25519.scalarmult.ext-example", id_)
        for part in ("common", layout)
        for name, source in files_below(_EXAMPLES / part, [_EXAMPLES], []).items()
    }
    try:
        if folder.is_dir() and (present := children(folder)):
            raise CurvebenchError(f"{folder} already holds {present[0].name}. Name a new folder.")
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise CurvebenchError(f"Cannot write {error.filename}: {error.strerror}.") from None
    say(f"Wrote {id_} to {folder}: {', '.join(files)}.")
    say(f"Measure it: curvebench run --kernel-dir {shlex.quote(str(folder))}")
