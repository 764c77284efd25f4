"""Request bodies, received so that neither one nor many can exhaust the server's memory."""

import asyncio
import gc
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from fastapi import Request

from curvebench.core.documents import GZIP_MAGIC, DocumentError, decode_json, parse_json_text
from curvebench.protocol.refusals import InvalidError, TooLargeError, TooManyRequestsError

MAX_BODY_MIB = 32
MAX_COMMAS = 3_000_000
MAX_TEXTS_AND_CONTAINERS = 500_000
# Below the client's time-out, so that no request is worked on after its sender has given up.
MAX_WAIT_SECONDS = 30
_SMALL_BYTES = 256 << 10


class Intake:
    """Parsed, a body takes many times its size. So large ones wait on disk, and take turns."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        # Always the same one, since each thread keeps the memory that it has once needed.
        self._parser = ThreadPoolExecutor(1, "parser")

    def close(self) -> None:
        self._parser.shutdown()

    async def parse(self, body: IO[bytes]) -> Any:
        data = body.read()
        if len(data) <= _SMALL_BYTES:
            return _read_json(data)
        return await asyncio.wrap_future(self._parser.submit(_read_json, data))

    @asynccontextmanager
    async def received(self, request: Request) -> AsyncIterator[IO[bytes]]:
        """A turn begins once the body is whole, so a slow sender holds up nobody."""
        _check_size(int(request.headers.get("content-length", 0)))
        with SpooledTemporaryFile(_SMALL_BYTES) as body:
            async for chunk in request.stream():
                _check_size(body.tell() + len(chunk))
                body.write(chunk)
            size = body.tell()
            body.seek(0)
            is_large = size > _SMALL_BYTES or body.read(len(GZIP_MAGIC)) == GZIP_MAGIC
            body.seek(0)
            async with self._turn() if is_large else nullcontext():
                yield body

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                await self._lock.acquire()
        except TimeoutError:
            raise TooManyRequestsError(
                f"This body waited {MAX_WAIT_SECONDS} s behind other large ones. Send it again.",
                retry_after=1,
            ) from None
        try:
            # A refused body lives on in its exception's cycle of references.
            gc.collect()
            yield
        finally:
            self._lock.release()


def _check_size(size: int) -> None:
    if size > MAX_BODY_MIB << 20:
        raise TooLargeError(f"A body may hold at most {MAX_BODY_MIB} MiB.")


def _read_json(data: bytes) -> Any:
    try:
        text = decode_json(data)
        _check_parts(text)
        return parse_json_text(text)
    except DocumentError as error:
        raise InvalidError(str(error)) from None


def _check_parts(text: str) -> None:
    """Size alone does not bound the memory: `{},` is three bytes, and 72 once parsed."""
    if text.count(",") > MAX_COMMAS:
        raise TooLargeError(f"A body may hold at most {MAX_COMMAS:,} values, counted by commas.")
    if text.count('"') // 2 + text.count("[") + text.count("{") > MAX_TEXTS_AND_CONTAINERS:
        raise TooLargeError(
            f"A body may hold at most {MAX_TEXTS_AND_CONTAINERS:,} strings, arrays and objects."
        )
