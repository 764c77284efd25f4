"""What the kernel tests share."""

import pytest

from curvebench.catalogue import load_catalogue
from curvebench_worker.measure import harness

ENTRIES = {
    id_: entry
    for id_, entry in load_catalogue().entries.items()
    if entry.benchmark.platform == "x86-64"
}


def each_of(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.benchmark.id)


def assert_answers(program, cases):
    for start in range(0, len(cases), 1000):
        inputs, answers = zip(*cases[start : start + 1000], strict=True)
        assert harness.evaluate(program, inputs) == list(answers)
