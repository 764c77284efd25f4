"""A kept answer is never stale, whichever server took the change."""

from sqlalchemy import event

from curvebench.record import Run
from curvebench.server.reports import answers
from curvebench.server.runs import storage
from tests.support import import_files
from tests.support.comparisons import MERGED, UNSCHEDULED, on_day
from tests.support.records import HASWELL, JAC, TED, make_host, make_result, make_run


def values(server):
    rows = server.get("/table", published=False)["rows"]
    return [cell["value"] for row in rows for cell in row["cells"] if cell]


def results_read(server, path, **query):
    statements, engine = [], server.context.sessions.kw["bind"]

    def note(*call):
        statements.append(call[2])

    event.listen(engine, "before_cursor_execute", note)
    server.get(path, **query)
    event.remove(engine, "before_cursor_execute", note)
    return any("FROM results" in statement for statement in statements)


def test_a_repeated_question_reads_no_results_and_another_one_does(server):
    ids = [server.upload(make_run())["id"] for _ in range(2)]
    pair = {"baseline": ids[0], "candidate": ids[1]}
    for path, query, other in (
        ("/table", {}, {"descending": True}),
        ("/claims", {}, {"limit": 3}),
        ("/regressions", pair, pair | {"threshold": 3}),
    ):
        assert [results_read(server, path, **each) for each in (query, query, other)] == [1, 0, 1]


def test_each_change_on_another_server_shows_at_once(start_server):
    reader, writer, host = start_server(), start_server(), make_host("old name")

    def seen():
        tested = [claim for claim in reader.items("/claims") if claim["measured"]]
        return values(reader), len(tested) > 0

    assert seen() == ([], False)
    first = writer.upload(on_day(1, make_result(MERGED, 900), host=host))
    assert seen() == ([900], False)
    second = writer.upload(on_day(2, make_result(MERGED, 800), make_result(UNSCHEDULED, 1000)))
    assert seen() == ([800, 1000], True)
    pair = {"baseline": first["id"], "candidate": second["id"], "benchmark": MERGED}
    assert reader.get("/regressions", **pair)["verdict"] == "no-regression"

    writer.admin.post(f"/runs/{second['id']}/retract", json={"reason": "No."}).raise_for_status()
    assert seen() == ([900], False)
    assert reader.get("/regressions", **pair)["verdict"] == "cannot-tell"

    def hosts():
        return [run["host"]["name"] for run in reader.get("/table")["runs"]]

    assert hosts() == ["old name"]
    writer.enrol(host=host | {"name": "new name"})
    assert hosts() == ["new name"]
    writer.admin.post("/imports", content=import_files.one_row()).raise_for_status()
    assert len(hosts()) == 2


def test_an_upload_that_began_first_and_commits_last_shows(server):
    token_id = server.new_token("submitter")["id"]
    with server.context.sessions.begin() as db:
        storage.store(db, Run.model_validate(make_run(make_result(TED, 100))), "upload", token_id)
        server.upload(make_run(make_result(JAC, 200), processor=HASWELL))
        assert values(server) == [200]
    assert sorted(values(server)) == [100, 200]


def test_an_answer_too_large_to_keep_is_still_given(start_server, monkeypatch):
    monkeypatch.setattr(answers, "MAX_KEPT_BYTES", 100)
    server = start_server()
    server.upload(make_run())
    assert values(server) == [80_000]
    assert results_read(server, "/table", published=False)


def test_a_client_that_takes_no_gzip_gets_the_same_answer(server):
    server.upload(make_run())
    plain, packed = (
        server.anyone.get("/table?format=csv", headers={"Accept-Encoding": encoding})
        for encoding in ("identity", "gzip")
    )
    assert [each.headers.get("Content-Encoding") for each in (plain, packed)] == [None, "gzip"]
    assert plain.headers["Content-Type"] == packed.headers["Content-Type"]
    assert TED in plain.text == packed.text
