"""Enrolment, and what may change a host."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from tests.support.problems import detail
from tests.support.records import HASWELL, make_host, make_report, make_run


def test_a_report_is_served_by_id_and_by_name(server):
    worker, report = server.enrol(), make_report()
    host = server.get("/hosts/bench")
    assert host == server.get(f"/hosts/{worker.host['id']}")
    for offer in ("benchmarks", "toolchains"):
        assert len(host[offer]) == len(report[offer])
    assert (host["enrolled"], host["suites"]) == (True, report["suites"])
    assert host["suite_sizes"] == {name: len(ids) for name, ids in report["suites"].items()}
    del host["benchmarks"], host["findings"], host["suites"]
    assert server.items("/hosts") == [host]
    assert "Nearest: bench" in detail(server.anyone.get("/hosts/bnech"), 404)


def test_two_machines_with_one_name_are_two_hosts_and_two_series(server):
    runs = [make_run(), make_run(processor=HASWELL)]
    for run in runs:
        server.upload(run)
    hosts = server.items("/hosts")
    assert {host["processor"]["microarchitecture"] for host in hosts} == {"Zen 3", "Haswell"}
    assert [(host["enrolled"], host["environment"]["cpus"]) for host in hosts] == [
        (False, None)
    ] * 2
    assert len(server.items("/results", current=True)) == 2
    assert runs[1]["host"]["id"] in detail(server.anyone.get("/hosts/bench"), 409)


def test_an_upgraded_and_renamed_host_is_the_same_host(server):
    worker = server.enrol()
    old = make_run(host=worker.host)
    server.upload(old)
    report = make_report(worker.host | {"name": "3f2a9c"})
    report["environment"] |= {"kernel": "6.12", "microcode": "0xa0011d5"}
    worker.http.post("/hosts", json=report).raise_for_status()
    new = make_run(host=report["host"], environment=report["environment"])
    server.upload(new)
    [host] = server.items("/hosts")
    assert (host["name"], host["environment"]["kernel"]) == ("3f2a9c", "6.12")
    kernels = [server.get(f"/runs/{run['id']}")["environment"]["kernel"] for run in (old, new)]
    assert kernels == [None, "6.12"]


def test_an_upload_never_changes_a_reported_host(server):
    worker = server.enrol()
    before = server.get("/hosts/bench")
    renamed = worker.host | {"name": "renamed"}
    server.upload(make_run(host=renamed, processor=HASWELL, at=datetime.now(UTC).isoformat()))
    assert server.get("/hosts/bench") == before


def test_its_newest_run_describes_a_host_without_a_worker(server):
    host = make_host()
    for name, year in (("middle", 2021), ("newest", 2022), ("oldest", 2020)):
        server.upload(make_run(host=host | {"name": name}, at=f"{year}-01-01T00:00:00Z"))
    assert [each["name"] for each in server.items("/hosts")] == ["newest"]
    server.enrol(host=host)
    assert [(each["name"], each["enrolled"]) for each in server.items("/hosts")] == [
        ("bench", True)
    ]


def test_a_token_speaks_for_one_host_and_takes_over_none(server):
    worker = server.enrol()
    assert "is bound to" in detail(worker.http.post("/hosts", json=make_report()), 403)
    newcomer = server.http(server.new_token("worker")["token"])
    takeover = make_report(worker.host | {"name": "taken"})
    assert "another token" in detail(newcomer.post("/hosts", json=takeover), 403)
    assert [host["name"] for host in server.items("/hosts")] == ["bench"]

    [bound] = [token for token in server.items("/tokens") if token["host_id"]]
    server.admin.post(f"/tokens/{bound['id']}/revoke").raise_for_status()
    assert server.get("/hosts/bench")["enrolled"] is False
    assert newcomer.post("/hosts", json=takeover).json()["enrolled"] is True


def test_racing_reports_bind_a_token_to_one_host(server):
    worker = server.http(server.new_token("worker")["token"])
    with ThreadPoolExecutor(6) as pool:
        responses = list(pool.map(lambda _: worker.post("/hosts", json=make_report()), range(6)))
    assert sorted(response.status_code for response in responses) == [200] + [403] * 5
    assert len(server.items("/hosts")) == 1


def test_a_host_counts_its_own_queue(server):
    busy = server.enrol(host=make_host("busy"))
    server.enrol(host=make_host("idle"))
    jobs = [server.submit(host="busy", suite="quick") for _ in range(3)]
    busy.http.post(f"/jobs/{jobs[0]['id']}/claim").raise_for_status()
    queues = {host["name"]: (host["queued"], host["running"]) for host in server.items("/hosts")}
    assert queues == {"busy": (2, 1), "idle": (0, 0)}


def test_a_host_that_only_enrolled_is_offline_until_its_worker_reports(server):
    worker, report = server.http(server.new_token("worker")["token"]), make_report()
    assert not worker.post("/hosts", json=report, params={"enrolling": True}).json()["online"]
    assert not server.submit(suite="quick")["host_online"]
    assert worker.post("/hosts", json=report).json()["online"]
    assert server.items("/jobs")[0]["host_online"]
