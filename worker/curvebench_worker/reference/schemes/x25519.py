"""X25519 as a key exchange: RFC 7748, section 6.1, with the check for the all-zero secret."""

from curvebench_worker.reference.group import Point
from curvebench_worker.reference.schemes.keys import Exchange, Known

_P = 2**255 - 19
_OF_ORDER_8 = 0x00B8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0


class X25519Exchange(Exchange):
    def scalar(self, secret: bytes) -> int:
        return self.group.read_scalar(secret)

    def encode(self, point: Point) -> bytes:
        return self.group.encode(point)

    def shared(self, secret: bytes, peers_multiple: int) -> bytes:
        return self.encode(self.times(self.scalar(secret) * peers_multiple))

    def non_keys(self) -> dict[str, bytes]:
        small = {"u = 0": 0, "u = 1": 1, "u of order 8": _OF_ORDER_8, "u = p + 1": _P + 1}
        return {name: u.to_bytes(32, "little") for name, u in small.items()}

    def odd_keys(self, peer: Known) -> dict[str, bytes]:
        *rest, top = self.encode(peer.point)
        return {"top bit of u set": bytes([*rest, top | 0x80])}
