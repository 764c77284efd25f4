"""Ed25519: RFC 8032, section 5.1."""

from hashlib import sha512

from curvebench_worker.reference.group import Point
from curvebench_worker.reference.schemes.keys import Known, Signatures, Signed


def _number(given: bytes) -> int:
    return int.from_bytes(given, "little")


def _bytes(number: int) -> bytes:
    return number.to_bytes(32, "little")


class Ed25519(Signatures):
    def scalar(self, secret: bytes) -> int:
        return _number(sha512(secret).digest()[:32]) & (1 << 254) - 8 | 1 << 254

    def encode(self, point: Point) -> bytes:
        x, y = point
        return _bytes(y | (x & 1) << 255)

    def signature(self, key: Known, nonce: Known, message: bytes) -> bytes:
        commitment = self.encode(nonce.point)
        challenge = _number(sha512(commitment + self.encode(key.point) + message).digest())
        return commitment + _bytes((nonce.multiple + challenge * key.multiple) % self.order)

    def only_signature(self, secret: bytes, message: bytes) -> bytes:
        key = self.scalar(secret)
        nonce = _number(sha512(sha512(secret).digest()[32:] + message).digest())
        return self.signature(Known(key, self.times(key)), Known(nonce, self.times(nonce)), message)

    def non_keys(self) -> dict[str, bytes]:
        return {"a y that no point has": _bytes(2)}

    def forgeries(self, signed: Signed) -> dict[str, Signed]:
        made = {"signature of all 0": bytes(64), "R neutral and S = 0": _bytes(1) + bytes(32)}
        return {name: signed._replace(signature=each) for name, each in made.items()}

    def overflows(self, signed: Signed) -> dict[str, Signed]:
        commitment, s = signed.signature[:32], _number(signed.signature[32:])
        return {
            name: signed._replace(signature=commitment + _bytes(s + times * self.order))
            for name, times in (("S plus the order", 1), ("S plus 8 times the order", 8))
        }
