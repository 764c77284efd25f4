"""A project's benchmarks along its commits."""

import pytest

from tests.support.external import external
from tests.support.projects import X25519, at_revision, commit_id, deliver
from tests.support.records import make_run


@pytest.fixture
def worker(server):
    return server.enrol(projects=["lib"])


def points(server, **options):
    [setting] = server.get("/projects/lib/history", **options)["settings"]
    [line] = setting["lines"]
    return line["points"]


def verdicts(server, **options):
    return [each["step"] and each["step"]["verdict"] for each in points(server, **options)]


def test_commits_stand_in_their_own_order_with_their_changes(server, worker):
    measured = [(4, 90_000), (1, 100_000), (3, 110_000), (2, 100_100)]
    for day, (depth, cycles) in enumerate(measured, 1):
        deliver(server, worker, depth, cycles, day, trial=depth != 4)

    found = [(each["commit"], each["cycles"]) for each in points(server)]
    assert found == [(commit_id(depth), cycles) for depth, cycles in sorted(measured)]
    assert verdicts(server) == [None, "no-regression", "regression", "improvement"]
    assert verdicts(server, threshold=15)[2] == "no-regression"
    assert server.get("/projects/lib/history", limit=3)["complete"] is False


def test_a_change_comes_from_pairs_where_there_are_any(server, worker):
    job = deliver(server, worker, 2, 110_000, against=(1, 100_000))
    deliver(server, worker, 2, 120_000, day=2)
    step = points(server)[1]["step"]

    assert step["candidate_run_id"] == job["run_id"]
    assert (step["change"]["percent"], step["change"]["pairs"]) == (pytest.approx(10), 12)


def test_another_branchs_commit_is_set_against_its_baseline_and_is_nobodys(server, worker):
    deliver(server, worker, 2, 150_000, against=(1, 100_000), on_default_branch=False, trial=True)
    deliver(server, worker, 3, 100_000, day=2)
    _, branch, head = points(server)

    assert branch["step"]["baseline"] == head["step"]["baseline"] == commit_id(1)
    assert branch["step"]["verdict"] == "regression"


def test_uploads_and_retracted_runs_do_not_count(server, worker):
    assert server.get("/projects/lib/history")["settings"] == []
    deliver(server, worker, 1, 100_000)
    server.retract({"id": deliver(server, worker, 2, 100_000)["run_id"]})
    for name in ("lib", "claimed"):
        server.upload(at_revision(make_run(external(X25519)), 3, name))

    [project] = server.items("/projects")
    assert (project["name"], project["commits"], project["hosts"]) == ("lib", 1, [worker.host])
    assert len(points(server)) == 1
    assert server.admin.get("/projects/claimed/history").status_code == 404
