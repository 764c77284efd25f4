"""Compilers can turn masks into branches, so each claim is checked under each of them."""

from curvebench.core.resources import KERNELS
from curvebench_worker.measure.constant_time import check_with_valgrind
from curvebench_worker.measure.known_answers import load_cases
from tests.kernels.checks import ENTRIES, each_of, for_valgrind

CLAIMS = [e for e in ENTRIES.values() if e.benchmark.constant_time and not e.benchmark.peer]


@each_of(CLAIMS)
def test_nothing_depends_on_the_scalar(build, entry, optimising):
    program = build(for_valgrind(entry), optimising)
    check = check_with_valgrind(program, load_cases(KERNELS, entry))
    assert (check.outcome, check.detail) == ("passed", None)
