from typing import Annotated

from fastapi import Query

from curvebench.api.context import TAKES_TURNS, Db
from curvebench.api.paging import Paging, page_of
from curvebench.api.routing import feature_router
from curvebench.api.schemas import Page
from curvebench.claims import queries
from curvebench.claims.schemas import ClaimVerdict
from curvebench.record.fields import Name

router = feature_router("papers")


@router.get("/claims", dependencies=[TAKES_TURNS])
def list_claims(
    db: Db,
    paging: Paging,
    paper: Name | None = None,
    processor: Annotated[Name | None, Query(description="A processor's id.")] = None,
    toolchain: Name | None = None,
) -> Page[ClaimVerdict]:
    """Each claim on each processor and toolchain that has results, or once if none has."""
    return page_of(queries.verdicts(db, paper, processor, toolchain), paging, _key)


def _key(claim: ClaimVerdict) -> str:
    return f"{claim.id} {claim.processor and claim.processor.id} {claim.toolchain}"
