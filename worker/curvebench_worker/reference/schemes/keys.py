"""What the schemes have in common. Every point here has a known logarithm, so one table of the
generator's multiples checks a call in a fraction of a millisecond."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from curvebench_worker.reference.group import Multiples, Point
from curvebench_worker.reference.groups import group_of


class Known(NamedTuple):
    """A point, and which multiple of the generator it is."""

    multiple: int
    point: Point


class Signed(NamedTuple):
    public: bytes
    message: bytes
    signature: bytes


class Keys(ABC):
    def __init__(self, curve: str) -> None:
        self.group = group_of(curve)
        self.order = self.group.order
        self.times = Multiples(self.group, self.group.generator)

    @abstractmethod
    def scalar(self, secret: bytes) -> int: ...

    @abstractmethod
    def encode(self, point: Point) -> bytes:
        """As a public key."""

    @abstractmethod
    def non_keys(self) -> dict[str, bytes]:
        """Public keys to refuse, by what is wrong with them."""

    def non_secrets(self) -> dict[str, bytes]:
        return {}

    def edge_secrets(self) -> dict[str, bytes]:
        return {"secret of all 0": bytes(32), "secret of all 0xff": b"\xff" * 32}

    def public_key(self, secret: bytes) -> bytes:
        return self.encode(self.times(self.scalar(secret)))

    def walk(self, random: Random) -> Iterator[Known]:
        """Different points, for one addition each."""
        multiple, step = (random.randrange(1, self.order) for _ in range(2))
        point, stride = self.times(multiple), self.times(step)
        while True:
            yield Known(multiple, point)
            multiple, point = (multiple + step) % self.order, self.group.add(point, stride)


class Exchange(Keys):
    @abstractmethod
    def shared(self, secret: bytes, peers_multiple: int) -> bytes: ...

    def odd_keys(self, peer: Known) -> dict[str, bytes]:
        """Other encodings of this key, which must give the same secret."""
        return {}


class Signatures(Keys):
    @abstractmethod
    def signature(self, key: Known, nonce: Known, message: bytes) -> bytes: ...

    @abstractmethod
    def only_signature(self, secret: bytes, message: bytes) -> bytes | None:
        """None where there are many."""

    def is_signature(self, secret: bytes, message: bytes, signature: bytes) -> bool:
        return signature == self.only_signature(secret, message)

    @abstractmethod
    def forgeries(self, signed: Signed) -> dict[str, Signed]:
        """Those that are made without a valid one."""

    @abstractmethod
    def overflows(self, signed: Signed) -> dict[str, Signed]:
        """Right modulo the order, and out of range."""

    def twins(self, signed: Signed) -> dict[str, Signed]:
        """As valid as this one, and as likely."""
        return {}

    def rarities(self, signed: Signed) -> dict[str, Signed]:
        """Valid ones under a key that was chosen to make them so."""
        return {}
