"""What the kernel tests share."""

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench_worker.inside.constant_time import for_valgrind
from curvebench_worker.measure import harness

CATALOGUE = load_catalogue()
ENTRIES = {id_: e for id_, e in CATALOGUE.entries.items() if e.benchmark.platform == "x86-64"}


def each_of(entries):
    return pytest.mark.parametrize("entry", [_parameter(entry) for entry in entries])


def needs_optional_peer(entry):
    return any(CATALOGUE.peers[name].archive for name in entry.libraries)


def _parameter(entry):
    marks = [pytest.mark.peers] * needs_optional_peer(entry)
    return pytest.param(entry, id=entry.benchmark.id, marks=marks)


def assert_answers(program, cases):
    for start in range(0, len(cases), 200):
        inputs, answers = zip(*cases[start : start + 200], strict=True)
        assert harness.evaluate(program, inputs) == list(answers)


def without_ifma(entry):
    """The same kernel, with AVX2 standing in for the IFMA instructions, if it has that."""
    return for_valgrind(entry) if "WITH_IFMA" in entry.recipe.defines else entry
