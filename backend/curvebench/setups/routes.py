from curvebench.api.context import Db
from curvebench.api.paging import Paging, page_of
from curvebench.api.routing import feature_router
from curvebench.api.schemas import Page
from curvebench.setups import queries
from curvebench.setups.schemas import Setup

router = feature_router("hosts")


@router.get("/setups")
def list_setups(db: Db, paging: Paging) -> Page[Setup]:
    """Each processor and toolchain that has results, the one with the most `ranked` first."""
    setups = queries.all_setups(db)
    return page_of(setups, paging, lambda setup: f"{setup.processor.id} {setup.toolchain}")
