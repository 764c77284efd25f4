"""`curvebench new`."""

import shlex
from pathlib import Path
from string import Template
from typing import Annotated, Literal

import typer

from curvebench.core import names
from curvebench.core.operations import OPERATIONS, SCALARMULT
from curvebench.errors import CurvebenchError
from curvebench.record.ids import EXTERNAL_PREFIX, parts_of
from curvebench.terminal.output import say
from curvebench_worker import external
from curvebench_worker.external.entry import as_word, external_id
from curvebench_worker.external.files import children, files_below

_EXAMPLES = Path(external.__file__).resolve().with_name("examples")
# The folder of examples, and its curve.
_BY_OPERATION = {
    SCALARMULT: ("scalarmult", "curve25519"),
    **dict.fromkeys(("keygen", "shared-secret"), ("exchange", "curve25519")),
    **dict.fromkeys(("sign", "verify"), ("signatures", "edwards25519")),
}
_FUNCTIONS = {
    "scalarmult": {SCALARMULT: "multiply(product, scalar, point)"},
    "exchange": {
        "keygen": "public_key(public, secret)",
        "shared-secret": "multiply(shared, secret, public)",
    },
    "signatures": {
        "keygen": "public_key(public, secret)",
        "prepare": "signing_key(key, secret)",
        "sign": "sign(signature, key, message, message_bytes)",
        "verify": "verify(signature, public, message, message_bytes) == true",
    },
}

Layout = Literal["curvebench", "supercop", "make", "cargo", "go"]


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    layout: Annotated[
        Layout, typer.Option(help="How it is laid out. The last three have a build of their own.")
    ] = "curvebench",
    operation: Annotated[str, typer.Option(help=f"One of {', '.join(OPERATIONS)}.")] = SCALARMULT,
) -> None:
    """Write a working X25519 or Ed25519 kernel, as a start for your own."""
    example, curve = _BY_OPERATION[names.require("operation", operation, _BY_OPERATION)]
    id_ = external_id(curve, operation, as_word(folder.resolve().name))
    variant, calls = parts_of(id_).variant, _FUNCTIONS[example].items()
    blanks = {
        "variant": variant,
        "operation": operation,
        "name": variant.removeprefix(EXTERNAL_PREFIX),
        "functions": f"[functions.{curve}]\n" + "".join(f'{n} = "{call}"\n' for n, call in calls),
    }
    in_c = () if layout in ("cargo", "go") else ("common", f"{example}/common")
    own = (f"{example}/{layout}", f"projects/{layout}", f"projects/{curve}/{layout}")
    parts = (_EXAMPLES / each for each in (*in_c, *own))
    files = {
        name: Template(source.read_text(encoding="utf-8")).substitute(blanks)
        for part in filter(Path.is_dir, parts)
        for name, source in files_below(part, [_EXAMPLES], []).items()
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
