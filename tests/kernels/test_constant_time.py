"""Compilers can turn masks into branches, so each claim is checked under each of them."""

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.measure.constant_time import check_with_valgrind
from curvebench_worker.measure.known_answers import load_cases
from tests.kernels.checks import ENTRIES, each_of, for_valgrind

CLAIMS = [e for e in ENTRIES.values() if e.benchmark.constant_time and not e.benchmark.peer]


@each_of(entry for entry in CLAIMS if for_valgrind(entry) == entry)
def test_nothing_depends_on_the_scalar(build, entry, optimising):
    assert_passes_valgrind(build(entry, optimising), entry)


@pytest.mark.slow
@each_of(entry for entry in CLAIMS if for_valgrind(entry) != entry)
def test_nor_in_a_build_without_the_instructions_that_valgrind_lacks(build, entry, optimising):
    assert_passes_valgrind(build(for_valgrind(entry), optimising), entry)


def assert_passes_valgrind(program, entry):
    check = check_with_valgrind(program, load_cases(KERNELS, entry))
    assert (check.outcome, check.detail) == ("passed", None)
