"""The curves of kernels/curves.json."""

import json
from functools import cache

from pydantic import BaseModel, ConfigDict, Field

from curvebench.core.resources import KERNELS

_LEVELS = (80, 96, 112, 128, 160, 192, 256)


class CurveField(BaseModel):
    model_config = ConfigDict(extra="allow")

    type: str = Field(description="`prime`, `quadratic` or `binary`.")
    bits: int


class Curve(BaseModel):
    """A curve. Its coefficients, order and generator follow as in kernels/curves.json."""

    model_config = ConfigDict(extra="allow")

    id: str
    name: str
    model: str
    equation: str
    field: CurveField
    security_bits: int
    security_level: int = Field(description="The customary level nearest to `security_bits`.")
    papers: list[str]


@cache
def load_curves() -> list[Curve]:
    curves = json.loads((KERNELS / "curves.json").read_bytes())["curves"]
    return [
        Curve(id=id_, security_level=_level(fields["security_bits"]), **fields)
        for id_, fields in curves.items()
    ]


def _level(bits: int) -> int:
    return min(_LEVELS, key=lambda level: abs(level - bits))
