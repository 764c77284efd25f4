"""Readings and output that must not turn into a figure, or cost a run."""

import pytest

from curvebench.record import Run
from curvebench_worker.failure import KernelError
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.harness import Sample
from tests.support.kernel_trees import make_bench, run_on
from tests.worker.fakes import launch, machine, timing


@pytest.mark.parametrize("launches", [7, 1], ids=["quiet", "contended"])
def test_a_reading_below_the_overhead_is_neither_negative_nor_zero(tmp_path, launches):
    short = launch()
    short.passed[:] = [Sample(40, 58, 0, 0)] * len(short.passed)
    floor = Floor(machine(), tmp_path)
    subject = timing()
    for turn in range(launches):
        subject.add(turn, short)
        floor.observe(short.floors)
    with pytest.raises(KernelError, match="too short to tell from the empty loop"):
        subject.conclude(floor)


def test_bad_bytes_in_a_compilers_log_are_replaced(tmp_path, cache, toys):
    compiler = tmp_path / "cc"
    compiler.write_text(
        '#!/bin/sh\n[ "$1" = --version ] && exec gcc --version\n'
        "printf 'error: a\\000b\\377' >&2\nexit 1\n"
    )
    compiler.chmod(0o755)
    file = tmp_path / "toolchains.toml"
    file.write_text(f'odd = {{ compiler = "{compiler}", flags = [] }}')
    bench = make_bench(tmp_path, cache, toys, toolchains_file=file)
    run = run_on(bench, "toy.scalarmult.plain", budget=0, toolchains=["odd"])
    [result] = Run.model_validate_json(run.model_dump_json()).results
    assert (result.status, "a\ufffdb\ufffd" in result.reason) == ("build-failed", True)
