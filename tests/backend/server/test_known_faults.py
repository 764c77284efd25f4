"""Inputs on which other benchmark systems have gone wrong, from the request to the answer."""

import csv
import io
from uuid import uuid4

from curvebench.protocol.broker import TASK_NAME, make_celery, open_redis, queue_name
from tests.support.import_files import FAST, HEADER
from tests.support.problems import detail
from tests.support.records import HASWELL, TED, ZEN3, make_report, make_result, make_run

OURS = "curve25519.scalarmult.ladder51"


def claimed(server, worker):
    """A function that completes a new job of the worker's with a run."""
    path = f"/jobs/{server.submit(benchmarks=[TED], host=worker.host['id'])['id']}"
    lease = worker.http.post(f"{path}/claim").json()["lease"]

    def complete(run):
        worker.http.post(f"{path}/complete", json={"lease": lease, "run": run}).raise_for_status()

    return complete


def test_a_result_of_zero_cycles_is_no_measurement(server):
    result = make_result(clock="simulated", grade=None, samples=[]) | {"cycles": 0}
    refusal = detail(server.admin.post("/runs", json=make_run(result)), 422)
    assert "results[0].cycles: Input should be greater than 0" in refusal


def test_kilocycles_equal_cycles_and_a_time_is_set_against_nothing(server):
    server.upload(make_run(make_result(OURS, 159_000)))
    rows = [
        HEADER,
        "Example,fast,curve25519,Haswell,159,kilocycles,core",
        "Example,core,curve25519,IGLOO 2,8.6,ms,",
    ]
    unknown = "\n".join([*rows, "Example,rate,curve25519,Haswell,9,cyc/s,core"])
    assert "'cyc/s' is no known unit" in detail(server.admin.post("/imports", content=unknown), 422)
    report = server.admin.post("/imports", content="\n".join(rows)).raise_for_status().json()
    assert any("Line 3 is left out" in note for note in report["notes"])

    def table(format_):
        chosen = {"benchmark": [OURS, "*.ext-import-*"], "baseline": FAST, "format": format_}
        return server.anyone.get("/table", params=chosen).text

    lines = [line for line in csv.DictReader(io.StringIO(table("csv"))) if line["run"]]
    figures = {line["benchmark"]: (line["value"], line["unit"], line["ratio"]) for line in lines}
    assert figures == dict.fromkeys((OURS, FAST), ("159000.0", "cycles", "1.0"))
    assert table("latex").count("(1.000)") == table("markdown").count("(1.000)") == 2


def test_a_message_that_was_taken_is_never_handed_out_again(broker_url):
    """No copy waits in Redis, so there is no visibility time-out for a long job to outlast."""
    queue = queue_name(uuid4())
    with make_celery(broker_url) as celery, open_redis(broker_url, timeout=60) as redis:
        celery.conf.broker_transport_options["visibility_timeout"] = 0
        celery.send_task(TASK_NAME, args=[str(uuid4())], queue=queue)
        with celery.connection_for_read() as connection:
            channel = connection.default_channel
            assert channel.basic_get(queue)
            channel.qos.restore_visible(interval=1)
            assert (redis.llen(queue), redis.exists("unacked")) == (0, 0)


def test_start_end_and_receipt_are_apart_when_the_clocks_go_back(server):
    times = {"started_at": "2026-10-25T02:30:00+02:00", "finished_at": "2026-10-25T02:10:00+01:00"}
    run = server.get(f"/runs/{server.upload(make_run(**times))['id']}")
    assert (run["started_at"], run["finished_at"]) == (
        "2026-10-25T00:30:00Z",
        "2026-10-25T01:10:00Z",
    )
    assert run["received_at"] not in (run["started_at"], run["finished_at"])
    swapped = make_run(**dict(zip(times, reversed(times.values()), strict=True)))
    assert "before started_at" in detail(server.admin.post("/runs", json=swapped), 422)


def test_two_workers_of_one_name_are_two_hosts_and_two_series(server):
    for processor in (HASWELL, ZEN3):
        worker = server.enrol(processor=processor)
        claimed(server, worker)(make_run(host=worker.host, processor=processor))
    assert [host["name"] for host in server.items("/hosts")] == ["bench", "bench"]
    current = server.items("/results", current=True)
    assert len({each["series"] for each in current}) == 2
    assert len({each["host"]["id"] for each in current}) == 2


def test_a_worker_that_is_upgraded_and_renamed_keeps_its_host_its_run_and_its_history(server):
    worker = server.enrol()
    old, new = {"kernel": "6.1", "microcode": "0x1"}, {"kernel": "6.12", "microcode": "0x2"}
    claimed(server, worker)(make_run(host=worker.host, environment=old | {"processor": ZEN3}))
    complete = claimed(server, worker)
    report = make_report(worker.host | {"name": "3f2a9c"}, environment=new | {"processor": ZEN3})
    worker.http.post("/hosts", json=report).raise_for_status()
    later = "2025-03-02T12:00:00Z"
    complete(make_run(host=report["host"], environment=report["environment"], at=later))

    assert [host["id"] for host in server.items("/hosts")] == [worker.host["id"]]
    [current] = server.items("/results", current=True)
    history = server.items("/results", series=current["series"])
    assert [{name: each["environment"][name] for name in old} for each in history] == [new, old]
