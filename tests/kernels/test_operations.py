"""Field operations, point operations and the like, against their big-integer models."""

from functools import cache

from curvebench.core.operations import is_whole
from curvebench.core.resources import KERNELS
from curvebench_worker.measure.known_answers import load_cases
from curvebench_worker.reference.models import all_models
from tests.kernels.checks import ENTRIES, assert_answers, each_of
from tests.kernels.write_vectors import stored_cases

OPERATIONS = [entry for entry in ENTRIES.values() if not is_whole(entry.benchmark.operation)]


def model_name(entry):
    return f"{entry.benchmark.curve}.{entry.vectors}"


@cache
def random_cases(name, count):
    return all_models()[name].cases(count, name)


@each_of(OPERATIONS)
def test_stored_answers_are_the_models(entry):
    stored = [[case.input, case.answer] for case in load_cases(KERNELS, entry)]
    assert stored == stored_cases(model_name(entry))


@each_of(OPERATIONS)
def test_agrees_with_its_model(build, entry, toolchain, case_count):
    # A case is a whole chain of operations, so a tenth as many go as far.
    cases = random_cases(model_name(entry), case_count // 10)
    assert_answers(build(entry, toolchain), [*stored_cases(model_name(entry)), *cases])
