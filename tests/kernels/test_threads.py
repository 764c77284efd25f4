"""Threaded kernels: no data race, right on a single core, and right wherever they are split."""

import os
import subprocess

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.measure import harness
from curvebench_worker.measure.known_answers import load_cases
from tests.kernels.checks import ENTRIES, assert_answers, each_of
from tests.kernels.reference import reference_cases
from tests.support.kernel_trees import run_on

THREADED = [entry for entry in ENTRIES.values() if entry.benchmark.threads > 1]
# One of each source file is enough for what does not depend on the window or the curve.
SPLIT = list({e.recipe.source: e for e in THREADED if e.recipe.splits}.values())


def known_answers(entry):
    return [(case.input, case.answer) for case in load_cases(KERNELS, entry)]


@each_of(THREADED)
def test_has_no_data_race(build, entry, race_detecting, case_count):
    # ThreadSanitizer fails the exit code, and so the call, if it reported anything.
    drawn = reference_cases(entry.benchmark.curve, case_count)[-(case_count // 10) :]
    assert_answers(build(entry, race_detecting), known_answers(entry) + drawn)


@each_of(THREADED)
def test_is_right_on_one_core(build, entry):
    inputs, answers = zip(*known_answers(entry), strict=True)
    confined = subprocess.run(
        ["taskset", "-c", str(min(os.sched_getaffinity(0))), build(entry, "gcc"), "eval"],
        input="\n".join(inputs) + "\n",
        capture_output=True,
        text=True,
        check=True,
        timeout=120,
    )
    assert tuple(confined.stdout.split()) == answers


@each_of(SPLIT)
def test_is_right_with_the_splits_of_this_host(build, entry, case_count):
    splits = harness.balance(build(entry, "gcc"), entry.recipe.splits)
    program = build(entry.with_splits(splits), "gcc")
    assert_answers(
        program, known_answers(entry) + reference_cases(entry.benchmark.curve, case_count)
    )


@pytest.mark.parametrize("split", [1, 64, 250])
@pytest.mark.parametrize("method", ["split2", "split2-montgomery"])
@pytest.mark.slow
def test_edwards_methods_are_right_at_the_ends_of_their_range(build, method, split, case_count):
    entry = ENTRIES[f"edwards25519.scalarmult.{method}"].with_splits({"split": split})
    assert_answers(build(entry, "clang-checked"), reference_cases("edwards25519", case_count))


@pytest.mark.parametrize("method", ["split2", "split2-spawn"])
def test_a_result_names_the_split_that_its_binary_has(bench, method):
    if len(bench.machine.cores.cpus) < 2:
        pytest.skip("this machine has one core")
    [result] = run_on(bench, f"edwards25519.scalarmult.{method}", budget=0).results
    assert result.status == "ok", result.reason
    assert f"-DSPLIT={result.parameters['split']}" in result.build.command
    assert "gmp" in result.build.libraries
