"""Writes out the revisions that a job names, and reads their kernels."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from curvebench.core.catalogue import Entry
from curvebench.errors import CurvebenchError
from curvebench.record.build import ProjectRevision
from curvebench.record.ids import EXTERNAL_PREFIX, parts_of
from curvebench_worker.ab.versions import Version, kernels_in, renamed_suites
from curvebench_worker.external.entry import MANIFEST, ExternalEntry, external_id
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.projects.mirror import Mirror, updated_mirror
from curvebench_worker.projects.registry import Registration
from curvebench_worker.sources.export import Donor, Exported, export_commit


@contextmanager
def fetch_revisions(
    project: Registration, revision: str | None, baseline: str | None, cache_dir: Path
) -> Iterator[list[tuple[ProjectRevision, Version]]]:
    """The baseline comes first. Their files last as long as the context."""
    with TemporaryDirectory(prefix="curvebench-project-") as name:
        scratch = Path(name).resolve()
        with updated_mirror(project, cache_dir) as mirror:
            write = partial(_write, project, mirror, scratch)

            @cache
            def newest() -> Path | None:
                if head := mirror.head():
                    listed = (item.parts for item in mirror.repository.items(head))
                    if (project.folder / MANIFEST).parts in listed:
                        return write("newest", head, lambda: None)[0].folder
                return None

            later, earlier = mirror.find(revision), baseline and mirror.find(baseline)
            written, version = write("candidate", later.commit, newest)
            found = [(later, version)]
            if earlier:
                found.insert(
                    0, (earlier, write("baseline", earlier.commit, lambda: written.folder)[1])
                )
        yield found


def _write(
    project: Registration, mirror: Mirror, scratch: Path, role: str, commit: str, donor: Donor
) -> tuple[Exported, Version]:
    copy = scratch / role / project.name
    try:
        written = export_commit(mirror.repository, commit, project.folder, copy, donor)
        catalogue = catalogue_with([written.folder])
        kernels = list(kernels_in(catalogue, written))
        ids = {each.benchmark.id: _id_within(project.name, each) for each in kernels}
        if len(set(ids.values())) < len(ids):
            raise CurvebenchError("two of its kernels would have one id.")
    except (CurvebenchError, OSError) as error:
        cause = str(error).replace(str(copy), project.name)
        cause = cause.replace(str(mirror.repository.root), project.name)
        raise CurvebenchError(f"{project.name} at {commit[:12]}: {cause}") from None
    entries: dict[str, Entry] = {ids[e.benchmark.id]: e.under(ids[e.benchmark.id]) for e in kernels}
    catalogue = replace(catalogue, entries=entries, suites=renamed_suites(catalogue, ids))
    return written, Version(catalogue, commit, is_ours=False, renamed=list(ids.items()))


def _id_within(project: str, entry: ExternalEntry) -> str:
    """No project's name has a plus, so a repository cannot choose the id of another's kernel."""
    curve, operation, variant = parts_of(entry.benchmark.id)
    own = variant.removeprefix(EXTERNAL_PREFIX)
    is_whole = entry.project or own == project
    return external_id(curve, operation, project if is_whole else f"{project}+{own}")
