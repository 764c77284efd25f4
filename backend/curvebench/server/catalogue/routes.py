from curvebench.core.curves import Curve, load_curves
from curvebench.protocol.bodies import Page
from curvebench.record import Benchmark
from curvebench.server.catalogue import benchmarks
from curvebench.server.http.context import Db
from curvebench.server.http.paging import Paging, page_of
from curvebench.server.http.routing import feature_router

router = feature_router("catalogue")


@router.get("/benchmarks")
def list_benchmarks(db: Db, paging: Paging) -> Page[Benchmark]:
    """The server's catalogue, and whatever else a worker or a run has described."""
    return page_of(benchmarks.described(db), paging, lambda benchmark: benchmark.id)


@router.get("/curves")
def list_curves(paging: Paging) -> Page[Curve]:
    return page_of(load_curves(), paging, lambda curve: curve.id)
