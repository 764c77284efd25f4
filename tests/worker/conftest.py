from pathlib import Path

import pytest

from tests.support.kernel_trees import copy_kernels, make_bench
from tests.worker.rig import rigs


@pytest.fixture(scope="session")
def toys(tmp_path_factory):
    """The real kernel folder, plus kernels with known costs and known faults."""
    return copy_kernels(tmp_path_factory.mktemp("toys"), Path(__file__).with_name("kernels"))


@pytest.fixture
def bench(tmp_path, cache, toys):
    return make_bench(tmp_path, cache, toys)


@pytest.fixture
def make_rig():
    with rigs() as make:
        yield make
