"""Uploading and reading run records."""

import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from curvebench.server.http import intake
from tests.support.problems import detail, problem
from tests.support.records import HASWELL, JAC, TED, ZEN3, make_host, make_result, make_run


def holds(stored, sent):
    """Everything sent is there. The stored record adds defaults and figures."""
    if isinstance(sent, dict):
        return all(name in stored and holds(stored[name], value) for name, value in sent.items())
    if isinstance(sent, list):
        return len(stored) == len(sent) and all(map(holds, stored, sent))
    return stored == sent


def test_a_record_comes_back_whole_and_uploads_again_as_the_same(server):
    run = make_run(
        make_result(TED, future={"list": [1, None, 2**70], "nul": "a\0b"}),
        make_result(JAC, status="unsupported"),
        labels={"note": 'F₂²⁵¹ λ_mul "v2", 50% & a\\b'},
        signature="unknown to this version",
    )
    run["environment"]["processor"]["cache_kib"] = [32, 512]
    first = server.admin.post("/runs", json=run)
    assert (first.status_code, first.json()["statuses"]) == (201, {"ok": 1, "unsupported": 1})
    stored = server.get(f"/runs/{run['id']}")
    assert holds(stored, run)
    for again in (run, stored, dict(reversed(stored.items()))):
        response = server.admin.post("/runs", json=again)
        assert (response.status_code, response.json()) == (200, first.json())
    assert server.get(f"/runs/{run['id']}") == stored
    assert [each["benchmark"] for each in server.items("/results")] == [TED, JAC]


def test_another_record_under_a_stored_id_is_refused(server):
    run = make_run()
    server.upload(run)
    forged = make_run(make_result(cycles=1000), id=run["id"], processor=HASWELL)
    assert run["id"] in detail(server.admin.post("/runs", json=forged), 409)
    assert [result["cycles"] for result in server.items("/results")] == [80_000]
    assert len(server.items("/hosts")) == len(server.items("/processors")) == 1


def test_a_submitter_cannot_forge_stamps_or_statistics(server):
    worker = server.enrol()
    result = make_result(cycles=80_000, low=1, source="worker", run_id="x", host="y") | {
        "cycles": 5
    }
    stamps = {"source": "worker", "received_at": "2001-01-01T00:00:00Z", "retraction": "no"}
    run = make_run(result, host=worker.host, **stamps)
    server.upload(run)
    stored = server.get(f"/runs/{run['id']}")
    assert (stored["source"], stored["retraction"]) == ("upload", None)
    assert stored["received_at"] > run["finished_at"]
    [listed] = server.items("/results")
    assert (listed["source"], listed["run_id"], listed["host"]) == (
        "upload",
        run["id"],
        worker.host,
    )
    for shown in (listed, stored["results"][0]):
        assert (shown["cycles"], shown["low"], shown["high"]) == (80_000, 79_997, 80_003)


def test_a_bad_sample_is_refused_by_its_index(server):
    text = json.dumps(make_run(make_result(grade="contended", samples=[[156000, "BAD", 156020]])))
    for bad in ("NaN", "Infinity", "1e999", '"156000"', "true", "-18", "0", "null", "9" * 400,
                "18446744073709551000"):  # fmt: skip
        body = problem(server.admin.post("/runs", content=text.replace('"BAD"', bad)), 422)
        assert [error["field"] for error in body["errors"]] == ["results[0].samples[0][1]"], bad
        assert "results[0].samples[0][1]" in body["detail"]
    assert server.items("/runs") == server.items("/hosts") == []
    assert server.admin.post("/runs", content=text.replace('"BAD"', "156010")).status_code == 201


def test_json_that_cannot_be_stored_is_refused_with_its_cause(server, monkeypatch):
    text = json.dumps(make_run(extra="BAD"))
    for bad, cause in [
        ("NaN", "'extra'"),
        ('"\\ud800"', "'extra'"),
        ("[" * 300 + "]" * 300, "nested"),
        ("[" * 100_000, "nested"),
        ("9" * 5000, "too many digits"),
    ]:
        assert cause in detail(server.admin.post("/runs", content=text.replace('"BAD"', bad)), 422)
    assert "UTF-8" in detail(server.admin.post("/runs", content=b'{"a": "\xe9"}'), 422)
    monkeypatch.setattr(intake, "MAX_BODY_MIB", 1)
    assert "1 MiB" in detail(server.admin.post("/runs", content=text + " " * 2**20), 413)
    assert server.items("/runs") == []


@pytest.mark.parametrize("shared_host", [True, False])
def test_racing_first_uploads_all_succeed(server, shared_host):
    host = make_host()
    both = [make_result(TED), make_result(JAC)]
    runs = [
        make_run(
            *(both if number % 2 else both[::-1]),
            host=host if shared_host else None,
            processor=ZEN3 if number < 4 else HASWELL,
            revision="new",
        )
        for number in range(8)
    ]

    def post(run, key=None):
        return server.admin.post("/runs", json=run, headers={"Idempotency-Key": key or run["id"]})

    with ThreadPoolExecutor(16) as pool:
        statuses = sorted(response.status_code for response in pool.map(post, runs * 2))
    assert statuses == [200] * 8 + [201] * 8
    assert len(server.items("/hosts")) == (1 if shared_host else 8)
    assert len(server.items("/results")) == 16
    assert len(server.items("/results", current=True)) == 4
    assert "Idempotency-Key" in detail(post(make_run(), key=runs[0]["id"]), 409)


def test_long_names_stay_whole_and_too_long_ones_state_the_limit(server):
    ids = [f"{'ted256189.scalarmult.ext-':x<199}{last}" for last in "ab"]
    server.upload(make_run(*map(make_result, ids)))
    assert [result["benchmark"] for result in server.items("/results", current=True)] == ids
    too_long = make_run(make_result(f"{ids[0]:x<10000}"))
    assert "255" in detail(server.admin.post("/runs", json=too_long), 422)


def test_times_are_ordered_in_utc_and_need_an_offset(server):
    for moment in ("2025-10-26T02:10:00+01:00", "2025-10-26T02:30:00+02:00"):
        server.upload(make_run(at=moment))
    newest_first = ["2025-10-26T01:10:00Z", "2025-10-26T00:30:00Z"]
    assert [run["finished_at"] for run in server.items("/runs", limit=1)] == newest_first
    assert [result["measured_at"] for result in server.items("/results")] == newest_first
    naive = server.admin.post("/runs", json=make_run(at="2025-10-26T02:30:00"))
    assert "started_at: Input should have timezone info" in detail(naive, 422)


def test_an_unknown_run_is_not_found(server):
    missing = uuid4()
    assert str(missing) in detail(server.anyone.get(f"/runs/{missing}"), 404)


def test_a_record_that_was_saved_again_is_the_same_record(server):
    run = make_run(labels={"who": "café"})
    server.upload(run)
    text = json.dumps(run, indent="\t", sort_keys=True, ensure_ascii=False)
    for again in (
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace("12:00:00Z", "17:30:00+0530"),
        json.dumps(json.loads(text, parse_int=float)),
    ):
        assert server.admin.post("/runs", content=again).status_code == 200
