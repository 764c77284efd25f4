"""Submitting jobs."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.record.fields import DEFAULT_BUDGET
from tests.support.problems import detail, problem
from tests.support.records import HASWELL, JAC, TED, make_host, make_report, make_run

QUICK = {"suite": "quick"}


def test_the_server_expands_patterns_and_fills_in_defaults(server):
    worker = server.enrol()
    response = server.admin.post("/jobs", json={"benchmarks": ["*256189.scalarmult.wnaf5"]})
    assert response.status_code == 201
    job = response.json()
    assert job["benchmarks"] == [TED, JAC]
    assert (job["state"], job["host"], job["toolchains"]) == ("queued", worker.host, ["gcc"])
    assert (job["budget"], job["controls"]) == (DEFAULT_BUDGET, {"turbo": "as-is", "smt": "as-is"})
    assert job["seed"] != server.submit(**QUICK)["seed"]
    assert server.get(f"/jobs/{job['id']}") == job


def test_a_job_keeps_what_was_asked_even_where_that_is_zero(server):
    server.enrol()
    asked = {
        "suite": "quick",
        "toolchains": ["clang", "gcc"],
        "controls": {"turbo": "off", "smt": "on"},
        "strict": True,
        "budget": 0,
        "seed": 0,
        "revision": "'; DROP TABLE jobs; --",
        "labels": {"note": 'F₂²⁵¹ λ_mul "v2", 50% & a\\b'},
    }
    job = server.get(f"/jobs/{server.submit(**asked)['id']}")
    assert {name: job[name] for name in asked} == asked
    assert job["benchmarks"] == load_catalogue().suites["quick"]


def test_a_body_is_json_whatever_type_curl_declares(server):
    server.enrol()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.admin.post("/jobs", content='{"suite": "quick"}', headers=form).status_code == 201


@pytest.mark.parametrize(
    ("request_", "unknown", "nearest"),
    [
        (QUICK | {"host": "bnech"}, "bnech", "bench"),
        ({"suite": "quik"}, "quik", "quick"),
        (QUICK | {"toolchains": ["gcc", "clnag"]}, "clnag", "clang"),
        ({"benchmarks": [JAC, "ted256189.scalarmul.wnaf5"]}, "ted256189.scalarmul.wnaf5", TED),
    ],
)
def test_an_unknown_name_is_named_with_the_nearest_and_queues_nothing(
    server, request_, unknown, nearest
):
    worker = server.enrol()
    body = problem(server.admin.post("/jobs", json=request_), 422)
    assert unknown in body["detail"]
    assert nearest in body["detail"]
    assert body["nearest"][0] == nearest
    assert server.items("/jobs") == server.rung(worker.host) == []


def test_bad_bodies_are_refused_by_field(server):
    server.enrol()
    for body, cause in [
        ('{"suite": "quick", "toolchain": ["gcc"]}', "toolchain: Extra inputs"),
        ('{"suite": "quick", "controls": {"turob": "off"}}', "controls.turob"),
        ('{"suite": "quick", "controls": {"turbo": false}}', "controls.turbo"),
        ('{"suite": "quick", "budget": NaN}', "budget"),
        ('{"suite": "quick", "seed": 18446744073709551616}', "seed"),
        ('{"suite": "quick", "revision": "a\\u0000b"}', "revision"),
        ('{"suite": "quick", "revision": "\\ud800"}', "revision"),
        ('{"suite": "quick", "benchmarks": ["*"]}', "not both"),
        ('{"suite": "quick", "suite": "all"}', "'suite' occurs twice"),
        ('{"benchmarks": []}', "give benchmarks"),
        ('{\n  "suite": quick}', "line 2, column 12"),
        ("", "found nothing"),
    ]:
        assert cause in detail(server.admin.post("/jobs", content=body), 422)
    assert server.items("/jobs") == []


def test_without_a_usable_host_the_answer_says_how_to_enrol_one(server):
    assert "enrol an x86-64 host" in detail(server.admin.post("/jobs", json=QUICK), 409)
    server.upload(make_run(host=make_host("laptop")))
    refusal = detail(server.admin.post("/jobs", json=QUICK | {"host": "laptop"}), 409)
    assert "'laptop' has no worker" in refusal
    server.enrol(host=make_host("pi"), obstacle="This is an aarch64 machine.")
    refusal = detail(server.admin.post("/jobs", json=QUICK), 409)
    assert "aarch64" in refusal
    assert "curvebench token create --role worker" in refusal
    assert server.items("/jobs") == []
    able = server.enrol()
    assert server.submit(**QUICK)["host"] == able.host


def test_hosts_of_one_name_are_told_apart_by_id(server):
    first = server.enrol()
    server.upload(make_run(host=make_host("bench")))
    assert server.submit(**QUICK, host="bench")["host"] == first.host
    second = server.enrol(processor=HASWELL)
    for request, status in ((QUICK, 422), (QUICK | {"host": "bench"}, 409)):
        refusal = detail(server.admin.post("/jobs", json=request), status)
        assert first.host["id"] in refusal
        assert second.host["id"] in refusal
    job = server.submit(**QUICK, host=second.host["id"])
    assert server.items("/jobs", host=second.host["id"]) == [job]


def test_an_idempotency_key_acts_once_even_in_a_race(server):
    server.enrol()

    def post(body, http=server.admin):
        return http.post("/jobs", json=body, headers={"Idempotency-Key": "nightly"})

    problem(post({"suite": "quik"}), 422)
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(post, [QUICK] * 8))
    [job] = server.items("/jobs")
    assert [(each.status_code, each.json()) for each in responses] == [(201, job)] * 8
    assert "nightly" in detail(post({"suite": "all"}), 409)
    someone_else = server.http(server.new_token("submitter")["token"])
    assert post(QUICK, someone_else).json()["id"] != job["id"]


def test_jobs_are_listed_newest_first_and_by_state(server):
    server.enrol()
    ids = [server.submit(**QUICK)["id"] for _ in range(5)]
    server.admin.post(f"/jobs/{ids[1]}/cancel")
    assert [job["id"] for job in server.items("/jobs", limit=2)] == ids[::-1]
    assert [job["id"] for job in server.items("/jobs", state="cancelled")] == [ids[1]]


def test_the_first_able_host_gets_the_first_suite_once(start_server):
    server = start_server(first_suite="quick")
    server.enrol(obstacle="Emulated.")
    assert server.items("/jobs") == []
    worker = server.enrol()
    worker.http.post("/hosts", json=make_report(worker.host)).raise_for_status()
    server.enrol()
    [job] = server.items("/jobs")
    assert (job["suite"], job["host"], job["until_quiet"]) == ("quick", worker.host, True)


def test_a_database_with_a_run_gets_no_first_suite(start_server):
    server = start_server(first_suite="quick")
    server.upload(make_run())
    server.enrol()
    assert server.items("/jobs") == []


def test_an_unknown_first_suite_does_not_stop_enrolment(start_server, caplog):
    server = start_server(first_suite="quik")
    server.enrol()
    assert [host["enrolled"] for host in server.items("/hosts")] == [True]
    assert "No suite matches 'quik'" in caplog.text
