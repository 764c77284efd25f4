"""Builds external kernels: afresh in every run, so that no cache can serve stale code."""

import hashlib
import logging
import os
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from curvebench.record import Build
from curvebench_worker.build.builder import SYSTEM_LIBRARIES, Builder, Program, variant_flags
from curvebench_worker.build.store import file_digest
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.external.entry import CPP_SUFFIXES, ExternalEntry, Supercop
from curvebench_worker.external.libraries import Libraries
from curvebench_worker.external.sandbox import Sandbox, sandbox_obstacle, secret_paths
from curvebench_worker.external.supercop_compiler import (
    Compiled,
    SupercopCompiler,
    add_test,
    command_for,
    prepare,
)
from curvebench_worker.external.supercop_headers import adapter_flags, adapter_source
from curvebench_worker.external.workshop import KERNELS, Workshop
from curvebench_worker.failure import KernelError
from curvebench_worker.settings import WorkerSettings

log = logging.getLogger("curvebench.worker")

_ADAPTER = ".adapter.c"
_SUPERCOP_SUPPORT = ("supercop/random.c", "supercop/subroutines.c")


class ExternalBuilder:
    def __init__(
        self, builder: Builder, kernel_root: Path, settings: WorkerSettings, processor: str
    ) -> None:
        self._builder = builder
        self._kernel_root = kernel_root.resolve()
        self._peers_dir = settings.peers_dir.absolute()
        self._folder = settings.cache_dir.resolve() / "external"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._secrets = secret_paths(settings)
        self._built: dict[tuple[str, Toolchain, str], Program | KernelError] = {}
        self._supercop = SupercopCompiler(self._workshop, self._folder / "choices", processor)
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
                with self._workshop(entry, toolchain) as workshop:
                    self._built[key] = self._build(entry, toolchain, workshop)
            except KernelError as error:
                self._built[key] = error
        if isinstance(built := self._built[key], KernelError):
            raise built
        return built

    def _build(self, entry: ExternalEntry, toolchain: Toolchain, workshop: Workshop) -> Program:
        compiler = [toolchain.compiler, *toolchain.flags]
        libraries = Libraries(workshop, self._builder.peers.link_arguments(entry.libraries))
        if supercop := entry.supercop:
            made = self._supercop.compiled(entry, toolchain)
            prepare(workshop, supercop, made)
            _compile_adapter(workshop, entry, supercop, toolchain)
            linked = [*made.join(workshop), "-Wl,--wrap=main"]
            libraries.arguments += made.libraries
        else:
            made = Compiled(command=_compile_own(workshop, entry, compiler))
            linked = ["-lstdc++"] * any(name.endswith(CPP_SUFFIXES) for name in entry.sources)
        linked = [*linked, *libraries.arguments, *SYSTEM_LIBRARIES]
        for each in self._builder.harness(entry, toolchain, _SUPERCOP_SUPPORT if supercop else ()):
            workshop.add_object(each.path)
        opened = workshop.link(compiler, linked)
        names = [path.name for path in workshop.output.iterdir() if path.name != "program"]
        binary = self._keep(workshop.output) / "program"
        beside = [binary.with_name(name) for name in names]
        build = Build(
            compiler=toolchain.version,
            command=[*made.command, "-c", *entry.sources],
            source_sha256=workshop.source_digest(entry.recipe.defines | made.digests),
            libraries=dict(made.subroutines),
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

    @contextmanager
    def _workshop(self, entry: ExternalEntry, toolchain: Toolchain) -> Iterator[Workshop]:
        """With a copy of the entry's folder."""
        with tempfile.TemporaryDirectory(dir=self._folder) as name:
            root, confinement = Path(name), []
            if self.sandbox:
                headers = [self._peers_dir / each / "include" for each in entry.libraries]
                confinement = self.sandbox.command(
                    root,
                    start_in=root / "source",
                    writable=True,
                    readable=[self._kernel_root, *headers],
                    tools=[toolchain.compiler, "ar", "nm"],
                )
            includes = self._builder.peers.include_flags(entry.libraries)
            workshop = Workshop(root, self._kernel_root, confinement, self._peers_dir, includes)
            workshop.copy_sources(entry, [*self._secrets, self._folder.parent])
            yield workshop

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


def _compile_own(workshop: Workshop, entry: ExternalEntry, compiler: list[str]) -> list[str]:
    includes = [f"-I{KERNELS}", f"-I{KERNELS}/compat", *workshop.includes]
    command = [*compiler, *variant_flags(entry), *includes]
    for_cpp = [word for word in command if word != "-std=gnu11"]
    for source in entry.sources:
        workshop.compile(for_cpp if source.endswith(CPP_SUFFIXES) else command, source)
    return command


def _compile_adapter(
    workshop: Workshop, entry: ExternalEntry, supercop: Supercop, toolchain: Toolchain
) -> None:
    compiler, *flags = command_for(supercop, toolchain, workshop)
    workshop.generate(_ADAPTER, adapter_source(entry, supercop), made_from="api.h")
    workshop.compile([compiler, f"-I{KERNELS}", *flags, *adapter_flags(entry, supercop)], _ADAPTER)
    add_test(workshop, supercop, toolchain, wraps_main=True)
