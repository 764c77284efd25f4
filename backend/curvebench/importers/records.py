"""Turns what a parser found into run records, whose ids depend on their figures alone."""

import hashlib
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from uuid import UUID, uuid5

from pydantic import ValidationError

from curvebench.core.documents import describe, field_errors
from curvebench.importers.errors import BadFileError, BadLineError
from curvebench.record import Environment, Host, Processor, Result, Run
from curvebench.record.fields import MAX_NAME, Clock
from curvebench.record.ids import IMPORT_PREFIX
from curvebench.record.run import MAX_RESULTS

_NAMESPACE = UUID("c1f0a7de-3b52-4a8e-8d36-7e9b20c4f615")
# Saving a file again changes these, and no figure.
_INCIDENTAL = {"imported": {"file_name", "file_sha256", "line"}}


@dataclass(frozen=True)
class Machine:
    """Where some figures were measured. Those that share one make a run."""

    name: str
    processor: Processor
    architecture: str
    measured_at: datetime | None = None


@dataclass(frozen=True)
class Finding:
    """One figure. `entry`, `imported` and `more` are fields of a record's, still unchecked."""

    line: int
    machine: Machine
    curve: str
    operation: str
    variant: str
    toolchain: str
    clock: Clock
    cycles: float
    entry: dict[str, Any]
    imported: dict[str, Any]
    more: dict[str, Any] = field(default_factory=dict)


def slug(name: str) -> str:
    """A part of an id. A name with no letter or digit gives its hash."""
    letters = (
        each if each.isalpha() or each.isdecimal() or each in "_+" else " "
        for each in unicodedata.normalize("NFKC", name).casefold()
    )
    return re.sub(" +", "-", "".join(letters).strip()) or short_hash(name)


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def fitted(name: str) -> str:
    """For a name that joins several. Two that differ still differ when they are cut."""
    return name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 9]}-{short_hash(name)}"


def unidentified(name: str) -> Processor:
    """A processor with no CPUID, which must not share its id with one that has."""
    return Processor(vendor=fitted(f"imported-{slug(name)}"), brand=fitted(f"{name} (imported)"))


def build_runs(findings: Iterable[Finding], file_name: str | None, sha256: str) -> list[Run]:
    groups: dict[tuple[Any, ...], list[Finding]] = defaultdict(list)
    for count, finding in enumerate(findings, 1):
        if count > MAX_RESULTS:
            raise BadFileError(f"A file may hold at most {MAX_RESULTS:,} figures. Split it.")
        machine, origin = finding.machine, finding.imported
        occasion = (machine.measured_at, origin.get("counter"))
        groups[_host(machine).id, occasion].append(finding)
    file = {"file_name": file_name, "file_sha256": sha256}
    return [_run(group, file) for group in groups.values()]


def _host(machine: Machine) -> Host:
    identity = json.dumps([slug(machine.name), machine.processor.key])
    return Host(id=uuid5(_NAMESPACE, identity), name=fitted(machine.name))


def _run(findings: list[Finding], file: dict[str, str | None]) -> Run:
    results: dict[tuple[str, str], Result] = {}
    lines: dict[tuple[str, str], int] = {}
    for finding in findings:
        result = _result(finding, file)
        key = (result.benchmark, result.toolchain)
        if lines.setdefault(key, finding.line) != finding.line:
            raise BadLineError(
                finding.line,
                f"this and line {lines[key]} are both {result.benchmark} on one processor and "
                "compiler. Remove one, or give the implementations different names.",
            )
        results[key] = result
    machine = findings[0].machine
    host, ordered = _host(machine), [results[key] for key in sorted(results)]
    moment = machine.measured_at or datetime.now(UTC)
    return Run(
        format=1,
        id=_identity(host, ordered),
        started_at=moment,
        finished_at=moment,
        host=host,
        environment=Environment(processor=machine.processor, architecture=machine.architecture),
        results=ordered,
    )


def _identity(host: Host, results: list[Result]) -> UUID:
    # Without defaults, so that a field which a later version adds changes no id.
    facts = [each.model_dump(exclude=_INCIDENTAL, exclude_defaults=True) for each in results]
    return uuid5(host.id, json.dumps(facts, sort_keys=True, ensure_ascii=False).casefold())


def _result(finding: Finding, file: dict[str, str | None]) -> Result:
    id_ = fitted(f"{finding.curve}.{finding.operation}.{IMPORT_PREFIX}{finding.variant}")
    named = {"id": id_, "curve": finding.curve, "operation": finding.operation}
    fields = {
        "benchmark": id_,
        "toolchain": finding.toolchain,
        "status": "ok",
        "clock": finding.clock,
        "cycles": finding.cycles,
        "entry": named | {"origin": "external"} | finding.entry,
        "imported": finding.imported | file | {"line": finding.line},
    }
    try:
        return Result.model_validate(fields | finding.more)
    except ValidationError as error:
        raise BadLineError(finding.line, describe(field_errors(error.errors()))) from None
