"""The data folder of `curvebench up`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from curvebench.core.files import try_lock
from curvebench.core.settings import WORKER_SUBFOLDER, default_data_dir
from curvebench.errors import CurvebenchError
from curvebench.protocol.tokens import new_secret


class OccupiedError(CurvebenchError):
    """Another command has the data folder."""


@dataclass(frozen=True)
class DataFolder:
    root: Path

    @classmethod
    def at(cls, data_dir: Path | None) -> Self:
        """The folder that --data-dir names, or this user's default one."""
        return cls((data_dir or default_data_dir()).expanduser().resolve())

    @property
    def postgres(self) -> Path:
        return self.root / "postgres"

    @property
    def worker_state(self) -> Path:
        return self.root / WORKER_SUBFOLDER

    @property
    def sockets(self) -> Path:
        """A link to the folder of the sockets, while `up` runs."""
        return self.root / "sockets"

    @property
    def public_url(self) -> Path:
        """Holds the dashboard's address, for the sign-in links of `curvebench token`."""
        return self.root / "url"

    def log(self, program: str) -> Path:
        return self.root / f"{program}.log"

    def worker_token(self) -> Path:
        path = self.root / "worker-token"
        if not path.exists() or not path.read_bytes():
            path.touch(mode=0o600)
            path.write_text(new_secret())
        return path

    @contextmanager
    def occupied(self) -> Iterator[None]:
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = (self.root / "lock").open("a")
        except OSError as error:
            raise CurvebenchError(
                f"Cannot keep data in {self.root}: {error.strerror}. Choose another --data-dir."
            ) from None
        with lock:
            if not try_lock(lock.fileno()):
                raise OccupiedError(
                    f"Another `curvebench up`, `backup` or `restore` is using {self.root}. "
                    "Stop it, or choose another --data-dir."
                )
            yield
