import pytest

from curvebench.record import Result
from curvebench_worker.runs.stability import judge


def result(cycles, grade="quiet"):
    return Result(
        benchmark="a.b.c",
        toolchain="gcc",
        status="ok",
        clock="pmu",
        grade=grade,
        samples=[[cycles] * 30] * 7,
    )


STEADY = [result(1000.0)] * 4 + [result(1009.0)] * 4
CONTENDED = result(1500.0, "contended")


@pytest.mark.parametrize(
    ("alone", "busy", "fault"),
    [
        ([*STEADY, CONTENDED, CONTENDED], result(1005.0), None),
        (STEADY, CONTENDED, None),
        ([*STEADY[1:], *[CONTENDED] * 3], CONTENDED, "fewer than 80%"),
        ([*STEADY, result(1011.0)], CONTENDED, "differ by more than 1%"),
        (STEADY, result(1020.0), "the gate missed it"),
    ],
)
def test_verdict(alone, busy, fault):
    faults = judge(alone, busy).faults
    assert len(faults) == bool(fault)
    assert all(fault in each for each in faults)
