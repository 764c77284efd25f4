"""Confines external code with bubblewrap: no network, and no files but the system's and its own.

It uses namespaces alone. A seccomp filter could switch on mitigations that slow the kernel down.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from curvebench.core.settings import PREFIX, WORKER_SUBFOLDER, default_data_dir
from curvebench_worker.external.files import is_within
from curvebench_worker.limits import Limits
from curvebench_worker.process import child_environment, run_child
from curvebench_worker.settings import WorkerSettings

_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
_SCRATCH = ("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--setenv", "TMPDIR", "/tmp")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SYSTEM_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d")
_NETWORK_SETTINGS = (
    *("/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf"),
    *("/etc/ssl/certs", "/etc/pki/tls/certs", "/etc/pki/ca-trust", "/etc/ca-certificates"),
)
_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH")
# Not a tool's whole prefix, which may be a home folder.
_PARTS_OF_A_PREFIX = ("bin", "include", "lib", "lib64", "libexec", "x86_64-*", "share/cmake*")


def secret_paths(settings: WorkerSettings) -> list[Path]:
    """The state folder, the data folder of `up`, the control socket and any file of a secret."""
    paths = [settings.state_dir, settings.control_socket, default_data_dir()]
    if settings.state_dir.name == WORKER_SUBFOLDER:
        paths.append(settings.state_dir.parent)
    paths += [
        Path(value)
        for name, value in os.environ.items()
        if value and name.startswith(PREFIX) and name.endswith("_FILE")
    ]
    return [Path(os.path.realpath(path)) for path in paths if path]


def sandbox_obstacle() -> str | None:
    """Why bubblewrap cannot be used here, with the remedy."""
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed (apt-get install bubblewrap)."
    outcome = run_child([*Sandbox([]).command(Path("/usr")), "true"], timeout=30)
    if outcome.code == 0:
        return None
    return (
        f"bubblewrap does not work here ({outcome.errors or 'it gave no reason'}). It needs user "
        "namespaces, which a chroot, many containers and some AppArmor profiles refuse."
    )


class Sandbox:
    def __init__(self, secrets: Iterable[Path]) -> None:
        self._secrets = list(secrets)

    def command(
        self,
        folder: Path,
        *,
        start_in: Path | None = None,
        writable: bool = False,
        readable: Iterable[Path] = (),
        tools: Iterable[str] = (),
        seen_as: Path | None = None,
        downloads_to: Path | None = None,
        sanitised: bool = False,
    ) -> list[str]:
        """The words to put before a command, whose own folder is `folder`.

        Only a command that `downloads_to` a cache has the network. It must run no external code.
        """
        words = [shutil.which("bwrap") or "bwrap", *_ISOLATION, *_SCRATCH]
        system = _SYSTEM + _SYSTEM_SETTINGS + (_NETWORK_SETTINGS if downloads_to else ())
        shown: list[Path] = []
        for path in (*map(Path, system), *_installed([*tools, "prlimit"]), *readable):
            if not path.exists() or is_within(path, shown):
                continue
            shown.append(path)
            words += ["--ro-bind", str(path), str(path)]
        for place in self._secrets_within(shown):
            cover = ["--tmpfs"] if place.is_dir() else ["--ro-bind", os.devnull]
            words += [*cover, str(place)]
        if downloads_to:
            words += ["--share-net", "--bind", str(downloads_to), str(downloads_to)]
        place = seen_as or folder
        words += ["--bind" if writable else "--ro-bind", str(folder), str(place)]
        words += ["--remount-ro", "/", "--chdir", str(start_in or place), "--"]
        return [*words, *Limits().command(sanitised=sanitised)]

    def _secrets_within(self, shown: list[Path]) -> list[Path]:
        """Where they would appear, under each name that leads to them."""
        places = {
            path / secret.relative_to(real)
            for path, real in ((path, path.resolve()) for path in shown)
            for secret in self._secrets
            if secret.is_relative_to(real) and os.path.lexists(secret)
        }
        return sorted(place for place in places if not is_within(place.parent, places))


def _installed(tools: Iterable[str]) -> Iterator[Path]:
    """The folders of tools and libraries that the operator keeps outside the system's."""
    # Each one on PATH, since the first may be a wrapper that looks for the next.
    places = (shutil.which(tool, path=folder) for tool in tools for folder in os.get_exec_path())
    for found in filter(None, places):
        for program in (Path(found).absolute(), Path(found).resolve()):
            yield program
            if program.parent.name == "bin":
                for part in _PARTS_OF_A_PREFIX:
                    yield from program.parent.parent.glob(part)
    for name in _SEARCH_PATHS:
        listed = child_environment().get(name, "").split(os.pathsep)
        yield from (Path(each) for each in listed if each.startswith("/"))
