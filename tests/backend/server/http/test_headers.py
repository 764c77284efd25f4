from curvebench.server.http.headers import SECURITY_HEADERS
from curvebench.server.runs import queries


def directives(response):
    parts = (each.split() for each in response.headers["content-security-policy"].split(";"))
    return {name: sources for name, *sources in parts}


def test_every_kind_of_answer_has_the_security_headers(start_server, tmp_path, monkeypatch):
    (tmp_path / "assets").mkdir()
    (tmp_path / "index.html").write_text("the page")
    (tmp_path / "assets/app.js").write_text("the script")
    server = start_server(dashboard=tmp_path)
    monkeypatch.setattr(queries, "matching", lambda *_: 1 / 0)
    statuses = {
        "/": 200,
        "/assets/app.js": 200,
        "/assets/gone.js": 404,
        "/docs/assets/swagger-ui.css": 200,
        "/openapi.json": 200,
        "/healthz": 200,
        "/metrics": 200,
        "/api/v1/curves": 200,
        "/api/v1/tokens": 401,
        "/api/v1/jobs?limit=0": 422,
        "/api/v1/runs": 500,
    }
    for path, status in statuses.items():
        response = server.anyone.get(server.url + path)
        assert response.status_code == status, path
        assert {name: response.headers.get(name) for name in SECURITY_HEADERS} == SECURITY_HEADERS


def test_no_page_may_run_a_script_that_the_server_did_not_write(server):
    dashboard, reference = (server.anyone.get(server.url + path) for path in ("/", "/docs"))
    assert directives(dashboard)["script-src"] == ["'self'"]
    own, inline = directives(reference)["script-src"]
    assert (own, inline[:8]) == ("'self'", "'sha256-")
    for page in (dashboard, reference):
        assert directives(page)["default-src"] == directives(page)["frame-ancestors"] == ["'none'"]
        assert page.headers["x-content-type-options"] == "nosniff"
