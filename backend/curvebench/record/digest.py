"""A record's digest, which tables cite. docs/tables.md#the-digest says what it covers.

Printed papers hold these digests, so the facts below and their order never change.
"""

import json
from hashlib import sha256

from curvebench.record.result import Result
from curvebench.record.run import Run

CITED_DIGITS = 16

_PROCESSOR = ("vendor", "family", "model", "core_type", "brand", "microarchitecture")
_ENTRY = ("origin", "measures", "platform", "threads", "batch", "constant_time", "peer")
_CHECKS = ("known_answers", "constant_time", "conformance", "timed_calls", "taint")


def digest_of(run: Run) -> str:
    """SHA-256 of what decides a figure or a rank, and of nothing that names a user or a host."""
    environment = run.environment
    # An import that states no day is dated when it is read.
    is_import = all(result.imported for result in run.results)
    header: list[object] = [
        str(run.id),
        None if is_import else run.finished_at.isoformat(timespec="microseconds"),
        _values(environment.processor, _PROCESSOR),
        environment.controls.turbo.found,
        environment.controls.smt.found,
        environment.hypervisor is not None,
    ]
    digest = sha256(_line(header))
    for result in sorted(run.results, key=lambda each: (each.benchmark, each.toolchain)):
        digest.update(_line(_facts(result)))
    return digest.hexdigest()


def _facts(result: Result) -> list[object]:
    build = result.build
    stated = [] if result.samples else [result.cycles, result.low, result.high]
    return [
        *_values(result, ("benchmark", "toolchain", "status", "clock", "grade")),
        [list(map(float, launch)) for launch in result.samples],
        [figure and float(figure) for figure in stated],
        result.sampling.turns if result.sampling else [],
        [_values(getattr(result.checks, name), ("method", "outcome")) for name in _CHECKS],
        # A database drops the sign of a zero, and so does the sum.
        [[metric.name, metric.value + 0.0] for metric in result.metrics],
        _values(result.entry, _ENTRY),
        _values(build, ("compiler", "source_sha256")),
        sorted(build.libraries.items()) if build else [],
        sorted(build.library_sha256.values()) if build else [],
        _values(result.imported, ("source", "implementation", "processor")),
    ]


def _values(part: object, names: tuple[str, ...]) -> list[object]:
    return [] if part is None else [getattr(part, name) for name in names]


def _line(facts: list[object]) -> bytes:
    return json.dumps(facts, separators=(",", ":")).encode() + b"\n"
