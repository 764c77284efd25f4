"""Keeps Redis's users in step with the worker tokens. PostgreSQL is the record."""

from uuid import UUID

from kombu.transport.redis import Channel
from redis import Redis
from redis.utils import str_if_bytes
from sqlalchemy import select
from sqlalchemy.orm import Session

from curvebench.protocol.broker import Account, queue_name
from curvebench.protocol.tokens import digest
from curvebench.server.database.locks import Lock, hold
from curvebench.server.database.models.tokens import TokenRow
from curvebench.server.doorbell import Doorbell

# A worker only takes messages. With a command that writes, it could fill the broker's memory.
_COMMANDS = ("+ping", "+select", "+brpop")


def sync_accounts(db: Session, doorbell: Doorbell) -> None:
    """Call it once tokens are committed. It holds a lock until the transaction ends, so that an
    older view of the tokens never undoes a newer one."""
    hold(db, Lock.BROKER_ACCOUNTS)
    bound = select(TokenRow.host_id, TokenRow.secret_sha256, TokenRow.revoked_at)
    accounts: dict[UUID, Account | None] = {}
    for host_id, token_sha256, revoked_at in db.execute(bound):
        if host_id and revoked_at:
            accounts.setdefault(host_id, None)
        elif host_id:
            accounts[host_id] = Account.of(host_id, token_sha256)
    if accounts:
        with doorbell.administering() as redis:
            _apply(redis, accounts)


def _apply(redis: Redis, accounts: dict[UUID, Account | None]) -> None:
    """Users of unknown hosts stay: they may be those of another service on the same Redis."""
    present = set(map(str_if_bytes, redis.acl_users()))
    for host_id, account in accounts.items():
        queue = queue_name(host_id)
        for user in present:
            if user.startswith(f"{queue}.") and not (account and account.user == user):
                redis.acl_deluser(user)
        if account and account.user not in present:
            # kombu keeps one list for each priority, and waits on all of them.
            keys = [queue, f"{queue}{Channel.sep}[0-9]"]
            redis.acl_setuser(
                account.user,
                enabled=True,
                hashed_passwords=[f"+{digest(account.password)}"],
                commands=_COMMANDS,
                keys=keys,
            )
