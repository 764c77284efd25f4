"""Binary fields and curves from their definitions. An element is an integer, bit i for z^i."""

import json

from curvebench.core.resources import KERNELS

CURVES = json.loads((KERNELS / "curves.json").read_text())["curves"]
IDENTITY = (0, 0)


class BinaryField:
    def __init__(self, *exponents):
        self.bits, *self.tail = exponents
        self.modulus = sum(1 << exponent for exponent in exponents)
        self.size = (self.bits + 7) // 8

    def reduce(self, a):
        while high := a >> self.bits:
            a ^= high << self.bits
            for exponent in self.tail:
                a ^= high << exponent
        return a

    def mul(self, a, b):
        multiples = [0]
        for bit in range(4):
            multiples += [multiple ^ b << bit for multiple in multiples]
        product = 0
        for digit in f"{a:x}":
            product = product << 4 ^ multiples[int(digit, 16)]
        return self.reduce(product)

    def sqr(self, a, times=1):
        for _ in range(times):
            a = self.reduce(int(f"{a:b}", 4))
        return a

    def sqrt(self, a):
        return self.sqr(a, self.bits - 1)

    def half_trace(self, a):
        total = 0
        for _ in range(self.bits // 2 + 1):
            total = self.sqr(total, 2) ^ a
        return total

    def trace(self, a):
        half = self.half_trace(a)
        return self.sqr(half) ^ half ^ a

    def invert(self, a):
        """By Euclid's algorithm. The inverse of 0 is 0."""
        u, v, g, h = a, self.modulus, 1, 0
        while u > 1:
            shift = u.bit_length() - v.bit_length()
            if shift < 0:
                u, v, g, h, shift = v, u, h, g, -shift
            u, g = u ^ v << shift, g ^ h << shift
        return g if u else 0

    def decode_any(self, given):
        return int.from_bytes(given) % 2**self.bits

    def encode(self, *values):
        return b"".join(value.to_bytes(self.size) for value in values)


FIELDS = {
    "gf233": BinaryField(233, 74, 0),
    "gf251": BinaryField(251, 7, 4, 2, 0),
    "gf409": BinaryField(409, 87, 0),
}


class BinaryCurve:
    """The affine group law. A point is a pair."""

    def __init__(self, id_):
        spec = CURVES[id_]
        self.field = FIELDS[f"gf{spec['field']['m']}"]
        self.a, self.b = (int(spec["coefficients"][name], 16) for name in "ab")
        self.order, self.scalar_size = int(spec["order"], 16), spec["scalar_bytes"]
        self.generator = tuple(int(spec["generator"][name], 16) for name in "xy")

    def negate(self, p):
        return p[0], p[0] ^ p[1]

    def add(self, p, q):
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

    def multiply(self, scalar, p):
        total = IDENTITY
        for bit in f"{scalar:b}":
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, p)
        return total

    def encode(self, p):
        return self.field.encode(*p)

    def decode(self, given):
        return int.from_bytes(given[: self.field.size]), int.from_bytes(given[self.field.size :])
