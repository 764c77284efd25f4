"""Children are bounded in time and output, and none outlives its parent."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import inf

import pytest

from curvebench_worker.measure import harness
from curvebench_worker.measure.known_answers import load_cases
from curvebench_worker.process import StoppedError, Watch, run_child, watching
from tests.support.processes import eventually, living


def family(file):
    """A shell that waits for a child, as a compiler does. It writes both their ids."""
    return ["sh", "-c", 'sleep 600 & echo $$ $! > "$0.new"; mv "$0.new" "$0"; wait', str(file)]


def is_gone(file):
    pids = set(map(int, file.read_text().split()))
    return len(pids) == 2 and eventually(lambda: not pids & living().keys())


def test_input_and_output_may_exceed_a_pipe_and_bad_bytes_are_replaced():
    feed = "line\n" * 200_000
    outcome = run_child(["sh", "-c", r"cat; printf 'a\0b\377' >&2; exit 3"], timeout=120, feed=feed)
    assert (outcome.code, outcome.output == feed, outcome.errors) == (3, True, "a\ufffdb\ufffd")


@pytest.mark.parametrize("script", ["cat /dev/zero", "cat /dev/zero >&2"])
def test_a_flood_on_either_stream_is_cut_off(script):
    outcome = run_child(["sh", "-c", script], timeout=120)
    assert (outcome.code, outcome.output) == (-signal.SIGXFSZ, "")
    assert outcome.errors == "It wrote over 64 MiB of output."


@pytest.mark.parametrize("script", ["sleep 600", "exec >&- 2>&-; sleep 600"])
def test_a_child_times_out_even_with_its_streams_closed(script):
    assert run_child(["sh", "-c", script], timeout=0.1).code is None


def test_what_a_child_leaves_behind_neither_holds_up_its_answer_nor_lives_on():
    with watching(Watch(seconds=0.05)):
        outcome = run_child(["sh", "-c", "sleep 600 & echo $!"], timeout=120)
    assert outcome.code == 0
    eventually(lambda: int(outcome.output) not in living())


def test_a_watch_stops_a_child_and_its_children_in_any_thread(tmp_path):
    file = tmp_path / "pids"

    def check():
        if file.exists():
            raise StoppedError

    with watching(Watch(check, seconds=0.02)), ThreadPoolExecutor(1) as pool:
        error = pool.submit(run_child, family(file), timeout=120).exception()
    assert isinstance(error, StoppedError)
    assert is_gone(file)


def test_a_child_and_its_children_die_with_a_killed_parent(tmp_path):
    file = tmp_path / "pids"
    script = f"from curvebench_worker.process import run_child as r; r({family(file)}, timeout=600)"
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        try:
            eventually(file.exists)
        finally:
            parent.kill()
    assert is_gone(file)


def test_a_watch_is_kept_before_a_launch_and_never_during_one(bench):
    entry = bench.catalogue.entries["toy.scalarmult.plain"]
    program = bench.build(entry, bench.toolchain("gcc")).path
    case = load_cases(bench.catalogue.root, entry)[-1]
    checks = []
    with watching(Watch(lambda: checks.append(1), seconds=0, quiet_seconds=inf)):
        harness.launch(
            program,
            cpus=bench.machine.cores.cpus,
            pmu_type=None,
            samples=64,
            wait=0.1,
            ceiling=inf,
            seed=1,
            first_input=case.input,
        )
        assert len(checks) == 1
        harness.evaluate(program, [case.input])
        assert len(checks) > 2
