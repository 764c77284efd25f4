"""The folder in which a project's own build runs. Whatever is in it afterwards is the project's."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench_worker.build.cache import require_room
from curvebench_worker.external.files import follow
from curvebench_worker.external.sandbox import Sandbox
from curvebench_worker.failure import KernelError
from curvebench_worker.limits import Limits
from curvebench_worker.process import run_child

# The same on every host and for every version, since compilers write paths into their output.
_IN_THE_SANDBOX = Path("/build")
_TOOLS = ("make", "cmake", "ninja", "meson", "nasm", "gcc", "clang", "git")
_KEPT_LINES, _KEPT_CHARACTERS = 25, 2500
_MOST_READ_BYTES = 512 << 20


class Yard:
    def __init__(
        self, folder: Path, sandbox: Sandbox | None, compiler: str, readable: Iterable[Path]
    ) -> None:
        self.folder, self._sandbox = folder, sandbox
        self._tools, self._readable = [compiler, *_TOOLS], list(readable)
        self.seen_as = _IN_THE_SANDBOX if sandbox else folder
        self.variables = {"HOME": str(self.seen_as / "home")}
        (folder / "home").mkdir()

    def seen(self, path: Path) -> Path:
        return self.seen_as / path.relative_to(self.folder)

    def run(
        self,
        what: str,
        command: Sequence[str | Path],
        start_in: Path,
        variables: Mapping[str, str] | None = None,
        *,
        downloads_to: Path | None = None,
        readable: Iterable[Path] = (),
    ) -> str:
        """`what` begins a sentence about it."""
        confinement = self._sandbox and self._sandbox.command(
            self.folder,
            start_in=self.seen(start_in),
            writable=True,
            readable=[*self._readable, *readable],
            tools=self._tools,
            seen_as=self.seen_as,
            downloads_to=downloads_to,
        )
        timeout = Limits().build_timeout
        outcome = run_child(
            [*(confinement or ()), *command],
            timeout=timeout,
            folder=start_in if self._sandbox is None else self.folder,
            variables={**self.variables, **(variables or {})},
            writes_in=self.folder,
        )
        if outcome.code == 0:
            return outcome.output
        if outcome.exceeded:
            raise KernelError("build-failed", f"{what} was stopped. {outcome.exceeded}")
        require_room(self.folder.parent)
        ending = f"failed with the status {outcome.code}"
        if outcome.code is None:
            ending = f"took over {timeout:g} s, the limit that CURVEBENCH_BUILD_TIMEOUT sets"
        said = _last_lines(outcome.errors or outcome.output)
        raise KernelError("build-failed", f"{what} {ending}.\n{said}".strip())

    def read(self, path: Path) -> bytes:
        """Never through a link that leads out of here."""
        file = follow(path, [self.folder])
        if not file.is_file() or file.stat().st_size > _MOST_READ_BYTES:
            raise CurvebenchError(
                f"{path.name} is no file of at most {_MOST_READ_BYTES >> 20} MiB."
            )
        return file.read_bytes()

    def read_as_seen(self, path: Path) -> str:
        with suppress(CurvebenchError, OSError, ValueError):
            return os.fsdecode(self.read(self.folder / path.relative_to(self.seen_as)))
        return ""


def _last_lines(output: str) -> str:
    """A parallel build goes on after its first error, so that line is kept too."""
    lines = output.strip().splitlines()
    errors = (line for line in lines[:-_KEPT_LINES] if re.search(r"\berror\b.*:", line, re.I))
    first = [line[:300] for line in errors][:1]
    return "\n".join([*first, "\n".join(lines[-_KEPT_LINES:])[-_KEPT_CHARACTERS:]])
