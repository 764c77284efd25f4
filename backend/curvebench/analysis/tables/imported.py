"""The words that set an imported figure apart from a measured one."""

from collections.abc import Iterable

from curvebench.protocol.results import Observation
from curvebench.record.imported import Imported


def origin_of(imported: Imported) -> str:
    return f"{imported.source}, host {imported.host}" if imported.host else imported.source


def imported_notes(results: Iterable[Observation]) -> list[str]:
    notes = (_note(result, result.imported) for result in results if result.imported)
    return list(dict.fromkeys(notes))


def _note(result: Observation, imported: Imported) -> str:
    compiler = result.toolchain
    if build := result.build:
        compiler += f" ({', '.join(filter(None, [build.compiler, *build.command]))})"
    statistic = imported.statistic or "not stated"
    if result.q1 is not None:
        statistic = "the median of its lines' medians, computed from its samples"
    sentences = [
        f"Imported from {origin_of(imported)}, and not measured here: {imported.processor}, "
        f"compiler {compiler}",
        imported.citation and f"Citation: {imported.citation.removesuffix('.')}",
        imported.date and f"Dated {imported.date}",
        imported.counter and f"Counter: {imported.counter}",
        "Turbo and SMT unknown",
        f"Statistic: {statistic}",
        f"File: {imported.file_name or 'not named'}, SHA-256 {imported.file_sha256[:12]}",
    ]
    return ". ".join(filter(None, sentences)) + "."
