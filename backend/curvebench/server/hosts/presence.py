"""Hears idle workers through Redis, which each of them asks for a job once a second.

So a worker sends nothing for the purpose. A busy one is heard by its job's heartbeats.
"""

from datetime import timedelta
from uuid import UUID

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from curvebench.protocol.broker import Account
from curvebench.protocol.hosts import ONLINE_SECONDS
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.tokens import TokenRow
from curvebench.server.doorbell import Doorbell
from curvebench.server.hosts import queries

# Spares the database a write for each host at each sweep.
_RECENTLY = timedelta(seconds=ONLINE_SECONDS / 4)


def listen_for_workers(db: Session, doorbell: Doorbell) -> None:
    unheard = (
        select(HostRow.id, TokenRow.secret_sha256)
        .join(TokenRow, (TokenRow.host_id == HostRow.id) & TokenRow.revoked_at.is_(None))
        .where(HostRow.heard_at.is_(None) | (HostRow.heard_at < func.now() - _RECENTLY))
    )
    hosts: dict[str, UUID] = {Account.of(*row).user: row.id for row in db.execute(unheard)}
    if not hosts:
        return
    for user, seconds_ago in doorbell.listeners():
        # A frozen worker keeps its connection, and asks no more.
        if user in hosts and seconds_ago < ONLINE_SECONDS:
            queries.mark_heard(db, hosts[user], seconds_ago)
            db.commit()
