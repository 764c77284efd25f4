"""Tokens, roles and private mode."""

import re
from uuid import uuid4

import pytest
from sqlalchemy import text

from curvebench.core.settings import ServerSettings
from curvebench.errors import CurvebenchError
from curvebench.server.tokens.first import ensure_first_tokens
from tests.support.problems import detail, problem
from tests.support.records import make_report

WRITERS = {
    "/jobs": {"admin", "submitter"},
    "/jobs/fan-out": {"admin", "submitter"},
    "/imports": {"admin", "submitter"},
    "/jobs/{id}/cancel": {"admin", "submitter"},
    "/runs": {"admin", "submitter"},
    "/runs/{id}/retract": {"admin"},
    "/tokens": {"admin"},
    "/tokens/{id}/revoke": {"admin"},
    "/hosts": {"worker"},
    "/jobs/{id}/claim": {"worker"},
    "/jobs/{id}/heartbeat": {"worker"},
    "/jobs/{id}/complete": {"worker"},
    "/jobs/{id}/fail": {"worker"},
    "/jobs/{id}/release": {"worker"},
}


def routes(server, method):
    paths = server.anyone.get(f"{server.url}/openapi.json").json()["paths"]
    del paths["/healthz"], paths["/metrics"]
    return [path.removeprefix("/api/v1") for path, methods in paths.items() if method in methods]


def restart(server, **settings):
    with server.context.sessions.begin() as db:
        return "\n".join(ensure_first_tokens(db, ServerSettings(**settings), "http://here"))


def test_every_write_needs_a_token_before_its_body_is_looked_at(server):
    for route in routes(server, "post"):
        for http in (server.anyone, server.http("made-up")):
            response = http.post(route.format(id=uuid4()), content="{not json")
            problem(response, 401)
            assert response.headers["www-authenticate"] == "Bearer"


def test_every_write_is_for_its_roles_only(server):
    assert set(routes(server, "post")) == set(WRITERS)
    for role in ("admin", "submitter", "worker"):
        http = server.http(server.new_token(role)["token"])
        assert http.get("/session").json() == {"name": role, "role": role}
        assert http.get("/tokens").status_code == (200 if role == "admin" else 403)
        for route, roles in WRITERS.items():
            status = http.post(route.format(id=uuid4()), json={}).status_code
            assert status in ((404, 422) if role in roles else (403,)), (role, route)


def test_reading_is_public_unless_the_server_is_private(start_server):
    public, private = start_server(), start_server(private=True)
    reader = private.http(private.new_token("submitter")["token"])
    for route in routes(public, "get"):
        path = route.format(id=uuid4(), name="absent")
        problem(private.anyone.get(path), 401)
        if route in ("/session", "/tokens", "/queue"):
            problem(public.anyone.get(path), 401)
        else:
            lacks_parameters = route in ("/history", "/regressions", "/runs/{id}/result")
            expected = 422 if lacks_parameters else 404 if "{" in route else 200
            assert public.anyone.get(path).status_code == reader.get(path).status_code == expected
    assert private.anyone.get(f"{private.url}/healthz").status_code == 200
    problem(private.anyone.get(f"{private.url}/metrics"), 401)
    assert reader.get(f"{private.url}/metrics").status_code == 200


def test_a_secret_is_neither_stored_nor_listed_and_can_be_revoked(server):
    token = server.new_token("submitter", "ci")
    with server.context.sessions() as db:
        stored = "".join(db.scalars(text("SELECT tokens::text FROM tokens")))
    for shown in (stored, server.admin.get("/tokens").text):
        assert token["id"] in shown
        assert token["token"] not in shown
        assert server.token not in shown
    server.admin.post(f"/tokens/{token['id']}/revoke").raise_for_status()
    assert "'ci' has been revoked" in detail(server.http(token["token"]).get("/session"), 401)


def test_a_revoked_preset_stays_revoked(server):
    [preset] = server.items("/tokens")
    server.admin.post(f"/tokens/{preset['id']}/revoke").raise_for_status()
    assert "has been revoked" in restart(server, admin_token=server.token)
    problem(server.admin.get("/session"), 401)


def test_a_token_is_generated_only_while_no_admin_has_one(server):
    assert "#token=" not in restart(server)
    [preset] = server.items("/tokens")
    server.admin.post(f"/tokens/{preset['id']}/revoke").raise_for_status()
    [secret] = re.findall(r"http://here/#token=(\S+)", restart(server))
    assert server.http(secret).get("/session").json()["role"] == "admin"


def test_a_changed_preset_replaces_the_old_one_and_keeps_its_host(server):
    report = make_report()
    restart(server, worker_token="old")
    server.http("old").post("/hosts", json=report).raise_for_status()
    assert "new-admin" not in restart(server, worker_token="new", admin_token="new-admin")
    for replaced in ("old", server.token):
        problem(server.http(replaced).get("/session"), 401)
    assert server.http("new").post("/hosts", json=report).status_code == 200


def test_a_changed_preset_may_be_another_hosts_and_is_then_bound_to_that(server):
    first, second = make_report(), make_report()
    for secret, report in (("old", first), ("new", second)):
        restart(server, worker_token=secret)
        server.http(secret).post("/hosts", json=report).raise_for_status()
    enrolled = [host["id"] for host in server.items("/hosts") if host["enrolled"]]
    assert enrolled == [second["host"]["id"]]
    problem(server.http("new").post("/hosts", json=first), 403)


def test_one_secret_cannot_have_two_roles(server):
    with pytest.raises(CurvebenchError, match=r"CURVEBENCH_WORKER_TOKEN .* role admin"):
        restart(server, worker_token=server.token)
