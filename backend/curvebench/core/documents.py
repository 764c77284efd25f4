"""Reads JSON as people save it, and says where it is wrong. Files and request bodies share this."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from curvebench.errors import CurvebenchError

MAX_DEPTH = 64
MAX_KEYS = 10_000
GZIP_MAGIC = b"\x1f\x8b"
_MAX_ERRORS_SHOWN = 5
_MAX_ERROR_LENGTH = 1000
_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} levels deep."


class DocumentError(CurvebenchError):
    """The bytes are not usable JSON."""


class FieldError(BaseModel):
    field: str
    message: str


def parse_json(data: bytes) -> Any:
    return parse_json_text(decode_json(data))


def decode_json(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32."""
    if data.startswith(GZIP_MAGIC):
        raise DocumentError("Expected JSON, but found gzip. Decompress it.")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise DocumentError(
            f"Line {line} is not {error.encoding.upper()} text. Save the JSON as UTF-8."
        ) from None


def parse_json_text(text: str) -> Any:
    """NaN is let through, so that validation can name its field."""
    if not text or text.isspace():
        raise DocumentError("Expected JSON, but found nothing.")
    try:
        document = json.loads(text, object_pairs_hook=_checked_object)
    except json.JSONDecodeError as error:
        raise DocumentError(
            f"Invalid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at')}."
        ) from None
    except RecursionError:
        raise DocumentError(_TOO_DEEP) from None
    except ValueError:
        raise DocumentError("The JSON holds a number with too many digits.") from None
    _check_depth(document)
    return document


def _checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_KEYS:
        raise DocumentError(f"A JSON object may have at most {MAX_KEYS:,} keys.")
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise DocumentError(f"The key {_short(name)!r} occurs twice in one JSON object.")
    return fields


def _check_depth(document: Any) -> None:
    level: list[Any] = [[document]]
    for _ in range(MAX_DEPTH + 1):
        level = [
            child
            for each in level
            for child in (each.values() if isinstance(each, dict) else each)
            if isinstance(child, (dict, list))
        ]
        if not level:
            return
    raise DocumentError(_TOO_DEEP)


def field_errors(errors: Iterable[Mapping[str, Any]]) -> list[FieldError]:
    """Pydantic's errors without the input, which may be huge, secret or not JSON."""
    return [
        FieldError(
            field=_short(_path(error["loc"])),
            message=_short(error["msg"].removeprefix("Value error, ")),
        )
        for error in errors
    ]


def _short(text: str) -> str:
    """A path holds keys that the document chose, and a message may quote them."""
    return text if len(text) <= _MAX_ERROR_LENGTH else f"{text[:_MAX_ERROR_LENGTH]}…"


def _path(location: Sequence[str | int]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return "".join(steps).removeprefix(".")


def describe(errors: Sequence[FieldError]) -> str:
    shown = [
        f"{error.field}: {error.message}" if error.field else error.message
        for error in errors[:_MAX_ERRORS_SHOWN]
    ]
    if len(errors) > len(shown):
        shown.append(f"and {len(errors) - len(shown)} more")
    return "; ".join(shown) + "."
