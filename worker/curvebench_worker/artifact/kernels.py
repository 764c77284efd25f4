"""Builds an artifact's copy of the kernels, and says whether that is the code that was measured."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from curvebench import __version__
from curvebench.core.catalogue import Catalogue
from curvebench.errors import CurvebenchError
from curvebench.record import Result, Run
from curvebench_worker.external.entry import ExternalEntry
from curvebench_worker.external.files import files_and_links
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.failure import KernelError
from curvebench_worker.workbench import Workbench


class Confirmation(NamedTuple):
    source_hashes: dict[str, str | None]
    """As in the manifest."""
    unlike: dict[str, str]
    """By benchmark: why its folder is not what any of the records measured."""
    untried: list[str]
    """A sentence for each kernel that this host cannot build."""
    notes: list[str]


def was_tried(result: Result) -> bool:
    """The host built it or failed to, so there is something to do again."""
    return result.status != "unsupported" and not result.imported


def catalogue_in(copy: Path, kernel_dirs: Sequence[str]) -> Catalogue:
    """Somebody else may have made it, so it must not choose other files of this host to build."""
    for name in files_and_links(copy):
        if not Path(os.path.realpath(copy / name)).is_relative_to(copy):
            raise CurvebenchError(f"{name} leads out of the artifact.")
    catalogue = catalogue_with([copy / name for name in kernel_dirs])
    entries = dict(catalogue.entries)
    for id_, entry in entries.items():
        if isinstance(entry, ExternalEntry):
            if entry.project and not entry.project.root.is_relative_to(copy):
                raise CurvebenchError(f"The root of {id_} lies outside the artifact.")
            entries[id_] = replace(entry, is_copy=True)
    return replace(catalogue, entries=entries)


def confirm(catalogue: Catalogue, measured: Iterable[tuple[Run, Result]]) -> Confirmation:
    """A source hash is of the files that a compiler read, so only a build can give it."""
    bench, found, matched = Workbench(catalogue=catalogue), Confirmation({}, {}, [], []), set()
    for run, result in measured:
        id_, recorded = result.benchmark, result.build
        if not (recorded and recorded.source_sha256):
            continue
        try:
            if id_ not in catalogue.entries:
                raise KernelError("build-failed", "Its folder no longer gives that id.")
            if result.toolchain not in bench.toolchains:
                raise KernelError("unsupported", f"There is no toolchain {result.toolchain} here.")
            built = bench.build(catalogue.entries[id_], bench.toolchain(result.toolchain)).build
        except KernelError as error:
            if error.status == "unsupported":
                found.untried.append(f"{id_} was not compared with the measured code. {error}")
            else:
                found.unlike[id_] = f"It does not build. {error}"
            continue
        if built.source_sha256 == recorded.source_sha256:
            matched.add(id_)
        elif built.binary_sha256 == recorded.binary_sha256:
            matched.add(id_)
            found.source_hashes[recorded.source_sha256] = built.source_sha256
        else:
            found.source_hashes.setdefault(recorded.source_sha256, None)
            found.unlike[id_] = _why_unlike(run)
    for id_ in sorted(matched & found.unlike.keys()):
        del found.unlike[id_]
        found.notes.append(f"The records also hold other code of {id_}, which cannot be rerun.")
    return found


def _why_unlike(run: Run) -> str:
    version = run.environment.curvebench_version
    if version == __version__:
        return "Its sources have changed since the run."
    return f"Its sources, or the headers of curvebench {version}, have changed since the run."
