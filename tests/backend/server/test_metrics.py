from uuid import uuid4

from prometheus_client.parser import text_string_to_metric_families

from tests.support.records import make_run


def scrape(server):
    """Each sample's value, by its name and its labels' values."""
    response = server.admin.get(f"{server.url}/metrics").raise_for_status()
    assert response.headers["content-type"].startswith("text/plain; version=0.0.4")
    return {
        (sample.name.removeprefix("curvebench_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def test_metrics_follow_the_database(server):
    empty = scrape(server)
    assert (empty["jobs", "queued"], empty["oldest_queued_job_seconds",]) == (0, 0)
    worker = server.enrol()
    first, *_ = (server.submit(suite="quick")["id"] for _ in range(3))
    lease = worker.http.post(f"/jobs/{first}/claim").json()["lease"]
    worker.http.post(f"/jobs/{first}/release", json={"lease": lease, "crashed": True})
    worker.http.post(f"/jobs/{first}/claim").raise_for_status()
    server.upload(make_run())
    found = scrape(server)
    assert [found["jobs", state] for state in ("queued", "running", "failed")] == [2, 1, 0]
    assert [found["runs", source] for source in ("upload", "worker")] == [1, 0]
    assert [found[name,] for name in ("retried_jobs", "enrolled_hosts", "database_up")] == [1, 1, 1]
    assert found["oldest_queued_job_seconds",] > 0
    assert found["http_requests_total", "POST", "submit_job", "201"] == 3
    assert found["http_request_duration_seconds_count", "submit_job"] == 3


def test_no_request_can_add_labels_of_its_choosing(server):
    for method in ("PROPFIND", "MKCOL", "LOCK"):
        server.anyone.get(f"/jobs/{uuid4()}")
        server.anyone.get(f"/{uuid4()}")
        server.anyone.request(method, f"/{uuid4()}")
    requests = {key[1:]: n for key, n in scrape(server).items() if key[0] == "http_requests_total"}
    assert requests == {
        ("GET", "get_job", "404"): 3,
        ("GET", "other", "404"): 3,
        ("other", "other", "404"): 3,
    }


def test_a_crash_is_counted(server, monkeypatch):
    monkeypatch.setattr("curvebench.server.jobs.queries.matching", lambda *_: 1 / 0)
    assert server.anyone.get("/jobs").status_code == 500
    assert scrape(server)["http_requests_total", "GET", "list_jobs", "500"] == 1


def test_metrics_are_public_unless_the_server_is_private(start_server):
    public, private = start_server(), start_server(private=True)
    assert public.anyone.get(f"{public.url}/metrics").status_code == 200
    assert private.anyone.get(f"{private.url}/metrics").status_code == 401
    assert scrape(private)["database_up",] == 1
