import os
import socket
from pathlib import Path
from typing import Literal

from pydantic import Field

from curvebench.core.settings import Settings
from curvebench.record.fields import Name


def _user_folder(variable: str, fallback: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / fallback) / "curvebench"


def _default_peers_dir() -> Path:
    return _user_folder("XDG_DATA_HOME", ".local/share") / "peers"


def peer_folders(search_path: Path) -> list[Path]:
    """Colons divide it, unless it is one folder's name. An empty part means the default folder."""
    is_one = os.path.lexists(search_path)
    parts = [str(search_path)] if is_one else str(search_path).split(os.pathsep)
    return [Path(part or _default_peers_dir()).absolute() for part in parts]


class WorkerSettings(Settings):
    state_dir: Path = Field(
        default_factory=lambda: _user_folder("XDG_STATE_HOME", ".local/state") / "host"
    )
    cache_dir: Path = Field(default_factory=lambda: _user_folder("XDG_CACHE_HOME", ".cache"))
    peers_dir: Path = Field(default_factory=_default_peers_dir)
    host_name: Name = Field(default_factory=socket.gethostname)
    # No default, so that only a process that is told of the helper changes this machine.
    control_socket: Path | None = None
    toolchains_file: Path | None = None
    clock: Literal["auto", "calibrated-tsc"] = "auto"
    take_jobs_emulated: bool = False
    # Not under TMPDIR, which differs between users: all of them must meet at one lock.
    lock_file: Path = Path("/tmp/curvebench.lock")
