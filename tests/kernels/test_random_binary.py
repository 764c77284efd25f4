"""B-233's threaded kernels at the ends of their splits."""

import pytest

from tests.kernels.checks import ENTRIES, assert_answers
from tests.kernels.reference import reference_cases


@pytest.mark.parametrize(
    ("method", "splits"),
    [
        *(("double-halve-w3", {"split": split}) for split in (1, 64, 232)),
        ("lambda-split3", {"split": 1, "second_split": 1}),
        ("lambda-split3", {"split": 64, "second_split": 105}),
        ("lambda-split3", {"split": 200, "second_split": 33}),
    ],
    ids=str,
)
@pytest.mark.slow
def test_is_right_at_the_ends_and_word_boundaries(build, method, splits, case_count):
    entry = ENTRIES[f"b233.scalarmult.{method}"].with_splits(splits)
    assert_answers(build(entry, "clang-checked"), reference_cases("b233", case_count))
