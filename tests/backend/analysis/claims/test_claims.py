"""Verdicts from results: which results count, and where the verdicts are shown."""

import json

import pytest
from rich.console import Console

from curvebench.analysis.claims.verdicts import judge_all
from curvebench.analysis.formats.markdown import escape
from curvebench.analysis.formats.verdict_page import verdict_page
from curvebench.analysis.observations import observe
from curvebench.core.papers import published_claims
from curvebench.terminal.results_table import print_run
from tests.support.comparisons import CORE2, MERGED, UNSCHEDULED, described, on_day, records
from tests.support.problems import detail
from tests.support.processes import curvebench
from tests.support.records import JAC, TED, make_result, make_run

CLAIM = "longa-gebotys:merged"


def pair(merged=900, unscheduled=1000, **fields):
    return make_result(MERGED, merged, **fields), make_result(UNSCHEDULED, unscheduled)


def verdict(*runs, claim=CLAIM):
    claims = [each for each in published_claims() if each.id == claim]
    [found] = judge_all(claims, observe(records(*runs)))
    return found


def test_a_transfer_is_judged_by_all_the_papers_processors_and_a_reproduction_by_its_own():
    transfer = verdict(make_run(*pair(950)))
    assert (transfer.verdict, transfer.relation) == ("holds", "transfer")
    assert (transfer.published.low, transfer.published.high) == (979 / 1115, 3332 / 3390)
    reproduction = verdict(make_run(*pair(950), processor=CORE2))
    assert (reproduction.verdict, reproduction.relation) == ("weaker", "reproduction")
    assert reproduction.published.high == 979 / 1115
    assert "curvebench's implementation" in transfer.scope


def test_the_interval_comes_from_both_arms_launches():
    found = verdict(make_run(*pair(90, 100))).measured
    assert (found.ratio, found.low, found.high) == (0.9, 87 / 103, 93 / 97)
    assert found.runs[0].pairs is None


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"grade": "contended"}, "is contended"),
        ({"checks": {"known_answers": {"method": "none", "outcome": "unverified"}}}, "unverified"),
        ({"clock": "tsc", "grade": None}, "not in core cycles"),
        ({"clock": "simulated", "grade": None}, "not in core cycles"),
        ({"status": "unsupported"}, "status unsupported"),
        ({"status": "wrong"}, "wrong answer"),
    ],
)
def test_an_unsound_result_decides_nothing(fields, reason):
    found = verdict(make_run(*pair(**fields)))
    assert (found.verdict, found.measured) == ("untested", None)
    assert reason in found.reason


def test_a_nonconforming_arm_decides_and_the_verdict_says_so():
    merged, unscheduled = pair()
    merged["checks"]["conformance"] = {"method": "vectors", "outcome": "failed"}
    found = verdict(make_run(merged, unscheduled))
    assert (found.verdict, found.measured.nonconforming) == ("holds", [MERGED])
    assert f"{MERGED} differs on inputs" in verdict_page(*records(make_run(merged, unscheduled)))


def test_too_few_cores_are_named_before_a_contended_arm():
    reason = "It needs 3 cores of one type, and this host allows 2."
    arms = make_result(MERGED, grade="contended"), make_result(UNSCHEDULED, status="unsupported")
    arms[1]["reason"] = reason
    for results in (arms, arms[::-1], arms[1:]):
        assert reason in verdict(make_run(*results)).reason


def test_both_arms_come_from_the_newest_run_that_holds_both():
    older, newer = on_day(1, *pair(800)), on_day(2, *pair(900))
    later = [on_day(3, make_result(MERGED, 2000)), on_day(4, *pair(3000, grade="contended"))]
    found = verdict(older, newer, *later).measured
    assert (str(found.run_id), found.ratio) == (newer["id"], 0.9)
    assert "No single run" in verdict(*(make_run(arm) for arm in pair())).reason


def test_a_later_wrong_hides_a_ratio_until_both_arms_are_measured_again():
    history = [on_day(1, *pair()), on_day(2, make_result(MERGED, status="wrong"))]
    assert verdict(*history).verdict == "untested"
    history.append(on_day(3, make_result(MERGED, 900)))
    assert verdict(*history).verdict == "untested"
    assert verdict(*history, on_day(4, *pair())).verdict == "holds"


def test_threaded_arms_need_a_like_hand_off():
    def with_hand_offs(three, two):
        arms = (
            described("b409.scalarmult.lambda-split3", 90_000, hand_off=three),
            described("b409.scalarmult.lambda-double-halve", 100_000, hand_off=two),
        )
        return verdict(make_run(*arms), claim="negre-robert:three-threads-b409")

    like, unlike = with_hand_offs(470, 500), with_hand_offs(470, 1900)
    assert (like.measured.ratio, like.measured.hand_off) == (0.9, 500)
    assert unlike.verdict == "untested"
    assert "1,900 cycles" in unlike.reason


def test_the_best_sequential_method_is_the_fastest_here():
    ids = [f"k233.scalarmult.tnaf-{way}-w{w}-sse" for way in ("l2r", "r2l") for w in (3, 4, 5)]
    arms = [described(id_, 50_000 if id_ == ids[4] else 60_000) for id_ in ids]
    parallel = described("k233.scalarmult.tau-tau-w5-sse", 34_000, hand_off=470)
    found = verdict(make_run(parallel, *arms), claim="taverne:tau-tau").ratios[0]
    assert (found.measured.ratio, found.measured.denominator[0]) == (0.68, ids[4])
    assert "Across thread counts: 2 against 1." in found.measured.notes


def point_operations(**cycles):
    ids = {f"jac256189.{op.replace('_', '-')}": each for op, each in cycles.items()}
    arms = [make_result(f"{id_}.incomplete-cmov", each) for id_, each in ids.items()]
    arms += [make_result(f"{id_}.complete-branch-trial", 10_000) for id_ in ids]
    return verdict(make_run(*arms), claim="longa-gebotys:point-operations")


def test_ratios_that_disagree_make_a_mixed_claim_with_counts():
    found = point_operations(double=9300, double_add=11_000)
    assert [ratio.verdict for ratio in found.ratios] == ["holds", "reversed"]
    assert (found.verdict, found.direction, found.size) == ("mixed", "mixed", None)
    assert (found.counts, found.measured.ratio) == ({"reversed": 1, "holds": 1}, 1.1)
    assert "reversed: 1, holds: 1" in found.reason


def test_a_claim_waits_for_its_untested_ratio():
    found = point_operations(double=9300)
    assert (found.verdict, found.counts) == ("inconclusive", {"holds": 1, "untested": 1})
    assert "Not measured: jac256189.double-add" in found.reason


def test_the_direction_is_given_where_the_size_is_unsettled():
    border = next(
        r.low for r in verdict(make_run(*pair())).ratios[0].regions if r.verdict == "holds"
    )
    found = verdict(make_run(*pair(round(border * 1000))))
    assert (found.verdict, found.direction, found.size) == (
        "inconclusive",
        "confirmed",
        "unsettled",
    )
    assert found.reason.startswith("The direction holds; the size is unsettled.")
    assert (found.rule_version, found.tolerance) == (2, 0.25)


def test_the_server_lists_each_claim_by_processor_and_toolchain(server):
    def merged(**filters):
        return [
            (each["processor"] and each["processor"]["id"], each["toolchain"], each["verdict"])
            for each in server.items("/claims", limit=7, **filters)
            if each["id"] == CLAIM
        ]

    assert merged() == [(None, None, "untested")]
    zen3 = make_run(*pair(), make_result(MERGED, toolchain="clang"))
    server.upload(zen3)
    server.upload(make_run(*pair(1100), processor=CORE2))
    on_core2 = [("GenuineIntel-6-15", "gcc", "reversed")]
    on_zen3 = [("AuthenticAMD-25-1", "clang", "untested"), ("AuthenticAMD-25-1", "gcc", "holds")]
    assert merged() == on_zen3 + on_core2
    assert merged(processor="GenuineIntel-6-15") == on_core2
    assert merged(paper="taverne") == []
    # A processor is known for as long as it has a run, even one that no claim concerns.
    server.upload(make_run(described("p256.scalarmult.mine", 1000)))
    server.admin.post(f"/runs/{zen3['id']}/retract", json={"reason": "Test"}).raise_for_status()
    assert merged(processor="AuthenticAMD-25-1") == [("AuthenticAMD-25-1", None, "untested")]
    assert "Nearest: taverne" in detail(server.anyone.get("/claims?paper=tavern"), 422)
    assert "No processor" in detail(server.anyone.get("/claims?processor=zen"), 422)


def test_a_run_prints_only_the_claims_that_it_tests():
    def output(*results):
        console = Console(record=True, quiet=False, width=200)
        print_run(*records(make_run(*results)), console)
        return console.export_text()

    [line] = [line for line in output(*pair()).splitlines() if "longa-gebotys:" in line]
    assert line.split()[:4] == [CLAIM, "gcc", "holds", "0.900"]
    assert "transfer" in line
    # One of its two ratios holds, and none has the claim's own verdict.
    edwards = make_result(f"{TED}-comba", 84_000), make_result(f"{JAC}-comba", 100_000)
    assert "inconclusive" in output(*edwards)
    assert "claims" not in output(*pair(grade="contended"))


def test_the_page_repeats_the_request_of_a_run():
    request = {"benchmarks": [MERGED, UNSCHEDULED], "toolchains": ["gcc"], "budget": 9, "seed": 1}
    run = make_run(*pair(), request=request | {"suite": "longa-gebotys", "until_quiet": True})
    command = "curvebench run --suite longa-gebotys --toolchain gcc --budget 9 --until-quiet"
    assert command in verdict_page(*records(run))


def test_a_record_becomes_the_page_of_verdicts(tmp_path):
    (record := tmp_path / "run.json").write_text(json.dumps(make_run(*pair())))
    page = curvebench("verdicts", str(record)).stdout
    assert "| double, merged / unscheduled | 0.852 to 0.986 | 0.878 to 0.983 | 0.900 (" in page
    assert f"| 900 `{MERGED}` | 1,000 `{UNSCHEDULED}` | none | 0.900 (" in page
    assert "version 2 of the rule" in page
    assert f"curvebench run {MERGED} {UNSCHEDULED} --toolchain gcc" in page
    assert all(escape(claim.statement) in page for claim in published_claims())
