"""The IFMA fields at the limits that their proof of bounds assumes, which no scalar reaches."""

import ctypes
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS
from tests.kernels.reference import CURVES

# The curve, its define, its limbs, their width, and the bits of the Montgomery radix.
FIELDS = [
    ("curve13318", "CURVE_13318", 5, 51, 0),
    ("p256", "CURVE_P256", 5, 52, 260),
    ("p384", "CURVE_P384", 8, 52, 416),
    ("p521", "CURVE_P521", 11, 52, 520),
    ("brainpoolp512r1", "CURVE_BRAINPOOLP512R1", 10, 52, 520),
]


@dataclass
class Field:
    library: ctypes.CDLL
    p: int
    count: int
    width: int
    radix: int

    def call(self, name, *operands):
        limbs = ctypes.c_int64 * self.count
        result = limbs()
        getattr(self.library, name)(result, *(limbs(*operand) for operand in operands))
        return list(result)

    def value(self, limbs):
        return sum(limb << self.width * i for i, limb in enumerate(limbs))


@pytest.fixture(scope="module", params=FIELDS, ids=lambda field: field[0])
def field(request, tmp_path_factory, bench):
    features = set(bench.machine.environment.features)
    if "avx2" not in features:
        pytest.skip("this processor lacks avx2")
    curve, define, count, width, radix_bits = request.param
    library = tmp_path_factory.mktemp("ifma") / "field.so"
    flags = ["-O1", "-mavx2", "-DCB_CHECK", "-shared", "-fPIC", f"-I{KERNELS}", f"-D{define}"]
    flags += ["-mavx512vl", "-mavx512ifma"] * ("avx512ifma" in features)
    driver = Path(__file__).with_name("ifma_driver.c")
    subprocess.run(["gcc", *flags, driver, "-o", library, "-lm"], check=True)
    p = int(CURVES[curve]["field"]["p"], 16)
    return Field(ctypes.CDLL(library), p, count, width, 2**radix_bits)


def extremes(limits, rng, count):
    yield limits
    for _ in range(count):
        yield [rng.choice([0, 1, limit, limit, rng.randrange(limit)]) for limit in limits]


def test_carries_whatever_the_limbs_may_hold(field, case_count):
    rng = random.Random(field.p)
    for sizes in extremes(field.call("capacities"), rng, 10 * case_count):
        mixed = [rng.choice([size, -size]) for size in sizes]
        for wide in (sizes, [-size for size in sizes], mixed):
            assert (field.value(field.call("carry", wide)) - field.value(wide)) % field.p == 0


def test_multiplies_the_largest_carried_limbs(field, case_count):
    rng = random.Random(field.p)
    if field.width == 51:
        limits = [2**51 + 2**18] * field.count
    else:
        unit = 2 ** (52 * (field.count - 1))
        top_of_p = (field.p + unit // 256) // unit
        limits = [2**52 - 1] * (field.count - 1) + [9 * top_of_p // 4]
    operands = list(extremes(limits, rng, 10 * case_count))
    for a in operands:
        for b in (a, rng.choice(operands)):
            found = field.value(field.call("multiply_add", a, b)) * field.radix
            assert (found - (field.value(a) + field.value(b)) * field.value(b)) % field.p == 0
