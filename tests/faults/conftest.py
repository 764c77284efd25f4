from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.faults.rig import SHORT_LEASE, Rig
from tests.support.kernel_trees import copy_kernels


@pytest.fixture(scope="module")
def shared_rig(tmp_path_factory, cache):
    toys = copy_kernels(
        tmp_path_factory.mktemp("toys"), Path(__file__).parents[1] / "worker/kernels"
    )
    with ExitStack() as cleanup:
        yield Rig(tmp_path_factory.mktemp("rig"), toys, cache, cleanup)


@pytest.fixture
def rig(shared_rig, request):
    """Leases are short, unless the test passes their length as this fixture's parameter."""
    shared_rig.reset(getattr(request, "param", SHORT_LEASE))
    yield shared_rig
    for process in (shared_rig.api, *shared_rig.workers):
        print(process.log_file.name, *process.log_file.read_text().splitlines()[-15:], sep="\n")
