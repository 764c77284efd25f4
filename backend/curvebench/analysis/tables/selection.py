"""Which benchmarks and results a request admits."""

from collections.abc import Collection
from functools import lru_cache

from curvebench.analysis.tables.timing_words import CONSTANT_TIME
from curvebench.core import names
from curvebench.core.curves import load_curves
from curvebench.protocol.refusals import InvalidError
from curvebench.protocol.tables import Axis, Kind, Measures, TableRequest
from curvebench.record import Benchmark
from curvebench.record.fields import Origin
from curvebench.record.ids import parts_of

OWN_ENCODING = "own encoding"


def check_layout(request: TableRequest) -> None:
    if request.rows == request.columns:
        raise InvalidError(f"rows and columns are both {request.rows}. Choose two different axes.")
    if request.format == "bencher" and shows_leaders(request):
        raise InvalidError("Bencher's format lists every benchmark: leave out rows and columns.")
    if request.values == "ratio" and not request.baseline:
        raise InvalidError("Ratios need a baseline: a benchmark's id, or a processor's.")


def check(request: TableRequest, benchmarks: Collection[str], processors: Collection[str]) -> None:
    """Refuses what would otherwise give an empty or a misleading table."""
    check_layout(request)
    if request.baseline:
        names.require("benchmark or processor", request.baseline, {*benchmarks, *processors})
    for processor in request.processor:
        names.require("processor", processor, processors)
    for place, (kind, wanted) in enumerate(
        (("curve", request.curve), ("operation", request.operation))
    ):
        known = {parts_of(id_)[place] for id_ in benchmarks}
        for name in wanted:
            names.require(kind, name, known | _curve_ids() if kind == "curve" else known)


def _curve_ids() -> set[str]:
    return {curve.id for curve in load_curves()}


def column_axis(request: TableRequest) -> Axis:
    return request.columns or ("implementation" if request.rows == "processor" else "processor")


def shows_leaders(request: TableRequest) -> bool:
    """With no axis for kernels, a cell is its curve's leader."""
    return "implementation" not in (request.rows, column_axis(request))


def chosen_ids(request: TableRequest, benchmarks: Collection[str]) -> list[str]:
    """Applies the filters that an id alone answers."""
    ids = names.expand(request.benchmark, benchmarks) if request.benchmark else benchmarks
    secure, curves, operations = _secure_curves(request), request.curve, request.operation
    chosen = []
    for id_ in ids:
        curve, operation, _ = parts_of(id_)
        if (curves and curve not in curves) or (operations and operation not in operations):
            continue
        if secure is None or curve in secure:
            chosen.append(id_)
    return chosen


def _secure_curves(request: TableRequest) -> set[str] | None:
    if not (request.security or request.min_security or request.max_security):
        return None
    return {
        curve.id
        for curve in load_curves()
        if any(
            _among(bits, request.security) for bits in (curve.security_bits, curve.security_level)
        )
        and (request.min_security or 0) <= curve.security_bits
        and curve.security_bits <= (request.max_security or curve.security_bits)
    }


def filters_cells(request: TableRequest) -> bool:
    return any([request.origin, request.threads, request.batch, request.constant_time is not None])


def admits(request: TableRequest, origin: Origin | None, kind: Kind | None) -> bool:
    """Applies the filters on a result's kind and origin. An undescribed one passes none."""
    return (
        _among(origin, request.origin)
        and _among(kind and kind.threads, request.threads)
        and _among(kind and kind.batch, request.batch)
        and request.constant_time in (None, kind and kind.constant_time)
    )


def _among(value: object, wanted: Collection[object]) -> bool:
    return not wanted or value in wanted


def kind_of(entry: Benchmark, *, leak: bool = False, own_encoding: bool = False) -> Kind:
    timing = CONSTANT_TIME
    if leak or not entry.constant_time:
        # A source that is silent has not said that its code takes variable time.
        timing = "no constant-time claim" if parts_of(entry.id).is_imported else "variable time"
    return _kind(entry.operation, entry.measures, entry.threads, entry.batch, timing, own_encoding)


@lru_cache(maxsize=1024)
def _kind(
    operation: str, measures: Measures, threads: int, batch: int, timing: str, own_encoding: bool
) -> Kind:
    facts = [
        timing,
        f"{threads} threads" if threads > 1 else "",
        f"batch of {batch}" if batch > 1 else "",
        "throughput" if measures == "throughput" else "",
        OWN_ENCODING if own_encoding else "",
    ]
    return Kind(
        operation=operation,
        measures=measures,
        threads=threads,
        batch=batch,
        constant_time=timing == CONSTANT_TIME,
        own_encoding=own_encoding,
        label=", ".join(filter(None, facts)),
    )
