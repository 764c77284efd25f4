"""The binary fields and their point formulas against the definitions, on every back end."""

import ctypes
import itertools
import random
import subprocess
from functools import cache
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.reference.binary_curve import IDENTITY, BinaryCurve

BACK_ENDS = {
    "sse": ["-mpclmul", "-msse4.1"],
    "avx2": ["-mpclmul", "-mavx2"],
    "vpclmulqdq": ["-mpclmul", "-mavx2", "-mvpclmulqdq"],
    "comb-and-byte-tables": ["-msse4.1", "-DFE_COMB", "-DFE_BYTE_TABLES", "-DCB_CHECK"],
}
CURVES = {name: BinaryCurve(name) for name in ("b233", "curve2251", "b409")}
# Only the largest field has code for VPCLMULQDQ.
BUILDS = [b for b in itertools.product(CURVES, BACK_ENDS) if b[1] != "vpclmulqdq" or b[0] == "b409"]


def compile_driver(bench, folder, curve, flags):
    needs = {flag.removeprefix("-m") for flag in flags if flag.startswith("-m")}
    if missing := needs - set(bench.machine.environment.features):
        pytest.skip(f"this processor lacks {', '.join(sorted(missing))}")
    path = folder / "driver.so"
    defines = [f'-DFIELD="field/binary/gf{curve.field.bits}.h"', f"-DCURVE_A={curve.a}"]
    source = Path(__file__).with_name("binary_driver.c")
    command = ["gcc", "-O1", "-shared", "-fPIC", f"-I{KERNELS}", *flags, *defines, source]
    subprocess.run([*command, "-o", path], check=True)
    library = ctypes.CDLL(path)
    library.start(curve.field.encode(curve.b))

    def call(function, *operands):
        result = ctypes.create_string_buffer(2 * curve.field.size)
        library[function](result, curve.field.encode(*operands))
        return int.from_bytes(result.raw[: curve.size]), int.from_bytes(result.raw[curve.size :])

    return call


@pytest.fixture(scope="module", params=BUILDS, ids="-".join)
def driver(request, bench, tmp_path_factory):
    name, back_end = request.param
    folder = tmp_path_factory.mktemp("binary")
    return CURVES[name], compile_driver(bench, folder, CURVES[name], BACK_ENDS[back_end])


@cache
def operands(field):
    """Every monomial, which settles a linear map, then dense and random elements."""
    rng = random.Random(field.bits)
    ones = 2**field.bits - 1
    dense = [0, ones, ones // 3, ones - ones // 3, *(ones >> n for n in range(1, field.bits, 31))]
    drawn = [rng.getrandbits(field.bits) for _ in range(20)]
    return [*(1 << i for i in range(field.bits)), *dense, *drawn]


def test_products(driver):
    curve, call = driver
    field = curve.field
    for a, b in itertools.product(operands(field), [2**field.bits - 1, *operands(field)[-2:]]):
        assert call("field_mul", a, b)[0] == call("field_mul", b, a)[0] == field.mul(a, b)
        assert call("field_mul_plus_sqr", a, b)[0] == field.mul(a ^ b, b)


@cache
def half_traces(field):
    return [field.half_trace(a) for a in operands(field)]


def test_linear_maps(driver):
    curve, call = driver
    field = curve.field
    for a, half_trace in zip(operands(field), half_traces(field), strict=True):
        assert call("field_sqr", a, 0)[0] == field.sqr(a)
        assert call("field_sqrt", field.sqr(a), 0)[0] == a
        assert call("field_half_trace_var", a, 0)[0] == half_trace
        assert call("field_trace_element", a, 0)[0] == field.sqr(half_trace) ^ half_trace ^ a


def test_inversions(driver):
    curve, call = driver
    for a in operands(curve.field):
        inverse = curve.field.invert(a)
        assert call("field_invert_var", a, 0)[0] == inverse
        assert call("field_invert", a, 0)[0] == inverse


def test_additions_are_complete(driver):
    curve, call = driver
    field, rng = curve.field, random.Random(0)

    def projective(point):
        z = 0 if point == IDENTITY else rng.getrandbits(field.bits)
        return field.mul(point[0], z), field.mul(point[1], field.sqr(z)), z

    points = [curve.multiply(k, curve.generator) for k in (1, 2, 77)]
    order_two = (0, field.sqrt(curve.b))
    points += [*map(curve.negate, points), order_two, IDENTITY]
    for p, q in itertools.product(points, repeat=2):
        mixed = ["add_mixed", "add_mixed_lopez_dahab"] if q != IDENTITY else []
        for function in ["add", *mixed]:
            assert call(function, *projective(p), *projective(q)) == curve.add(p, q), function


def test_lambda_additions_are_complete_in_the_subgroup(bench, tmp_path):
    curve, rng = CURVES["b233"], random.Random(0)
    field = curve.field
    call = compile_driver(bench, tmp_path, curve, [*BACK_ENDS["sse"], "-DLAMBDA"])

    def projective(point):
        (x, y), z = point, 0 if point == IDENTITY else rng.getrandbits(field.bits)
        return field.mul(x, z), field.mul(x ^ field.mul(y, field.invert(x)), z), z

    points = [curve.multiply(k, curve.generator) for k in (1, 2, 77)]
    points += [*map(curve.negate, points), IDENTITY]
    for p, q in itertools.product(points, repeat=2):
        both, total = (*projective(p), *projective(q)), curve.add(p, q)
        assert call("add", *both) == total
        if q != IDENTITY:
            assert call("add_lambda", *both) == total
            assert call("double_add", *both) == curve.add(p, total)
