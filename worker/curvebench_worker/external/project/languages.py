"""Rust and Go: their toolchains, and the step that downloads a project's dependencies.

That step has the network and runs none of the project's code. It leaves the build a copy of just
these dependencies, since the cache of downloads also holds other projects'.
"""

import json
import os
import shutil
from functools import cached_property
from pathlib import Path

from curvebench.core.settings import PREFIX
from curvebench_worker.external.project.yard import Yard
from curvebench_worker.failure import KernelError
from curvebench_worker.process import run_child

_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "CARGO_HTTP_CAINFO", "GIT_SSL_CAINFO")
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")
_CARGO_SETTINGS = ("CARGO_REGISTR", "CARGO_HTTP_", "CARGO_NET_")
_GO_SETTINGS = ("GOPROXY", "GOSUMDB", "GOPRIVATE", "GONOPROXY", "GONOSUMDB", "GOINSECURE")
_WHAT = "Downloading the dependencies of {}"


class Languages:
    def __init__(self, downloads: Path) -> None:
        self._downloads = downloads

    @cached_property
    def _rust(self) -> Path | None:
        """Past rustup, whose stand-ins need a home folder and may install what a project names."""
        found = _ask("rustc", "--print", "sysroot").strip()
        return Path(found) if found and shutil.which("cargo") else None

    @cached_property
    def _go(self) -> dict[str, str]:
        return dict(json.loads(_ask("go", "env", "-json", "GOROOT", *_GO_SETTINGS) or "{}"))

    @property
    def toolchains(self) -> list[Path]:
        return [Path(each) for each in (self._rust, self._go.get("GOROOT")) if each]

    @property
    def go(self) -> Path | None:
        return Path(self._go["GOROOT"], "bin/go") if self._go else None

    def variables(self, yard: Yard) -> dict[str, str]:
        # A distribution's toolchain must not bring its C compiler before the operator's.
        own = (str(each / "bin") for each in self.toolchains if each != Path("/usr"))
        return {
            "PATH": os.pathsep.join([*own, *os.get_exec_path()]),
            "CARGO_HOME": str(yard.seen_as / "cargo"),
            "CARGO_NET_OFFLINE": "true",
            "GOMODCACHE": str(yard.seen_as / "modules"),
            "GOFLAGS": "-modcacherw -buildvcs=false",
            "GOTOOLCHAIN": "local",
            "GOPROXY": "off",
        }

    def download(self, yard: Yard, files: list[Path]) -> None:
        """For each Cargo.toml and go.mod, in the yard."""
        if crates := [file for file in files if file.name == "Cargo.toml"]:
            self._crates(yard, crates)
        for file in (file for file in files if file not in crates):
            self._modules(yard, file)

    def _crates(self, yard: Yard, files: list[Path]) -> None:
        if not self._rust:
            raise KernelError("unsupported", "It is built with Cargo, and this host has no Rust.")
        home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
        settings = [file for file in [home / "config.toml"] if file.is_file()]
        first, *others = map(yard.seen, files)
        command = ["cargo", "vendor", "--respect-source-config", f"--manifest-path={first}"]
        command += [f"--sync={each}" for each in others] + [f"--config={each}" for each in settings]
        variables = {n: value for n, value in os.environ.items() if n.startswith(_CARGO_SETTINGS)}
        cache = self._cache("cargo")
        # Started outside the project, whose own settings could name programs to run.
        replacements = yard.run(
            _WHAT.format("Cargo.toml"),
            [*command, yard.seen_as / "crates"],
            yard.folder / "home",
            {"CARGO_NET_OFFLINE": "false", **_network(), **variables, "CARGO_HOME": str(cache)},
            downloads_to=cache,
            readable=[*settings, *_certificates()],
        )
        (yard.folder / "cargo").mkdir()
        (yard.folder / "cargo/config.toml").write_text(replacements, encoding="utf-8")

    def _modules(self, yard: Yard, file: Path) -> None:
        if not self._go:
            raise KernelError("unsupported", "It is built with Go, and this host has no Go.")
        what, command = _WHAT.format(file.name), ["go", "mod", "download", "all"]
        cache = self._cache("go")
        settings = {name: self._go[name] for name in _GO_SETTINGS}
        online = {**_network(), **settings, "GOMODCACHE": str(cache), "GOPATH": str(cache / "path")}
        yard.run(what, command, file.parent, online, downloads_to=cache, readable=_certificates())
        cached = {"GOPROXY": (cache / "cache/download").as_uri(), "GOSUMDB": "off"}
        yard.run(what, command, file.parent, cached, readable=[cache])

    def _cache(self, name: str) -> Path:
        (self._downloads / name).mkdir(parents=True, exist_ok=True)
        return self._downloads / name


def _ask(*command: str) -> str:
    """One of the operator's tools, as the operator would."""
    if not shutil.which(command[0]):
        return ""
    variables = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    outcome = run_child(command, timeout=60, folder=Path("/"), variables=variables)
    return outcome.output if outcome.code == 0 else ""


def _network() -> dict[str, str]:
    return {n: value for n, value in os.environ.items() if n.upper() in _CERTIFICATES + _PROXIES}


def _certificates() -> list[Path]:
    return [Path(os.environ[name]).absolute() for name in _CERTIFICATES if os.environ.get(name)]
