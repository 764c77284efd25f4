"""What a series is, and which of its results it shows."""

import json
from enum import IntEnum
from uuid import UUID, uuid5

from curvebench.record import Result, Run
from curvebench.record.fields import CORE_CYCLE_CLOCKS
from curvebench.record.result import ResultFacts

_NAMESPACE = UUID("5b0e3c1a-6f0d-4b7e-9a55-0c2d8e41f7a3")


def series_id(result: Result, run: Run) -> UUID:
    """Derived from its parts, so that a series has the same id on every server."""
    controls = run.environment.controls
    parts = [
        result.benchmark,
        run.environment.processor.key,
        result.toolchain,
        controls.turbo.found,
        controls.smt.found,
    ]
    if result.imported:
        # Under unknown conditions, no host's figure replaces another's.
        parts += [str(run.host.id), str(result.clock)]
    return uuid5(_NAMESPACE, json.dumps(parts))


class Standing(IntEnum):
    """A series shows its newest result of the highest standing. The numbers are stored."""

    RETRACTED = 0
    UNMEASURED = 1
    OTHER_CLOCK = 2
    CONTENDED = 3
    DECISIVE = 4


def standing(result: ResultFacts) -> Standing:
    if result.status == "wrong":
        return Standing.DECISIVE
    if result.status != "ok":
        return Standing.UNMEASURED
    # Neither ticks nor another's figure may take the place of measured cycles.
    if result.imported or result.clock not in (*CORE_CYCLE_CLOCKS, "simulated"):
        return Standing.OTHER_CLOCK
    return Standing.CONTENDED if result.grade == "contended" else Standing.DECISIVE
