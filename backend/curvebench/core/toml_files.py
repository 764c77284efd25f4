"""Reads users' TOML files as people save them, and names the line of each mistake."""

import codecs
import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, RootModel, ValidationError

from curvebench.core.documents import FieldError, describe, field_errors
from curvebench.errors import CurvebenchError

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_CLOSERS = ["".join(each) for depth in range(4) for each in product("]}", repeat=depth)]


class PlacedError(CurvebenchError):
    """A mistake in one value. `TomlFile.blaming` adds the file and the line."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Gives a mistake this place, counted from the top of the file, unless it has one."""
    try:
        yield
    except PlacedError:
        raise
    except ValidationError as error:
        raise PlacedError(place, describe(field_errors(error.errors()))) from None
    except CurvebenchError as error:
        raise PlacedError(place, str(error)) from None


def read_text(path: Path) -> str:
    """Replaces the bytes that it cannot decode."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CurvebenchError(f"{path}: {error.strerror}.") from None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, model: type[Model]) -> Model:
    return TomlFile(path).validate(model)


class TomlFile:
    def __init__(self, path: Path, parse_float: Callable[[str], Any] = float) -> None:
        self.path = path
        self._text = read_text(path)
        if (start := self._text.find("\N{REPLACEMENT CHARACTER}")) >= 0:
            line = self._text.count("\n", 0, start) + 1
            raise CurvebenchError(f"{path}: line {line} is not UTF-8 text. Save the file as UTF-8.")
        try:
            self.document = tomllib.loads(self._text, parse_float=parse_float)
        except (ValueError, RecursionError) as error:
            raise CurvebenchError(f"{path}: {self._syntax(error)}") from None

    def validate(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.document)
        except ValidationError as error:
            # A misspelt key comes first, since it explains the missing one.
            errors = sorted(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
            by_place: dict[Place, FieldError] = {}
            for each in errors:
                place = _reached(self.document, each["loc"])
                place = each["loc"] if each["type"] == "missing" else place
                by_place.setdefault(place, _mistake(model, each, place))
            for place, mistake in list(by_place.items())[:10]:
                mistake.field = f"line {self.line_of(place)}: {mistake.field}".removesuffix(": ")
            raise CurvebenchError(f"{self.path}: {describe(list(by_place.values()))}") from None

    @contextmanager
    def blaming(self, *place: str | int) -> Iterator[None]:
        """Adds the file, and the line of `place` or of an `at` within, to a mistake."""
        try:
            with at(*place):
                yield
        except PlacedError as error:
            line = f"line {self.line_of(error.place)}: " if error.place else ""
            raise CurvebenchError(f"{self.path}: {line}{error}") from None

    def line_of(self, place: Place) -> int:
        """Of the value, or of the nearest table around it that the file has.

        tomllib keeps no positions, so this finds the shortest beginning that holds the value."""
        lines = self._text.split("\n")
        place = _reached(self.document, place)
        return bisect_left(
            range(len(lines)),
            True,
            lo=1,
            key=lambda count: _reached(_beginning(lines[:count]), place) == place,
        )

    def _syntax(self, error: Exception) -> str:
        found = re.fullmatch(r"(.*) \(at (line \d+, column \d+|end of document)\)", str(error))
        if not found:
            return "A value is too long, or is nested too deeply."
        last = self._text.rstrip().count("\n") + 1
        where = found[2].replace("end of document", f"line {last}, the last")
        message = f"{where}: {found[1]}."
        if "\N{NO-BREAK SPACE}" in self._text:
            message += " The file has no-break spaces, which TOML does not take for spaces."
        if "'\\'" in found[1] or "hex value" in found[1]:
            message += " Put text that has a backslash in 'single quotes'."
        return message


def _beginning(lines: list[str]) -> dict[str, Any]:
    """What some first lines say, once an array or a text that they leave open is closed."""
    for count in range(len(lines), 0, -1):
        text = "\n".join(lines[:count])
        for quotes, closer in product(("", '"""', "'''"), _CLOSERS):
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads(f"{text}\n{quotes}{closer}")
    return {}


def _reached(value: Any, place: Place) -> Place:
    """As much of the place as the document has."""
    for depth, step in enumerate(place):
        value = dict(enumerate(value)) if isinstance(value, list) else value
        if not isinstance(value, dict) or step not in value:
            return place[:depth]
        value = value[step]
    return place


def _mistake(model: type[BaseModel], error: Mapping[str, Any], place: Place) -> FieldError:
    message = error["msg"]
    if error["type"] == "extra_forbidden":
        keys = _keys_at(model, place[:-1])
        nearest = get_close_matches(str(place[-1]), keys, n=3, cutoff=0)
        message = "No such key" + f". Nearest: {', '.join(nearest)}" * bool(nearest)
    elif error["type"] in ("model_type", "dict_type"):
        message = "Input should be a table"
    return field_errors([{"loc": place, "msg": message.removesuffix(".")}])[0]


def _keys_at(kind: Any, place: Place) -> list[str]:
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (list, dict):
        return _keys_at(inner[-1], place[1:])
    if origin or not (isinstance(kind, type) and issubclass(kind, BaseModel)):
        return [key for each in inner for key in _keys_at(each, place)]
    if issubclass(kind, RootModel):
        return _keys_at(kind.model_fields["root"].annotation, place)
    fields = {field.alias or name: field for name, field in kind.model_fields.items()}
    if not place:
        return list(fields)
    return _keys_at(fields[str(place[0])].annotation, place[1:]) if place[0] in fields else []
