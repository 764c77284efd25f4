"""Builds one report at a time, and keeps it until a result changes."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Annotated

from cachetools import LRUCache
from fastapi import Depends, Request
from sqlalchemy.orm import Session, sessionmaker

from curvebench.server.hosts import processors

MAX_KEPT_BYTES = 24 << 20
# A key holds the request's text, and an entry must cost something however short its answer.
_BYTES_PER_ENTRY = 64 << 10

Build = Callable[[Session], bytes]


class Answers:
    def __init__(self, sessions: sessionmaker[Session], builder: Executor) -> None:
        self._sessions, self._builder = sessions, builder
        self._kept: LRUCache[Hashable, bytes] = LRUCache(MAX_KEPT_BYTES, _size)
        self._last_change: Hashable = None

    async def get(self, question: Hashable, build: Build) -> bytes:
        return await asyncio.wrap_future(self._builder.submit(self._get, question, build))

    def _get(self, question: Hashable, build: Build) -> bytes:
        with self._sessions() as db:
            # Read first, so that a kept answer may be newer than its key, and never older.
            if (last_change := processors.last_changes(db)) != self._last_change:
                self._kept.clear()
                self._last_change = last_change
            if (answer := self._kept.get(question)) is None:
                answer = build(db)
                if _size(answer) <= MAX_KEPT_BYTES:
                    self._kept[question] = answer
            return answer


def _size(answer: bytes) -> int:
    return len(answer) + _BYTES_PER_ENTRY


@contextmanager
def answering(sessions: sessionmaker[Session]) -> Iterator[Answers]:
    """One thread: a table takes tens of megabytes, and Python builds two no faster at once."""
    with ThreadPoolExecutor(1, "reports") as builder:
        yield Answers(sessions, builder)


async def _answers(request: Request) -> Answers:
    answers: Answers = request.state.answers
    return answers


Reports = Annotated[Answers, Depends(_answers)]
