"""`curvebench compare` and its route."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from uuid import uuid4

import pytest
from markdown_it import MarkdownIt

from curvebench.errors import CurvebenchError
from curvebench.terminal.run_source import load_run
from tests.backend.cli.test_commands import SERVER_PACKAGES
from tests.support.linked import in_turns, linked_runs
from tests.support.processes import curvebench, free_port, variables
from tests.support.records import JAC, TED, make_result, make_run


@pytest.fixture
def saved(tmp_path):
    def save(run, encoding="utf-8"):
        path = tmp_path / f"{uuid4()}.json"
        path.write_text(json.dumps(run), encoding=encoding)
        return path

    return save


def test_the_status_and_the_table_follow_the_verdict(saved):
    before = saved(make_run(make_result(TED), make_result(JAC)), "utf-16")
    revision = "[red]v2\x1b[2J"
    after = saved(make_run(make_result(TED, 82_400), revision=revision))
    slower = curvebench("compare", before, after)
    assert slower.returncode == 1
    row = f"{TED} gcc 80,000 82,400 +3.00% +2.71% to +3.29% regression"
    assert row.split() in [line.split() for line in slower.stdout.splitlines()]
    assert "Regression at a threshold of 2%: 1 regression, 1 missing." in slower.stdout
    assert "revision [red]v2" in slower.stdout
    assert "\x1b" not in slower.stdout
    assert curvebench("compare", before, after, "--threshold", "5%").returncode == 2


def test_files_need_no_server_and_no_server_package(saved):
    before = saved(make_run(make_result(TED), make_result(JAC)))
    after = saved(make_run(revision="F₂²⁵¹"))
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({SERVER_PACKAGES}));"
        "from curvebench.cli.main import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "compare", before, after, "--benchmark", "ted*", "--json"],
        env=variables(url=f"http://127.0.0.1:{free_port()}") | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    checked = json.loads(done.stdout)
    assert (checked["verdict"], checked["candidate"]["revision"]) == ("no-regression", "F₂²⁵¹")


@pytest.mark.parametrize(
    ("cycles", "options", "status"),
    [(80_000, [], 0), (80_000, ["--json"], 0), (80_000, ["--threshold", "x"], 2), (99_000, [], 1)],
)
def test_a_reader_that_leaves_early_does_not_change_the_status(saved, cycles, options, status):
    runs = map(saved, linked_runs([in_turns()], [in_turns(cycles=cycles)]))
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "curvebench", "compare", *runs, *options]
    with os.fdopen(writing, "w") as pipe:
        assert subprocess.run(command, stdout=pipe, stderr=pipe).returncode == status


def test_linked_runs_are_judged_as_pairs_by_the_command_and_the_route(server, saved):
    runs = linked_runs([in_turns()], [in_turns(cycles=80_800, wobble=0.001), in_turns(JAC)])
    baseline, candidate = (server.upload(run)["id"] for run in runs)
    answer = server.get("/regressions", baseline=baseline, candidate=candidate, threshold=0.5)
    assert (answer["paired"], answer["reason"]) == (True, "1 regression, 1 new.")
    command = ["compare", *map(saved, runs), "--threshold", "0.5"]
    assert json.loads(curvebench(*command, "--json").stdout) == answer
    printed = " ".join(curvebench(*command).stdout.split())
    assert "+1.00% +0.90% to +1.10% 12 regression" in printed
    assert "the median of the pairs' ratios, and not the quotient" in printed


def test_in_markdown_a_records_text_stays_text(saved):
    text = "`a` | \\| <b>[x](y) @all #1 ``` *z*"
    failed = make_result(JAC, status="wrong", toolchain=text, reason=f"\n```\n# {text}\x1b[2J")
    runs = linked_runs([in_turns()], [in_turns(), failed], revision=f"</details>{text}")
    done = curvebench("compare", *map(saved, runs), "--markdown")
    assert done.returncode == 1
    assert done.stdout.startswith(
        "### Regression at a threshold of 2%\n\n1 broken, 1 no regression"
    )
    assert "\x1b" not in done.stdout
    blocks = MarkdownIt().enable("table").parse(done.stdout)
    spans = [span for block in blocks for span in block.children or []]
    assert [s.content for s in spans if s.type == "code_inline"] == [JAC, text, TED, "gcc"]
    outside_code = [each for each in blocks + spans if each.type not in ("fence", "code_inline")]
    assert not any("@all" in each.content for each in outside_code if each.type != "inline")
    assert sum(block.type == "td_open" for block in blocks) == 2 * 8


def test_a_bad_threshold_is_refused(saved):
    path = saved(make_run())
    done = curvebench("compare", path, path, "--threshold", "nan")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--threshold takes a percentage" in done.stderr


@pytest.mark.parametrize(
    ("results", "complaint"),
    [
        ([make_result(samples=[[0]], grade="contended")], r"samples\[0\]\[0\].*greater than 0"),
        ([make_result(f"p256.scalarmult.{'x' * 10_000}")], "at most 255 characters"),
        ([make_result(clock="cyc/s")], r"results\[0\].clock"),
        ([], "results: .*at least 1"),
    ],
)
def test_an_invalid_record_is_named_with_its_field(saved, results, complaint):
    path = saved(make_run() | {"results": results})
    with pytest.raises(CurvebenchError, match=f"{path.name}: .*{complaint}"):
        load_run(str(path), None)


def test_ids_addresses_files_and_the_route_give_one_answer(start_server, saved):
    server = start_server(private=True)
    before, after = make_run(), make_run(make_result(cycles=82_400))
    for run in (before, after):
        server.upload(run)
    expected = server.get("/regressions", baseline=before["id"], candidate=after["id"])
    assert (expected["verdict"], expected["threshold"]) == ("regression", 2)
    for names in (
        (before["id"], f"{server.url}/api/v1/runs/{after['id']}"),
        (f"{server.url}/runs/{before['id']}/result?benchmark={TED}#token=x", saved(after)),
    ):
        done = curvebench("compare", *names, "--json", url=server.url, token=server.token)
        assert (done.returncode, json.loads(done.stdout)) == (1, expected)


def test_the_route_checks_its_input_and_knows_a_retraction(server, saved):
    ids = {name: server.upload(make_run())["id"] for name in ("baseline", "candidate")}
    assert server.get("/regressions", **ids)["verdict"] == "no-regression"
    assert server.get("/regressions", **ids, threshold=0.2)["verdict"] == "cannot-tell"
    for bad, status, cause in (
        ({"threshold": "-1"}, 422, "threshold"),
        ({"threshold": "nan"}, 422, "threshold"),
        ({"benchmark": "nothing*"}, 422, "No benchmark matches"),
        ({"baseline": str(uuid4())}, 404, "There is no run"),
    ):
        response = server.anyone.get("/regressions", params=ids | bad)
        assert (response.status_code, cause in response.json()["detail"]) == (status, True)

    server.admin.post(f"/runs/{ids['baseline']}/retract", json={"reason": "No."}).raise_for_status()
    checked = server.get("/regressions", **ids)
    assert checked["results"][0]["reason"] == "The baseline is retracted."
    downloaded = saved(server.get(f"/runs/{ids['baseline']}"))
    assert curvebench("compare", downloaded, saved(make_run())).returncode == 2


@pytest.fixture
def private_site():
    """Refuses every request, and keeps each one's path and Authorization header."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append((self.path, self.headers["Authorization"]))
            self.send_error(401)

    with HTTPServer(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}", seen
        site.shutdown()


def test_the_token_goes_to_the_configured_server_alone(private_site, monkeypatch):
    (site, seen), id_ = private_site, uuid4()
    monkeypatch.setenv("CURVEBENCH_TOKEN", "secret")
    others = (f"http://127.0.0.1:{free_port()}", site.replace("http", "https"), f"{site}/elsewhere")
    for configured in (*others, f"{site}/"):
        monkeypatch.setenv("CURVEBENCH_URL", configured)
        with pytest.raises(CurvebenchError) as refused:
            load_run(f"{site}/runs/{id_}#token=fragment", None)
        assert ("a token is sent only to" in str(refused.value)) == (configured in others)
        assert "fragment" not in str(refused.value)
    path = f"/api/v1/runs/{id_}"
    assert seen == [(path, None)] * 3 + [(path, "Bearer secret")]


def test_an_address_that_names_no_run_is_not_fetched(private_site):
    site, seen = private_site
    with pytest.raises(CurvebenchError, match="ends in /runs/ID"):
        load_run(f"{site}/jobs/{uuid4()}", None)
    assert seen == []
