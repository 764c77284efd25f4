"""The verdicts on Massolino et al.: steps counted from the schedules, and lanes against words."""

import pytest

from curvebench.analysis.claims.schedules import count_steps, read_schedule
from curvebench.analysis.claims.verdicts import judge_all, judge_claim
from curvebench.analysis.formats.verdict_page import verdict_page
from curvebench.analysis.observations import observe
from curvebench.core.papers import published_claims
from curvebench.core.papers.models import StepCounts
from curvebench.errors import CurvebenchError
from tests.support.comparisons import described, records
from tests.support.records import make_result, make_run

CLAIMS = {claim.id: claim for claim in published_claims()}
STEPS, VECTORS = CLAIMS["massolino:steps"], CLAIMS["massolino:vectors"]
TABLE_2 = {1: (17, 23), 2: (9, 12), 3: (6, 8), 4: (5, 7), 5: (4, 6), 6: (3, 6)}


def p256_run(words):
    lanes = zip(range(1, 7), (3000, 1700, 1200, 1000, 1300, 1100), strict=True)
    results = [make_result(f"p256.add.complete-{n}", cycles) for n, cycles in lanes]
    return make_run(make_result("p256.add.complete", words), *results)


@pytest.mark.parametrize("processors", TABLE_2)
def test_the_schedules_have_the_steps_of_table_2(processors):
    counts = count_steps(read_schedule(processors))
    assert (counts["multiplication"], counts["addition"]) == TABLE_2[processors]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("STEP(MUL(t0, x1, x2))\nADD(t1, t0, t0);", "step 1 is not"),
        ("STEP(MUL(t0, x1, x2)) STEP(NEG(t0, t0, t0))", "step 2 is not"),
        ("/* STEP */ STEP(MUL(t0, x1, x2), ADD(t1, x1, y1))", "step 1 needs 2 processors"),
    ],
)
def test_a_faulty_schedule_is_named(tmp_path, text, message):
    (tmp_path / "1.def").write_text(text)
    with pytest.raises(CurvebenchError, match=rf"1\.def: {message}"):
        read_schedule(1, tmp_path)


@pytest.mark.parametrize(
    ("of", "to", "verdict"), [(12, 23, "holds"), (12, 24, "weaker"), (12, 22, "stronger")]
)
def test_a_count_has_no_tolerance(of, to, verdict):
    [ratio] = [each for each in STEPS.ratios if each.label.startswith("addition steps, 2")]
    printed = ratio.model_copy(update={"steps": StepCounts(kind="addition", of=of, to=to)})
    found = judge_claim(STEPS.model_copy(update={"ratios": [printed]}), None, None, [])
    assert found.verdict == verdict
    assert (f"12 and 23 addition steps, but the paper prints {of} and {to}" in found.reason) == (
        verdict != "holds"
    )


@pytest.mark.parametrize(("words", "verdict"), [(1250, "holds"), (800, "reversed")])
def test_lanes_must_beat_words_as_well_as_one_lane(words, verdict):
    [found] = judge_all([VECTORS], observe(records(p256_run(words))))
    [ratio] = [each for each in found.ratios if "p256.add.complete" in each.benchmarks]
    assert (ratio.verdict, ratio.measured.ratio) == (verdict, 1000 / words)
    assert ratio.measured.numerator[0] == "p256.add.complete-4"


def test_the_server_counts_steps_with_or_without_runs(server):
    def served():
        claims = {claim["id"]: claim for claim in server.items("/claims", paper="massolino")}
        return [claims[STEPS.id], claims[VECTORS.id]]

    before = served()
    server.upload(p256_run(1250))
    after = served()
    assert [claim["verdict"] for claim in before] == ["holds", "untested"]
    assert [claim["verdict"] for claim in after] == ["holds", "inconclusive"]
    for steps in (before[0], after[0]):
        assert steps["counted"] == {"ratio": 9 / 17, "numerator_steps": 9, "denominator_steps": 17}
        assert (steps["measured"], steps["relation"], steps["tolerance"]) == (None, None, 0)


def test_the_page_of_verdicts_says_that_steps_are_counted():
    page = verdict_page(*records(p256_run(1250)))
    assert "| 0.176 | 0.176 (3 / 17 steps, counted) | holds |" in page
    assert "Table 2; modelled; counted" in page


def test_a_simulator_is_no_toolchain_of_the_page():
    run = p256_run(1250)
    simulated = {"clock": "simulated", "grade": None, "toolchain": "verilator"}
    run["results"].append(described("p256.add.rtl", 2700, entry={"platform": "fpga"}, **simulated))
    page = verdict_page(*records(run))
    assert "## With gcc" in page
    assert "verilator" not in page
