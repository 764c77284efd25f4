"""manifest.json: what an artifact was made from, and the digest of each file."""

from pathlib import PurePosixPath
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from curvebench.record.fields import Name, Sha256

MANIFEST, TOOLCHAINS = "manifest.json", "toolchains.toml"


def _inside(text: str) -> str:
    path = PurePosixPath(text)
    if path.is_absolute() or ".." in path.parts or str(path) != text or "\0" in text or text == ".":
        raise ValueError(f"{text!r} is not a path within the artifact")
    return text


Place = Annotated[str, AfterValidator(_inside)]


class Inputs(BaseModel):
    """All else in an artifact is computed from these."""

    records: list[Place] = Field(min_length=1)
    papers: list[Place]
    tables: list[Place]
    kernel_dirs: list[Place]


class Manifest(Inputs):
    format: Literal[1]
    curvebench_version: Name
    source_hashes: dict[Sha256, Sha256 | None]
    """Where the folders give another source hash than a record's: theirs, if the author's host
    built the same program from them, and otherwise null."""
    files: dict[Place, Sha256]
    executable: list[Place]
    links: dict[Place, str]

    @model_validator(mode="after")
    def _lists_its_inputs(self) -> Self:
        for name in (*self.records, *self.papers, *self.tables):
            if name not in self.files:
                raise ValueError(f"{name} has no digest")
        return self
