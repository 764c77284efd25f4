from psycopg.errors import DiskFull
from sqlalchemy import text
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

# More than fits in memory, so it passes through a temporary file: no row, and nothing in the WAL.
_LITTLE_MEMORY = text("SET LOCAL work_mem = '64kB'")
_SPILL = text("SELECT count(*) FROM unnest(array_fill(repeat('x', 1000), ARRAY[128]))")


def require_room(db: Session) -> None:
    """Reading goes on working on a full disk, so only a write can tell."""
    db.execute(_LITTLE_MEMORY)
    db.execute(_SPILL)


def is_disk_full(error: OperationalError) -> bool:
    # An error while connecting has no code, only the server's words.
    return isinstance(error.orig, DiskFull) or "No space left on device" in str(error.orig)


def explain(error: OperationalError) -> str:
    if is_disk_full(error):
        return "The database's disk is full. Make room on it. Workers keep their runs until then."
    return "The database is not available. Try again."
