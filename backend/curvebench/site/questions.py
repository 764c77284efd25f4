"""The requests that the dashboard's pages make. tests/e2e/test_site.py keeps the two in step."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from curvebench.core.curves import Curve, load_curves
from curvebench.core.operations import OPERATIONS
from curvebench.protocol.tables import TableRequest
from curvebench.protocol.winners import WinnersRequest
from curvebench.record.ids import parts_of
from curvebench.site.records import Records

Filters = dict[str, Any]

_OPERATIONS_25519 = [
    *("curve25519.keygen.*", "curve25519.shared-secret.*"),
    *("edwards25519.keygen.*", "edwards25519.sign.*", "edwards25519.verify.*"),
]
# Their tables grow with the square of this.
_MOST_BASELINES = 60
# As in the dashboard's compare/presets.ts.
_PRESETS: list[Filters] = [
    {"curve": ["curve25519"], "origin": ["peer"]},
    {"security": [128], "constant_time": True},
    {"benchmark": _OPERATIONS_25519, "columns": "operation"},
    {"origin": ["peer"]},
    {"rows": "curve", "constant_time": True},
]
_SIDE_BY_SIDE: Filters = {"curve": ["curve25519"]}


def curves(records: Records) -> list[Curve]:
    """Those that have a result."""
    found = {result.curve for result in records.results}
    return [curve for curve in load_curves() if curve.id in found]


def _setups(records: Records) -> list[Filters]:
    named: list[Filters] = [
        {"processor": [s.processor.id], "toolchain": [s.toolchain]} for s in records.measuring
    ]
    return named or [{}]


def _processors(records: Records) -> list[list[str]]:
    """All, and each one."""
    return [[], *([id_] for id_ in sorted({setup.processor.id for setup in records.measuring}))]


def _subjects(records: Records) -> list[tuple[str, str]]:
    """Each curve and operation that has a result."""
    return sorted({parts_of(result.benchmark)[:2] for result in records.results})


def headlines(records: Records) -> Iterator[TableRequest]:
    """The overview's leaders, of all kernels and of the libraries."""
    known = [curve.id for curve in curves(records) if curve.prominence]
    operations = {operation for curve, operation in _subjects(records) if curve in known}
    for setup, operation, origin in product(_setups(records), OPERATIONS, ([], ["peer"])):
        if operation in operations:
            kind = {"threads": [1], "batch": [1], "constant_time": operation != "verify"}
            subject = {"curve": known, "operation": [operation], "origin": origin}
            yield TableRequest(**setup, **kind, **subject, unit="cycles", published=False)


def curve_pages(records: Records) -> Iterator[TableRequest]:
    """The list of curves, and each one's page."""
    simulators = sorted({setup.toolchain for setup in records.setups if setup.simulated})
    for setup in _setups(records):
        toolchains = {"toolchain": setup["toolchain"] + simulators} if setup else {}
        yield TableRequest(**setup | toolchains, benchmark=["*.scalarmult.*"], other_figures=True)
    for setup, curve in product(_setups(records), curves(records)):
        subject: Filters = {"curve": [curve.id], "operation": list(OPERATIONS)}
        yield TableRequest(**setup, **subject, other_figures=True)
        yield TableRequest(**setup, **subject, origin=["peer"], published=False)


def comparisons(records: Records) -> Iterator[TableRequest]:
    """What Compare offers: each curve and operation, the presets, and each run."""
    subjects = _subjects(records)
    views: list[Filters] = [
        {"curve": curves, "operation": operations}
        for curve, operation in subjects
        for curves, operations in product(([], [curve]), ([], [operation]))
    ]
    has_several = len({setup.processor.id for setup in records.measuring}) > 1
    for preset in _PRESETS + [_SIDE_BY_SIDE] * has_several:
        own = {each for curve, each in subjects if curve in preset.get("curve", [curve])}
        opens_on = ["scalarmult"] if "scalarmult" in own and "benchmark" not in preset else []
        views.append(preset | {"operation": opens_on, "published": False})
    for view, processor in product(views, _processors(records)):
        yield TableRequest(**view, processor=processor)
    for run in records.runs:
        yield TableRequest(run=[run.id])


def with_baselines(records: Records) -> Iterator[TableRequest]:
    """Each result as the baseline of its curve and operation, if it has a rival there."""
    measured = [result for result in records.shown if result.cycles and not result.imported]
    if len(measured) > _MOST_BASELINES:
        return
    for (curve, operation), processor in product(_subjects(records), _processors(records)):
        here = [each for each in measured if processor in ([], [each.processor.id])]
        ids = {
            each.benchmark for each in here if parts_of(each.benchmark)[:2] == (curve, operation)
        }
        for id_ in sorted(ids) if len(ids) > 1 else ():
            yield TableRequest(
                curve=[curve], operation=[operation], processor=processor, baseline=id_
            )


def winners(records: Records) -> Iterator[WinnersRequest]:
    """Always of all processors. One that lacks the chosen toolchain stands under its fullest."""
    offered: dict[str, list[str]] = {}
    for setup in records.measuring:
        offered.setdefault(setup.processor.id, []).append(setup.toolchain)
    for wanted in dict.fromkeys(setup.toolchain for setup in records.measuring):
        toolchains = {wanted if wanted in own else own[0] for own in offered.values()}
        where: Filters = {"processor": sorted(offered), "toolchain": sorted(toolchains)}
        for curve, operation in _subjects(records):
            yield WinnersRequest(**where, operation=[operation], curve=[curve])
            yield WinnersRequest(**where, operation=[operation], rows=False)
