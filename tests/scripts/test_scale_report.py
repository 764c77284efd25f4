"""How the scale benchmark judges its figures, which are made up here, and guards its folder."""

import pytest

from curvebench.errors import CurvebenchError
from scripts.scale.crowd import Outcome
from scripts.scale.databases import running_cluster
from scripts.scale.report import disturbance, report

SIZES = (10, 100)


def test_each_target_can_be_missed():
    small = {"even": [50] * 20, "slow": [60] * 20, "growing": [10] * 20}
    large = {"even": [99] * 19 + [900], "slow": [60] * 18 + [100] * 2, "growing": [21] * 20}
    assert report(SIZES, small, large, Outcome([1], 1), 299).missed == ["slow", "growing"]
    assert report(SIZES, small, small, Outcome([1], 1), 300).missed == ["Memory"]
    for outcome in (Outcome([1], 1, ["503"]), Outcome([1], 0), Outcome([], 1)):
        assert report(SIZES, small, small, outcome, 100).missed == ["Errors"]


def test_a_shared_core_shows_in_the_probes():
    text = disturbance([2] * 5 + [3] * 10 + [4] * 5)
    assert "1.50 times its least time at the median, and 2.00 times" in text


def test_it_refuses_a_folder_that_it_did_not_make(tmp_path):
    (tmp_path / "postgres").mkdir()
    with pytest.raises(CurvebenchError, match="did not make"), running_cluster(tmp_path):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["postgres"]
