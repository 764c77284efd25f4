"""ECDH and ECDSA as in SEC 1, on a curve of prime order with a hash as long as that."""

import hashlib
from collections.abc import Iterator
from itertools import count

from curvebench.core.operations import SCHEMES
from curvebench_worker.reference.group import Point
from curvebench_worker.reference.odd_curves import WeierstrassCurve
from curvebench_worker.reference.schemes.keys import Exchange, Known, Signatures, Signed


class Sec1(Exchange, Signatures):
    def __init__(self, curve: str) -> None:
        super().__init__(curve)
        self._curve = WeierstrassCurve(curve)
        self._hash, self._size = SCHEMES[curve].hash or "", self.group.size

    def scalar(self, secret: bytes) -> int:
        return int.from_bytes(secret)

    def encode(self, point: Point) -> bytes:
        return b"\x04" + self._bytes(*point)

    def shared(self, secret: bytes, peers_multiple: int) -> bytes:
        return self._bytes(self.times(self.scalar(secret) * peers_multiple)[0])

    def signature(self, key: Known, nonce: Known, message: bytes) -> bytes:
        r = nonce.point[0] % self.order
        s = self._over(self._digest(message) + r * key.multiple, nonce.multiple)
        return self._bytes(r, s)

    def only_signature(self, secret: bytes, message: bytes) -> None:
        return None

    def is_signature(self, secret: bytes, message: bytes, signature: bytes) -> bool:
        r, s = self._halves(signature)
        if not (0 < r < self.order and 0 < s < self.order):
            return False
        nonce = self._over(self._digest(message) + r * self.scalar(secret), s)
        return bool(self.times(nonce)[0] % self.order == r)

    def edge_secrets(self) -> dict[str, bytes]:
        return {"secret 1": self._bytes(1), "secret order - 1": self._bytes(self.order - 1)}

    def non_secrets(self) -> dict[str, bytes]:
        return {"secret 0": self._bytes(0), "secret equal to the order": self._bytes(self.order)}

    def non_keys(self) -> dict[str, bytes]:
        (x, y), (small_x, small_y) = self.group.generator, next(self._points_from(1))
        return {
            "point off the curve": self.encode((x, y + 1)),
            "point (0, 0)": self.encode((0, 0)),
            "x plus the prime": self.encode((small_x + self._curve.p, small_y)),
            "hybrid format": bytes([6 + y % 2]) + self._bytes(x, y),
            "format 0": b"\x00" + self._bytes(x, y),
        }

    def forgeries(self, signed: Signed) -> dict[str, Signed]:
        (r, s), n = self._halves(signed.signature), self.order
        pairs = {"r = s = 0": (0, 0), "r = 0": (0, s), "s = 0": (r, 0), "r = s = order": (n, n)}
        found = {
            name: signed._replace(signature=self._bytes(*pair)) for name, pair in pairs.items()
        }
        cancelling = self.encode(self.times(self._over(-self._digest(signed.message), r)))
        return found | {"the sum is the identity": signed._replace(public=cancelling)}

    def overflows(self, signed: Signed) -> dict[str, Signed]:
        point = next(self._points_from(1))
        small = self._with_key_for(signed.message, point, 3)
        pairs = {"r": (point[0] + self.order, 3), "s": (point[0], 3 + self.order)}
        return {
            f"{name} plus the order": small._replace(signature=self._bytes(*pair))
            for name, pair in pairs.items()
        }

    def twins(self, signed: Signed) -> dict[str, Signed]:
        r, s = self._halves(signed.signature)
        return {"s negated": signed._replace(signature=self._bytes(r, self.order - s))}

    def rarities(self, signed: Signed) -> dict[str, Signed]:
        (_, s), message = self._halves(signed.signature), signed.message
        small, large = (next(self._points_from(x)) for x in (1, self.order + 1))
        # With this key the two products that a verifier adds are one point.
        twice = self._over(2 * self._digest(message), s)
        return {
            "small r and s": self._with_key_for(message, small, 3),
            "x above the order": self._with_key_for(message, large, s),
            "the sum is a doubling": self._with_key_for(message, self.times(twice), s),
        }

    def _with_key_for(self, message: bytes, commitment: Point, s: int) -> Signed:
        """The one key under which these make a signature: (s R - z G) / r."""
        r = commitment[0] % self.order
        moved = self.group.multiply(self._over(s, r), commitment)
        key = self.group.add(moved, self.times(self._over(-self._digest(message), r)))
        return Signed(self.encode(key), message, self._bytes(r, s))

    def _points_from(self, first_x: int) -> Iterator[Point]:
        """Each of these primes is 3 modulo 4."""
        curve = self._curve
        for x in count(first_x):
            y = pow(x**3 + curve.a * x + curve.b, (curve.p + 1) // 4, curve.p)
            if curve.contains((x, y)):
                yield x, y

    def _over(self, dividend: int, divisor: int) -> int:
        return dividend * pow(divisor, -1, self.order) % self.order

    def _digest(self, message: bytes) -> int:
        return int.from_bytes(hashlib.new(self._hash, message).digest())

    def _bytes(self, *numbers: int) -> bytes:
        return b"".join(number.to_bytes(self._size) for number in numbers)

    def _halves(self, signature: bytes) -> tuple[int, int]:
        return int.from_bytes(signature[: self._size]), int.from_bytes(signature[self._size :])
