"""What a route gets from the running server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session, sessionmaker

from curvebench.core.settings import ServerSettings
from curvebench.server.database.engine import POOL_SIZE
from curvebench.server.doorbell import Doorbell


@dataclass(frozen=True)
class ServerContext:
    settings: ServerSettings
    sessions: sessionmaker[Session]
    doorbell: Doorbell
    # Requests queue here and not in the pool. There each would hold a thread, and leave none for
    # the requests that have a connection to finish on. The sweeper and the reports take two.
    _turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(POOL_SIZE - 2))

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        async with self._turns:
            session = self.sessions()
            try:
                yield session
            finally:
                await run_in_threadpool(session.close)


async def server_context(request: Request) -> ServerContext:
    context: ServerContext = request.state.context
    return context


Context = Annotated[ServerContext, Depends(server_context)]


async def _session(context: Context) -> AsyncIterator[Session]:
    async with context.session() as session:
        yield session


# A route that writes must commit. Whatever it has not committed is rolled back.
Db = Annotated[Session, Depends(_session, scope="function")]
