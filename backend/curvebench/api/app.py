"""Gathers the features into one application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline
from sqlalchemy import select

from curvebench import __version__
from curvebench.api import metrics, problems, reference
from curvebench.api.bodies import Intake
from curvebench.api.context import Db, ServerContext
from curvebench.api.dashboard import Dashboard
from curvebench.api.headers import SecurityHeaders
from curvebench.api.rate import RateLimit
from curvebench.api.schemas import API_PREFIX, Problem
from curvebench.benchmarks import routes as benchmarks
from curvebench.claims import routes as claims
from curvebench.curves import routes as curves
from curvebench.hosts import routes as hosts
from curvebench.imports import routes as imports
from curvebench.jobs import fan_out
from curvebench.jobs import routes as jobs
from curvebench.jobs import worker_routes as workers
from curvebench.jobs.sweeper import sweeping
from curvebench.papers import routes as papers
from curvebench.processors import routes as processors
from curvebench.regressions import routes as regressions
from curvebench.resources import DASHBOARD
from curvebench.results import routes as results
from curvebench.runs import record_routes as records
from curvebench.runs import routes as runs
from curvebench.setups import routes as setups
from curvebench.tables import routes as tables
from curvebench.tokens import routes as tokens

_FEATURES = (
    jobs,
    fan_out,
    runs,
    records,
    imports,
    regressions,
    results,
    tables,
    papers,
    claims,
    benchmarks,
    curves,
    hosts,
    processors,
    setups,
    tokens,
    workers,
)

_ANY_ERROR: dict[int | str, dict[str, Any]] = {
    "default": {
        "description": "An RFC 9457 problem.",
        "content": {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
        "model": Problem,
    }
}


def create_app(context: ServerContext | None, dashboard: Path = DASHBOARD) -> FastAPI:
    """Without a context, the application can describe itself but not serve."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        assert context
        rate_limit = RateLimit(context.settings.requests_per_minute)
        with sweeping(context):
            yield {"context": context, "rate_limit": rate_limit, "intake": Intake()}

    app = FastAPIOffline(
        title="curvebench",
        version=__version__,
        summary="Cycle counts of elliptic-curve implementations, beside the published figures.",
        docs_url=None,
        redoc_url=None,
        static_url=reference.ASSETS,
        generate_unique_id_function=lambda route: route.name,
        responses=_ANY_ERROR,
        lifespan=lifespan,
    )
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.add_middleware(SecurityHeaders)
    metrics.install(app)
    problems.install(app)
    for feature in _FEATURES:
        app.include_router(feature.router, prefix=API_PREFIX)
    app.get("/healthz", tags=["health"])(get_health)
    app.get("/docs", include_in_schema=False)(reference.get_reference)
    app.router.default = Dashboard(dashboard)
    return app


def get_health(db: Db) -> dict[str, str]:
    """200 while the database answers. Redis may be down: jobs then wait for it."""
    db.execute(select(1))
    return {"status": "ok"}
