"""What the files that describe a kernel folder share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from curvebench.core.catalogue import Peer
from curvebench.core.documents import describe, field_errors
from curvebench.errors import CurvebenchError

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


@contextmanager
def blaming(where: Path | str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise CurvebenchError(f"{where}: {describe(field_errors(error.errors()))}") from None
    except CurvebenchError as error:
        raise CurvebenchError(f"{where}: {error}") from None
