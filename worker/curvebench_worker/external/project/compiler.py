"""Runs a project's own build, once for all its functions, and compiles its glue."""

import os
import re
import shlex
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache, partial
from glob import glob
from pathlib import Path

from curvebench.errors import CurvebenchError
from curvebench.record.build import NOT_OBSERVED, Compilation
from curvebench_worker.build.cache import require_room, run_tool
from curvebench_worker.build.peers import Peers
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.external.entry import NASM_SUFFIXES, ExternalEntry, Project
from curvebench_worker.external.files import follow
from curvebench_worker.external.once import Once
from curvebench_worker.external.project.languages import Languages
from curvebench_worker.external.project.provenance import Provenance, trace_back
from curvebench_worker.external.project.steps import read_steps
from curvebench_worker.external.project.tree import LIBRARY, copy_tree
from curvebench_worker.external.project.yard import Yard
from curvebench_worker.external.sandbox import Sandbox
from curvebench_worker.external.workshop import KERNELS, NASM_FLAGS, Workshop
from curvebench_worker.failure import KernelError

OpenWorkshop = Callable[
    [ExternalEntry, Toolchain, Sequence[Path]], AbstractContextManager[Workshop]
]

_FLAGS_VARIABLE = "TOOLCHAIN_FLAGS"


@dataclass
class Built:
    source_sha256: str
    libraries: dict[str, bytes] = field(default_factory=dict)
    provenance: Provenance = field(default_factory=Provenance)
    glue: bytes | None = None
    """An archive of its `sources`."""
    glue_compilations: list[Compilation] = field(default_factory=list)


@dataclass(frozen=True)
class Site:
    """What this host brings to every project's build."""

    folder: Path
    kernel_root: Path
    sandbox: Sandbox | None
    hidden: Sequence[Path]
    peers: Peers
    languages: Languages


class ProjectCompiler:
    def __init__(self, site: Site, open_workshop: OpenWorkshop) -> None:
        self._site, self._open_workshop = site, open_workshop
        self._built = Once[Built]()

    def built(self, entry: ExternalEntry, project: Project, toolchain: Toolchain) -> Built:
        has_flags = entry.sources or _FLAGS_VARIABLE in (project.command or "")
        key = entry.folder, toolchain.compiler, toolchain.flags if has_flags else ()
        return self._built.get(key, lambda: self._build(entry, project, toolchain))

    def _build(self, entry: ExternalEntry, project: Project, toolchain: Toolchain) -> Built:
        site = self._site
        readable = [*site.languages.toolchains, *map(site.peers.prefix, entry.libraries)]
        with tempfile.TemporaryDirectory(dir=site.folder) as name:
            yard = Yard(Path(name), site.sandbox, toolchain.compiler, readable)
            tree = yard.folder / "project"
            folder = tree / entry.folder.relative_to(project.root)
            try:
                built = Built(copy_tree(entry, project, tree, site.hidden))
                if project.command:
                    self._run(yard, folder, entry, project, toolchain)
                    files = list(_linked(folder, tree, project))
                    built.provenance = _provenance(yard, files)
                    built.libraries = {file.name: yard.read(file) for file in files}
                else:
                    files = list(_linked(entry.folder, project.root, project))
                    built.provenance.unobserved = [file.name for file in files]
                    built.libraries = {file.name: file.read_bytes() for file in files}
                if len(built.libraries) < len(files):
                    raise CurvebenchError("`link` matches two files of one name.")
                if entry.sources:
                    self._compile_glue(entry, project, toolchain, follow(tree, [tree]), built)
            except (OSError, CurvebenchError) as error:
                require_room(site.folder)
                raise KernelError("build-failed", str(error).replace(f"{tree}/", "")) from None
        return built

    def _run(
        self, yard: Yard, folder: Path, entry: ExternalEntry, project: Project, toolchain: Toolchain
    ) -> None:
        site, observer, notes = self._site, yard.folder / "observer.so", yard.folder / "observed"
        compiler = toolchain.compiler
        source = "project/observer.c"
        run_tool([compiler, "-O2", "-shared", "-fPIC", source, "-o", observer], site.kernel_root)
        notes.touch()
        yard.variables |= site.languages.variables(yard)
        site.languages.download(yard, [folder / name for name in project.download])
        prefixes = os.pathsep.join(str(site.peers.prefix(name)) for name in entry.libraries)
        variables = {
            "CC": compiler,
            "CXX": re.sub(r"(clang|gcc|cc)(?=[-\d.]*$)", _for_cpp, compiler),
            "CMAKE_PREFIX_PATH": prefixes,
            "CURVEBENCH_OBSERVED": str(yard.seen(notes)),
        }
        if _FLAGS_VARIABLE in (project.command or ""):
            variables[_FLAGS_VARIABLE] = shlex.join(toolchain.flags)
        # Not for bubblewrap itself, outside which that path leads nowhere.
        observed = ["env", f"LD_PRELOAD={yard.seen(observer)}"]
        script = f"exec 2>&1\n{project.command}"
        yard.run("The build", [*observed, "sh", "-ec", script], folder, variables)

    def _compile_glue(
        self, entry: ExternalEntry, project: Project, toolchain: Toolchain, tree: Path, built: Built
    ) -> None:
        folder = Path("../project", entry.folder.relative_to(project.root))
        flags = [*toolchain.flags, *(f"-m{feature}" for feature in entry.benchmark.needs), "-fPIC"]
        with self._open_workshop(entry, toolchain, [tree]) as workshop:
            (workshop.root / "project").symlink_to(tree)
            places = [folder, *(folder / each for each in project.include), KERNELS]
            includes = [*(f"-I{place}" for place in places), *workshop.includes]
            for source in entry.sources:
                workshop.compile([toolchain.compiler, *flags, *includes], str(folder / source))
            built.glue = workshop.archive()
            assembled = sum(name.endswith(NASM_SUFFIXES) for name in entry.sources)
            parts = (
                (toolchain.version, flags, len(entry.sources) - assembled),
                (workshop.assembler or "", list(NASM_FLAGS), assembled),
            )
        built.glue_compilations = [
            Compilation(compiler=compiler, flags=own, files=count)
            for compiler, own, count in parts
            if count
        ]


def _for_cpp(compiler: re.Match[str]) -> str:
    return {"clang": "clang++", "gcc": "g++", "cc": "c++"}[compiler[0]]


def _linked(folder: Path, root: Path, project: Project) -> Iterator[Path]:
    seen = set()
    for pattern in (each for each in project.link if not each.startswith("-")):
        matches = [folder / name for name in sorted(glob(pattern, root_dir=folder))]  # noqa: PTH207
        if not matches:
            raise CurvebenchError(f"`link`: there is no {pattern}. {_what_there_is(folder, root)}")
        for file in (follow(path, [root]) for path in matches):
            if not (LIBRARY.fullmatch(file.name) and file.is_file()):
                raise CurvebenchError(f"`link`: {file.name} is no .a, .so or .o file.")
            if file not in seen:
                seen.add(file)
                yield file


def _what_there_is(folder: Path, root: Path) -> str:
    files = (Path(parent, name) for parent, _, names in os.walk(root) for name in names)
    found = [os.path.relpath(f, folder) for f in files if re.search(r"\.(a|so[.\d]*)$", f.name)]
    listed = ", ".join(sorted(found, key=lambda name: (len(name), name))[:5])
    return f"There is {listed}." if found else "There is no .a or .so file at all."


def _provenance(yard: Yard, libraries: list[Path]) -> Provenance:
    steps = read_steps(yard.read(yard.folder / "observed"), yard.read_as_seen)
    return trace_back(map(yard.seen, libraries), steps, cache(partial(_version, yard)))


def _version(yard: Yard, program: str) -> str:
    try:
        line = yard.run("It", [program, "--version"], yard.folder).partition("\n")[0].strip()
    except (KernelError, OSError):
        line = ""
    # GCC prints the name of its file, which is another under each of its links.
    plain = re.sub(r"^\S*?(gcc|g\+\+)(-[\d.]+)? ", r"\1 ", line)[:250]
    return plain or NOT_OBSERVED
