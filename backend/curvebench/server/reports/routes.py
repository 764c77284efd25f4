from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from curvebench.analysis.formats import FORMATS
from curvebench.protocol.bodies import Page
from curvebench.protocol.claims import ClaimVerdict
from curvebench.protocol.processors import Setup
from curvebench.protocol.regressions import DEFAULT_THRESHOLD, RegressionCheck, Threshold
from curvebench.protocol.tables import Comparison, TableRequest
from curvebench.record.fields import Name
from curvebench.server.http.context import TAKES_TURNS, Db
from curvebench.server.http.paging import Paging, page_of
from curvebench.server.http.routing import feature_router
from curvebench.server.reports import claims, regressions, setups, tables

router = feature_router()

_TEXT = {"schema": {"type": "string"}}


@router.get(
    "/table",
    tags=["runs"],
    response_model=Comparison,
    dependencies=[TAKES_TURNS],
    responses={200: {"content": {"text/csv": _TEXT, "text/markdown": _TEXT, "text/x-tex": _TEXT}}},
)
def get_table(db: Db, request: Annotated[TableRequest, Query()]) -> Response:
    """A comparison, with the runs behind its cells."""
    media_type, write = FORMATS[request.format]
    return Response(write(tables.comparison(db, request)), media_type=media_type)


@router.get("/regressions", tags=["runs"], dependencies=[TAKES_TURNS])
def get_regressions(
    db: Db,
    baseline: Annotated[UUID, Query(description="The earlier run's id.")],
    candidate: Annotated[UUID, Query(description="The id of the run to judge.")],
    threshold: Annotated[Threshold, Query(description="In percent.")] = DEFAULT_THRESHOLD,
    benchmark: Annotated[
        list[Name] | None, Query(max_length=100, description="Ids or shell-style patterns.")
    ] = None,
) -> RegressionCheck:
    """Each result's change from one run to another, with its interval and a verdict."""
    return regressions.check(db, baseline, candidate, threshold, benchmark or ())


@router.get("/setups", tags=["hosts"])
def list_setups(db: Db, paging: Paging) -> Page[Setup]:
    """Each processor and toolchain that has results, the one with the most `ranked` first."""
    found = setups.all_setups(db)
    return page_of(found, paging, lambda setup: f"{setup.processor.id} {setup.toolchain}")


@router.get("/claims", tags=["papers"], dependencies=[TAKES_TURNS])
def list_claims(
    db: Db,
    paging: Paging,
    paper: Name | None = None,
    processor: Annotated[Name | None, Query(description="A processor's id.")] = None,
    toolchain: Name | None = None,
) -> Page[ClaimVerdict]:
    """Each claim on each processor and toolchain that has results, or once if none has."""
    return page_of(claims.verdicts(db, paper, processor, toolchain), paging, _key)


def _key(claim: ClaimVerdict) -> str:
    return f"{claim.id} {claim.processor and claim.processor.id} {claim.toolchain}"
