"""Keyset paging. A cursor names the last row given, so inserts neither skip nor repeat a row."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, TypeVar
from uuid import UUID

from fastapi import Depends, Query
from pydantic import Field, TypeAdapter
from sqlalchemy import Row, Select, tuple_
from sqlalchemy.orm import InstrumentedAttribute, Session

from curvebench.protocol.bodies import MAX_PAGE_SIZE, Page
from curvebench.protocol.refusals import InvalidError
from curvebench.record.fields import Moment

DEFAULT_PAGE_SIZE = 100
_BAD_CURSOR = "cursor: this is not a `next` value of this list."

Stored = TypeVar("Stored")
Item = TypeVar("Item")
Key = tuple[InstrumentedAttribute[datetime], InstrumentedAttribute[Any]]
PageSize = Annotated[int, Query(ge=1, le=MAX_PAGE_SIZE)]

_POSITIONS: dict[type, TypeAdapter[Any]] = {
    int: TypeAdapter(tuple[Moment, Annotated[int, Field(ge=0, lt=2**63)]]),
    UUID: TypeAdapter(tuple[Moment, UUID]),
}


@dataclass
class PageRequest:
    limit: PageSize = DEFAULT_PAGE_SIZE
    cursor: Annotated[str | None, Query(description="The previous page's `next`.")] = None


Paging = Annotated[PageRequest, Depends()]


def newest_rows(
    db: Session, rows: Select[*tuple[Any, ...]], key: Key, paging: PageRequest
) -> tuple[Sequence[Row[*tuple[Any, ...]]], str | None]:
    """One page of a query, by a time and then an id, and the next cursor. The key needs an index.

    Each row gains the key as its last two columns.
    """
    moment, id_ = key
    position = _POSITIONS[id_.type.python_type]
    if paging.cursor:
        try:
            last = position.validate_json(urlsafe_b64decode(paging.cursor + "=="))
        except ValueError:
            raise InvalidError(_BAD_CURSOR) from None
        rows = rows.where(tuple_(moment, id_) < last)
    ordered = rows.add_columns(moment, id_).order_by(moment.desc(), id_.desc())
    found = db.execute(ordered.limit(paging.limit + 1)).all()
    shown = found[: paging.limit]
    return shown, _cursor(position.dump_json(shown[-1][-2:])) if found[paging.limit :] else None


def newest_first(
    db: Session,
    rows: Select[Stored],
    key: Key,
    paging: PageRequest,
    present: Callable[[Stored], Item],
) -> Page[Item]:
    """As `newest_rows`, for a query of one model."""
    shown, cursor = newest_rows(db, rows, key, paging)
    return Page(items=[present(row[0]) for row in shown], next=cursor)


def page_of(items: Sequence[Item], paging: PageRequest, id_of: Callable[[Item], str]) -> Page[Item]:
    """One page of a short list that is already in memory, in its own order."""
    cursors = [_cursor(id_of(item).encode()) for item in items]
    if paging.cursor and paging.cursor not in cursors:
        raise InvalidError(_BAD_CURSOR)
    start = cursors.index(paging.cursor) + 1 if paging.cursor else 0
    end = start + paging.limit
    return Page(items=list(items[start:end]), next=cursors[end - 1] if end < len(items) else None)


def _cursor(position: bytes) -> str:
    return urlsafe_b64encode(position).decode().rstrip("=")
