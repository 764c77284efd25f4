from typing import Annotated

from fastapi import Query, Response

from curvebench.api.context import TAKES_TURNS, Db
from curvebench.api.routing import feature_router
from curvebench.tables import queries
from curvebench.tables.formats import FORMATS
from curvebench.tables.schemas import Comparison, TableRequest

router = feature_router("runs")

_TEXT = {"schema": {"type": "string"}}


@router.get(
    "/table",
    response_model=Comparison,
    dependencies=[TAKES_TURNS],
    responses={200: {"content": {"text/csv": _TEXT, "text/markdown": _TEXT, "text/x-tex": _TEXT}}},
)
def get_table(db: Db, request: Annotated[TableRequest, Query()]) -> Response:
    """A comparison, with the runs behind its cells."""
    media_type, write = FORMATS[request.format]
    return Response(write(queries.comparison(db, request)), media_type=media_type)
