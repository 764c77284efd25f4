"""Builds external kernels: afresh in every run, so that no cache can serve stale code."""

import hashlib
import logging
import os
import shlex
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from curvebench.errors import CurvebenchError
from curvebench.record import Build
from curvebench.record.build import Checkout
from curvebench_worker.build.builder import SYSTEM_LIBRARIES, Builder, Program, variant_flags
from curvebench_worker.build.store import file_digest
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.external.entry import CPP_SUFFIXES, MANIFEST, ExternalEntry, Supercop
from curvebench_worker.external.libraries import Libraries
from curvebench_worker.external.once import Once
from curvebench_worker.external.project import linking
from curvebench_worker.external.project.compiler import ProjectCompiler, Site
from curvebench_worker.external.project.languages import Languages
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
from curvebench_worker.sources.checkout import checkout_of

log = logging.getLogger("curvebench.worker")

_ADAPTER = ".adapter.c"
_SUPERCOP_SUPPORT = ("supercop/random.c", "supercop/subroutines.c")


class ExternalBuilder:
    def __init__(
        self,
        builder: Builder,
        kernel_root: Path,
        settings: WorkerSettings,
        processor: str,
        needs_sandbox: bool,
    ) -> None:
        self._builder = builder
        self._kernel_root = kernel_root.resolve()
        self._folder = settings.cache_dir.resolve() / "external"
        self._folder.mkdir(parents=True, exist_ok=True)
        secrets = secret_paths(settings)
        self._hidden = [*secrets, self._folder.parent]
        obstacle = sandbox_obstacle()
        self.sandbox = None if obstacle else Sandbox(secrets)
        if obstacle and needs_sandbox:
            raise CurvebenchError(f"This code runs only in the sandbox, and {obstacle}")
        if obstacle:
            log.warning(
                "External kernels will run WITHOUT a sandbox, with your rights: %s", obstacle
            )
        self._built, self._checkouts = Once[Program](), Once[Checkout | None]()
        self._supercop = SupercopCompiler(self._workshop, self._folder / "choices", processor)
        self._languages = Languages(self._folder.parent / "downloads")
        site = Site(
            self._folder,
            self._kernel_root,
            self.sandbox,
            self._hidden,
            builder.peers,
            self._languages,
        )
        self._projects = ProjectCompiler(site, self._workshop)

    def kernel(self, entry: ExternalEntry, toolchain: Toolchain) -> Program:
        key = (entry.benchmark.id, toolchain, repr((entry.recipe.splits, entry.benchmark.needs)))
        return self._built.get(key, lambda: self._build(entry, toolchain))

    def _build(self, entry: ExternalEntry, toolchain: Toolchain) -> Program:
        folder = entry.project.root if entry.project else entry.folder
        checkout = entry.checkout or self._checkouts.get(folder, lambda: checkout_of(folder))
        link = self._link_project if entry.project else self._link_sources
        languages = self._languages.toolchains if entry.project else []
        try:
            with self._workshop(entry, toolchain, languages) as workshop:
                facts = link(entry, toolchain, workshop)
                names = [path.name for path in workshop.output.iterdir() if path.name != "program"]
                binary = self._keep(workshop.output) / "program"
        except KernelError as error:
            if not entry.skipped:
                raise
            raise KernelError(
                error.status, f"{error}\nLeft out of the build: {', '.join(entry.skipped[:20])}."
            ) from None
        beside = [binary.with_name(name) for name in names]
        build = Build(
            **facts,
            binary_sha256=file_digest(binary),
            sandboxed=self.sandbox is not None,
            skipped=list(entry.skipped),
            checkout=checkout,
        )
        if not self.sandbox:
            return Program(binary, build, libraries=beside)
        confinement = self.sandbox.command(
            binary.parent,
            tools=[toolchain.compiler, "valgrind", "nm"],
            sanitised=any(flag.startswith("-fsanitize=") for flag in toolchain.flags),
        )
        launcher = self._launcher([*confinement, str(binary)])
        return Program(launcher, build, binary, confinement, beside)

    def _link_sources(
        self, entry: ExternalEntry, toolchain: Toolchain, workshop: Workshop
    ) -> dict[str, Any]:
        """Leaves the program in the workshop, and returns fields of its `Build`."""
        libraries = Libraries(workshop, self._builder.peers.link_arguments(entry.libraries))
        if supercop := entry.supercop:
            made = self._supercop.compiled(entry, toolchain)
            prepare(workshop, supercop, made)
            _compile_adapter(workshop, entry, supercop, toolchain)
            linked = [*made.join(workshop), "-Wl,--wrap=main"]
            libraries.arguments += made.libraries
        else:
            command = _compile_own(workshop, entry, toolchain, entry.sources)
            made = Compiled(command=command, assembler=workshop.assembler)
            linked = ["-lstdc++"] * any(name.endswith(CPP_SUFFIXES) for name in entry.sources)
        opened = self._link(entry, toolchain, workshop, [*linked, *libraries.arguments])
        return {
            "compiler": toolchain.version,
            "command": [*made.command, "-c", *entry.sources],
            "assembler": made.assembler,
            "source_sha256": workshop.source_digest(entry.recipe.defines | made.digests),
            "libraries": dict(made.subroutines),
            "library_sha256": libraries.digests(opened),
        }

    def _link_project(
        self, entry: ExternalEntry, toolchain: Toolchain, workshop: Workshop
    ) -> dict[str, Any]:
        project = entry.project
        assert project
        built = self._projects.built(entry, project, toolchain)
        peers = self._builder.peers.link_arguments(entry.libraries)
        libraries = Libraries(workshop, [*linking.lay_out(workshop, project, built), *peers])
        workshop.generate(_ADAPTER, project.adapter, made_from=MANIFEST)
        _compile_own(workshop, entry, toolchain, [_ADAPTER])
        linked = ["-Wl,--start-group", *libraries.arguments, "-Wl,--end-group"]
        linked += linking.runtimes(workshop, built, toolchain.compiler)
        try:
            opened = self._link(entry, toolchain, workshop, linked)
        except KernelError as error:
            reason = linking.explain_missing(workshop, project, built, str(error))
            raise KernelError(error.status, reason) from None
        digests = libraries.digests(opened)
        return linking.facts_of(workshop, project, built, digests, self._languages.go)

    def _link(
        self, entry: ExternalEntry, toolchain: Toolchain, workshop: Workshop, linked: list[str]
    ) -> list[Path]:
        support = _SUPERCOP_SUPPORT if entry.supercop else ()
        for each in self._builder.harness(entry, toolchain, support):
            workshop.add_object(each.path)
        return workshop.link([toolchain.compiler, *toolchain.flags], [*linked, *SYSTEM_LIBRARIES])

    @contextmanager
    def _workshop(
        self, entry: ExternalEntry, toolchain: Toolchain, readable: Sequence[Path] = ()
    ) -> Iterator[Workshop]:
        """With a copy of the entry's folder, unless that is a project."""
        peers = {name: self._builder.peers.prefix(name) for name in entry.libraries}
        with tempfile.TemporaryDirectory(dir=self._folder) as name:
            root, confinement = Path(name), []
            if self.sandbox:
                headers = [prefix / "include" for prefix in peers.values()]
                confinement = self.sandbox.command(
                    root,
                    start_in=root / "source",
                    writable=True,
                    readable=[self._kernel_root, *headers, *readable],
                    tools=[toolchain.compiler, "ar", "nm", "nasm"],
                )
            includes = self._builder.peers.include_flags(entry.libraries)
            workshop = Workshop(root, self._kernel_root, confinement, peers, includes)
            if not entry.project:
                workshop.copy_sources(entry, self._hidden)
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


def _compile_own(
    workshop: Workshop, entry: ExternalEntry, toolchain: Toolchain, sources: list[str]
) -> list[str]:
    includes = [f"-I{KERNELS}", f"-I{KERNELS}/compat", *workshop.includes]
    command = [toolchain.compiler, *toolchain.flags, *variant_flags(entry), *includes]
    for_cpp = [word for word in command if word != "-std=gnu11"]
    for source in sources:
        workshop.compile(for_cpp if source.endswith(CPP_SUFFIXES) else command, source)
    return command


def _compile_adapter(
    workshop: Workshop, entry: ExternalEntry, supercop: Supercop, toolchain: Toolchain
) -> None:
    compiler, *flags = command_for(supercop, toolchain, workshop)
    workshop.generate(_ADAPTER, adapter_source(entry, supercop), made_from="api.h")
    workshop.compile([compiler, f"-I{KERNELS}", *flags, *adapter_flags(entry, supercop)], _ADAPTER)
    add_test(workshop, supercop, toolchain, wraps_main=True)
