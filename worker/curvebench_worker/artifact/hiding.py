"""Keeps the author's names out of an artifact's records and files."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from uuid import UUID

from curvebench.core.lists import listed
from curvebench.core.papers import own_papers
from curvebench.errors import CurvebenchError
from curvebench.record import Host, Run
from curvebench.record.digest import digest_of
from curvebench_worker.artifact.folder import File
from curvebench_worker.artifact.sources import Sources
from curvebench_worker.runs.anonymity import (
    Identity,
    name_of,
    require_anonymous,
    rewritten,
    stand_in,
)

REMEDY = "Take it out, or pass the word to --allow. With --named, the artifact is not anonymous."


def anonymous_runs(runs: Sequence[Run], identity: Identity) -> list[Run]:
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


def warnings_of_authors() -> Iterator[str]:
    for paper in own_papers():
        if named := [name for name in paper.authors if "anonym" not in name.lower()]:
            yield (
                f"the paper {paper.id} names {listed(named)}. "
                'For an anonymous review, write authors = ["Anonymous"].'
            )


def leave_out(sources: Sources, identity: Identity | None) -> list[str]:
    """Logs and objects name their author, and a build then shows whether it needed them."""
    said = []
    for name, file in list(sources.files.items()):
        origin = sources.origins[name]
        if identity and (found := naming(identity, name, file)):
            # These decide what is measured or checked, and the program would not show it.
            if name.endswith(".toml") or "/vectors/" in name:
                raise CurvebenchError(f"{origin}{found}. {REMEDY}")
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


def naming(identity: Identity, name: str, file: File) -> str | None:
    """The rest of a sentence that begins with the file's path."""
    if found := identity.found_in(name):
        return f" has {found[0]!r} in its path"
    # Without the zero bytes, UTF-16 reads as ASCII.
    for content in dict.fromkeys([file.content, file.content.replace(b"\0", b"")]):
        if found := identity.found_in(text := content.decode(errors="replace")):
            line = text.count("\n", 0, found.start()) + 1
            return f":{line} names {found[0]!r}"
    return None
