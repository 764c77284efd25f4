"""Checks an artifact without running any of its code."""

from collections import defaultdict
from pathlib import PurePosixPath
from typing import Literal

from pydantic import BaseModel

from curvebench import __version__
from curvebench.analysis.numbers import plural
from curvebench.core.lists import some_of
from curvebench.protocol.regressions import Agreement
from curvebench_worker.artifact.derived import SITE
from curvebench_worker.artifact.folder import Files
from curvebench_worker.artifact.manifest import Manifest

Step = Literal["digest", "recomputed", "rerun"]

_NAMED = 3


class Finding(BaseModel):
    check: Step
    subject: str
    verdict: Agreement
    reason: str


def digest_findings(manifest: Manifest, faults: dict[str, str]) -> list[Finding]:
    """One for each file that is not as listed, or else one for all."""
    count = plural(len(manifest.files) + len(manifest.links), "file")
    return [
        Finding(check="digest", subject=name, verdict="differs", reason=f"It {fault}.")
        for name, fault in faults.items()
    ] or [Finding(check="digest", subject=count, verdict="agrees", reason="None has changed.")]


def recomputed_findings(
    derived: dict[str, bytes], manifest: Manifest, files: Files
) -> list[Finding]:
    """A changed file may come with a new digest, but then it no longer follows from the rest."""
    unlike: dict[str, list[str]] = defaultdict(list)
    for name in sorted(files.keys() - derived.keys()):
        if str(PurePosixPath(name).parent) in ("tables", "records"):
            unlike[name] = [name]
    for name, content in derived.items():
        subject = f"{SITE}/" if name.startswith(f"{SITE}/") else name
        unlike[subject] += [] if name in files and files[name].content == content else [name]
    return [_judge(subject, names, manifest) for subject, names in unlike.items()]


def _judge(subject: str, unlike: list[str], manifest: Manifest) -> Finding:
    if not unlike:
        return _finding(subject, "agrees", "It follows from the samples.")
    which = "" if unlike == [subject] else f" See {some_of(unlike, _NAMED)}."
    if (version := manifest.curvebench_version) == __version__:
        return _finding(subject, "differs", f"It does not follow from the samples.{which}")
    return _finding(
        subject,
        "not-comparable",
        f"curvebench {__version__} writes it otherwise. Check it with {version}, which wrote it.",
    )


def _finding(subject: str, verdict: Agreement, reason: str) -> Finding:
    return Finding(check="recomputed", subject=subject, verdict=verdict, reason=reason)
