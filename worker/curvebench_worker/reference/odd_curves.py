"""Weierstrass and Edwards curves over a prime field or its quadratic extension."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from curvebench_worker.reference.group import Group, Point
from curvebench_worker.reference.quadratic import ONE, ZERO, Fp2

Element = Any
"""An int or an Fp2, as the curve has it."""


class OddCurve(Group):
    def __init__(self, id_: str) -> None:
        super().__init__(id_)
        self.p = int(self.spec["field"]["p"], 16)
        self._is_quadratic = self.spec["field"]["type"] == "quadratic"
        self.zero: Element = ZERO if self._is_quadratic else 0
        self.one: Element = ONE if self._is_quadratic else 1
        self.coefficients = {name: _element(v) for name, v in self.spec["coefficients"].items()}
        self.generator = (
            _element(self.spec["generator"]["x"]),
            _element(self.spec["generator"]["y"]),
        )
        self.decoding_proves_subgroup = self.cofactor == 1

    @abstractmethod
    def contains(self, p: Point) -> bool: ...

    def invert(self, a: Element) -> Element:
        """The inverse of 0 is 0."""
        return ONE / a if self._is_quadratic else a % self.p and pow(a, -1, self.p)

    def encode(self, p: Point) -> bytes:
        return b"".join(bytes(c) if self._is_quadratic else c.to_bytes(self.size) for c in p)

    def decode(self, given: bytes) -> Point:
        point = self._read(given[: self.size]), self._read(given[self.size :])
        if self.encode(point) != given or not self.contains(point):
            raise ValueError("not a point")
        return point

    def _read(self, given: bytes) -> Element:
        return Fp2.of(given) if self._is_quadratic else int.from_bytes(given) % self.p


def _element(written: str | list[str]) -> Element:
    if isinstance(written, str):
        return int(written, 16)
    return Fp2(*(int(part, 16) for part in written))


class WeierstrassCurve(OddCurve):
    def __init__(self, id_: str) -> None:
        super().__init__(id_)
        self.a, self.b = self.coefficients["a"], self.coefficients["b"]
        self.identity = self.zero, self.zero

    def contains(self, p: Point) -> bool:
        x, y = p
        return p == self.identity or y * y % self.p == ((x * x + self.a) * x + self.b) % self.p

    def add(self, p: Point, q: Point) -> Point:
        if self.identity in (p, q):
            return q if p == self.identity else p
        (x1, y1), (x2, y2) = p, q
        if x1 == x2 and (y1 + y2) % self.p == self.zero:
            return self.identity
        rise, run = (x1 * x1 * 3 + self.a, y1 * 2) if x1 == x2 else (y2 - y1, x2 - x1)
        slope = rise * self.invert(run) % self.p
        x3 = (slope * slope - x1 - x2) % self.p
        return x3, (slope * (x1 - x3) - y1) % self.p

    def total(self, points: Iterable[Point]) -> Point:
        """In Jacobian coordinates, so that one inversion serves. `add` has the special cases."""
        p = self.p
        x, y, z = self.one, self.one, self.zero
        for point in points:
            if point == self.identity:
                continue
            zz = z * z % p
            run, rise = (point[0] * zz - x) % p, (point[1] * zz * z - y) % p
            if self.zero in (z, run):
                x, y = sum_ = self.add(self._affine(x, y, z), point)
                z = self.zero if sum_ == self.identity else self.one
                continue
            square = run * run % p
            cube, moved = square * run % p, x * square % p
            x = (rise * rise - cube - moved * 2) % p
            y, z = (rise * (moved - x) - y * cube) % p, z * run % p
        return self._affine(x, y, z)

    def _affine(self, x: Element, y: Element, z: Element) -> Point:
        if z == self.zero:
            return self.identity
        inverse = self.invert(z)
        square = inverse * inverse % self.p
        return x * square % self.p, y * square * inverse % self.p


class EdwardsCurve(OddCurve):
    def __init__(self, id_: str) -> None:
        super().__init__(id_)
        self.a, self.d = self.coefficients["a"], self.coefficients["d"]
        self.identity = self.zero, self.one

    def contains(self, p: Point) -> bool:
        xx, yy = p[0] * p[0], p[1] * p[1]
        return bool((self.a * xx + yy) % self.p == (self.d * xx * yy + 1) % self.p)

    def add(self, p: Point, q: Point) -> Point:
        return self.total((p, q))

    def total(self, points: Iterable[Point]) -> Point:
        """The affine law, with the denominators gathered in z so that one inversion serves."""
        p = self.p
        x, y, z = self.zero, self.one, self.one
        for other_x, other_y in points:
            xx, yy, zz = x * other_x % p, y * other_y % p, z * z % p
            cross = self.d * xx * yy % p
            under_x, under_y = zz + cross, zz - cross
            x, y = (x * other_y + y * other_x) * z * under_y, (yy - self.a * xx) * z * under_x
            x, y, z = x % p, y % p, under_x * under_y % p
        inverse = self.invert(z)
        return x * inverse % p, y * inverse % p
