"""The curves y^2 + x y = x^3 + a x^2 + b, with a cofactor of 2, or of 4 where a is 0."""

from curvebench_worker.reference.binary_field import FIELDS
from curvebench_worker.reference.group import Group, Point

IDENTITY = (0, 0)


class BinaryCurve(Group):
    identity = IDENTITY
    decoding_proves_subgroup = True

    def __init__(self, id_: str) -> None:
        super().__init__(id_)
        self.field = FIELDS[f"gf{self.spec['field']['m']}"]
        self.a, self.b = (int(self.spec["coefficients"][name], 16) for name in "ab")
        self.generator = int(self.spec["generator"]["x"], 16), int(self.spec["generator"]["y"], 16)

    def negate(self, p: Point) -> Point:
        return p[0], p[0] ^ p[1]

    def add(self, p: Point, q: Point) -> Point:
        if IDENTITY in (p, q):
            return q if p == IDENTITY else p
        if q == self.negate(p):
            return IDENTITY
        field, (x1, y1), (x2, y2) = self.field, p, q
        if p == q:
            slope = x1 ^ field.mul(y1, field.invert(x1))
        else:
            slope = field.mul(y1 ^ y2, field.invert(x1 ^ x2))
        x = field.sqr(slope) ^ slope ^ x1 ^ x2 ^ self.a
        return x, field.mul(slope, x1 ^ x) ^ x ^ y1

    def encode(self, p: Point) -> bytes:
        return self.field.encode(*p)

    def decode(self, given: bytes) -> Point:
        """Refuses a point outside the prime subgroup too."""
        point = self.field.decode_any(given[: self.size]), self.field.decode_any(given[self.size :])
        if self.encode(point) != given or not (point == IDENTITY or self._in_subgroup(*point)):
            raise ValueError("not a point")
        return point

    def _in_subgroup(self, x: int, y: int) -> bool:
        """It is on the curve and can be halved: twice, if the cofactor is 4."""
        field = self.field
        if field.mul(y, y ^ x) != field.mul(field.sqr(x), x ^ self.a) ^ self.b:
            return False
        if field.trace(x ^ self.a):
            return False
        # With s^2 + s = x, the square of a half's x is y + s x or that plus x, of the same trace.
        return self.cofactor == 2 or not field.trace(y ^ field.mul(field.half_trace(x), x))
