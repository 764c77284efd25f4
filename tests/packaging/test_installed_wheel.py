"""The wheel in fresh environments, used from outside the checkout."""

import json
import re
import subprocess

import httpx
import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import load_papers
from curvebench.record import Run
from tests.packaging.wheels import ROOT
from tests.support.processes import variables
from tests.support.stack import running_stack

pytestmark = pytest.mark.slow

BENCHMARK = "ted256189.scalarmult.wnaf5-comba"


@pytest.fixture
def on_host(host_venv, tmp_path):
    def run(program, *arguments, stdin="", status=0):
        done = subprocess.run(
            [host_venv / "bin" / program, *arguments],
            cwd=tmp_path,
            env=variables(state_dir=tmp_path / "state", cache_dir=host_venv / "cache"),
            input=stdin,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


def test_a_host_gets_no_web_database_or_broker_package(on_host):
    script = "import importlib.metadata as m; print(*(d.name.lower() for d in m.distributions()))"
    installed = set(on_host("python", "-c", script).stdout.split())
    assert "curvebench" in installed
    unwanted = {"alembic", "celery", "fastapi", "psycopg", "sqlalchemy", "starlette", "uvicorn"}
    assert installed & unwanted == set()


def test_list_shows_the_whole_catalogue(on_host):
    listed = json.loads(on_host("curvebench", "list", "--json").stdout)
    assert {entry["id"] for entry in listed} == set(load_catalogue().entries)


def test_eval_gives_the_known_answers(on_host):
    cases = json.loads((ROOT / "kernels/vectors/ted256189.json").read_text())["cases"]
    lines = "".join(f"{case['scalar']} {case['point']}\n" for case in cases)
    answers = on_host("curvebench", "eval", BENCHMARK, stdin=lines).stdout.split()
    assert answers == [case["result"] for case in cases]


def test_run_writes_a_record(on_host, tmp_path):
    on_host("curvebench", "run", BENCHMARK, "--budget", "1", "--output", "run.json")
    (result,) = Run.model_validate_json((tmp_path / "run.json").read_text()).results
    assert (result.benchmark, result.status) == (BENCHMARK, "ok")


@pytest.mark.parametrize(
    ("command", "extra"), [("up", "[server]"), ("serve", "[server]"), ("worker", "[worker]")]
)
def test_a_command_that_needs_an_extra_names_it(on_host, command, extra):
    assert extra in on_host("curvebench", command, status=2).stderr


def test_up_serves_the_dashboard_and_the_papers(server_venv, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tests.support.stack.CURVEBENCH", [server_venv / "bin/curvebench"])
    with running_stack() as stack, httpx.Client(base_url=stack.url, trust_env=False) as http:
        page = http.get("/").raise_for_status().text
        script = re.search(r'src="/(assets/[^"]+\.js)"', page)[1]
        assert http.get(script).content == (ROOT / "frontend/dist" / script).read_bytes()
        papers = http.get("/api/v1/papers").json()["items"]
        assert {paper["id"] for paper in papers} == set(load_papers())
        assert http.get("/docs").is_success
