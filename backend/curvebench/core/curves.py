"""The curves of kernels/curves.json, and those that users' papers describe."""

import json
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from curvebench.core.curve_names import BEST_KNOWN, FAMILIAR_NAMES
from curvebench.core.resources import KERNELS

_LEVELS = (80, 96, 112, 128, 160, 192, 256)


class CurveField(BaseModel):
    model_config = ConfigDict(extra="allow")

    type: str = Field(description="`prime`, `quadratic` or `binary`.")
    bits: int


class Curve(BaseModel):
    """A curve. If built in, its coefficients, order and generator follow as in curves.json."""

    model_config = ConfigDict(extra="allow")

    id: str
    name: str
    familiar_name: str = Field(description="What people call it, such as `X25519` or `P-256`.")
    aliases: list[str] = Field(description="Its other names, such as `secp256r1`.")
    prominence: int | None = Field(description="Its place among the best-known curves, from 1.")
    model: str
    equation: str
    field: CurveField
    security_bits: int
    security_level: int = Field(description="The customary level nearest to `security_bits`.")
    papers: list[str]


from_papers: list[Curve] = []
"""Kept by `papers.including`. These have a name, a field and a security level, and no more."""


def load_curves() -> list[Curve]:
    return [*built_in_curves(), *from_papers]


@cache
def built_in_curves() -> list[Curve]:
    curves = json.loads((KERNELS / "curves.json").read_bytes())["curves"]
    return [_curve(id_, fields) for id_, fields in curves.items()]


def _curve(id_: str, fields: dict[str, Any]) -> Curve:
    familiar_name, *aliases = FAMILIAR_NAMES.get(id_, (id_,))
    return Curve(
        id=id_,
        familiar_name=familiar_name,
        aliases=aliases,
        prominence=BEST_KNOWN.index(id_) + 1 if id_ in BEST_KNOWN else None,
        security_level=level_of(fields["security_bits"]),
        **fields,
    )


def level_of(bits: int) -> int:
    return min(_LEVELS, key=lambda level: abs(level - bits))
