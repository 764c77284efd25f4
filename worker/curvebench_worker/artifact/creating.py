"""Puts an artifact together in memory."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from uuid import UUID

from curvebench import __version__, site
from curvebench.core import papers
from curvebench.core.lists import listed, some_of
from curvebench.errors import CurvebenchError
from curvebench.importers.table_file import read_table_file
from curvebench.record import Host, Run
from curvebench.record.digest import digest_of
from curvebench.record.ids import parts_of
from curvebench_worker.artifact.derived import SITE, derive, record_file, record_name
from curvebench_worker.artifact.folder import File, Files, laid_out
from curvebench_worker.artifact.kernels import catalogue_in, confirm
from curvebench_worker.artifact.manifest import MANIFEST, TOOLCHAINS, Inputs, Manifest
from curvebench_worker.artifact.sources import Sources, gather
from curvebench_worker.build.toolchains import read_definitions
from curvebench_worker.external.entry import ExternalEntry
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.external.sandbox import secret_paths
from curvebench_worker.runs.anonymity import (
    Identity,
    name_of,
    require_anonymous,
    rewritten,
    stand_in,
)
from curvebench_worker.settings import WorkerSettings

Tell = Callable[[str], None]

_NAMED = 5
_REMEDY = "Take it out, or pass the word to --allow. With --named, the artifact is not anonymous."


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
    runs = _anonymous(runs, order.identity) if order.identity else runs
    files = {record_name(run): File(record_file(run)) for run in runs}
    records = list(files)
    with papers.including(order.papers):
        if order.identity:
            _warn_of_authors(tell)
        paper_files = {f"papers/{path.name}": path for path in sorted(order.papers)}
        table_files, tables = _table_files(order.tables)
        for name, path in (paper_files | table_files).items():
            files[name] = File(path.read_bytes())
            if order.identity and (found := _naming(order.identity, name, files[name])):
                raise CurvebenchError(f"{path}{found}. {_REMEDY}")
        sources, hashes = _kernels(order, runs, tell)
    files |= sources.files | _toolchains(runs, order.identity)
    inputs = Inputs(
        records=records, papers=sorted(paper_files), tables=tables, kernel_dirs=sources.kernel_dirs
    )
    with laid_out(files) as copy:
        try:
            files |= {name: File(content) for name, content in derive(copy, inputs).items()}
        except CurvebenchError as error:
            message = str(error)
            for name, path in (paper_files | table_files).items():
                message = message.replace(str(copy / name), str(path))
            raise CurvebenchError(message) from None
    files = dict(sorted((files | shell).items()))
    return files | {MANIFEST: _manifest(inputs, hashes, files)}


def _anonymous(runs: Sequence[Run], identity: Identity) -> list[Run]:
    """Runs of one host still share one."""
    hosts: dict[UUID, Host] = {}
    for run in runs:
        if run.host.id not in hosts:
            name = name_of(run)
            namesakes = sum(name == each.name.partition(".")[0] for each in hosts.values())
            name += f".{namesakes + 1}" * bool(namesakes)
            hosts[run.host.id] = stand_in(run, name)
    cleaned = [rewritten(run, identity.masked, hosts[run.host.id]) for run in runs]
    for run, other in zip(runs, cleaned, strict=True):
        require_anonymous(other, identity, "Rename it and measure again, or pass it to --allow.")
        if digest_of(run) != digest_of(other):
            raise CurvebenchError(
                f"The run {run.id} names a user or a host where its digest covers it, as in a "
                "compiler's version. Pass the word to --allow, or give --named."
            )
    return cleaned


def _warn_of_authors(tell: Tell) -> None:
    for paper in papers.load_papers().values():
        if paper.file and (named := [a for a in paper.authors if "anonym" not in a.lower()]):
            tell(
                f"the paper {paper.id} names {listed(named)}. "
                'For an anonymous review, write authors = ["Anonymous"].'
            )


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
        if parts_of(result.benchmark).is_external
        and result.status != "unsupported"
        and not result.imported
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
    left_out = _leave_out(sources, order.identity)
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
            + ("\n".join(["", *left_out, _REMEDY]) if left_out else "\nMeasure again.")
        )
    for note in (*left_out, *confirmed.untried, *confirmed.notes):
        tell(note)
    return sources, confirmed.source_hashes


def _leave_out(sources: Sources, identity: Identity | None) -> list[str]:
    """Logs and objects name their author, and a build then shows whether it needed them."""
    said = []
    for name, file in list(sources.files.items()):
        origin = sources.origins[name]
        if identity and (found := _naming(identity, name, file)):
            # These decide what is measured or checked, and the program would not show it.
            if name.endswith(".toml") or "/vectors/" in name:
                raise CurvebenchError(f"{origin}{found}. {_REMEDY}")
            said.append(f"{origin}{found}, so it is left out.")
        elif file.is_link and _leads_out(name, file):
            said.append(f"{origin} is a link out of its project, so it is left out.")
        else:
            continue
        del sources.files[name]
    return said


def _leads_out(name: str, link: File) -> bool:
    target = os.path.normpath(Path(name).parent / os.fsdecode(link.content))
    return not Path(target).is_relative_to("kernels")


def _naming(identity: Identity, name: str, file: File) -> str | None:
    """The rest of a sentence that begins with the file's path."""
    if found := identity.found_in(name):
        return f" has {found[0]!r} in its path"
    # Without the zero bytes, UTF-16 reads as ASCII.
    for content in (file.content, file.content.replace(b"\0", b"")):
        if found := identity.found_in(text := content.decode(errors="replace")):
            line = text.count("\n", 0, found.start()) + 1
            return f":{line} names {found[0]!r}"
    return None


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
