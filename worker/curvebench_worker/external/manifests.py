"""Reads the text files of a kernel folder as people save them, and says where they are wrong."""

import codecs
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from curvebench.core.catalogue import Peer
from curvebench.core.documents import describe, field_errors
from curvebench.errors import CurvebenchError

Model = TypeVar("Model", bound=BaseModel)

Word = Annotated[str, Field(pattern=r"^\w[\w+-]*$")]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Library(Strict):
    """An entry of `peers`. It names no path: a folder must not choose what the build may read."""

    header: Annotated[str, Field(pattern=r"^\w[\w./+-]*$")] | None = None
    archive: str | None = None
    link: list[str] = []
    install: str | None = None

    @field_validator("archive")
    @classmethod
    def _is_a_file_name(cls, archive: str) -> str:
        if Path(archive).name != archive or not {".a", ".so"} & set(Path(archive).suffixes):
            raise ValueError("give the name of a .a or .so file in <peers folder>/<library>/lib")
        return archive

    @field_validator("link")
    @classmethod
    def _names_libraries(cls, flags: list[str]) -> list[str]:
        if any("/" in flag or not (flag.startswith("-l") or flag == "-pthread") for flag in flags):
            raise ValueError("only -lNAME is allowed; name a library that you built in `archive`")
        return flags

    def peer(self, name: str) -> Peer:
        place = f"put {self.archive} in $CURVEBENCH_PEERS_DIR/{name}/lib"
        install = self.install or (place if self.archive else "see the library's own manual")
        return Peer(header=self.header, archive=self.archive, link=self.link, install=install)


def read_text(path: Path) -> str:
    """Replaces the bytes that it cannot decode."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CurvebenchError(f"{path}: {error.strerror}.") from None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, model: type[Model]) -> Model:
    text = read_text(path)
    if (at := text.find("\N{REPLACEMENT CHARACTER}")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise CurvebenchError(f"{path}: line {line} is not UTF-8 text. Save the file as UTF-8.")
    with blaming(path):
        try:
            return model.model_validate(tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            pasted = " The file has no-break spaces, which TOML does not take for spaces."
            raise CurvebenchError(f"{error}." + pasted * ("\N{NO-BREAK SPACE}" in text)) from None


@contextmanager
def blaming(where: Path | str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise CurvebenchError(f"{where}: {describe(field_errors(error.errors()))}") from None
    except CurvebenchError as error:
        raise CurvebenchError(f"{where}: {error}") from None
