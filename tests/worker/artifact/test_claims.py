"""Whether a rerun's verdict on a claim agrees with the artifact's."""

import pytest

from curvebench.analysis.regressions.checks import check_rerun
from curvebench.core import papers
from curvebench.record import Run
from curvebench_worker.artifact.rerunning import Rerun, compare_claims
from tests.support.own_paper import MINE, run_of, write_paper
from tests.support.records import HASWELL


def on_haswell(run):
    return run | {"environment": run["environment"] | {"processor": HASWELL}}


def contended(run):
    return run | {"results": [each | {"grade": "contended"} for each in run["results"]]}


@pytest.mark.parametrize(
    ("original", "again", "other_code", "expected"),
    [
        (run_of(), run_of(81_000), set(), ("holds", "holds", "agrees")),
        (run_of(), run_of(120_000), set(), ("holds", "reversed", "differs")),
        (run_of(120_000), run_of(120_000), set(), ("reversed", "reversed", "agrees")),
        (run_of(), on_haswell(run_of(120_000)), set(), ("holds", "reversed", "not-comparable")),
        (run_of(), run_of(90_000), set(), ("holds", "inconclusive", "not-comparable")),
        (run_of(90_000), run_of(90_000), set(), ("inconclusive", "inconclusive", "not-comparable")),
        (run_of(), contended(run_of()), set(), ("holds", "untested", "not-comparable")),
        (run_of(), run_of(), {(MINE, "gcc")}, ("holds", "untested", "not-comparable")),
    ],
)
def test_only_two_settled_verdicts_on_one_processor_and_code_compare(
    tmp_path, original, again, other_code, expected
):
    original, again = map(Run.model_validate, (original, again))
    rerun = Rerun(again, check_rerun(original, again, {}), other_code)
    with papers.including([write_paper(tmp_path)]) as [paper]:
        [found] = compare_claims(papers.published_claims(), {paper.id}, [original], [rerun])
    assert (found.original, found.rerun, found.verdict) == expected
