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
from curvebench.server.http.memory import share_one_heap


@dataclass(frozen=True)
class ServerContext:
    settings: ServerSettings
    sessions: sessionmaker[Session]
    doorbell: Doorbell
    # Requests queue here and not in the pool. There each would hold a thread, and leave none for
    # the requests that have a connection to finish on. One connection is the sweeper's.
    _turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(POOL_SIZE - 1))
    # A table may take tens of megabytes while it is built, and Python builds two no faster at once.
    building: asyncio.Lock = field(default_factory=asyncio.Lock)

    def __post_init__(self) -> None:
        share_one_heap()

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


async def _take_turns(context: Context) -> AsyncIterator[None]:
    async with context.building:
        yield


# For the `dependencies` of a route that reads thousands of results. It waits with no connection.
TAKES_TURNS = Depends(_take_turns, scope="function")
