"""Each limit of docs/api.md#limits on a request's content, at its value and just past it."""

import gzip
import http.client
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from pydantic import ValidationError

from curvebench.importers import records, supercop_lines
from curvebench.record import Result, Run
from curvebench.server.http import intake
from curvebench.server.runs import import_routes as imports
from curvebench.server.runs import storage
from tests.support.import_files import HEADER, block, one_row
from tests.support.problems import detail, problem
from tests.support.records import make_result, make_run

MIB = 1 << 20
TOKEN = {"name": "ci", "role": "submitter"}


def padded(document, size):
    return json.dumps(document).encode().ljust(size)


def started_post(server, length):
    """A request whose body has not been sent."""
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    connection.putrequest("POST", "/api/v1/runs")
    connection.putheader("Authorization", f"Bearer {server.token}")
    connection.putheader("Content-Length", str(length))
    connection.endheaders()
    return connection


def test_body_size(server):
    assert server.admin.post("/tokens", content=padded(TOKEN, 32 * MIB)).status_code == 201
    without_a_length = iter([padded(TOKEN, 32 * MIB), b" "])
    assert "32 MiB" in detail(server.admin.post("/tokens", content=without_a_length), 413)
    unsent = started_post(server, 32 * MIB + 1).getresponse()
    assert (unsent.status, b"32 MiB" in unsent.read()) == (413, True)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (lambda count: f"[{'1,' * count}1]", 3_000_000),
        (lambda count: f"[{'[],' * (count - 2)}{{}}]", 500_000),
        (lambda count: json.dumps([""] * (count - 1)), 500_000),
    ],
    ids=["commas", "containers", "strings"],
)
def test_parts_of_a_body(server, text, limit):
    parsed = problem(server.admin.post("/tokens", content=text(limit)), 422)
    assert "valid dictionary" in parsed["detail"]
    assert f"{limit:,}" in detail(server.admin.post("/tokens", content=text(limit + 1)), 413)


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


def labels(count):
    return dict.fromkeys(map(str, range(count)), "")


def test_fields_of_a_run(server):
    for limit, fields in [
        (64, lambda levels: {"extra": nested(levels - 1)}),
        (10_000, lambda keys: {"extra": labels(keys)}),
        (255, lambda length: {"revision": "é" * length}),
        (20_000, lambda length: {"labels": {"note": "é" * length}}),
        (100, lambda count: {"labels": labels(count)}),
    ]:
        server.upload(make_run(**fields(limit)))
        refusal = detail(server.admin.post("/runs", json=make_run(**fields(limit + 1))), 422)
        assert str(limit) in refusal.replace(",", "")


def test_samples_of_a_result(server):
    def run(samples):
        return make_run(make_result(grade="contended", samples=samples))

    for at, past, limit in [
        ([[9] * 50_000] * 2, [[9] * 50_000, [9] * 50_001], "100,000 samples"),
        ([[9]] * 10_000, [[9]] * 10_001, "at most 10000 items"),
        ([[10**12 - 1]], [[10**12]], "less than 1000000000000"),
    ]:
        server.upload(run(at))
        assert limit in detail(server.admin.post("/runs", json=run(past)), 422)


def test_results_of_a_run():
    results = [
        Result(benchmark=f"a.b.c{n}", toolchain="gcc", status="wrong") for n in range(10_001)
    ]
    assert len(Run.model_validate(make_run(*results[1:])).results) == 10_000
    with pytest.raises(ValidationError, match="at most 10000 items"):
        Run.model_validate(make_run(*results))


def test_items_on_a_page(server):
    assert server.anyone.get("/runs?limit=500").status_code == 200
    assert "500" in detail(server.anyone.get("/runs?limit=501"), 422)


def test_the_refusal_of_a_huge_bad_body_is_small(server):
    for path, body in [
        ("/runs", make_run(make_result(samples=[[-1] * 100_000]))),
        ("/runs", make_run(*[{}] * 9000)),
        ("/runs", make_run(labels={"k" * MIB: ""})),
        ("/runs", make_run(**{"k" * MIB: float("nan")})),
        ("/tokens", labels(10_000)),
    ]:
        response = server.admin.post(path, content=json.dumps(body))
        assert problem(response, 422)["errors"]
        assert len(response.content) < 10_000


def test_a_compressed_run_is_named_as_such(server):
    body = gzip.compress(json.dumps(make_run()).encode())
    response = server.admin.post("/runs", content=body, headers={"Content-Encoding": "gzip"})
    assert "Decompress it" in detail(response, 422)


def test_large_bodies_take_turns_and_hold_up_no_small_one(server, monkeypatch):
    entered, finish, store = threading.Event(), threading.Event(), storage.store

    def slow_store(*arguments):
        entered.set()
        finish.wait(120)
        return store(*arguments)

    monkeypatch.setattr(storage, "store", slow_store)
    monkeypatch.setattr(intake, "MAX_WAIT_SECONDS", 0.05)
    large = padded(TOKEN, 256 * 1024 + 1)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(server.admin.post, "/runs", content=padded(make_run(), MIB))
        assert entered.wait(120)
        waited = server.admin.post("/tokens", content=large)
        compressed = server.admin.post("/imports?dry_run=1", content=gzip.compress(b""))
        small = server.admin.post("/tokens", content=large[:-1])
        finish.set()
    assert "Send it again" in detail(waited, 429)
    assert (compressed.status_code, waited.headers["retry-after"]) == (429, "1")
    assert (first.result().status_code, small.status_code) == (201, 201)
    assert server.admin.post("/tokens", content=large).status_code == 201


def test_a_sender_that_stalls_or_leaves_holds_up_nobody(server, caplog):
    stalled = started_post(server, 2 * MIB)
    stalled.send(b" " * MIB)
    assert server.admin.post("/tokens", content=padded(TOKEN, MIB)).status_code == 201
    stalled.sock.shutdown(socket.SHUT_WR)
    assert stalled.sock.recv(1) == b""
    stalled.close()
    assert server.admin.post("/tokens", content=padded(TOKEN, MIB)).status_code == 201
    assert [record for record in caplog.records if record.exc_info] == []


def test_imported_files(server, monkeypatch):
    def post(text):
        return server.admin.post("/imports?dry_run=1", content=gzip.compress(text.encode()))

    def filled(text, size):
        return (text + f"{' ' * 10_000}\n" * 300)[:size]

    assert post(filled(one_row(), 2 * MIB)).status_code == 200
    assert "2 MiB" in detail(post(filled(one_row(), 2 * MIB + 1)), 422)

    # The real values would take this test minutes.
    monkeypatch.setattr(records, "MAX_RESULTS", 2)
    rows = [HEADER, *(f"Example,{name},curve25519,Haswell,159000,,core" for name in "abc")]
    assert post("\n".join(rows[:3])).status_code == 200
    assert "at most 2 figures" in detail(post("\n".join(rows)), 422)

    monkeypatch.setattr(imports, "MAX_FILE_MIB", 2)
    data = block("cycles - 102")
    assert post(filled(data, 2 * MIB)).status_code == 200
    assert "2 MiB when decompressed" in detail(post(filled(data, 2 * MIB + 1)), 422)

    monkeypatch.setattr(supercop_lines, "MAX_KEPT_MIB", 1)
    kept = sum(map(len, (line for line in data.splitlines() if supercop_lines._wanted(1, line))))
    assert post(block("cycles - 102" + " " * (MIB - kept))).status_code == 200
    past = post(block("cycles - 102" + " " * (MIB - kept + 1)))
    assert "1 MiB about scalar multiplication" in detail(past, 422)
