"""The C gate, given probe readings made to order."""

import ctypes
import math
import subprocess

import pytest

from curvebench.core.resources import KERNELS

PASSED, BUSY, CLOCK_MOVED, SWITCHED, UNCOUNTED = range(5)
Readings = ctypes.c_double * 15


class Gate(ctypes.Structure):
    _fields_ = [
        ("counts_cycles", ctypes.c_bool),
        ("latency", ctypes.c_int),
        ("floor", ctypes.c_double),
    ]


class Bracket(ctypes.Structure):
    _fields_ = [("multiply", ctypes.c_double), ("nops", ctypes.c_double)]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("gate") / "gate.so"
    command = ["gcc", "-O2", "-shared", "-fPIC", "-I.", "harness/gate.c", "-lm", "-o", path]
    subprocess.run(command, cwd=KERNELS, check=True)
    loaded = ctypes.CDLL(path)
    loaded.gate_cycles_per_tick.restype = ctypes.c_double
    return loaded


def calibrated(library, multiply, add, nops, ceiling=math.inf, on_pmu=False):
    columns = [each if isinstance(each, list) else [each] * 15 for each in (multiply, add, nops)]
    block = (Readings * 3)(*(Readings(*column) for column in columns))
    gate = Gate(on_pmu)
    library.gate_calibrate(ctypes.byref(gate), block, ctypes.c_double(ceiling))
    return gate


def test_ticks_become_core_cycles(library):
    """A core at 1.5 times the TSC's rate."""
    gate = calibrated(library, multiply=8000, add=8000, nops=3600)
    assert gate.floor == 5400
    side = Bracket(8000, 3600)
    assert 100_000 * library.gate_cycles_per_tick(ctypes.byref(gate), side, side) == 150_000


def test_a_pmu_reading_is_not_scaled(library):
    side = Bracket(12050, 5400)
    assert library.gate_cycles_per_tick(ctypes.byref(Gate(True, 3, 5400)), side, side) == 1


def test_on_a_pmu_the_chains_fixed_costs_cancel_and_contention_does_not(library):
    assert calibrated(library, 12_090, 12_090, 5400, on_pmu=True).floor == 5400
    assert calibrated(library, 12_000, 12_250, 5400, on_pmu=True).floor == 0


def test_a_slower_multiplier_is_found_against_the_additions(library):
    gate = calibrated(library, multiply=20_000, add=12_000, nops=8000)
    assert (gate.latency, gate.floor) == (5, 8000)


@pytest.mark.parametrize(
    "block",
    [
        {"multiply": 12_000, "add": 12_204, "nops": 7000},
        {"multiply": 12_000, "add": 12_000, "nops": list(range(7000, 8500, 100))},
        {"multiply": 12_000, "add": 12_000, "nops": 10_750, "ceiling": 6200},
        {"multiply": math.nan, "add": math.nan, "nops": math.nan},
    ],
    ids=["chains disagree", "unsteady", "above the ceiling", "uncounted"],
)
def test_a_busy_block_gives_no_floor(library, block):
    assert calibrated(library, **block).floor == 0


def test_an_interrupted_clock_probe_does_not_lower_the_floor(library):
    assert calibrated(library, [30_000, 25_000, *[12_000] * 13], 12_000, 5400).floor == 5400


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ((12_000, 5400), (12_100, 5550), PASSED),
        ((12_000, 5600), (12_000, 5400), BUSY),
        ((12_000, 5400), (12_000, 5600), BUSY),
        ((24_000, 5400), (24_000, 5400), BUSY),
        ((12_000, 5400), (12_240, 5508), CLOCK_MOVED),
        ((12_000, 5400), (math.nan, 5400), UNCOUNTED),
    ],
)
def test_both_sides_of_a_sample_must_be_quiet(library, before, after, verdict):
    gate = Gate(False, 3, 5400)
    assert library.gate_judge(ctypes.byref(gate), Bracket(*before), Bracket(*after)) == verdict
