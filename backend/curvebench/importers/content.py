"""A file's bytes as a stream: decompressed, bounded and hashed."""

import gzip
import hashlib
import io
import zlib
from typing import Any

from curvebench.core.documents import GZIP_MAGIC
from curvebench.importers.errors import BadFileError


def check_size(data: bytes, limit_mib: int) -> None:
    """Decompressing alone is many times faster than parsing, so a refusal comes early."""
    content, buffer = Content(io.BufferedReader(io.BytesIO(data)), limit_mib), bytearray(1 << 20)
    while content.readinto(buffer):
        pass


class Content(io.RawIOBase):
    def __init__(self, file: io.BufferedReader, limit_mib: int) -> None:
        self._file = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file
        self._limit_mib, self._size, self._hash = limit_mib, 0, hashlib.sha256()

    @property
    def sha256(self) -> str:
        """Of what has been read."""
        return self._hash.hexdigest()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._file.read(len(buffer))
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise BadFileError(f"The gzip file is damaged or cut short: {error}.") from None
        self._size += len(data)
        if self._size > self._limit_mib << 20:
            raise BadFileError(f"The file holds more than {self._limit_mib} MiB when decompressed.")
        self._hash.update(data)
        buffer[: len(data)] = data
        return len(data)
