"""The compilers that this host offers. A request can only pick one by name."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, RootModel

from curvebench.core.toml_files import read_toml
from curvebench.errors import CurvebenchError
from curvebench.record.fields import Name
from curvebench_worker.process import run_child

NO_COMPILER = "No C compiler was found. Install one: apt-get install gcc libc6-dev"

_LEVELS = {"": "-O3", "-O2": "-O2", "-Os": "-Os"}


@dataclass(frozen=True)
class Toolchain:
    name: str
    compiler: str
    flags: tuple[str, ...]
    version: str


class _Definition(BaseModel):
    model_config = ConfigDict(extra="forbid")

    compiler: str
    flags: tuple[str, ...]


def find_toolchains(file: Path | None = None) -> dict[str, Toolchain]:
    """The built-in ones whose compiler is installed, then the file's. The first is the default."""
    found: dict[str, Toolchain] = {}
    for compiler in ("gcc", "clang"):
        if version := _version(compiler):
            for suffix, level in _LEVELS.items():
                found[compiler + suffix] = Toolchain(compiler + suffix, compiler, (level,), version)
    if not found and (version := _version("cc")):
        found["cc"] = Toolchain("cc", "cc", (_LEVELS[""],), version)

    for name, definition in read_definitions(file).items():
        if name in found:
            # Results are grouped by this name, so it must mean the same flags on every host.
            raise CurvebenchError(f"{file}: {name} is a built-in toolchain. Choose another name.")
        if not (version := _version(definition.compiler)):
            raise CurvebenchError(f"{file}: {name}: cannot run {definition.compiler} --version.")
        found[name] = Toolchain(name, definition.compiler, definition.flags, version)
    return found


def read_definitions(file: Path | None) -> dict[str, _Definition]:
    if file is None:
        return {}
    return read_toml(file, RootModel[dict[Name, _Definition]]).root


def _version(compiler: str) -> str | None:
    if not shutil.which(compiler):
        return None
    outcome = run_child([compiler, "--version"], timeout=30)
    return outcome.output.partition("\n")[0] if outcome.code == 0 else None
