"""Puts an artifact together in memory."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from curvebench import __version__, site
from curvebench.core import papers
from curvebench.core.lists import some_of
from curvebench.errors import CurvebenchError
from curvebench.importers.table_file import read_table_file
from curvebench.record import Run
from curvebench.record.ids import parts_of
from curvebench_worker.artifact.derived import SITE, derive, record_file, record_name, records_in
from curvebench_worker.artifact.folder import File, Files, laid_out
from curvebench_worker.artifact.hiding import (
    REMEDY,
    anonymous_runs,
    leave_out,
    naming,
    warnings_of_authors,
)
from curvebench_worker.artifact.kernels import catalogue_in, confirm, was_tried
from curvebench_worker.artifact.manifest import MANIFEST, TOOLCHAINS, Inputs, Manifest
from curvebench_worker.artifact.sources import Sources, gather
from curvebench_worker.build.toolchains import read_definitions
from curvebench_worker.external.entry import ExternalEntry
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.external.sandbox import secret_paths
from curvebench_worker.runs.anonymity import (
    Identity,
)
from curvebench_worker.settings import WorkerSettings

Tell = Callable[[str], None]

_NAMED = 5


@dataclass(frozen=True)
class Order:
    runs: Sequence[Run]
    kernel_dirs: Sequence[Path]
    papers: Sequence[Path]
    tables: Sequence[Path]
    identity: Identity | None
    """Whom it must not name."""


def create(order: Order, tell: Tell) -> Files:
    shell = {f"{SITE}/{name}": File(content) for name, content in site.shell().items()}
    runs = sorted(order.runs, key=lambda run: (run.finished_at, run.id))
    runs = anonymous_runs(runs, order.identity) if order.identity else runs
    files = {record_name(run): File(record_file(run)) for run in runs}
    records = list(files)
    with papers.including(order.papers):
        for warning in warnings_of_authors() if order.identity else ():
            tell(warning)
        paper_files = {f"papers/{path.name}": path for path in sorted(order.papers)}
        table_files, tables = _table_files(order.tables)
        for name, path in (paper_files | table_files).items():
            files[name] = File(path.read_bytes())
            if order.identity and (found := naming(order.identity, name, files[name])):
                raise CurvebenchError(f"{path}{found}. {REMEDY}")
        sources, hashes = _kernels(order, runs, tell)
    files |= sources.files | _toolchains(runs, order.identity)
    inputs = Inputs(
        records=records, papers=sorted(paper_files), tables=tables, kernel_dirs=sources.kernel_dirs
    )
    with laid_out(files) as copy:
        try:
            derived = derive(copy, inputs, records_in(copy, inputs))
        except CurvebenchError as error:
            message = str(error)
            for name, path in (paper_files | table_files).items():
                message = message.replace(str(copy / name), str(path))
            raise CurvebenchError(message) from None
    files |= {name: File(content) for name, content in derived.items()}
    files = dict(sorted((files | shell).items()))
    return files | {MANIFEST: _manifest(inputs, hashes, files)}


def _table_files(tables: Sequence[Path]) -> tuple[dict[str, Path], list[str]]:
    """Each in a folder of its own, with the files that it reads where it expects them."""
    files: dict[str, Path] = {}
    names: dict[str, str] = {}
    for path in tables:
        table = read_table_file(path)
        if table.name.casefold() in names:
            raise CurvebenchError(f"Two table files are called {table.name}. Rename one.")
        if absolute := next((name for name in table.inputs if Path(name).is_absolute()), None):
            raise CurvebenchError(f"{path}: write {absolute} as a path from the table file.")
        own = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its place)
        places = {own: path} | {
            Path(os.path.normpath(own.parent / name)): each for name, each in table.inputs.items()
        }
        top = os.path.commonpath([place.parent for place in places])
        inside = {place: f"tables/{table.name}/{place.relative_to(top)}" for place in places}
        files |= {inside[place]: each for place, each in places.items()}
        names[table.name.casefold()] = inside[own]
    return files, list(names.values())


def _kernels(
    order: Order, runs: Sequence[Run], tell: Tell
) -> tuple[Sources, dict[str, str | None]]:
    entries, settings = catalogue_with(order.kernel_dirs).entries, WorkerSettings()
    external = [
        (run, result)
        for run in runs
        for result in run.results
        if parts_of(result.benchmark).is_external and was_tried(result)
    ]
    if lacking := sorted({result.benchmark for _, result in external} - entries.keys()):
        tell(f"no --kernel-dir holds {some_of(lacking, _NAMED)}, so nobody can rerun that.")
    measured = [(run, result) for run, result in external if result.benchmark in entries]
    if order.kernel_dirs and not measured:
        tell("the records measure nothing of the kernel folders, so those are left out.")
    found = ((entries[result.benchmark], result) for _, result in measured)
    sources = gather(
        ((entry, result) for entry, result in found if isinstance(entry, ExternalEntry)),
        [*secret_paths(settings), settings.cache_dir.resolve()],
    )
    if not measured:
        return sources, {}
    left_out = leave_out(sources, order.identity)
    with laid_out(sources.files) as copy:
        try:
            confirmed = confirm(catalogue_in(copy, sources.kernel_dirs), measured)
        except CurvebenchError as error:
            raise CurvebenchError("\n".join([str(error), *left_out])) from None
    if confirmed.unlike or (left_out and confirmed.untried):
        causes = [f"{id_}: {why}" for id_, why in list(confirmed.unlike.items())[:_NAMED]]
        causes = causes or confirmed.untried[:_NAMED]
        raise CurvebenchError(
            "\n".join(["The artifact would not hold the code that was measured.", *causes])
            + ("\n".join(["", *left_out, REMEDY]) if left_out else "\nMeasure again.")
        )
    for note in (*left_out, *confirmed.untried, *confirmed.notes):
        tell(note)
    return sources, confirmed.source_hashes


def _toolchains(runs: Sequence[Run], identity: Identity | None) -> Files:
    """For a reviewer to read and adopt. An artifact never chooses a compiler itself."""
    used = {result.toolchain for run in runs for result in run.results}
    lines = [
        f"{json.dumps(name)} = {{ compiler = {json.dumps(words[0])}, "
        f"flags = {json.dumps(words[1:])} }}\n"
        for name, each in sorted(read_definitions(WorkerSettings().toolchains_file).items())
        if name in used
        for words in [[identity.masked(w) if identity else w for w in (each.compiler, *each.flags)]]
    ]
    return {TOOLCHAINS: File("".join(lines).encode())} if lines else {}


def _manifest(inputs: Inputs, hashes: dict[str, str | None], files: Files) -> File:
    plain = {name: file for name, file in files.items() if not file.is_link}
    manifest = Manifest(
        format=1,
        curvebench_version=__version__,
        **inputs.model_dump(),
        source_hashes=hashes,
        files={name: sha256(file.content).hexdigest() for name, file in plain.items()},
        executable=[name for name, file in plain.items() if file.executable],
        links={name: os.fsdecode(file.content) for name, file in files.items() if file.is_link},
    )
    return File(f"{manifest.model_dump_json(indent=1)}\n".encode())
