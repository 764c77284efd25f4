"""Builds external kernels: afresh in every run, so that no cache can serve stale code."""

import hashlib
import logging
import os
import shlex
import tempfile
from pathlib import Path

from curvebench.record import Build
from curvebench_worker.build.builder import SYSTEM_LIBRARIES, Builder, Program, variant_flags
from curvebench_worker.build.store import file_digest
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.external.entry import CPP_SUFFIXES, ExternalEntry, Supercop
from curvebench_worker.external.libraries import Libraries
from curvebench_worker.external.manifests import read_text
from curvebench_worker.external.sandbox import Sandbox, sandbox_obstacle, secret_paths
from curvebench_worker.external.supercop_headers import (
    adapter_source,
    generated_headers,
    supercop_flags,
)
from curvebench_worker.external.workshop import KERNELS, Workshop
from curvebench_worker.failure import KernelError
from curvebench_worker.settings import WorkerSettings

log = logging.getLogger("curvebench.worker")

_ADAPTER = ".adapter.c"
_SUPERCOP_SUPPORT = ("supercop/checksum.c", "supercop/subroutines.c")


class ExternalBuilder:
    def __init__(self, builder: Builder, kernel_root: Path, settings: WorkerSettings) -> None:
        self._builder = builder
        self._kernel_root = kernel_root.resolve()
        self._peers_dir = settings.peers_dir.absolute()
        self._folder = settings.cache_dir.resolve() / "external"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._secrets = secret_paths(settings)
        self._built: dict[tuple[str, Toolchain, str], Program | KernelError] = {}
        obstacle = sandbox_obstacle()
        self.sandbox = None if obstacle else Sandbox(self._secrets)
        if obstacle:
            log.warning(
                "External kernels will run WITHOUT a sandbox, with your rights: %s", obstacle
            )

    def kernel(self, entry: ExternalEntry, toolchain: Toolchain) -> Program:
        key = (entry.benchmark.id, toolchain, repr((entry.recipe.splits, entry.benchmark.needs)))
        if key not in self._built:
            try:
                with tempfile.TemporaryDirectory(dir=self._folder) as root:
                    self._built[key] = self._build(entry, toolchain, Path(root))
            except KernelError as error:
                self._built[key] = error
        if isinstance(built := self._built[key], KernelError):
            raise built
        return built

    def _build(self, entry: ExternalEntry, toolchain: Toolchain, root: Path) -> Program:
        workshop = self._workshop(entry, toolchain, root)
        workshop.copy_sources(entry, [*self._secrets, self._folder.parent])
        includes = self._builder.peers.include_flags(entry.libraries)
        compiler = [toolchain.compiler, *toolchain.flags]
        libraries = Libraries(workshop, self._builder.peers.link_arguments(entry.libraries))
        linked = [*libraries.arguments, *SYSTEM_LIBRARIES]
        if any(source.endswith(CPP_SUFFIXES) for source in entry.sources):
            linked.append("-lstdc++")
        if entry.supercop:
            command = _compile_supercop(workshop, entry, entry.supercop, compiler, includes)
            linked.append("-Wl,--wrap=main")
        else:
            command = _compile_own(workshop, entry, compiler, includes)
        support = _SUPERCOP_SUPPORT if entry.supercop else ()
        for each in self._builder.harness(entry, toolchain, support):
            workshop.add_object(each.path)
        opened = workshop.link(compiler, linked)
        names = [path.name for path in workshop.output.iterdir() if path.name != "program"]
        binary = self._keep(workshop.output) / "program"
        beside = [binary.with_name(name) for name in names]
        build = Build(
            compiler=toolchain.version,
            command=[*command, "-c", *entry.sources],
            source_sha256=workshop.source_digest(entry.recipe.defines, self._peers_dir),
            binary_sha256=file_digest(binary),
            library_sha256=libraries.digests(opened),
            sandboxed=self.sandbox is not None,
        )
        if not self.sandbox:
            return Program(binary, build, libraries=beside)
        confinement = self.sandbox.command(
            binary.parent, tools=[toolchain.compiler, "valgrind", "nm"]
        )
        launcher = self._launcher([*confinement, str(binary)])
        return Program(launcher, build, binary, confinement, beside)

    def _workshop(self, entry: ExternalEntry, toolchain: Toolchain, root: Path) -> Workshop:
        if not self.sandbox:
            return Workshop(root, self._kernel_root, [])
        headers = [self._peers_dir / name / "include" for name in entry.libraries]
        confinement = self.sandbox.command(
            root,
            start_in=root / "source",
            writable=True,
            readable=[self._kernel_root, *headers],
            tools=[toolchain.compiler],
        )
        return Workshop(root, self._kernel_root, confinement)

    def _keep(self, output: Path) -> Path:
        """Under a name that its contents decide, so that another run cannot change it."""
        contents = [(path.name, file_digest(path)) for path in sorted(output.iterdir())]
        kept = self._folder / hashlib.sha256(repr(contents).encode()).hexdigest()
        kept.mkdir(exist_ok=True)
        # Over what an earlier run left there, which may have been damaged since.
        for name, _ in contents:
            (output / name).replace(kept / name)
        return kept

    def _launcher(self, command: list[str]) -> Path:
        """A script that stands in for the program, so that every caller gets the sandbox."""
        script = os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        path = self._folder / f"{hashlib.sha256(script).hexdigest()}.sh"
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            draft = Path(scratch, "launcher")
            draft.write_bytes(script)
            draft.chmod(0o755)
            return draft.replace(path)


def _compile_own(
    workshop: Workshop, entry: ExternalEntry, compiler: list[str], includes: list[str]
) -> list[str]:
    command = [*compiler, *variant_flags(entry), f"-I{KERNELS}", f"-I{KERNELS}/compat", *includes]
    for_cpp = [word for word in command if word != "-std=gnu11"]
    for source in entry.sources:
        workshop.compile(for_cpp if source.endswith(CPP_SUFFIXES) else command, source)
    return command


def _compile_supercop(
    workshop: Workshop,
    entry: ExternalEntry,
    supercop: Supercop,
    compiler: list[str],
    includes: list[str],
) -> list[str]:
    api = read_text(workshop.source / "api.h")
    for name, text in generated_headers(entry, supercop, api).items():
        workshop.generate(name, text, made_from="api.h")
    workshop.generate(_ADAPTER, adapter_source(entry, supercop), made_from="api.h")
    # The toolchain's flags come second, so that a -march of its own wins.
    flags = [*supercop_flags(entry, supercop), *compiler[1:]]
    command = [compiler[0], *flags, "-I.", *includes, f"-I{KERNELS}/supercop/include"]
    # One C++ file makes C++ of the C files too.
    as_cpp = ["-x", "c++"] if any(name.endswith(CPP_SUFFIXES) for name in entry.sources) else []
    for source in entry.sources:
        workshop.compile([*command, *(as_cpp if source.endswith(".c") else [])], source)
    workshop.compile([compiler[0], f"-I{KERNELS}", *command[1:]], _ADAPTER)
    return command
