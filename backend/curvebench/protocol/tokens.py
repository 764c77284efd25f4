from datetime import datetime
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal
from urllib.parse import quote
from uuid import UUID

from pydantic import Field

from curvebench.protocol.bodies import RequestBody, ResponseBody
from curvebench.record.fields import Name

Role = Literal["admin", "submitter", "worker"]


class TokenRequest(RequestBody):
    name: Name
    role: Role


class Session(ResponseBody):
    name: str
    role: Role


class Token(Session):
    id: UUID
    host_id: UUID | None = Field(description="The host that a worker token is bound to.")
    created_at: datetime
    revoked_at: datetime | None


class NewToken(Token):
    token: str = Field(description="The secret. The server keeps only its hash.")


def sign_in_link(url: str, secret: str) -> str:
    """Browsers do not send the fragment, so the token reaches no server's log."""
    return f"{url}/#token={quote(secret, safe='')}"


def new_secret() -> str:
    return f"cb_{token_urlsafe(32)}"


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
