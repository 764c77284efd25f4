"""The six schedules of the complete addition: as data, and through the C that they become."""

import random
from functools import cache
from itertools import product

import pytest

from curvebench.analysis.claims.schedules import read_schedule
from curvebench.core.catalogue import load_catalogue
from tests.kernels.montgomery import Driver

INPUTS = {"x1", "y1", "z1", "x2", "y2", "z2"}
OUTPUTS = {"x3", "y3", "z3"}
BUSY_PROCESSORS = {
    1: [1] * 40,
    2: [2] * 13 + [1] + [2] * 6 + [1],
    3: [3] * 5 + [2] + [3] * 4 + [2] + [3] * 3,
    4: [4, 4, 4, 4, 4, 4, 3, 1, 4, 2, 3, 3],
    5: [5, 5, 4, 3, 5, 4, 2, 4, 5, 3],
    6: [6, 6, 3, 3, 6, 4, 4, 6, 3],
}
# p, a, b and the order: prime and composite, with a = 0, -3 and neither, and one group not cyclic.
CURVES = [
    (5, 1, 1, 9),
    (7, 0, 2, 9),
    (17, 2, 2, 19),
    (43, 0, 7, 31),
    (23, 1, 4, 29),
    (59, 56, 1, 71),
]


def reads(statements):
    return {name for each in statements for name in (each.left, each.right)}


def writes(statements):
    return {each.result for each in statements}


@pytest.mark.parametrize("processors", BUSY_PROCESSORS)
def test_each_step_can_run_at_once_on_its_processors(processors):
    schedule = read_schedule(processors)
    assert list(map(len, schedule)) == BUSY_PROCESSORS[processors]
    known = INPUTS | {"a", "b3"} | ({"a2"} if processors == 6 else set())
    for step in schedule:
        assert reads(step) <= known
        assert len(writes(step)) == len(step)
        for at in range(len(step)):
            assert not writes(step[:at]) & reads(step[at : at + 1])
        # The code runs a step's sums before its products.
        products = [each for each in step if each.operation == "MUL"]
        assert not writes(set(step) - set(products)) & reads(products)
        # The result may overwrite either point.
        assert not (known & OUTPUTS and reads(step) & INPUTS)
        known |= writes(step)
    assert known >= OUTPUTS


def test_each_benchmark_is_built_from_the_curve_and_schedule_that_it_names():
    catalogue = load_catalogue()
    ours = [
        e for e in catalogue.entries.values() if e.recipe.source.startswith("variants/prime_order")
    ]
    assert len(ours) == 64
    for entry in ours:
        expected = {f"CURVE_{entry.benchmark.curve.upper()}": 1}
        if entry.benchmark.id.endswith(".complete"):
            expected |= {"PROCESSORS": 1}
        elif entry.benchmark.operation == "add":
            expected |= {"PROCESSORS": int(entry.benchmark.id[-1]), "WITH_LANES": 1}
            assert entry.recipe.parameters == {"processors": expected["PROCESSORS"]}
        assert entry.recipe.defines == expected
        assert entry.benchmark.id in catalogue.suites["massolino"]


def chord_and_tangent(p, a, first, second):
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2) = first, second
    if x1 == x2 and (y1 + y2) % p == 0:
        return None
    rise, run = (3 * x1 * x1 + a, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
    slope = rise * pow(run, -1, p)
    x3 = (slope * slope - x1 - x2) % p
    return x3, (slope * (x1 - x3) - y1) % p


@cache
def points_of(p, a, b):
    pairs = product(range(p), repeat=2)
    return [None, *((x, y) for x, y in pairs if (y * y - x**3 - a * x - b) % p == 0)]


def homogeneous(point, z, p):
    return [each * z % p for each in ((*point, 1) if point else (0, 1, 0))]


@pytest.mark.parametrize(("processors", "lanes"), [(1, False), *product(BUSY_PROCESSORS, [True])])
def test_every_pair_of_points_on_small_curves(tmp_path, processors, lanes):
    formulas, rng = Driver(tmp_path, 64, processors, lanes), random.Random(processors)
    for p, a, b, order in CURVES:
        formulas.start(p, a, b)
        assert len(points_of(p, a, b)) == order
        for pair in product(points_of(p, a, b), repeat=2):
            given = [each for point in pair for each in homogeneous(point, rng.randrange(1, p), p)]
            x, y, z = formulas.call("add_points", 3, formulas.pack(*given), rng.randrange(3))
            assert z or y, pair
            assert [x, y, z] == homogeneous(chord_and_tangent(p, a, *pair), z or y, p), pair

    # With an even order they fail: (4, 0) has order 2 on this curve.
    formulas.start(23, 1, 1)
    assert formulas.call("add_points", 3, formulas.pack(4, 0, 1, 0, 1, 0), 2) == [0, 0, 0]
