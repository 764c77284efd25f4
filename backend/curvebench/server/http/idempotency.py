import json
from hashlib import sha256
from typing import Annotated, Any
from uuid import UUID

from fastapi import Header
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from curvebench.protocol.refusals import ConflictError
from curvebench.record.fields import Name
from curvebench.server.database.models.idempotency import IdempotencyKeyRow


def reserve(db: Session, token_id: UUID, key: str, request: Any, new_id: UUID) -> UUID:
    """The id of what this request creates: `new_id`, unless the key was used before.

    A racing request waits here until the first commits. A refused one leaves the key free.
    """
    digest = sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
    db.execute(
        insert(IdempotencyKeyRow)
        .values(token_id=token_id, key=key, request_sha256=digest, created_id=new_id)
        .on_conflict_do_nothing()
    )
    first = db.get_one(IdempotencyKeyRow, (token_id, key))
    if first.request_sha256 != digest:
        raise ConflictError(f"The Idempotency-Key {key!r} was already used with another body.")
    return first.created_id


IdempotencyKey = Annotated[
    Name | None,
    Header(
        alias="Idempotency-Key",
        description="Sent again with the same body it acts once. With another body it gets 409.",
    ),
]
