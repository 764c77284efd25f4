"""The paired binary arithmetic at its bounds, and its formulas in their exceptional cases."""

import ctypes
import itertools
import random
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.reference.binary_curve import IDENTITY, BinaryCurve

NEEDS = ["pclmul", "avx2"]


class Driver:
    def __init__(self, name, library):
        self.curve, self.library = BinaryCurve(name), library
        self.field, self.rng = self.curve.field, random.Random(name)
        self.size = 32 if self.field.bits < 256 else 64

    def call(self, function, count, *operands):
        given = b"".join(operand.to_bytes(self.size, "little") for operand in operands)
        result = ctypes.create_string_buffer(count * self.size)
        self.library[function](result, ctypes.create_string_buffer(given))
        starts = range(0, count * self.size, self.size)
        return [int.from_bytes(result.raw[i : i + self.size], "little") for i in starts]

    def term(self, point):
        x, y = point
        return x ^ self.field.mul(y, self.field.invert(x)), x

    def projective(self, point):
        z = 0 if point == IDENTITY else self.rng.getrandbits(self.field.bits)
        slope, x = self.term(point)
        return self.field.mul(x, z), self.field.mul(slope, z), z

    def affine(self, x, slope, z):
        inverse = self.field.invert(z)
        x, slope = self.field.mul(x, inverse), self.field.mul(slope, inverse)
        return x, self.field.mul(x, x ^ slope)

    def points(self, *scalars):
        points = [self.curve.multiply(k, self.curve.generator) for k in scalars]
        return [*points, *map(self.curve.negate, points)]


@pytest.fixture(scope="module")
def drivers(bench, tmp_path_factory):
    """With 256-bit carry-less products where the processor has them."""
    features = set(bench.machine.environment.features)
    if missing := set(NEEDS) - features:
        pytest.skip(f"this processor lacks {', '.join(sorted(missing))}")
    flags = [f"-m{name}" for name in [*NEEDS, "vpclmulqdq"] if name in features]
    source, folder = Path(__file__).with_name("binary_pairs_driver.c"), tmp_path_factory.mktemp("p")

    def build(name):
        path = folder / f"{name}.so"
        command = ["gcc", "-O1", "-shared", "-fPIC", "-DCB_CHECK", f"-I{KERNELS}", *flags]
        subprocess.run([*command, f'-DCURVE="curve/{name}.h"', source, "-o", path], check=True)
        return Driver(name, ctypes.CDLL(path))

    return {name: build(name) for name in ("curve2251", "b233", "b409")}


@pytest.mark.parametrize(("name", "bits"), [("curve2251", 256), ("b233", 256), ("b409", 409)])
def test_products_of_loose_pairs(drivers, name, bits):
    driver, ones = drivers[name], 2**bits - 1
    field = driver.field
    drawn = [driver.rng.getrandbits(bits) for _ in range(20)]
    operands = [*(1 << i for i in range(bits)), 0, ones, ones // 3, *drawn]
    for a, b in zip(operands, reversed(operands), strict=True):
        for c, d in itertools.permutations([ones, drawn[0]]):
            products = [field.mul(a, c), field.mul(b, d)]
            sums = [field.mul(a ^ c, c), field.mul(b ^ d, d)]
            squares = [field.sqr(a), field.sqr(b)]
            assert driver.call("products", 6, a, b, c, d) == [*products, *sums, *squares]


# CURVE2251 stands for the Koblitz curves: the formulas depend on a alone, which is 0 in all three.
@pytest.mark.parametrize("name", ["curve2251", "b233", "b409"])
def test_additions_are_complete_in_the_subgroup(drivers, name):
    driver = drivers[name]
    curve, points = driver.curve, driver.points(1, 77)
    for p, q in itertools.product([*points, IDENTITY], repeat=2):
        total = driver.call("add", 3, *driver.projective(p), *driver.projective(q))
        assert driver.affine(*total) == curve.add(p, q)

    ordinary = points[0], points[1]
    for case in itertools.product([*points, IDENTITY], points):
        for (p, s), (q, t) in itertools.permutations([case, ordinary]):
            halves = *driver.projective(p), *driver.term(s), *driver.projective(q), *driver.term(t)
            totals = driver.call("add_terms", 6, *halves)
            assert driver.affine(*totals[:3]) == curve.add(p, s)
            assert driver.affine(*totals[3:]) == curve.add(q, t)


@pytest.mark.parametrize("name", ["b233", "b409"])
def test_doubling_addition_is_complete_in_the_subgroup(drivers, name):
    driver = drivers[name]
    curve = driver.curve
    for p, q in itertools.product([*driver.points(1), IDENTITY], driver.points(1, 2, 4, 77)):
        total = driver.call("double_twice_and_add", 3, *driver.projective(p), *driver.term(q))
        assert driver.affine(*total) == curve.add(curve.multiply(4, p), q)
