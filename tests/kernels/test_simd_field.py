"""The four-lane fields against big integers, and their proof of bounds against itself."""

import ctypes
import random
import subprocess
import sys
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS
from tests.kernels.reference import CURVES

# The flags, and the curve that has the prime.
FIELDS = [
    ([], "curve25519"),
    (["-DWITH_IFMA"], "curve25519"),
    (["-DCURVE_TED256189"], "ted256189"),
]


@pytest.fixture(scope="module", params=FIELDS, ids=["25519", "25519-ifma", "256189"])
def field(request, tmp_path_factory, bench):
    if missing := {"avx2", "fma"} - set(bench.machine.environment.features):
        pytest.skip(f"this processor lacks {', '.join(sorted(missing))}")
    defines, curve = request.param
    library = tmp_path_factory.mktemp("vector") / "field.so"
    flags = ["-O1", "-mavx2", "-mfma", "-DCB_CHECK", "-shared", "-fPIC", f"-I{KERNELS}", *defines]
    driver = Path(__file__).with_name("simd_driver.c")
    subprocess.run(["gcc", *flags, driver, "-o", library, "-lm"], check=True)
    return library, int(CURVES[curve]["field"]["p"], 16)


def operands(p, rng, count):
    """Limbs at their extremes, whichever of the widths in use, then random values."""
    bits = p.bit_length()
    halves = [sum(1 << bit - 1 for bit in range(width, bits, width)) for width in (43, 51)]
    halves.append(sum(1 << -(-bits * i // 6) - 1 for i in range(1, 7)) % p)
    edges = [0, 1, 2, p - 1, p - 2, p // 2, p // 2 + 1, *halves, *(half - 1 for half in halves)]
    powers = [(1 << bit) - step for bit in range(1, bits, 9) for step in (0, 1)]
    return [*edges, *powers, *(rng.randrange(p) for _ in range(count))]


def call(function, *numbers, extra=()):
    result = ctypes.create_string_buffer(72)
    function(result, *(number.to_bytes(72, "little") for number in numbers), *extra)
    return int.from_bytes(result.raw, "little")


def test_products_and_inverses_agree_with_big_integers(field, case_count):
    path, p = field
    library, rng = ctypes.CDLL(path), random.Random(p)
    values = operands(p, rng, case_count)
    for a in values:
        assert call(library.invert, a) == (a and pow(a, -1, p))
        for b in (a, rng.choice(values[:13]), rng.choice(values)):
            assert call(library.multiply, a, b, extra=[1]) == a * b % p


def test_a_formula_that_could_overflow_aborts_even_on_zeros(field):
    program = (
        "import ctypes, sys; zero = bytes(72); "
        "ctypes.CDLL(sys.argv[1]).multiply(ctypes.create_string_buffer(72), zero, zero, 500)"
    )
    done = subprocess.run([sys.executable, "-c", program, field[0]], capture_output=True, text=True)
    assert done.returncode == -6
    assert "require_at_most: Assertion" in done.stderr
