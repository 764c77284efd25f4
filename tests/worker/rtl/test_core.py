"""The simulated core against python-ecdsa. Short scalars keep it quick: the loop is the same."""

import json
import random

import pytest
from ecdsa.ellipticcurve import INFINITY, CurveFp, PointJacobi
from ecdsa.numbertheory import is_prime

from curvebench.core.resources import KERNELS
from curvebench_worker.rtl.core import Command, Core
from curvebench_worker.rtl.curve import IDENTITY, Curve
from tests.kernels.reference import PrimeCurve

CURVES = ["p192", "p224", "p256", "secp256k1", "brainpoolp320r1", "p384", "brainpoolp512r1", "p521"]


def affine(point):
    return IDENTITY if point == INFINITY else (point.x(), point.y())


@pytest.fixture(params=CURVES)
def curve_id(request):
    return request.param


@pytest.fixture
def core(simulator, curve_id):
    return Core(simulator, Curve.load(KERNELS, curve_id))


def test_the_addition_has_no_exception(core, curve_id):
    g = PrimeCurve(curve_id).generator
    p, q, minus_p = affine(g * 5), affine(g * 7), affine(g * (core.curve.order - 5))
    sums = [
        ([p, q], affine(g * 12)),
        ([p, p], affine(g * 10)),
        ([p, minus_p], IDENTITY),
        ([p, minus_p, q], q),
        ([IDENTITY, IDENTITY, p, IDENTITY], p),
    ]
    traces = [core.add(*terms) for terms, _ in sums]
    assert [trace.point for trace in traces] == [total for _, total in sums]
    assert len({len(trace.clock[Command.ADD_POINTS]) for trace in traces}) == 1


def test_no_bit_of_the_scalar_moves_a_clock_edge(core, curve_id):
    g, bits = PrimeCurve(curve_id).generator, 19
    scalars = [0, 1, 0x52D3A, 2**bits - 1]
    traces = [core.multiply(scalar, bits, affine(g)) for scalar in scalars]
    assert [trace.point for trace in traces] == [affine(g * scalar) for scalar in scalars]
    assert all(trace.clock == traces[0].clock for trace in traces)


def test_a_blinded_scalar_fills_two_slots(simulator):
    core, g = Core(simulator, Curve.load(KERNELS, "p192")), PrimeCurve("p192").generator
    scalar = random.Random(1).getrandbits(1087) | 1 << 1087
    assert core.multiply(scalar, 1088, affine(g)).point == affine(g * (scalar % core.curve.order))


# 165, 267, 522 and 539 bits leave exactly the five spare bits, and 539 fills all 32 words.
@pytest.mark.parametrize("bits", [116, 165, 267, 522, 539])
def test_any_prime_and_curve_can_be_loaded(simulator, bits):
    rng = random.Random(bits)
    p = next(n for n in range(2**bits - 1, 0, -2) if is_prime(n))
    a, x, y = (rng.randrange(p) for _ in range(3))
    b = (y * y - x**3 - a * x) % p
    scalar = rng.getrandbits(40)
    # The order is unknown, and only the encoding needs it.
    trace = Core(simulator, Curve(p, a, b, order=p)).multiply(scalar, 40, (x, y))
    assert trace.point == affine(PointJacobi(CurveFp(p, a, b), x, y, 1) * scalar)


def test_every_known_answer(core, curve_id, request):
    """A run checks some of each curve's. All of them take minutes, except on the smallest."""
    cases = json.loads((KERNELS / f"vectors/{curve_id}.json").read_text())["cases"]
    if curve_id != "p192" and request.config.getoption("--cases", 100) <= 100:
        cases = cases[-2:-1]
    answers = [core.answer(case["scalar"] + case["point"]) for case in cases]
    assert [answer for answer, _ in answers] == [case["result"] for case in cases]
    assert all(trace.clock == answers[0][1].clock for _, trace in answers)
