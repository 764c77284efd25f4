"""What the curves have in common: a group law, an encoding and a way to read a scalar."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property, reduce
from typing import Any

from curvebench.core.resources import KERNELS

Spec = dict[str, Any]
Point = tuple[Any, Any]
"""Affine, in the curve's own field."""

CURVES: dict[str, Spec] = json.loads((KERNELS / "curves.json").read_bytes())["curves"]


class Group(ABC):
    identity: Point
    generator: Point
    decoding_proves_subgroup: bool
    is_x_only = False
    """An encoding stands for a point and its negative, so decoded points cannot be summed."""

    def __init__(self, id_: str) -> None:
        self.spec = spec = CURVES[id_]
        self.order, self.cofactor = int(spec["order"], 16), int(spec["cofactor"], 16)
        self.size: int = spec["field_bytes"]
        self.scalar_size: int = spec["scalar_bytes"]
        self.scalar_bits: int = spec.get("max_scalar_bits", 8 * self.scalar_size)
        """Kernels ignore any higher ones."""

    @abstractmethod
    def add(self, p: Point, q: Point) -> Point: ...

    @abstractmethod
    def encode(self, p: Point) -> bytes: ...

    @abstractmethod
    def decode(self, given: bytes) -> Point:
        """Raises ValueError unless it is the one encoding of a point on the curve."""

    def read_scalar(self, given: bytes) -> int:
        return int.from_bytes(given)

    def total(self, points: Iterable[Point]) -> Point:
        return reduce(self.add, points, self.identity)

    def multiply(self, scalar: int, p: Point) -> Point:
        """For a point of the prime subgroup."""
        product = self.identity
        for bit in f"{scalar % self.order:b}":
            product = self.add(product, product)
            if bit == "1":
                product = self.add(product, p)
        return product


class Multiples:
    """Many multiples of one point, each the sum of a remembered one for every byte."""

    def __init__(self, group: Group, point: Point) -> None:
        self.group, self._point = group, point
        self._known: dict[tuple[int, int], Point] = {}

    def __call__(self, scalar: int) -> Point:
        digits = (scalar % self.group.order).to_bytes(self.group.scalar_size, "little")
        return self.group.total(self._of_digit(*each) for each in enumerate(digits) if each[1])

    @cached_property
    def _doublings(self) -> list[Point]:
        points = [self._point]
        while len(points) < self.group.order.bit_length():
            points.append(self.group.add(points[-1], points[-1]))
        return points

    def _of_digit(self, place: int, digit: int) -> Point:
        if (place, digit) not in self._known:
            top = digit.bit_length() - 1
            point = self._doublings[8 * place + top]
            if rest := digit - (1 << top):
                point = self.group.add(point, self._of_digit(place, rest))
            self._known[place, digit] = point
        return self._known[place, digit]
