"""What `run` prints of a record. The figures are made up, but for the recorded run's."""

import io

import pytest
from rich.console import Console

from curvebench.analysis.claims.verdicts import judge_all
from curvebench.analysis.observations import observe
from curvebench.core.papers import published_claims
from curvebench.record import Run
from curvebench.terminal.results_table import print_run
from tests.support.external import simulated
from tests.support.recorded import recorded
from tests.support.records import JAC, TED, ZEN3, make_host, make_result, make_run

ESCAPES = "\x1b]0;TITLE\x07\x1b[2J\x9b\r\u202e[bold]x[/nope]"


def printed(run):
    console = Console(file=io.StringIO(), width=200, color_system=None)
    print_run(Run.model_validate(run), console)
    return console.file.getvalue()


def test_a_records_text_cannot_command_the_terminal():
    checks = {
        "known_answers": {"method": ESCAPES, "outcome": "passed"},
        "constant_time": {"method": ESCAPES, "outcome": "leak", "detail": ESCAPES},
        "conformance": {"method": ESCAPES, "outcome": "failed", "detail": ESCAPES},
        "timed_calls": {"method": ESCAPES, "outcome": "passed", "detail": ESCAPES},
    }
    build = {"compiler": ESCAPES, "command": [], "sandboxed": True}
    output = printed(
        make_run(
            make_result(TED, toolchain=f"{ESCAPES}\nforged", checks=checks, build=build),
            make_result(JAC, status="crashed", reason=f"first line\n\t{ESCAPES}"),
            make_result(JAC, toolchain="clang", grade="contended", reason=f"{ESCAPES}. {ESCAPES}"),
            simulated("p256.scalarmult.core", 1000),
            host=make_host(ESCAPES),
            processor=ZEN3 | {"brand": ESCAPES, "microarchitecture": ESCAPES},
        )
    )
    assert output.replace("\n", "").isprintable()
    assert "\nforged" not in output
    assert "first line\n        \ufffd]0;TITLE" in output
    assert "[bold]x[/nope]" in output


def test_a_nonconforming_result_is_marked_and_its_cases_named():
    result = make_result(TED)
    detail = "It misses 'top bit of u set'."
    result["checks"]["conformance"] = {"method": "vectors", "outcome": "failed", "detail": detail}
    output = printed(make_run(result, make_result(JAC)))
    [row] = [line for line in output.splitlines() if "NONCONFORMING" in line]
    assert row.startswith(TED)
    assert f"{TED}: Nonconforming, so it takes no rank. {detail}" in output


def test_a_note_names_its_toolchain_where_the_run_has_several():
    result = make_result(TED, toolchain="clang")
    result["checks"]["conformance"] = {"method": "vectors", "outcome": "failed"}
    assert f"{TED} (clang): Nonconforming" in printed(make_run(result, make_result(TED)))


@pytest.mark.parametrize("advice", ["Stop other work.", "Stop other work. Give --until-quiet."])
def test_the_advice_for_contended_results_is_given_once(advice):
    results = (
        make_result(id_, grade="contended", reason=f"Only {quiet} were quiet. {advice}")
        for quiet, id_ in enumerate((TED, JAC))
    )
    output = printed(make_run(*results))
    assert (output.count("--until-quiet"), output.count("Stop other work.")) == (1, 1)
    assert f"{JAC} (gcc): Only 1 were quiet.\n" in output
    assert "--until-quiet" not in printed(make_run())


@pytest.mark.parametrize("outcome", ["passed", "inconclusive", "failed"])
def test_the_gates_check_is_shown_and_waiting_is_no_cure_for_its_failure(outcome):
    run = make_run(make_result(grade="contended", reason="Nothing counts."))
    run["environment"]["probes"] = {"gate_check": {"outcome": outcome, "detail": "Details."}}
    output = " ".join(printed(run).split())
    assert f"Gate check: {outcome}." in output
    assert ("Details." in output) == (outcome != "passed")
    assert ("--until-quiet" in output) == (outcome != "failed")


@pytest.mark.slow
def test_every_measured_claim_is_printed_whatever_its_verdict():
    run = recorded("all")
    claims = judge_all(published_claims(), observe([Run.model_validate(run)]))
    measured = [claim for claim in claims if any(ratio.measured for ratio in claim.ratios)]
    assert {"holds", "differs", "inconclusive"} <= {claim.verdict for claim in measured}
    rows = [line.split()[:3] for line in printed(run).splitlines()]
    for claim in measured:
        assert [claim.id, "gcc", claim.verdict] in rows
