"""Made-up results for tests of claims and tables."""

from curvebench.analysis.tables.compare import compare_records
from curvebench.protocol.tables import TableRequest
from curvebench.record import Run
from tests.support.records import make_result, make_run

CORE2 = {"vendor": "GenuineIntel", "family": 6, "model": 15, "microarchitecture": "Core 2"}
MERGED, UNSCHEDULED = "jac256189.double.merged", "jac256189.double.unscheduled"

_VERIFIED = {"known_answers": {"method": "vectors", "outcome": "passed"}}
_LEAK = {"constant_time": {"method": "valgrind", "outcome": "leak"}}
RESULT_KINDS = {
    "sound": {},
    "contended": {"grade": "contended"},
    "ticks": {"clock": "tsc", "grade": None},
    "unchecked": {"checks": {}},
    "unverified": {"checks": {"known_answers": {"method": "none", "outcome": "unverified"}}},
    "inconclusive": {"checks": {"known_answers": {"method": "own", "outcome": "inconclusive"}}},
    "contended-unchecked": {"grade": "contended", "checks": {}},
    "leak": {"checks": _VERIFIED | _LEAK},
    "failed-check": {"checks": _VERIFIED | {"constant_time": {"method": "x", "outcome": "failed"}}},
    "contended-leak": {"grade": "contended", "checks": _VERIFIED | _LEAK},
    "unverified-leak": {"checks": _LEAK},
    **{status: {"status": status} for status in ("wrong", "crashed", "timeout", "unsupported")},
}
"""Fields for `make_result`: each way in which a result can be sound or not."""


def on_day(day, *results, **fields):
    return make_run(*results, at=f"2025-03-{day:02}T12:00:00Z", **fields)


def described(benchmark, cycles, *, hand_off=None, entry=None, **fields):
    """A result with an entry of its own, whatever the catalogue holds."""
    curve, operation, _ = benchmark.split(".")
    own = {"id": benchmark, "curve": curve, "operation": operation, "origin": "external"}
    if hand_off:
        own["threads"] = 2
        fields["metrics"] = [{"name": "hand-off", "value": hand_off, "unit": "cycles"}]
    return make_result(benchmark, cycles, **fields) | {"entry": own | (entry or {})}


def records(*runs):
    return [Run.model_validate(run) for run in runs]


def table_of(*runs, **request):
    return compare_records(TableRequest(**request), records(*runs))


def measured_cells(table):
    cells = [cell for row in table.rows for cell in row.cells if cell and not cell.published]
    return {cell.benchmark: cell for cell in cells}
