"""Each operation against big integers, with limbs at the bounds that its contract allows."""

import ctypes
import random
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS

P = 2**255 - 19
LARGEST_LIMB = 8 * (2**51 + 2**18)

OPERATIONS = {
    "mul": lambda a, b: a * b,
    "sqr": lambda a, b: a * a,
    "add": lambda a, b: a + b,
    "sub_bounded": lambda a, b: a - b,
    "mul_small": lambda a, b: a * (2**32 - 1),
    "negate": lambda a, b: -a,
    "carry": lambda a, b: a,
    "invert": lambda a, b: pow(a, P - 2, P),
    "invert_var": lambda a, b: pow(a, P - 2, P),
}


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    library = tmp_path_factory.mktemp("radix51") / "field.so"
    driver = Path(__file__).with_name("fp25519_radix51_driver.c")
    flags = ["-O2", "-DCB_CHECK", "-shared", "-fPIC", f"-I{KERNELS}"]
    subprocess.run(["gcc", *flags, driver, "-o", library, "-lgmp"], check=True)
    return ctypes.CDLL(library)


def operands(rng, count):
    around_p = [[2**51 - 19 + step, *[2**51 - 1] * 4] for step in (-1, 0, 1, 18, 19)]
    edges = (0, 1, 2**51 - 19, 2**51 - 1, 2**51, LARGEST_LIMB)
    return [
        [0] * 5,
        [1, 0, 0, 0, 0],
        [LARGEST_LIMB] * 5,
        *around_p,
        *([rng.choice(edges) for _ in range(5)] for _ in range(count)),
        *([rng.randint(0, LARGEST_LIMB) for _ in range(5)] for _ in range(count)),
    ]


@pytest.mark.parametrize("name", OPERATIONS)
def test_agrees_with_big_integers(field, name, case_count):
    rng = random.Random(name)
    result, limbs = ctypes.create_string_buffer(32), ctypes.c_uint64 * 5
    for pair in zip(operands(rng, case_count), operands(rng, case_count), strict=True):
        getattr(field, name)(result, *(limbs(*each) for each in pair))
        values = (sum(limb << 51 * i for i, limb in enumerate(each)) for each in pair)
        assert int.from_bytes(result.raw) == OPERATIONS[name](*values) % P, pair
