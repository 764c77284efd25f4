"""Gathers the features into one application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline

from curvebench import __version__
from curvebench.core.resources import DASHBOARD
from curvebench.protocol.bodies import API_PREFIX, Problem
from curvebench.server import metrics
from curvebench.server.catalogue import paper_routes as papers
from curvebench.server.catalogue import routes as catalogue
from curvebench.server.database.health import require_room
from curvebench.server.hosts import routes as hosts
from curvebench.server.http import problems, reference
from curvebench.server.http.context import Db, ServerContext
from curvebench.server.http.dashboard import Dashboard
from curvebench.server.http.headers import SecurityHeaders
from curvebench.server.http.intake import Intake
from curvebench.server.http.rate import RateLimit
from curvebench.server.jobs import enrolment_routes as enrolment
from curvebench.server.jobs import revocation_routes as revocation
from curvebench.server.jobs import routes as jobs
from curvebench.server.jobs import worker_routes as workers
from curvebench.server.jobs.sweeper import sweeping
from curvebench.server.reports import routes as reports
from curvebench.server.reports.answers import answering
from curvebench.server.results import routes as results
from curvebench.server.runs import import_routes as imports
from curvebench.server.runs import record_routes as records
from curvebench.server.runs import routes as runs
from curvebench.server.tokens import routes as tokens

_FEATURES = (
    jobs,
    runs,
    records,
    imports,
    reports,
    results,
    papers,
    catalogue,
    hosts,
    enrolment,
    tokens,
    revocation,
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
        with sweeping(context), answering(context.sessions) as answers, closing(Intake()) as intake:
            yield {
                "context": context,
                "rate_limit": rate_limit,
                "intake": intake,
                "answers": answers,
            }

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
    """200 while the database answers and has room. Redis may be down: jobs then wait for it."""
    require_room(db)
    return {"status": "ok"}
