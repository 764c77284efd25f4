"""Bodies that every feature shares. Like all schemas, they need no server package."""

from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from curvebench.core.documents import FieldError

API_PREFIX = "/api/v1"
MAX_PAGE_SIZE = 500

Item = TypeVar("Item")


class RequestBody(BaseModel):
    """Refuses unknown fields: a misspelt option must not pass for its default."""

    model_config = ConfigDict(extra="forbid")


class ResponseBody(BaseModel):
    model_config = ConfigDict(
        from_attributes=True, json_schema_serialization_defaults_required=True
    )


class Page(ResponseBody, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The `cursor` of the next page, or null on the last.")


class Problem(ResponseBody):
    """An error, as in RFC 9457."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[FieldError] = Field(default=[], description="Each invalid field, with its index.")
    nearest: list[str] = Field(default=[], description="Valid names close to an unknown one.")
