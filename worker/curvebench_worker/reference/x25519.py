"""X25519 on the prime subgroup, by way of the equivalent Edwards curve (RFC 7748, section 4.1)."""

from curvebench_worker.reference.group import Point
from curvebench_worker.reference.odd_curves import EdwardsCurve


class X25519(EdwardsCurve):
    is_x_only = True

    def __init__(self) -> None:
        super().__init__("edwards25519")

    def read_scalar(self, given: bytes) -> int:
        return int.from_bytes(given, "little") & (1 << 254) - 8 | 1 << 254

    def encode(self, p: Point) -> bytes:
        u: int = (1 + p[1]) * self.invert(1 - p[1]) % self.p
        return u.to_bytes(self.size, "little")

    def decode(self, given: bytes) -> Point:
        """One of the two points with this u."""
        p, u = self.p, int.from_bytes(given, "little")
        y = (u - 1) * self.invert(u + 1) % p
        root = pow((y * y - 1) * self.invert(self.d * y * y - self.a), (p + 3) // 8, p)
        for x in (root, root * pow(2, (p - 1) // 4, p) % p):
            if self.contains((x, y)) and self.encode((x, y)) == given:
                return x, y
        raise ValueError("not a point")
