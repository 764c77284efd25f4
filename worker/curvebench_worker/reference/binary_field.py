"""Binary fields from their definitions. An element is an integer, bit i for z^i."""

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from operator import getitem, xor

LinearMap = Callable[[int], int]


class BinaryField:
    def __init__(self, *exponents: int) -> None:
        self.bits, *self.tail = exponents
        self.modulus = sum(1 << exponent for exponent in exponents)
        self.size = (self.bits + 7) // 8

    def reduce(self, a: int) -> int:
        while high := a >> self.bits:
            a ^= high << self.bits
            for exponent in self.tail:
                a ^= high << exponent
        return a

    def mul(self, a: int, b: int) -> int:
        multiples, product = _sums([b, b << 1, b << 2, b << 3]), 0
        for byte in a.to_bytes((a.bit_length() + 7) // 8):
            product = product << 8 ^ multiples[byte >> 4] << 4 ^ multiples[byte & 15]
        return self.reduce(product)

    def sqr(self, a: int, times: int = 1) -> int:
        for _ in range(times):
            a = self.reduce(int(f"{a:b}", 4))
        return a

    @cached_property
    def sqrt(self) -> LinearMap:
        return self._squarings(self.bits - 1)

    @cached_property
    def multi_sqr(self) -> LinearMap:
        """Half as many squarings as an element has bits."""
        return self._squarings(self.bits // 2)

    @cached_property
    def half_trace(self) -> LinearMap:
        images: list[int] = []
        for i in range(self.bits):
            if i and i % 2 == 0:
                images.append(self.sqr(images[i // 2]))
                continue
            total = 0
            for _ in range(self.bits // 2 + 1):
                total = self.sqr(total, 2) ^ 1 << i
            images.append(total)
        return self._tabulated(images)

    def trace(self, a: int) -> int:
        return (a & self._bits_of_trace_one).bit_count() % 2

    @cached_property
    def _bits_of_trace_one(self) -> int:
        halves = (self.half_trace(1 << i) for i in range(self.bits))
        return sum((self.sqr(half) ^ half ^ 1 << i) << i for i, half in enumerate(halves))

    def invert(self, a: int) -> int:
        """By Euclid's algorithm. The inverse of 0 is 0."""
        u, v, g, h = a, self.modulus, 1, 0
        while u > 1:
            shift = u.bit_length() - v.bit_length()
            if shift < 0:
                u, v, g, h, shift = v, u, h, g, -shift
            u, g = u ^ v << shift, g ^ h << shift
        return g if u else 0

    def decode_any(self, given: bytes) -> int:
        return int.from_bytes(given) % (1 << self.bits)

    def encode(self, *values: int) -> bytes:
        return b"".join(value.to_bytes(self.size) for value in values)

    def _squarings(self, times: int) -> LinearMap:
        of_z, images = self.sqr(2, times), [1]
        while len(images) < self.bits:
            images.append(self.mul(images[-1], of_z))
        return self._tabulated(images)

    def _tabulated(self, images: Sequence[int]) -> LinearMap:
        """The linear map that takes z^i to images[i]."""
        tables = [_sums(images[at : at + 8]) for at in range(0, self.bits, 8)]
        return lambda a: reduce(xor, map(getitem, tables, a.to_bytes(self.size, "little")))


def _sums(terms: Sequence[int]) -> list[int]:
    """Of every subset, which the bits of its index choose."""
    sums = [0]
    for term in terms:
        sums += [each ^ term for each in sums]
    return sums


FIELDS = {
    "gf233": BinaryField(233, 74, 0),
    "gf251": BinaryField(251, 7, 4, 2, 0),
    "gf409": BinaryField(409, 87, 0),
}
