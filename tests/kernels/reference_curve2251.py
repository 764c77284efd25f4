"""Scalar multiplication on CURVE2251 by OpenSSL's code for any binary curve."""

from curvebench_worker.reference.binary_curve import BinaryCurve
from tests.kernels.reference_binary import POINTER, UNCOMPRESSED, NistBinaryCurve, libcrypto


class Curve2251(NistBinaryCurve):
    def __init__(self):
        BinaryCurve.__init__(self, "curve2251")
        ssl = libcrypto()
        new_group, set_generator = ssl.EC_GROUP_new_curve_GF2m, ssl.EC_GROUP_set_generator
        new_group.restype = POINTER
        new_group.argtypes = set_generator.argtypes = [POINTER] * 4
        modulus, a, b, order, cofactor = (
            ssl.BN_bin2bn(number.to_bytes(32), 32, None)
            for number in (self.field.modulus, self.a, self.b, self.order, 4)
        )
        self.group = new_group(modulus, a, b, None)
        self.scalar = ssl.BN_new()
        self.point, self.product = ssl.EC_POINT_new(self.group), ssl.EC_POINT_new(self.group)
        generator = bytes([UNCOMPRESSED]) + self.encode(self.generator)
        ssl.EC_POINT_oct2point(self.group, self.point, generator, len(generator), None)
        assert set_generator(self.group, self.point, order, cofactor)
