"""Makes up for lost messages and lost workers, from a thread of the server."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from curvebench.server.hosts.presence import listen_for_workers
from curvebench.server.http.context import ServerContext
from curvebench.server.jobs import lifecycle, queries
from curvebench.server.tokens.accounts import sync_accounts

log = logging.getLogger(__name__)


def sweep(context: ServerContext, *, after_absence: bool = False, due: float = inf) -> None:
    """`due` is the time that it was meant for. A server or database that was frozen comes late."""
    with context.sessions.begin() as db:
        # This fixes the transaction's `now()`, so that no later freeze can expire a lease.
        db.execute(select(1))
        if after_absence or time.time() - due > context.settings.lease_seconds / 4:
            lifecycle.renew_all(db, context.settings.lease_term)
        lifecycle.end_jobs_of_revoked_hosts(db)
        lifecycle.take_back_expired(db, context.settings.max_attempts)
        waiting = queries.waiting(db)
    with context.sessions.begin() as db:
        sync_accounts(db, context.doorbell)
    with context.sessions() as db:
        listen_for_workers(db, context.doorbell)
    context.doorbell.ring_again(waiting)


@contextmanager
def sweeping(context: ServerContext) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_sweep_until, args=(context, stop), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=5)


def _sweep_until(context: ServerContext, stop: threading.Event) -> None:
    absent = True
    while True:
        # By the wall clock, which unlike the monotonic one goes on while the machine sleeps.
        due = time.time() + context.settings.sweep_seconds
        if stop.wait(context.settings.sweep_seconds):
            return
        try:
            sweep(context, after_absence=absent, due=due)
            absent = False
        except OperationalError as error:
            if not absent:
                log.error("The database is not available: %s", error.orig)
            absent = True
        except Exception:
            log.exception("A sweep failed")
