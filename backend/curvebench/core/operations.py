"""What curvebench knows of an operation, the second part of an id: kernels/operations.toml."""

import tomllib
from typing import Literal

from pydantic import BaseModel, ConfigDict

from curvebench.core.resources import KERNELS

SCALARMULT = "scalarmult"
MESSAGE = "message"
"""The one value whose size varies."""

Role = Literal["secret", "held", "fresh", "carried", "supplied"]


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Operation(_Data):
    inputs: dict[str, Role]
    output: str | None = None
    check: str
    ranks_across_curves: bool = False

    @property
    def has_secret(self) -> bool:
        return any(role in ("secret", "held") for role in self.inputs.values())


class Scheme(_Data):
    name: str
    family: str | None = None
    reference: str
    hash: str | None = None
    bytes: dict[str, int]
    traits: list[str] = []

    def has(self, operation: Operation) -> bool:
        return {*operation.inputs, operation.output} - {MESSAGE, None} <= self.bytes.keys()


class _File(_Data):
    message_bytes: int
    operations: dict[str, Operation]
    schemes: dict[str, Scheme]


_FILE = _File(**tomllib.loads((KERNELS / "operations.toml").read_text(encoding="utf-8")))
MESSAGE_BYTES, OPERATIONS, SCHEMES = _FILE.message_bytes, _FILE.operations, _FILE.schemes


def is_whole(operation: str) -> bool:
    return operation in OPERATIONS


def ranks_across_curves(operation: str) -> bool:
    """A field's product or a point's double means something only on its own curve."""
    return is_whole(operation) and OPERATIONS[operation].ranks_across_curves


def scheme_of(curve: str, operation: str) -> Scheme | None:
    scheme = SCHEMES.get(curve)
    return scheme if scheme and is_whole(operation) and scheme.has(OPERATIONS[operation]) else None


def title_of(curve: str, operation: str) -> str:
    """Such as `Ed25519 sign`."""
    scheme = scheme_of(curve, operation)
    return f"{scheme.name if scheme else curve} {operation}"
