import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.rtl.simulator import build_simulator
from curvebench_worker.rtl.tools import Design


@pytest.fixture(scope="session")
def simulator(cache):
    return build_simulator(Design(KERNELS, cache)).path
