"""What lies around the features: reference lists, the dashboard, /docs and failures."""

import json
import re
import subprocess
import sys

import psycopg
import pytest

from curvebench.client import Client, ServerUnavailableError
from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import load_papers, published_figures
from curvebench.server.runs import queries
from tests.support.problems import detail, problem
from tests.support.processes import variables
from tests.support.records import TED, make_result, make_run


def test_papers_and_their_figures_are_served_whole(server):
    assert [paper["id"] for paper in server.items("/papers", limit=2)] == list(load_papers())
    figures = [figure.model_dump(mode="json") for figure in published_figures()]
    assert server.items("/published", limit=500) == figures
    taverne = [figure for figure in figures if figure["paper"] == "taverne"]
    assert server.items("/published", paper="taverne") == taverne != []
    assert "Nearest: taverne" in detail(server.anyone.get("/published?paper=tavern"), 422)


def test_curves_and_the_catalogue_are_served_without_a_worker(server):
    curves = {curve["id"]: curve for curve in server.items("/curves", limit=7)}
    assert int(curves["ted256189"]["field"]["p"], 16) == 2**256 - 189
    result = make_result(TED)
    result["entry"] |= {"constant_time": True, "summary": "An upload's own claim."}
    server.upload(make_run(result))
    entries = load_catalogue().entries.values()
    assert server.items("/benchmarks") == [each.benchmark.model_dump() for each in entries]


def test_the_dashboard_answers_every_address_but_those_of_programs(start_server, tmp_path):
    server = start_server(dashboard=tmp_path / "dist")
    missing = server.anyone.get(f"{server.url}/")
    assert (missing.status_code, "not built" in missing.text) == (503, True)

    (tmp_path / "dist/assets").mkdir(parents=True)
    (tmp_path / "dist/index.html").write_text("the page")
    (tmp_path / "dist/assets/app.js").write_text("the script")
    (tmp_path / "outside").write_text("not served")
    for path in ("/", "/jobs/123", f"/benchmarks/{TED}", "/%2e%2e/outside", "/%00"):
        page = server.anyone.get(server.url + path)
        assert (page.text, page.headers["cache-control"]) == ("the page", "no-cache")
    assert server.anyone.get(f"{server.url}/assets/app.js").text == "the script"
    for path in ("/api", "/api/v1/job", "/api/v2/jobs", "/assets/gone.js"):
        assert path in detail(server.anyone.get(server.url + path), 404)
    problem(server.admin.post("/job"), 404)
    problem(server.admin.delete("/jobs"), 405)


def test_the_reference_loads_from_this_origin_only(server):
    page = server.anyone.get(f"{server.url}/docs").text
    addresses = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", page)
    assert len(addresses) == 4
    assert "://" not in page
    for address in addresses:
        response = server.anyone.get(server.url + address)
        assert response.status_code == 200
        assert "html" not in response.headers["content-type"]


def test_the_openapi_document_needs_no_database(server):
    command = [sys.executable, "-m", "curvebench.api.openapi"]
    printed = subprocess.run(command, env=variables(), capture_output=True, check=True).stdout
    assert json.loads(printed) == server.anyone.get(f"{server.url}/openapi.json").json()


def test_a_lost_database_is_a_503_until_it_is_back(server, database_url):
    name = psycopg.conninfo.conninfo_to_dict(database_url)["dbname"]
    with psycopg.connect(database_url, dbname="postgres", autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        connection.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        problem(server.anyone.get(f"{server.url}/healthz"), 503)
        with Client(server.url, server.token) as client, pytest.raises(ServerUnavailableError):
            client.list_tokens()
        connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert server.get(f"{server.url}/healthz") == {"status": "ok"}


def test_a_crash_is_a_problem_that_reveals_nothing(server, monkeypatch):
    def crash(host_id):
        raise RuntimeError("an internal detail")

    monkeypatch.setattr(queries, "matching", crash)
    assert "internal detail" not in detail(server.anyone.get("/runs"), 500)
