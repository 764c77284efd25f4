"""The field of the GLS curves: a + b i modulo 2^127 - 1."""

from dataclasses import dataclass
from typing import Self

P = 2**127 - 1


@dataclass(frozen=True, slots=True)
class Fp2:
    """An integer may stand on the right of an operator."""

    real: int
    imag: int = 0

    def __add__(self, other: "Fp2 | int") -> "Fp2":
        return Fp2((self.real + other.real) % P, (self.imag + other.imag) % P)

    def __sub__(self, other: "Fp2 | int") -> "Fp2":
        return Fp2((self.real - other.real) % P, (self.imag - other.imag) % P)

    def __mul__(self, other: "Fp2 | int") -> "Fp2":
        a, b, c, d = self.real, self.imag, other.real, other.imag
        return Fp2((a * c - b * d) % P, (a * d + b * c) % P)

    def __truediv__(self, other: "Fp2 | int") -> "Fp2":
        """The inverse of 0 is 0."""
        norm = (other.real**2 + other.imag**2) % P
        return self * Fp2(other.real, -other.imag) * (norm and pow(norm, -1, P))

    def __mod__(self, _: int) -> Self:
        """It is always reduced. This lets one formula serve integers too."""
        return self

    def __bytes__(self) -> bytes:
        return self.real.to_bytes(16) + self.imag.to_bytes(16)

    @staticmethod
    def of(raw: bytes) -> "Fp2":
        return Fp2(int.from_bytes(raw[:16]) % P, int.from_bytes(raw[16:]) % P)


ZERO, ONE = Fp2(0), Fp2(1)
