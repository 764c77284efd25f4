"""Whole runs with real builds and launches. The machine may be busy, so no test needs a grade."""

import os
import re
import subprocess
import threading
from uuid import UUID

import pytest

from curvebench.record import Run
from curvebench.record.environment import GateCheck
from curvebench_worker.host.lock import machine_lock
from curvebench_worker.measure import harness
from curvebench_worker.measure.floor import Floor
from curvebench_worker.runs import runner
from curvebench_worker.runs.stages import (
    AUDITING,
    BUILDING,
    CHECKING_GATE,
    MEASURING,
    SIZING,
    TRACING,
    VERIFYING,
    WAITING,
)
from tests.support.kernel_trees import make_bench, run_on
from tests.support.processes import living, proc
from tests.worker.fakes import FakeSystem

PLAIN = "toy.scalarmult.plain"


def test_a_record_holds_what_a_rerun_needs(bench):
    stages, lines = [], []
    run = run_on(
        bench,
        "ted256189.scalarmult.wnaf5-comba",
        "curve25519.scalarmult.openssl",
        on_progress=lambda stage, done, total: stages.append(stage),
        log=lines.append,
    )
    assert Run.model_validate_json(run.model_dump_json()) == run
    assert list(dict.fromkeys(stages)) == [
        BUILDING,
        VERIFYING,
        SIZING,
        TRACING,
        MEASURING,
        CHECKING_GATE,
        AUDITING,
    ]
    assert re.findall(r"[:,] ([a-z ]+) \d+\.\d s", *lines) == list(dict.fromkeys(stages))
    assert run.host.id == UUID((bench.settings.state_dir / "host-id").read_text().strip())
    assert run.environment.processor.vendor == bench.system.cpuinfo()["vendor_id"]

    ours, peer = run.results
    assert ours.status == peer.status == "ok"
    assert ours.low <= ours.cycles <= ours.high
    assert len(ours.samples) >= 7
    assert (ours.grade == "contended") == (ours.reason is not None)
    assert ours.clock == run.environment.counter.clock
    assert (ours.checks.known_answers.outcome, ours.checks.known_answers.count) == ("passed", 54)
    assert ours.build.command[:2] == ["gcc", "-O3"]
    assert ours.build.source_sha256 != peer.build.source_sha256
    assert ours.parameters == {"window": 5}
    assert 0 <= ours.sampling.passed <= ours.sampling.taken
    assert peer.build.libraries["openssl"].startswith("OpenSSL")


def test_a_broken_kernel_is_wrong_and_never_timed(bench, monkeypatch):
    monkeypatch.setattr(harness, "launch", lambda *_, **__: pytest.fail("it was launched"))
    [result] = run_on(bench, "ted256189.scalarmult.broken").results
    assert (result.status, result.cycles, result.samples, result.grade) == ("wrong", None, [], None)
    assert result.checks.known_answers.outcome == "failed"
    assert "'k = 31': expected" in result.reason


def test_a_faulty_kernel_costs_only_its_own_result(bench):
    expected = {
        "toy.scalarmult.wrong": ("wrong", "known answers are wrong"),
        "toy.scalarmult.wrong-later": ("wrong", "After being timed"),
        "toy.scalarmult.crash": ("crashed", "Segmentation fault"),
        "toy.scalarmult.exit": ("crashed", "exited after 0"),
        "toy.scalarmult.flood": ("crashed", "File size limit"),
        "toy.scalarmult.unbuildable": ("build-failed", "undeclared_name"),
        "toy.scalarmult.exotic": ("unsupported", "lacks 3dnow"),
        "toy.scalarmult.peer": ("unsupported", "apt-get install libabsent-dev"),
        "toy.scalarmult.empty": ("unsupported", "too short to tell from the empty loop"),
        "unlisted.scalarmult.plain": ("unsupported", "no known answers"),
    }
    *faulty, noisy = run_on(bench, *expected, "toy.scalarmult.noisy").results
    for result in faulty:
        status, phrase = expected[result.benchmark]
        assert (result.status, result.cycles) == (status, None), result
        assert phrase in result.reason
    assert noisy.status == "ok"


def test_a_kernel_that_hangs_times_out(bench, monkeypatch):
    monkeypatch.setattr(harness, "TIMEOUT_SECONDS", 2)
    [result] = run_on(bench, "toy.scalarmult.hang").results
    assert (result.status, result.reason) == ("timeout", "The kernel gave no answer in 2 s.")


def test_an_interrupt_ends_a_kernel_that_another_thread_waits_for(bench):
    def interrupt(stage, done, total):
        if (stage, done) == (VERIFYING, 1):
            raise KeyboardInterrupt

    # Left to its time-out, the kernel would hang this test for a day.
    with harness.answering_within(86_400), pytest.raises(KeyboardInterrupt):
        run_on(bench, PLAIN, "toy.scalarmult.hang", on_progress=interrupt)
    children = [pid for pid, parent in living().items() if parent == os.getpid()]
    assert not [pid for pid in children if proc(pid, "cmdline").read_text().endswith("eval\0")]


@pytest.mark.slow
def test_no_other_child_runs_beside_a_step_that_takes_timings(bench, monkeypatch):
    if len(bench.machine.cores.cpus) < 2:
        pytest.skip("this machine has one core")
    running, beside, real = [], {}, subprocess.Popen

    class Watched(real):
        def __enter__(self):
            if self.args[0] != "/bin/sh":
                running.append(self)
                for each in list(running):
                    beside.setdefault(each.args[1], set()).add(len(running) - 1)
            return self

        def __exit__(self, *details):
            super().__exit__(*details)
            if self in running:
                running.remove(self)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    # Its busy process is there on purpose.
    monkeypatch.setattr(runner, "check_gate", lambda *_: GateCheck(outcome="passed", detail=""))
    ids = ["toy.scalarmult.beyond-valgrind", "edwards25519.scalarmult.split2", PLAIN]
    assert {result.status for result in run_on(bench, *ids, budget=0).results} == {"ok"}
    assert beside["balance"] == beside["measure"] == {0}


def test_kernels_do_not_see_the_token(bench, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_TOKEN", "secret")
    [result] = run_on(bench, "toy.scalarmult.curious", budget=0).results
    assert result.status == "ok"


def test_batches_and_short_operations_are_counted_per_operation(bench):
    batch, short = run_on(bench, "toy.scalarmult.batch", "toy.scalarmult.short").results
    assert set(batch.sampling.operations_per_sample) == {4}
    assert batch.parameters == {"links": 10000}
    assert all(count > 0 and count % 10000 == 0 for count in short.sampling.operations_per_sample)


def test_a_threaded_kernel_records_its_hand_off(bench):
    if len(bench.machine.cores.cpus) < 2:
        pytest.skip("this machine has one core")
    [result] = run_on(bench, "toy.scalarmult.threaded").results
    metric = result.metrics[0]
    assert (metric.name, metric.unit) == ("hand-off", "cycles")
    assert metric.value > 0


@pytest.mark.slow
def test_one_host_builds_one_program_from_a_source_with_a_split_point(bench, monkeypatch):
    if len(bench.machine.cores.cpus) < 2:
        pytest.skip("this machine has one core")
    points = iter([150, 131, 90, 130, 132, 129, 140, 128, 133, *[100] * 9])
    monkeypatch.setattr(harness, "balance", lambda *_: {"split": next(points)})
    [first], [second] = (
        run_on(bench, "edwards25519.scalarmult.split2", budget=0).results for _ in range(2)
    )
    assert first.parameters["split"] == second.parameters["split"] == 131
    assert first.build.binary_sha256 == second.build.binary_sha256


def test_on_too_few_cores_a_threaded_kernel_is_verified_but_not_timed(tmp_path, cache, toys):
    one_core = FakeSystem(tmp_path / "root", {}, allowed={min(os.sched_getaffinity(0))})
    [result] = run_on(
        make_bench(tmp_path, cache, toys, one_core), "toy.scalarmult.threaded"
    ).results
    assert (result.status, result.checks.known_answers.outcome) == ("unsupported", "passed")
    assert "needs 2 cores" in result.reason


def test_an_emulated_host_verifies_but_never_times(tmp_path, cache, toys):
    arm = FakeSystem(tmp_path / "root", {"proc/cpuinfo": "processor: 0\nCPU implementer: 0x41"})
    bench = make_bench(tmp_path, cache, toys, arm)
    run = run_on(bench, PLAIN)
    [result] = run.results
    assert run.environment.emulator
    assert (result.status, result.grade, result.cycles) == ("unsupported", None, None)
    assert result.checks.known_answers.outcome == "passed"
    assert "curvebench worker" in bench.report().obstacle


def test_an_arm_host_reports_how_to_enrol_another(tmp_path, cache, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    report = make_bench(tmp_path, cache).report()
    assert "do not run on aarch64" in report.obstacle
    assert "curvebench worker" in report.obstacle
    # The FPGA core is simulated, on any processor.
    assert {each.platform for each in report.benchmarks if each.available} <= {"fpga"}


def test_a_core_that_is_never_quiet_gives_contended_with_a_remedy(bench):
    stored = Floor(bench.machine, bench.settings.state_dir).file
    stored.parent.mkdir(parents=True)
    stored.write_text("100")
    run = run_on(bench, PLAIN, budget=0.3)
    [result] = run.results
    assert (result.status, result.grade, result.sampling.passed) == ("ok", "contended", 0)
    assert "Only 0 of the 7 launches needed were quiet" in result.reason
    assert "raise the budget" in result.reason
    probes = run.environment.probes
    assert (probes.floor, probes.validated, probes.gate_check.outcome) == (
        None,
        False,
        "inconclusive",
    )


def test_two_runs_on_one_machine_take_turns(bench):
    stages, waiting = [], threading.Event()

    def note(stage, done, total):
        stages.append(stage)
        waiting.set()

    second = threading.Thread(target=run_on, args=(bench, PLAIN), kwargs={"on_progress": note})
    with machine_lock(bench.settings.lock_file, pytest.fail):
        second.start()
        assert waiting.wait(60)
        assert set(stages) == {WAITING}
    second.join()
    assert stages[-1] == AUDITING
