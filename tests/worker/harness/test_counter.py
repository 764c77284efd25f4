"""The C counter, given PMU readings made to order."""

import ctypes
import math
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    path = tmp_path_factory.mktemp("counter") / "counter.so"
    sources = ["harness/counter.c", Path(__file__).with_name("counter_driver.c")]
    command = ["gcc", "-O2", "-shared", "-fPIC", "-I.", *sources, "-o", path]
    subprocess.run(command, cwd=KERNELS, check=True)
    function = ctypes.CDLL(path).scripted_reading
    function.argtypes = [ctypes.c_uint64, ctypes.c_uint64, ctypes.c_uint32, ctypes.c_bool]
    function.restype = ctypes.c_double
    return lambda start, end, index=1, multiplexed=False: function(start, end, index, multiplexed)


def test_a_counter_of_48_bits_may_wrap(reading):
    assert reading(2**48 - 100, 900) == 1000


def test_a_multiplexed_reading_is_neither_reported_nor_scaled(reading):
    assert reading(0, 80_000) == 80_000
    assert math.isnan(reading(0, 80_000, multiplexed=True))


def test_an_uncounted_event_is_no_reading_and_not_zero(reading):
    assert math.isnan(reading(0, 80_000, index=0))
    assert math.isnan(reading(900, 900))
