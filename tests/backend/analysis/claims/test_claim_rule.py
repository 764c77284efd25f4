"""The verdict on one ratio."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curvebench.analysis.claims.rule import judge

intervals = st.tuples(st.floats(0.1, 10), st.floats(0.1, 10)).map(sorted).map(tuple)


@pytest.mark.parametrize(
    ("expect", "published", "measured", "verdict"),
    [
        ("below", (0.8, 0.85), (0.81, 0.83), "holds"),
        ("below", (0.8, 0.85), (0.892, 0.91), "holds"),
        ("below", (0.8, 0.85), (0.893, 0.91), "weaker"),
        ("below", (0.8, 0.85), (0.7, 0.762), "holds"),
        ("below", (0.8, 0.85), (0.7, 0.761), "stronger"),
        ("below", (0.8, 0.85), (0.8, 1.0), "no-difference"),
        ("below", (0.98, 0.98), (0.99, 1.01), "no-difference"),
        ("below", (0.98, 0.98), (1.001, 1.02), "reversed"),
        ("below", None, (0.5, 0.99), "holds"),
        ("below", None, (1.01, 1.2), "reversed"),
        ("below", (1.047, 1.047), (1.03, 1.05), "holds"),
        ("below", (1.047, 1.047), (0.9, 0.95), "reversed"),
        ("above", (2.44, 2.45), (2.5, 2.6), "holds"),
        ("above", (2.44, 2.45), (2.6, 2.7), "stronger"),
        ("above", (2.44, 2.45), (2.0, 2.1), "weaker"),
        ("above", (2.44, 2.45), (0.8, 0.9), "reversed"),
        ("equal", (1.17, 1.3), (0.99, 1.01), "holds"),
        ("equal", (1.17, 1.3), (1.2, 1.36), "holds"),
        ("equal", (1.17, 1.3), (0.5, 2.0), "untested"),
        ("equal", (1.17, 1.3), (1.37, 1.4), "reversed"),
        ("equal", None, (0.9, 0.95), "reversed"),
        ("at-most", (0.92, 0.93), (0.99, 1.04), "holds"),
        ("at-most", (0.92, 0.93), (0.8, 0.85), "stronger"),
        ("at-most", (0.92, 0.93), (0.99, 1.1), "untested"),
        ("at-most", (0.92, 0.93), (1.06, 1.1), "reversed"),
        ("at-least", (1.02, 1.02), (0.97, 1.0), "holds"),
        ("at-least", (1.02, 1.02), (1.2, 1.3), "stronger"),
        ("at-least", (1.02, 1.02), (0.85, 0.9), "reversed"),
        ("size", (0.72, 0.72), (0.7, 0.71), "holds"),
        ("size", (0.72, 0.72), (0.8, 0.81), "stronger"),
        ("size", (0.72, 0.72), (0.6, 0.61), "weaker"),
    ],
)
def test_the_rule(expect, published, measured, verdict):
    assert judge(expect, published, measured)[0] == verdict


@given(published=intervals, measured=intervals)
def test_an_interval_that_holds_1_confirms_no_direction(published, measured):
    measured = (min(measured[0], 1), max(measured[1], 1))
    for expect in ("below", "above"):
        assert judge(expect, published, measured)[0] == "no-difference"


@given(published=intervals, measured=intervals, noise=st.floats(1, 3))
def test_more_noise_never_proves_a_tie(published, measured, noise):
    noisier = (measured[0] / noise, measured[1] * noise)
    if judge("equal", published, noisier)[0] == "holds":
        assert judge("equal", published, measured)[0] == "holds"
