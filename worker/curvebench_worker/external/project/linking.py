"""Makes a program of one function of a project, and says what it was built from."""

import difflib
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from curvebench.record.build import NOT_OBSERVED, ProjectBuild
from curvebench_worker.external.entry import MANIFEST, Project
from curvebench_worker.external.project.compiler import Built
from curvebench_worker.external.project.provenance import Provenance, read_go_facts
from curvebench_worker.external.workshop import Workshop
from curvebench_worker.failure import KernelError

_GLUE = "../glue.a"
_MARK_OF_GO = b"\xff Go buildinf:"


def lay_out(workshop: Workshop, project: Project, built: Built) -> list[str | Path]:
    """Returns its libraries, as files and flags."""
    (folder := workshop.root / "built").mkdir()
    for name, content in built.libraries.items():
        (folder / name).write_bytes(content)
    glue = []
    if built.glue:
        (workshop.source / _GLUE).write_bytes(built.glue)
        glue = ["-Wl,--whole-archive", _GLUE, "-Wl,--no-whole-archive"]
    files = (folder / name for name in built.libraries)
    return [*glue, *files, *(each for each in project.link if each.startswith("-"))]


def runtimes(workshop: Workshop, built: Built, compiler: str) -> list[str]:
    """A library does not say which language's it needs."""
    has_cpp = any(b"_ZSt" in each or b"__cxa_" in each or b"_Zdl" in each for each in _code(built))
    is_there = has_cpp and "/" in workshop.run([compiler, "-print-file-name=libstdc++.so"])
    return ["-lstdc++"] * is_there + ["-ldl"]


def _code(built: Built) -> Iterable[bytes]:
    return [built.glue or b"", *built.libraries.values()]


def explain_missing(workshop: Workshop, project: Project, built: Built, error: str) -> str:
    """A linker's message about the generated adapter would mean nothing to its reader."""
    for symbol in project.symbols:
        if not re.search(rf"undefined (reference to [`']|symbol: ){symbol}\b", error):
            continue
        files = [_GLUE] * bool(built.glue) + [f"../built/{name}" for name in built.libraries]
        listing = ""
        with suppress(KernelError):
            listing = workshop.run(["nm", "--defined-only", "--quiet", *files])
        public, hidden = (re.findall(rf" {kind} (\S+)$", listing, re.M) for kind in ("[TWi]", "t"))
        advice = ""
        if symbol in hidden:
            advice = " It is there, but not exported."
        elif any(re.match(rf"_[ZR].*{len(symbol)}{symbol}", name) for name in public + hidden):
            advice = ' Its name is mangled: declare it extern "C", and in Rust also no_mangle.'
        elif nearest := difflib.get_close_matches(symbol, set(public), cutoff=0.5):
            advice = f" The nearest: {', '.join(nearest)}."
        return f"{MANIFEST} calls {symbol}, and the build has no such function.{advice}"
    return error


def facts_of(
    workshop: Workshop, project: Project, built: Built, digests: dict[str, str], go: Path | None
) -> dict[str, Any]:
    """The fields of its `Build`. `digests` are of all the libraries that the program linked."""
    found, of_go = built.provenance, Provenance()
    unobserved = found.unobserved
    for name in (name for name, content in built.libraries.items() if _MARK_OF_GO in content):
        file = "../output/program" if name.endswith(".a") else f"../built/{name}"
        with suppress(KernelError, IndexError):
            if go:
                of_go = read_go_facts(workshop.run([str(go), "version", "-m", file]))
                unobserved = [each for each in unobserved if each != name]
    compilations, glue = [*of_go.compilations, *found.compilations], built.glue_compilations
    if not built.libraries:
        compilations, glue = glue, []
    compilers = [*dict.fromkeys(each.compiler for each in compilations)]
    compilers += [NOT_OBSERVED] * bool(unobserved or not compilers)
    unobserved = [*unobserved, *sorted(digests.keys() - built.libraries.keys())]
    return {
        "library_sha256": digests,
        "compiler": " and ".join(dict.fromkeys(compilers)),
        "command": list(dict.fromkeys(chain.from_iterable(each.flags for each in compilations))),
        "source_sha256": built.source_sha256,
        "libraries": found.dependencies | of_go.dependencies,
        "project": ProjectBuild(
            command=project.command, compilations=compilations, unobserved=unobserved, glue=glue
        ),
    }
