"""One request for several hosts, through the API and through `submit`."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from curvebench.server.jobs.sweeper import sweep
from tests.support.problems import detail
from tests.support.processes import curvebench, eventually, free_port
from tests.support.records import HASWELL, TED, ZEN3, make_host, make_result, make_run

GCC = {"name": "gcc", "compiler": "gcc 1.0", "flags": []}


@pytest.fixture
def fleet(server):
    def enrol(name, processor, features, core_types=(), **report):
        environment = {"processor": processor, "features": features, "core_types": core_types}
        return server.enrol(host=make_host(name), environment=environment, **report)

    return {
        "haswell": enrol("haswell", HASWELL, ["avx2"], toolchains=[GCC]),
        "zen": enrol("zen", ZEN3, ["avx2", "adx"], core_types=["core", "atom"]),
        "broken": enrol("broken", ZEN3, ["avx2", "adx", "gfni"], obstacle="It has no compiler."),
    }


def fan_out(server, key=None, **request):
    headers = {"Idempotency-Key": key} if key else {}
    return server.admin.post("/jobs/fan-out", json={"suite": "quick"} | request, headers=headers)


def names(response):
    assert response.status_code == 201, response.text
    return [job["host"]["name"] for job in response.json()["jobs"]]


def test_each_named_host_gets_one_job_with_one_seed_and_is_rung(server, fleet):
    response = fan_out(server, hosts=["zen", "haswell", fleet["zen"].host["id"]], revision="v1")
    assert names(response) == ["zen", "haswell"]
    jobs = response.json()["jobs"]
    assert len({(job["seed"], job["revision"]) for job in jobs}) == 1
    for job in jobs:
        assert eventually(lambda job=job: server.rung(job["host"])) == [job["id"]]


def test_features_choose_among_the_enrolled_hosts_that_can_measure(server, fleet):
    assert names(fan_out(server, features=["avx2", "ADX"])) == ["zen"]
    assert names(fan_out(server, features=[])) == ["haswell", "zen"]
    [token] = (t for t in server.items("/tokens") if t["host_id"] == fleet["zen"].host["id"])
    server.admin.post(f"/tokens/{token['id']}/revoke").raise_for_status()
    assert names(fan_out(server, features=["avx2"])) == ["haswell"]


def test_a_refusal_names_its_cause_and_queues_nothing(server, fleet):
    both = ["zen", "haswell"]
    for request, status, words in [
        ({"features": ["adx", "gfni"]}, 409, "haswell lacks adx, gfni; zen lacks gfni"),
        ({"hosts": ["zen", "haswel"]}, 422, "Nearest: haswell"),
        ({"hosts": ["zen", "broken"]}, 409, "'broken' can measure nothing"),
        ({"hosts": both, "toolchains": ["clang"]}, 422, "On the host 'haswell': No toolchain"),
        ({"hosts": both, "core_type": "atom"}, 422, "'haswell' has only one type of core"),
        ({"hosts": both, "core_type": "atm"}, 422, "'zen': No core type matches 'atm'"),
        ({"hosts": both, "features": []}, 422, "either hosts or features"),
        ({}, 422, "either hosts or features"),
        ({"hosts": []}, 422, "hosts"),
        ({"hosts": both, "host": "zen"}, 422, "host"),
    ]:
        assert words in detail(fan_out(server, **request), status)
    sweep(server.context)
    assert server.items("/jobs") == server.rung(fleet["zen"].host) == []


def test_without_a_host_the_answer_says_how_to_enrol_one(server):
    assert "curvebench enrol" in detail(fan_out(server, features=[]), 409)


def test_a_retry_gets_the_first_jobs_even_in_a_race_or_after_the_fleet_has_grown(server, fleet):
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(lambda _: fan_out(server, "key", features=[]), range(8)))
    server.enrol()
    responses.append(fan_out(server, "key", features=[]))
    [ids] = {tuple(job["id"] for job in each.json()["jobs"]) for each in responses}
    assert sorted(ids) == sorted(job["id"] for job in server.items("/jobs"))
    assert len(ids) == 2
    assert "another body" in detail(fan_out(server, "key", features=["adx"]), 409)


def test_submit_sends_to_several_hosts(server, fleet):
    def submit(options, url=server.url):
        return curvebench("submit", TED, *options.split(), url=url, token=server.token)

    options = "--feature adx --core-type atom --timeout 90 --benchmark-timeout 4 --json"
    [job] = json.loads(submit(options).stdout)
    assert (job["core_type"], job["timeout"], job["benchmark_timeout"]) == ("atom", 90, 4)

    options = "--host zen --host haswell --idempotency-key once"
    first = submit(options).stdout
    assert [line.split()[4] for line in first.splitlines()] == ["zen:", "haswell:"]
    assert submit(options).stdout == first
    assert len(server.items("/jobs")) == 3

    assert "only one of" in submit("--host zen --all-hosts").stderr
    assert "--idempotency-key" in submit("--all-hosts", f"http://127.0.0.1:{free_port()}").stderr


def test_waiting_reports_every_host_and_fails_if_one_does(server, fleet):
    def finish(name, action, **body):
        [job] = eventually(lambda: server.items("/jobs", host=name))
        http, path = fleet[name].http, f"/jobs/{job['id']}"
        lease = http.post(f"{path}/claim").json()["lease"]
        http.post(f"{path}/{action}", json=body | {"lease": lease}).raise_for_status()

    with ThreadPoolExecutor() as pool:
        arguments = ("submit", TED, "--all-hosts", "--wait", "--json")
        waiting = pool.submit(curvebench, *arguments, url=server.url, token=server.token)
        finish("haswell", "fail", reason="The disk is full.")
        finish("zen", "complete", run=make_run(make_result(), host=fleet["zen"].host))
    process = waiting.result()
    assert process.returncode == 1
    assert "on haswell failed. The disk is full." in process.stderr
    failed, succeeded = json.loads(process.stdout)
    assert (failed["run"], succeeded["run"]["results"][0]["cycles"]) == (None, 80_000)
