"""The worker's reference, against the vectors and against other people's libraries."""

import json

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.reference.group import CURVES
from curvebench_worker.reference.groups import group_of, multiples_of
from tests.kernels.reference import reference_cases

each_curve = pytest.mark.parametrize("curve", CURVES)


def vectors(curve):
    return json.loads((KERNELS / "vectors" / f"{curve}.json").read_text())


def answer(group, given):
    scalar, point = given[: group.scalar_size], given[group.scalar_size :]
    k = group.read_scalar(scalar) % 2**group.scalar_bits
    return group.encode(group.multiply(k, group.decode(point))).hex()


@each_curve
def test_chains_start_at_a_point_of_prime_order_whose_multiple_is_the_vectors(curve):
    group, case = group_of(curve), vectors(curve)["cases"][-1]
    times = multiples_of(curve, bytes.fromhex(case["point"]))
    scalar = group.read_scalar(bytes.fromhex(case["scalar"]))
    assert group.encode(times(scalar)).hex() == case["result"]
    assert times(1) != group.identity
    assert group.add(times(group.order - 1), times(1)) == group.identity


@each_curve
def test_decoding_refuses_what_it_says(curve):
    group, stored = group_of(curve), vectors(curve)
    for case in stored["invalid"] + stored["outside_subgroup"] * group.decoding_proves_subgroup:
        with pytest.raises(ValueError, match="not a point"):
            group.decode(bytes.fromhex(case["point"]))


@pytest.mark.slow
@pytest.mark.parametrize("curve", sorted(set(CURVES) - {"curve25519"}))
def test_agrees_with_other_libraries(curve):
    cases = reference_cases(curve, 3)
    for given, expected in cases[:3] + cases[3::150] + cases[-3:]:
        assert answer(group_of(curve), bytes.fromhex(given)) == expected
