"""The tuned kernels' fields against big integers, and their proof of bounds against itself."""

import ctypes
import random
import subprocess
import sys
from pathlib import Path

import pytest

from curvebench.resources import KERNELS
from tests.kernels.reference import CURVES

# The flags, the curve that has the prime, and the bits of the Montgomery radix.
FIELDS = [
    (["-DCURVE_25519"], "curve25519", 0),
    (["-DCURVE_25519", "-DWITH_IFMA"], "curve25519", 0),
    (["-DCURVE_TED256189"], "ted256189", 0),
    (["-DCURVE_P521"], "p521", 0),
    (["-DCURVE_P256"], "p256", 264),
    (["-DCURVE_P384"], "p384", 396),
    (["-DCURVE_BRAINPOOLP512R1"], "brainpoolp512r1", 528),
]


@pytest.fixture(scope="module", params=FIELDS, ids=lambda field: "".join(field[0]))
def field(request, tmp_path_factory, bench):
    if missing := {"avx2", "fma"} - set(bench.machine.environment.features):
        pytest.skip(f"this processor lacks {', '.join(sorted(missing))}")
    defines, curve, radix_bits = request.param
    library = tmp_path_factory.mktemp("vector") / "field.so"
    flags = ["-O1", "-mavx2", "-mfma", "-DCB_CHECK", "-shared", "-fPIC", f"-I{KERNELS}", *defines]
    driver = Path(__file__).with_name("vector_driver.c")
    subprocess.run(["gcc", *flags, driver, "-o", library, "-lm"], check=True)
    return library, int(CURVES[curve]["field"]["p"], 16), 2**radix_bits


def operands(p, rng, count):
    """Limbs at their extremes, whichever of the widths in use, then random values."""
    bits = p.bit_length()
    halves = [sum(1 << bit - 1 for bit in range(width, bits, width)) for width in (43, 44, 51)]
    halves += [sum(1 << -(-bits * i // n) - 1 for i in range(1, n + 1)) % p for n in (6, 12)]
    edges = [0, 1, 2, p - 1, p - 2, p // 2, p // 2 + 1, *halves, *(half - 1 for half in halves)]
    powers = [(1 << bit) - step for bit in range(1, bits, 9) for step in (0, 1)]
    return [*edges, *powers, *(rng.randrange(p) for _ in range(count))]


def call(function, *numbers, extra=()):
    result = ctypes.create_string_buffer(72)
    function(result, *(number.to_bytes(72, "little") for number in numbers), *extra)
    return int.from_bytes(result.raw, "little")


def test_products_and_inverses_agree_with_big_integers(field, case_count):
    path, p, radix = field
    library, rng = ctypes.CDLL(path), random.Random(p)
    values = operands(p, rng, case_count)
    for a in values:
        assert call(library.invert, a) == (a and pow(a, -1, p))
        for b in (a, rng.choice(values[:17]), rng.choice(values)):
            assert call(library.multiply, a, b, extra=[1]) * radix % p == a * b % p


def test_a_formula_that_could_overflow_aborts_even_on_zeros(field):
    program = (
        "import ctypes, sys; zero = bytes(72); "
        "ctypes.CDLL(sys.argv[1]).multiply(ctypes.create_string_buffer(72), zero, zero, 500)"
    )
    done = subprocess.run([sys.executable, "-c", program, field[0]], capture_output=True, text=True)
    assert done.returncode == -6
    assert "require_at_most: Assertion" in done.stderr
