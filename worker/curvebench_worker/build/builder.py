"""Turns a catalogue entry into a program: its variant file, the harness and its peer's library."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from curvebench.core.catalogue import Catalogue, Entry
from curvebench.record import Build
from curvebench_worker.build.cache import BuildCache, ObjectFile
from curvebench_worker.build.operation_flags import scheme_flags
from curvebench_worker.build.peers import Peers
from curvebench_worker.build.store import file_digest
from curvebench_worker.build.toolchains import Toolchain

COMMON_FLAGS = ("-std=gnu11", "-D_GNU_SOURCE", "-I.")
SYSTEM_LIBRARIES = ("-lm", "-pthread")


@dataclass(frozen=True)
class Program:
    path: Path
    build: Build
    binary: Path | None = None
    """Where `path` is a script that starts it in a sandbox."""
    confinement: Sequence[str] = ()
    """The words that put any other command into that sandbox."""
    libraries: Sequence[Path] = ()
    """The shared libraries that lie beside the binary."""

    @property
    def is_as_built(self) -> bool:
        with suppress(OSError):
            return file_digest(self.binary or self.path) == self.build.binary_sha256
        return False


def variant_flags(entry: Entry) -> list[str]:
    return [
        *_shape_flags(entry.benchmark.batch, entry.benchmark.threads),
        *(f"-m{feature}" for feature in entry.benchmark.needs),
        *(scheme_flags(entry.benchmark) if entry.recipe.follows_scheme else ()),
        *(f"-D{name}={value}" for name, value in entry.recipe.defines.items()),
        *(f"-D{name.upper()}={value}" for name, value in entry.recipe.splits.items()),
    ]


def _shape_flags(batch: int, threads: int) -> list[str]:
    return [*COMMON_FLAGS, f"-DCB_BATCH={batch}", f"-DCB_THREADS={threads}"]


class Builder:
    def __init__(self, catalogue: Catalogue, cache_dir: Path, peers_dir: Path) -> None:
        self._catalogue = catalogue
        self._cache = BuildCache(cache_dir, catalogue.root)
        self.peers = Peers(catalogue.peers, peers_dir)

    def kernel(self, entry: Entry, toolchain: Toolchain) -> Program:
        flags = [*variant_flags(entry), *self.peers.include_flags(entry.libraries)]
        variant = self._cache.compile(toolchain, entry.recipe.source, flags)
        objects = [variant, *self.harness(entry, toolchain)]
        libraries = self.peers.link_arguments(entry.libraries)
        path = self._cache.link(toolchain, objects, [*libraries, *SYSTEM_LIBRARIES])
        build = Build(
            compiler=toolchain.version,
            command=variant.command,
            source_sha256=self._cache.source_digest(objects),
            binary_sha256=file_digest(path),
        )
        return Program(path, build)

    def harness(
        self, entry: Entry, toolchain: Toolchain, more_sources: Sequence[str] = ()
    ) -> list[ObjectFile]:
        shape = entry.benchmark.batch, entry.benchmark.threads
        return self._harness(toolchain, [*self._harness_sources(), *more_sources], *shape)

    def inspector(self, name: str, toolchain: Toolchain) -> Path:
        """One of the small programs in kernels/inspect."""
        main = self._cache.compile(toolchain, f"inspect/{name}.c", COMMON_FLAGS)
        stems = ("counter", "gate", "pmu_device", "probes", "support")
        counters = self._harness(toolchain, [f"harness/{stem}.c" for stem in stems], 1, 1)
        return self._cache.link(toolchain, [main, *counters], SYSTEM_LIBRARIES)

    def witness(self, toolchain: Toolchain) -> Path:
        """The kernel on which the gate is tried."""
        objects = self._harness(toolchain, ["inspect/witness.c", *self._harness_sources()], 1, 1)
        return self._cache.link(toolchain, objects, SYSTEM_LIBRARIES)

    def _harness_sources(self) -> list[str]:
        folder = self._catalogue.root / "harness"
        return sorted(f"harness/{path.name}" for path in folder.glob("*.c"))

    def _harness(
        self, toolchain: Toolchain, sources: list[str], batch: int, threads: int
    ) -> list[ObjectFile]:
        # The last -O wins: a toolchain's level is meant for the kernel, not for what times it.
        flags = [*_shape_flags(batch, threads), "-O2"]
        return [self._cache.compile(toolchain, source, flags) for source in sources]
