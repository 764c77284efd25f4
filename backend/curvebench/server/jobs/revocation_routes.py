from uuid import UUID

from curvebench.protocol.tokens import Token
from curvebench.server.http.access import Admin
from curvebench.server.http.context import Context, Db
from curvebench.server.http.routing import feature_router
from curvebench.server.jobs import lifecycle
from curvebench.server.tokens import queries
from curvebench.server.tokens.accounts import sync_accounts

router = feature_router("tokens")


@router.post("/tokens/{id}/revoke")
def revoke_token(_: Admin, db: Db, context: Context, id: UUID) -> Token:
    """Revokes a token for good. A worker's enrolment, broker account and jobs end with it."""
    token = queries.revoke(db, id)
    lifecycle.end_jobs_of_revoked_hosts(db)
    db.commit()
    sync_accounts(db, context.doorbell)
    return token
