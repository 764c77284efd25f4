"""A curve as the core's host sees it: its constants, and the encoding of its points."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

Point = tuple[int, int]
"""Affine. As in the encoding, (0, 0) stands for the identity."""
IDENTITY: Point = (0, 0)


@dataclass(frozen=True)
class Curve:
    """y^2 = x^3 + a x + b modulo p, with a group of odd order."""

    p: int
    a: int
    b: int
    order: int

    @classmethod
    def load(cls, kernel_root: Path, id_: str) -> Self:
        spec = json.loads((kernel_root / "curves.json").read_bytes())["curves"][id_]
        p = int(spec["field"]["p"], 16)
        a, b = (int(spec["coefficients"][name], 16) % p for name in "ab")
        return cls(p, a, b, int(spec["order"], 16))

    @property
    def scalar_bytes(self) -> int:
        return (self.order.bit_length() + 7) // 8

    @property
    def field_bytes(self) -> int:
        return (self.p.bit_length() + 7) // 8

    def decode(self, digits: str) -> Point | None:
        """None for a point that is not on the curve. Like the paper's, the core does not check."""
        x, y = divmod(int(digits, 16), 256**self.field_bytes)
        on_curve = max(x, y) < self.p and (x**3 + self.a * x + self.b - y * y) % self.p == 0
        return (x, y) if on_curve or (x, y) == IDENTITY else None

    def encode(self, point: Point) -> str:
        return "".join(f"{value:0{2 * self.field_bytes}x}" for value in point)
