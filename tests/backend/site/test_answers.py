"""A static site's files say what a server with the same records says."""

import json
import re
import subprocess
import sys
from hashlib import sha256
from urllib.parse import parse_qsl

import pytest

from curvebench import site
from curvebench.core.papers import including
from curvebench.errors import CurvebenchError
from curvebench.site import page
from tests.support.checkout import ROOT
from tests.support.processes import variables
from tests.support.sites import PAPER, usual_records, varied_records, views_of


@pytest.fixture
def paper(tmp_path):
    (file := tmp_path / "quick-ladder.toml").write_text(PAPER)
    with including([file]):
        yield file


def unstamped(answer):
    """Without what only a server can say: when a run came, and that it was an upload."""
    if isinstance(answer, list):
        return list(map(unstamped, answer))
    if isinstance(answer, str):
        return re.sub(", source (upload|import)", "", answer)
    if not isinstance(answer, dict):
        return answer
    is_stamp = answer.get("source") in (None, "upload", "import")
    stamps = {"received_at", "current", *["source"] * is_stamp}
    return {name: unstamped(value) for name, value in answer.items() if name not in stamps}


def test_the_answers_are_those_of_a_server_with_the_same_records(server, paper):
    runs = varied_records()
    for run in runs:
        server.upload(run.model_dump(mode="json"))
    files = site.answers(runs, views_of(runs))

    def read(name):
        return json.loads(files[f"data/{name}"])

    index = read("index.json")
    for address, name in index["answers"].items():
        route, _, query = address.partition("?")
        ours = read(name)
        if "items" in ours:
            ours, theirs = ours["items"], server.items(route, **dict(parse_qsl(query)), limit=500)
        else:
            theirs = server.admin.get(address).raise_for_status().json()
        if route in ("/benchmarks", "/curves"):
            # A site lists only those that have a result, and in no fixed order.
            assert ours
            assert all(each in theirs for each in ours)
        else:
            assert unstamped(ours) == unstamped(theirs), address

    steps = [step for run in index["runs"] for part in run["parts"] for step in read(part["steps"])]
    results = [step["result"] for step in steps]
    assert unstamped(results) == unstamped(server.items("/results"))
    current = [step["result"] for step in steps if step["current"]]
    assert len(current) < len(results)
    assert unstamped(current) == unstamped(server.items("/results", current=True))
    for step in steps:
        result = step["result"]
        where = {name: result[name] for name in ("benchmark", "toolchain")}
        history = server.get("/history", **where, processor=result["processor"]["id"])
        assert unstamped(step) in unstamped(history["steps"])


def test_an_export_is_what_the_command_writes(tmp_path):
    run = usual_records()[0]
    files = site.answers([run], {})
    (tmp_path / "run.json").write_text(run.model_dump_json())
    stored = json.loads(files["data/index.json"])["exports"][
        "/table?curve=curve25519&as_shown=true"
    ]
    texts = json.loads(files[f"data/{stored['file']}"])
    for format_ in ("csv", "latex", "json"):
        command = ["export", "--record", "run.json", "--curve", "curve25519", "--as-shown"]
        written = subprocess.check_output(
            [sys.executable, "-m", "curvebench", *command, "--format", format_], cwd=tmp_path
        )
        assert texts[format_] == written.decode()


_DIGEST = """
import hashlib, json, pathlib, sys
from curvebench import site
from curvebench.core.papers import including
from curvebench.record import Run
from tests.support.sites import views_of
runs = [Run.model_validate(each) for each in json.load(sys.stdin)]
with including([pathlib.Path(sys.argv[1])]):
    files = site.answers(runs, views_of(runs))
assert not {"fastapi", "sqlalchemy"} & set(sys.modules)
print(json.dumps({name: hashlib.sha256(files[name]).hexdigest() for name in files}))
"""


def test_another_process_writes_the_same_bytes_under_names_that_any_disk_takes(paper):
    runs = varied_records()
    files = site.answers(runs, views_of(runs))
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", _DIGEST, paper],
        input=json.dumps([run.model_dump(mode="json") for run in runs]).encode(),
        cwd=ROOT,
        env=variables(PYTHONHASHSEED="7", TZ="Pacific/Kiritimati", LC_ALL="C"),
    )
    assert json.loads(elsewhere) == {name: sha256(files[name]).hexdigest() for name in files}
    assert not any(str(paper.parent).encode() in content for content in files.values())

    names = [*files, *site.shell()]
    assert len({name.lower() for name in names}) == len(names)
    assert all(re.fullmatch(r"([a-zA-Z0-9][\w.-]*(/|$))+", name, re.ASCII) for name in names)
    assert max(map(len, names)) < 80


def test_a_usual_site_is_small(paper):
    runs = usual_records()
    files = site.answers(runs, views_of(runs))
    assert len(files) < 200
    assert sum(map(len, files.values())) < 4_000_000


def test_without_a_built_dashboard_it_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setattr(page, "DASHBOARD", tmp_path)
    with pytest.raises(CurvebenchError, match="make dashboard"):
        site.shell()
