"""The vector fields at their bounds, and what the kernel on doubles asks of its surroundings."""

import ctypes
import math
import random
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.measure.known_answers import load_cases
from tests.kernels.checks import ENTRIES

P = 2**255 - 19
ON_DOUBLES = ENTRIES["curve13318.scalarmult.avx-float"]
# The instruction set, macros, radix, sizes of the factors, and the size of a carried product.
INTEGERS = "-DWITH_INTEGERS"
BACK_ENDS = {
    "karatsuba": ("avx", [], 21.25, [(4.049, 4.049), (2, 8.19), (8.19, 2)], 1.002),
    "schoolbook": ("avx", ["-DFE_SCHOOLBOOK"], 21.25, [(4.049, 4.049), (8.19, 2)], 1.002),
    "two-way": ("avx", [INTEGERS, "-DFE_TWO_WAY"], 25.5, [(4.1, 3.3)], 2.02),
    "four-way": ("avx2", [INTEGERS], 25.5, [(4.1, 3.3)], 1.01),
}


@pytest.fixture
def load_driver(bench, tmp_path):
    def load(name, feature, flags, compiler="gcc"):
        if feature not in bench.machine.environment.features:
            pytest.skip(f"this processor lacks {feature}")
        source, built, library = Path(__file__).with_name(name), tmp_path / "o.o", tmp_path / "l.so"
        common = ["-O2", "-fPIC", f"-m{feature}", f"-I{KERNELS}"]
        subprocess.run([compiler, *common, *flags, "-c", source, "-o", built], check=True)
        # Linking with -ffast-math would change this process's MXCSR.
        subprocess.run([compiler, "-shared", built, "-o", library], check=True)
        return ctypes.CDLL(library)

    return load


class Limbs:
    def __init__(self, radix, *, signed):
        self.starts = [math.ceil(radix * i) for i in range(round(255 / radix))]
        ends = [*self.starts[1:], 255]
        self.halves = [2 ** (end - at - 1) for at, end in zip(self.starts, ends, strict=True)]
        self.array = ctypes.c_int64 * len(self.starts)
        self.other_sign = -1 if signed else 0

    def extreme(self, size, rng):
        """Karatsuba's middle product is largest when the two halves have opposite signs."""
        count, signs = len(self.starts), (1, self.other_sign)
        by_half = [rng.choice(signs)] * (count // 2) + [rng.choice(signs)] * (count // 2)
        pattern = by_half if rng.random() < 0.7 else rng.choices((*signs, 0), k=count)
        pairs = zip(pattern, self.halves, strict=True)
        return self.array(*(sign * (int(size * half) - rng.randrange(8)) for sign, half in pairs))

    def value(self, limbs):
        return sum(limb << at for limb, at in zip(limbs, self.starts, strict=True)) % P

    def size(self, limbs):
        return max(abs(limb) / half for limb, half in zip(limbs, self.halves, strict=True))


@pytest.mark.parametrize("name", BACK_ENDS)
def test_field_is_exact_at_its_bounds(load_driver, name, case_count):
    feature, flags, radix, factor_sizes, carried = BACK_ENDS[name]
    field = load_driver("fp25519_lanes_driver.c", feature, ["-DCB_CHECK", *flags])
    limbs, rng = Limbs(radix, signed=name != "two-way"), random.Random(name)
    result = limbs.array()
    for _ in range(10 * case_count):
        f, g = (limbs.extreme(size, rng) for size in rng.choice(factor_sizes))
        field.multiply(result, f, g)
        assert limbs.value(result) == limbs.value(f) * limbs.value(g) % P, (list(f), list(g))
        assert limbs.size(result) <= carried
        if name != "two-way":
            multiple = limbs.extreme(2**16.99, rng)
            field.carry_multiple(result, multiple)
            assert limbs.value(result) == limbs.value(multiple), list(multiple)
            assert limbs.size(result) <= (1.08 if name == "four-way" else carried)


def assert_right_under(kernel, state):
    for case in load_cases(KERNELS, ON_DOUBLES)[-5:]:
        output = ctypes.create_string_buffer(64)
        assert kernel.multiply_under(state, output, bytes.fromhex(case.input)) == state
        assert output.raw.hex() == case.answer


def test_mxcsr_is_set_checked_and_restored(load_driver):
    kernel = load_driver("curve13318_mxcsr_driver.c", "avx", [])
    rounding_up, towards_zero, every_flag_raised, every_trap_enabled = 0x5F80, 0x7F80, 0x1FBF, 0x40
    for state in (rounding_up, towards_zero, every_flag_raised, every_trap_enabled):
        assert_right_under(kernel, state)

    kernel.accepts_product.argtypes = [ctypes.c_double] * 2
    kernel.accepts_product.restype = ctypes.c_bool
    assert kernel.accepts_product(0.1, 0.1)
    assert not kernel.accepts_product(1e300, 1e300)
    assert not kernel.accepts_product(1e-300, 1e-300)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_fast_math_neither_fuses_nor_reorders(load_driver, tmp_path, compiler):
    kernel = load_driver("curve13318_mxcsr_driver.c", "fma", ["-O3", "-ffast-math"], compiler)
    assert_right_under(kernel, 0x1F80)
    code = subprocess.check_output(["objdump", "-d", tmp_path / "o.o"], text=True)
    assert "vmulpd" in code
    assert not [name for name in ("vfmadd", "vfmsub", "vfnm") if name in code]
