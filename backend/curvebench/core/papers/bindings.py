"""The benchmarks that a data file names, and where it names them."""

import re
from collections.abc import Mapping
from string import Template

from pydantic import TypeAdapter, ValidationError

from curvebench.core import names
from curvebench.core.catalogue import load_catalogue
from curvebench.core.toml_files import Place, at
from curvebench.errors import CurvebenchError
from curvebench.record.fields import BenchmarkId
from curvebench.record.ids import EXTERNAL_PREFIX, parts_of

_ID = TypeAdapter(BenchmarkId)
_DOLLAR = "A `$` starts the name of a part; write `$$` for the sign itself."


def fill(text: str, parts: Mapping[str, str]) -> str:
    template = Template(text)
    for name in template.get_identifiers():
        if name not in parts:
            raise CurvebenchError(f"{names.UnknownNameError('part', name, parts)} {_DOLLAR}")
    if not template.is_valid():
        raise CurvebenchError(f"{text!r} has a stray `$`. {_DOLLAR}")
    return template.substitute(parts)


class Bindings:
    def __init__(self, *, against_catalogue: bool) -> None:
        self.against_catalogue = against_catalogue
        self.places: dict[str, Place] = {}
        """Where each benchmark that the paper needs measured is first named."""

    def bind(
        self, text: str, parts: Mapping[str, str], place: Place, *, needed: bool = True
    ) -> str:
        with at(*place):
            id_ = fill(text, parts)
            try:
                _ID.validate_python(id_)
            except ValidationError:
                raise CurvebenchError(
                    f"{id_!r} is not a benchmark's id, which is CURVE.OPERATION.VARIANT."
                ) from None
            if needed:
                self.require(id_)
                self.places.setdefault(id_, place)
        return id_

    def require(self, id_: str) -> None:
        if not self.against_catalogue or parts_of(id_).is_external:
            return
        if id_ not in (entries := load_catalogue().entries):
            external = re.sub(r"(?=[^.]*$)", EXTERNAL_PREFIX, id_, count=1)
            raise CurvebenchError(
                f"{names.UnknownNameError('benchmark', id_, entries)} "
                f"A kernel of your own would be {external}."
            )
