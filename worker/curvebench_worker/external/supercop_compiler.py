"""Compiles a SUPERCOP implementation into an archive, with what it needs of its tree."""

import hashlib
import json
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from curvebench.core.toml_files import read_text
from curvebench.errors import CurvebenchError
from curvebench_worker.build.builder import SYSTEM_LIBRARIES
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.external.entry import CPP_SUFFIXES, ExternalEntry, Supercop
from curvebench_worker.external.files import follow
from curvebench_worker.external.once import Once
from curvebench_worker.external.supercop_folders import (
    claims_constant_time,
    implementations_in,
    obstacle_in,
    reach_in,
    read_checksum,
    sources_of,
)
from curvebench_worker.external.supercop_headers import (
    generated_headers,
    primitive_name,
    supercop_flags,
    test_source,
)
from curvebench_worker.external.supercop_interfaces import INTERFACES, SMALL, Interface
from curvebench_worker.external.supercop_testing import checksum_fault, facts_of, run_test
from curvebench_worker.external.supercop_tree import TreeParts
from curvebench_worker.external.workshop import KERNELS, Workshop
from curvebench_worker.failure import KernelError
from curvebench_worker.host.notes import keep_note

OpenWorkshop = Callable[[ExternalEntry, Toolchain], AbstractContextManager[Workshop]]

_TEST = ".test.c"
_BY_HEADER = {"/gmpxx.h": "-lgmpxx", "/gmp.h": "-lgmp", "/openssl/opensslconf.h": "-lcrypto"}
_LONGEST_FAULT = 300


@dataclass
class Compiled:
    """An implementation, and all that a program needs along with it."""

    archives: list[bytes] = field(default_factory=list)
    """Its own, and then its subroutines'."""
    headers: dict[str, str] = field(default_factory=dict)
    libraries: list[str] = field(default_factory=list)
    subroutines: dict[str, str] = field(default_factory=dict)
    """The implementation of each that was chosen."""
    digests: dict[str, str] = field(default_factory=dict)
    command: list[str] = field(default_factory=list)
    assembler: str | None = None

    def join(self, workshop: Workshop) -> list[str]:
        """Returns the arguments that link its archives, after all objects."""
        names = [f"../{number}.a" for number in range(len(self.archives))]
        for name, content in zip(names, self.archives, strict=True):
            (workshop.source / name).write_bytes(content)
        return ["-Wl,--start-group", *names, "-Wl,--end-group"]


class SupercopCompiler:
    """Each implementation is compiled once, whichever operations and callers it has."""

    def __init__(self, open_workshop: OpenWorkshop, choices: Path, processor: str) -> None:
        self._open_workshop, self._choices, self._processor = open_workshop, choices, processor
        self._known = Once[Compiled]()
        # One for all subroutines, which may need each other in any order.
        self._choosing = threading.RLock()
        self._chosen = Once[Compiled]()

    def compiled(self, entry: ExternalEntry, toolchain: Toolchain) -> Compiled:
        key = repr((entry.folder, entry.supercop, toolchain))
        return self._known.get(key, lambda: self._compile(entry, toolchain))

    def _compile(self, entry: ExternalEntry, toolchain: Toolchain) -> Compiled:
        supercop = entry.supercop
        assert supercop
        with self._open_workshop(entry, toolchain) as workshop:
            made = Compiled(
                headers=generated_headers(supercop, read_text(workshop.source / "api.h"))
            )
            for interface, primitive in _subroutines(supercop, workshop):
                called = self._subroutine(entry, toolchain, interface, primitive)
                made.headers = called.headers | made.headers
                made.archives += called.archives
                made.libraries += called.libraries
                made.subroutines |= called.subroutines
                made.digests |= called.digests
            parts = prepare(workshop, supercop, made)
            made.command = command_for(supercop, toolchain, workshop)
            # One C++ file makes C++ of the C files too.
            has_cpp = any(name.endswith(CPP_SUFFIXES) for name in entry.sources)
            for source in entry.sources:
                as_cpp = ["-x", "c++"] if has_cpp and source.endswith(".c") else []
                workshop.compile([*made.command, *as_cpp], source)
            parts.compile_needed([toolchain.compiler, *toolchain.flags, "-fPIC"])
            made.libraries += ["-lstdc++"] * has_cpp
            made.libraries += [flag for end, flag in _BY_HEADER.items() if workshop.has_read(end)]
            made.assembler = workshop.assembler
            made.archives.insert(0, workshop.archive())
            made.digests[primitive_name(supercop)] = workshop.source_digest({})
            return made

    def _subroutine(
        self, caller: ExternalEntry, toolchain: Toolchain, interface: Interface, primitive: Path
    ) -> Compiled:
        assert caller.supercop
        key = repr((primitive, toolchain, caller.supercop.is_constant_time))
        name = f"{interface.name}/{primitive.name}"

        def choose() -> Compiled:
            self._chosen.meanwhile(key, KernelError("build-failed", f"{name} needs itself."))
            try:
                entries = _candidates(caller, interface, primitive)
            except CurvebenchError as error:
                raise KernelError("build-failed", str(error)) from None
            return self._choose(name, entries, toolchain)

        with self._choosing:
            return self._chosen.get(key, choose)

    def _choose(self, name: str, entries: list[ExternalEntry], toolchain: Toolchain) -> Compiled:
        """As in SUPERCOP, the fastest that passes its test. A host keeps to its choice, so that
        a near tie cannot change the code between two runs."""
        question = [[str(each.folder) for each in entries], self._processor]
        # The checks build again with more flags, and want the same code wherever that builds.
        own, first = (
            self._choices / hashlib.sha256(json.dumps([question, each]).encode()).hexdigest()
            for each in (repr(toolchain), [toolchain.name, toolchain.version])
        )
        for note in (own, first):
            with suppress(OSError, KernelError, StopIteration):
                earlier = next(each for each in entries if bytes(each.folder) == note.read_bytes())
                return self._try(earlier, toolchain)[1]
        tried, faults = [], []
        for entry in entries:
            try:
                ticks, made = self._try(entry, toolchain)
            except KernelError as error:
                faults.append(f"{entry.folder.name}: {str(error)[:_LONGEST_FAULT]}")
                continue
            if ticks is None:
                return made
            tried.append((ticks, bytes(entry.folder), made))
        if not tried:
            raise KernelError("build-failed", " ".join([f"No {name} of the tree works.", *faults]))
        _, folder, made = min(tried, key=lambda each: each[:2])
        keep_note(own, folder)
        if not first.exists():
            keep_note(first, folder)
        return made

    def _try(self, entry: ExternalEntry, toolchain: Toolchain) -> tuple[int | None, Compiled]:
        """No ticks for an interface that has no test here."""
        supercop, made, ticks = entry.supercop, self._compile(entry, toolchain), None
        assert supercop
        if supercop.interface.tests:
            with self._open_workshop(entry, toolchain) as workshop:
                prepare(workshop, supercop, made)
                add_test(workshop, supercop, toolchain, wraps_main=False)
                workshop.compile(
                    [toolchain.compiler, f"-I{KERNELS}"], f"{KERNELS}/supercop/alone.c"
                )
                linked = [*made.join(workshop), *made.libraries, *SYSTEM_LIBRARIES]
                workshop.link([toolchain.compiler], linked)
                if not supercop.checksums:
                    run_test(workshop.call, supercop.interface.tests[SMALL])
                if fault := checksum_fault(workshop.call, supercop):
                    raise KernelError("wrong", fault)
                ticks = int(facts_of(workshop.call, ["race"], "ticks")["ticks"], 16)
        # The header with the interface's own names is not for its callers.
        del made.headers[f"{supercop.interface.name}.h"]
        made.subroutines[primitive_name(supercop)] = supercop.implementation
        return ticks, made


def prepare(workshop: Workshop, supercop: Supercop, made: Compiled) -> TreeParts:
    for name, text in made.headers.items():
        workshop.generate(name, text, made_from="api.h")
    return TreeParts(workshop, supercop.tree)


def command_for(supercop: Supercop, toolchain: Toolchain, workshop: Workshop) -> list[str]:
    # The toolchain's flags come second, so that a -march of its own wins.
    flags = [*supercop_flags(supercop), *toolchain.flags, "-I.", *workshop.includes]
    return [toolchain.compiler, *flags, *TreeParts.include_flags(supercop.tree)]


def add_test(
    workshop: Workshop, supercop: Supercop, toolchain: Toolchain, *, wraps_main: bool
) -> None:
    compiler, *flags = command_for(supercop, toolchain, workshop)
    workshop.generate(_TEST, test_source(supercop, wraps_main=wraps_main), made_from="api.h")
    workshop.compile([compiler, f"-I{KERNELS}", *flags, "-O1"], _TEST)


def _subroutines(supercop: Supercop, workshop: Workshop) -> Iterator[tuple[Interface, Path]]:
    """The primitives of the tree whose headers it includes and does not bring."""
    lacking = (name for name in workshop.included() if not (workshop.source / name).exists())
    stems = {name.removesuffix(".h").removesuffix("_publicinputs") for name in lacking}
    for stem in sorted(stems - {primitive_name(supercop)}):
        parts = re.fullmatch(r"(crypto_[a-z]+)_([a-z0-9]+)", stem)
        if parts and supercop.tree and parts[1] in INTERFACES:
            primitive = supercop.tree / parts[1] / parts[2]
            if primitive.is_dir():
                yield INTERFACES[parts[1]], primitive


def _candidates(
    caller: ExternalEntry, interface: Interface, primitive: Path
) -> list[ExternalEntry]:
    """A caller that claims constant time gets those that do, if any does. `ref` comes first."""
    assert caller.supercop
    tree = primitive.parent.parent
    reach, small = reach_in(tree), primitive / SMALL
    checksums = {SMALL: read_checksum(follow(small, reach))} if small.exists() else {}
    usable = [folder for folder in implementations_in(primitive) if not obstacle_in(folder)]
    careful = list(filter(claims_constant_time, usable)) if caller.supercop.is_constant_time else []
    return [
        replace(
            caller,
            recipe=caller.recipe.model_copy(update={"libraries": []}),
            folder=folder,
            sources=sources_of(folder),
            reach=reach,
            supercop=Supercop(
                interface,
                primitive.name,
                folder.relative_to(primitive).as_posix(),
                little_endian=False,
                curve_is_inferred=False,
                checksums=checksums,
                tree=tree,
                is_constant_time=claims_constant_time(folder),
            ),
        )
        for folder in sorted(careful or usable, key=lambda each: each.name != "ref")
    ]
