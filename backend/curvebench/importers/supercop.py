"""The figures in a SUPERCOP `data` file's measurement blocks."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from statistics import median
from typing import NamedTuple

from curvebench.importers.errors import BadLineError, quoted
from curvebench.importers.records import Finding, Machine, short_hash, slug
from curvebench.importers.supercop_lines import OPERATIONS, Line, Scan
from curvebench.importers.supercop_machine import clock_of, processor_of
from curvebench.importers.supercop_samples import Measurement, measurement

_CURVES = {"nistp256": "p256"}
_QUANTITIES = {
    ("crypto_scalarmult", "cycles"): "scalarmult",
    ("crypto_scalarmult", "base_cycles"): "scalarmult-base",
    ("crypto_dh", "cycles"): "shared-secret",
    ("crypto_dh", "keypair_cycles"): "keypair",
}
_TIMED = {
    "scalarmult": "crypto_scalarmult",
    "scalarmult-base": "crypto_scalarmult_base",
    "shared-secret": "crypto_dh",
    "keypair": "crypto_dh_keypair",
}


class _Subject(NamedTuple):
    """The first six fields of a line."""

    version: str
    host: str
    abi: str
    date: str
    operation: str
    primitive: str


class _Setup(NamedTuple):
    """Blocks that share this are repeats of one measurement."""

    subject: _Subject
    implementation: str
    cpuid: str
    counter: str
    command: str
    compiler: str


@dataclass
class _Block:
    subject: _Subject
    implementation: str
    facts: dict[str, list[str]] = field(default_factory=dict)
    measurements: list[tuple[str, Measurement]] = field(default_factory=list)

    def setup(self) -> _Setup:
        cpuid, counter = (
            " ".join(self.facts.get(kind, [])) for kind in ("cpuid", "cpucycles_implementation")
        )
        command, *version = self.facts.get("compiler") or [""]
        return _Setup(self.subject, self.implementation, cpuid, counter, command, " ".join(version))


def read_supercop(scan: Scan) -> tuple[list[Finding], list[str]]:
    """The figures, and notes on what was left out."""
    repeats: dict[tuple[_Setup, str], list[Measurement]] = defaultdict(list)
    for block in _blocks(scan.lines):
        for operation, each in block.measurements:
            repeats[block.setup(), operation].append(each)
    outcomes = _outcomes(scan.lines)
    findings, notes = [], []
    for (setup, operation), lines in repeats.items():
        outcome = outcomes.get((setup.subject, setup.implementation, setup.command))
        if outcome == "fails":
            notes.append(
                f"Line {lines[0].line} is left out: {quoted(setup.implementation)} failed "
                "SUPERCOP's checksums."
            )
        else:
            findings.append(_finding(setup, operation, lines, outcome == "ok"))
            notes += findings[-1].imported["notes"]
    measured = {setup.implementation for setup, _ in repeats}
    if unmeasured := {name for _, name, _ in outcomes} - measured:
        notes.append(
            f"Implementations that SUPERCOP tried and did not measure: {len(unmeasured)}. "
            "A `try` figure times four operations, and is left out."
        )
    if others := sorted(scan.operations - set(OPERATIONS)):
        notes.append(f"Other operations are left out: {', '.join(others)}.")
    return _with_distinct_toolchains(findings), notes


def _blocks(lines: list[Line]) -> list[_Block]:
    blocks: list[_Block] = []
    open_: dict[_Subject, _Block] = {}
    for line in lines:
        subject, kind, rest = _Subject(*line.fields[:6]), line.fields[6], line.fields[7:]
        block = open_.get(subject)
        if kind == "implementation":
            if not rest:
                raise BadLineError(line.number, "`implementation` names none.")
            open_[subject] = _Block(subject, rest[0])
            blocks.append(open_[subject])
        elif operation := _QUANTITIES.get((subject.operation, kind)):
            if block is None:
                raise BadLineError(
                    line.number, "no `implementation` line before it says what was measured."
                )
            block.measurements.append((operation, measurement(line)))
        elif block and kind != "try":
            block.facts[kind] = rest
    return blocks


def _outcomes(lines: list[Line]) -> dict[tuple[_Subject, str, str], str]:
    """By implementation and compiler. A line that SUPERCOP broke in two has too few fields."""
    return {
        (_Subject(*line.fields[:6]), line.fields[12], line.fields[13]): line.fields[8]
        for line in lines
        if line.fields[6] == "try" and len(line.fields) >= 14
    }


def _finding(setup: _Setup, operation: str, lines: list[Measurement], checked: bool) -> Finding:
    subject, first = setup.subject, lines[0].line
    primitive, _, class_ = subject.primitive.partition("/")
    name = setup.implementation.removeprefix(f"{subject.operation}/{primitive}/")
    processor = processor_of(setup.cpuid, subject.host, subject.abi)
    host = subject.host if subject.abi == "amd64" else f"{subject.host}, {subject.abi}"
    day, centres = _day(first, subject.date), [each.centre for each in lines]
    passed = {"known_answers": {"method": "supercop-checksums", "outcome": "passed"}}
    build = {"compiler": setup.compiler.replace("_", " "), "command": [setup.command]}
    return Finding(
        line=first,
        machine=Machine(
            name=f"{host} (SUPERCOP)",
            processor=processor,
            architecture="x86_64" if subject.abi == "amd64" else slug(subject.abi)[:40],
            measured_at=day,
        ),
        curve=_CURVES.get(primitive) or slug(primitive),
        operation=operation,
        variant=slug(f"supercop {name} {class_ if class_ != 'constbranchindex' else ''}"),
        toolchain=_toolchain(setup.command),
        clock=clock_of(setup.counter),
        cycles=median(centres),
        entry={
            "summary": f"SUPERCOP's {setup.implementation}.",
            "timed": f"One call of {_TIMED[operation]}, and one reading of the counter.",
            "platform": "x86-64" if subject.abi == "amd64" else "other",
            "constant_time": class_ == "constbranchindex",
        },
        imported={
            "format": "supercop",
            "source": "SUPERCOP",
            "citation": f"SUPERCOP, version {subject.version}",
            "implementation": name,
            "processor": processor.display_name,
            "host": host,
            "date": day.date().isoformat(),
            "counter": setup.counter or None,
            "statistic": " or ".join(sorted({m.statistic for m in lines if m.statistic})) or None,
            "stated": centres,
            "notes": _doubts(lines),
        },
        more={
            "samples": [each.samples for each in lines if each.samples],
            "checks": passed if checked else {},
            "build": build if setup.command else None,
        },
    )


def _day(line: int, date: str) -> datetime:
    """At noon, which is the same day in nearly every zone."""
    try:
        return datetime(int(date[:4]), int(date[4:6]), int(date[6:]), 12, tzinfo=UTC)
    except ValueError:
        raise BadLineError(line, f"{date} is not a date as YYYYMMDD.") from None


def _doubts(lines: list[Measurement]) -> list[str]:
    return [
        f"The stated figure {each.centre} is not the {each.statistic} of its samples, which count."
        for each in lines
        if not each.is_consistent
    ]


def _toolchain(command: str) -> str:
    """Such as `gcc-O3`. The whole command would not fit a column's heading."""
    level = re.findall(r"_(-O[0-9a-z]*)(?=_|$)", command)[-1:]
    return "".join([command.partition("_-")[0][:100] or "unknown", *level])


def _with_distinct_toolchains(findings: list[Finding]) -> list[Finding]:
    def key(each: Finding) -> tuple[object, ...]:
        place = (each.machine.name, each.machine.measured_at, each.imported["counter"])
        return (*place, each.curve, each.operation, each.variant, each.toolchain)

    def marked(each: Finding) -> Finding:
        mark = short_hash(f"{each.more['build']} {each.imported['citation']}")
        return replace(each, toolchain=f"{each.toolchain}-{mark}")

    counts = Counter(map(key, findings))
    return [marked(each) if counts[key(each)] > 1 else each for each in findings]
