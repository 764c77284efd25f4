"""Scalar multiplication on the NIST binary curves by OpenSSL, from its own curve parameters."""

import ctypes
import ctypes.util
from functools import cache

from curvebench_worker.reference.binary_curve import IDENTITY, BinaryCurve

OPENSSL_NAMES = {"b233": "sect233r1", "b409": "sect409r1", "k233": "sect233k1", "k409": "sect409k1"}
UNCOMPRESSED = 4
POINTER, SIZE, INT, BYTES = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_char_p
SIGNATURES = {
    "OBJ_sn2nid": (INT, BYTES),
    "BN_new": (POINTER,),
    "BN_bin2bn": (POINTER, BYTES, INT, POINTER),
    "EC_GROUP_new_by_curve_name": (POINTER, INT),
    "EC_POINT_new": (POINTER, POINTER),
    "EC_POINT_oct2point": (INT, POINTER, POINTER, BYTES, SIZE, POINTER),
    "EC_POINT_point2oct": (SIZE, POINTER, POINTER, INT, BYTES, SIZE, POINTER),
    "EC_POINT_mul": (INT, *[POINTER] * 6),
}


def nonzero(result, function, _arguments):
    assert result, f"OpenSSL's {function.__name__} failed"
    return result


@cache
def libcrypto():
    name = ctypes.util.find_library("crypto")
    assert name, "OpenSSL's libcrypto is not installed"
    library = ctypes.CDLL(name)
    for function_name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, function_name)
        function.restype, function.argtypes, function.errcheck = result, arguments, nonzero
    return library


class NistBinaryCurve(BinaryCurve):
    def __init__(self, id_):
        super().__init__(id_)
        ssl = libcrypto()
        self.group = ssl.EC_GROUP_new_by_curve_name(ssl.OBJ_sn2nid(OPENSSL_NAMES[id_].encode()))
        self.scalar = ssl.BN_new()
        self.point, self.product = ssl.EC_POINT_new(self.group), ssl.EC_POINT_new(self.group)

    def multiply(self, scalar, p):
        ssl, given = libcrypto(), bytes([UNCOMPRESSED]) + self.encode(p)
        ssl.BN_bin2bn(scalar.to_bytes(self.scalar_size), self.scalar_size, self.scalar)
        ssl.EC_POINT_oct2point(self.group, self.point, given, len(given), None)
        ssl.EC_POINT_mul(self.group, self.product, None, self.point, self.scalar, None)
        out = ctypes.create_string_buffer(len(given))
        length = ssl.EC_POINT_point2oct(self.group, self.product, UNCOMPRESSED, out, len(out), None)
        x, y = out.raw[1 : 1 + self.size], out.raw[1 + self.size :]
        return IDENTITY if length == 1 else (int.from_bytes(x), int.from_bytes(y))

    def case(self, scalar, point):
        product = self.multiply(scalar, point)
        given = scalar.to_bytes(self.scalar_size) + self.encode(point)
        return (given.hex(), self.encode(product).hex()), product

    def random_cases(self, count, rng):
        point = self.generator
        for _ in range(count):
            case, point = self.case(rng.randrange(1, self.order), point)
            yield case

    def edge_cases(self):
        """Scalars around 0 and the order, as they are and as halving sees them, and long runs."""
        top, bits = 1 << 8 * self.scalar_size, self.order.bit_length()
        near = range(-40, 41)
        scalars = [*range(70), *range(self.order - 140, self.order + 3), top - 1]
        scalars += [k * pow(2, -bits, self.order) % self.order for k in near]
        scalars += [(1 << n) + step for n in range(40, bits, 7) for step in (-1, 0, 1)]
        halvings = range(bits if self.a else 0)  # no kernel halves where a is 0
        scalars += [k * pow(2, -n, self.order) % self.order for n in halvings for k in (1, -3)]
        return [self.case(scalar, self.generator)[0] for scalar in scalars]
