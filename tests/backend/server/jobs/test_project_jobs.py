"""Jobs that name a project. The test plays the worker."""

import pytest

from tests.support.external import external
from tests.support.projects import X25519, at_revision, commit_id, deliver
from tests.support.records import TED, make_host, make_result, make_run


@pytest.fixture
def worker(server):
    return server.enrol(projects=["lib", "other"])


def shown(server, **filters):
    rows = server.get("/table", benchmark=X25519, **filters)["rows"]
    return [cell["value"] for row in rows for cell in row["cells"] if cell]


def test_a_job_goes_to_the_host_that_has_the_project(server, worker):
    server.enrol(host=make_host("plain"))
    job = server.submit(project="lib", revision="topic/x", baseline="v1~2", threshold=0)
    [spread] = server.admin.post("/jobs/fan-out", json={"project": "lib", "features": []}).json()[
        "jobs"
    ]

    assert job["host"] == spread["host"] == worker.host
    assert (job["benchmarks"], job["baseline"], job["threshold"]) == (["*"], "v1~2", 0)
    refusal = server.admin.post("/jobs", json={"project": "lib", "host": "plain"})
    assert "The host 'plain' has no project" in refusal.json()["detail"]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"project": "lbi"}, "lib"),
        ({"project": "https://example.org/lib.git"}, "project"),
        ({"suite": "quick", "baseline": "v1"}, "give the project too"),
        ({"project": "lib", "threshold": 1}, "needs a baseline"),
        *(
            ({"project": "lib", field: text}, "is no branch, tag or commit")
            for field in ("revision", "baseline")
            for text in (
                "--upload-pack=x",
                "a b",
                "main:file",
                "a..b",
                "main@{1}",
                "a^{tree}",
                "a\n",
            )
        ),
    ],
)
def test_a_bad_request_is_refused(server, worker, request_, words):
    response = server.admin.post("/jobs", json=request_)

    assert response.status_code == 422
    assert words in response.text
    assert server.items("/jobs") == []


def test_a_pair_is_stored_with_its_job(server, worker):
    job = deliver(server, worker, 2, 110_000, against=(1, 100_000))
    check = server.get("/regressions", baseline=job["baseline_run_id"], candidate=job["run_id"])

    assert (job["state"], job["benchmarks"]) == ("succeeded", [X25519])
    assert (check["paired"], check["verdict"]) == (True, "regression")
    assert server.get(f"/runs/{job['baseline_run_id']}")["revision"] == commit_id(1)


def test_a_trial_never_becomes_what_the_tables_show(server, worker):
    trial = deliver(server, worker, 3, 50_000, trial=True, on_default_branch=False)
    assert shown(server) == shown(server, host=worker.host["id"]) == []
    assert X25519 not in [each["id"] for each in server.items("/benchmarks")]

    head = deliver(server, worker, 2, 100_000, day=2)
    deliver(server, worker, 1, 70_000, day=3, trial=True)
    assert shown(server) == shown(server, host=worker.host["id"]) == [100_000]
    assert shown(server, run=trial["run_id"]) == [50_000]

    server.retract({"id": head["run_id"]})
    assert shown(server) == []


@pytest.mark.parametrize(
    ("baseline", "result", "name"),
    [
        (None, make_result(TED), "lib"),
        (None, external("curve25519.scalarmult.ext-other"), "lib"),
        (None, external("curve25519.scalarmult.ext-lib-2"), "lib"),
        (None, external(X25519), "other"),
        ("v1", external(X25519), "lib"),
    ],
)
def test_a_run_of_anything_else_is_refused(server, worker, baseline, result, name):
    path = f"/jobs/{server.submit(project='lib', baseline=baseline)['id']}"
    lease = worker.http.post(f"{path}/claim").json()["lease"]
    run = at_revision(make_run(result, host=worker.host), 1, name)

    assert (
        worker.http.post(f"{path}/complete", json={"lease": lease, "run": run}).status_code == 422
    )
    assert server.items("/runs") == []
