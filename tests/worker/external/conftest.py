import subprocess

import pytest

from curvebench.core import names
from curvebench_worker.external.folders import catalogue_with
from curvebench_worker.external.sandbox import sandbox_obstacle
from curvebench_worker.settings import WorkerSettings
from curvebench_worker.workbench import Workbench
from tests.support.kernel_trees import run_on
from tests.support.processes import CURVEBENCH, variables


@pytest.fixture
def settings(tmp_path, cache):
    """Without the optional peers, so that a test does the same on every machine."""
    own = {name: tmp_path / name for name in ("state_dir", "peers_dir", "lock_file")}
    return own | {"cache_dir": cache}


@pytest.fixture
def working_sandbox():
    """Fails with the cause, where the test itself would show only a symptom."""
    if obstacle := sandbox_obstacle():
        pytest.fail(obstacle)


@pytest.fixture
def bench_for(settings):
    return lambda *folders, **more: Workbench(
        WorkerSettings(**settings), catalogue_with(folders), **more
    )


@pytest.fixture
def measure(bench_for):
    """The result of each external kernel in the folders, by its variant less the prefix."""

    def run(*folders, toolchain="gcc"):
        bench = bench_for(*folders)
        ids = [id_ for id_ in bench.catalogue.entries if ".ext-" in id_]
        results = run_on(bench, *ids, budget=0, toolchains=[toolchain]).results
        return {result.benchmark.partition(".ext-")[2]: result for result in results}

    return run


@pytest.fixture
def measure_ids(bench_for):
    """The results of the benchmarks that match, by id."""

    def run(folder, *patterns, toolchains=("gcc",)):
        bench = bench_for(folder)
        ids = names.expand(patterns or ["*.ext-*"], bench.catalogue.entries)
        results = run_on(bench, *ids, budget=0, toolchains=toolchains).results
        return {result.benchmark: result for result in results}

    return run


@pytest.fixture
def curvebench(tmp_path, settings):
    def call(*arguments, feed="", status=0):
        done = subprocess.run(
            [*CURVEBENCH, *arguments],
            input=feed,
            capture_output=True,
            text=True,
            env=variables(**settings),
            cwd=tmp_path,
        )
        assert done.returncode in (status if isinstance(status, tuple) else [status]), (
            done.stdout + done.stderr
        )
        return done

    return call
