"""A finished run stays on disk until the server has it, or has refused it for good."""

import pytest

from curvebench.client import Client, RefusedError
from curvebench.protocol.jobs import Completion
from curvebench.record import Run
from curvebench.server.runs import storage
from curvebench_worker.service import courier as courier_module
from curvebench_worker.service.courier import Courier, ShuttingDownError
from curvebench_worker.service.spool import Spool, Ticket
from tests.support.processes import free_port
from tests.support.records import TED, make_run


@pytest.fixture
def worker(server):
    return server.enrol()


@pytest.fixture
def client(server, worker):
    with Client(server.url, worker.token) as client:
        yield client


@pytest.fixture
def ticket(server, client):
    claim = client.claim_job(server.submit(benchmarks=[TED])["id"])
    return Ticket(claim.job.id, claim.lease)


@pytest.fixture
def completion(worker, ticket):
    return Completion(lease=ticket.lease, run=Run.model_validate(make_run(host=worker.host)))


def files(state_dir):
    return sorted(path.name for path in state_dir.rglob("*") if path.is_file())


def test_a_run_outlasts_a_shutdown_and_a_revoked_token(
    server, client, ticket, completion, tmp_path
):
    spool = Spool(tmp_path)
    with Client(f"http://127.0.0.1:{free_port()}") as absent:
        courier = Courier(absent, spool)
        courier.shutting_down = True
        with pytest.raises(ShuttingDownError), spool.attempting(ticket):
            courier.complete(ticket, completion)
    with Client(server.url, "no-longer-valid") as refused, pytest.raises(RefusedError):
        Courier(refused, spool).catch_up()

    Courier(client, Spool(tmp_path)).catch_up()
    job = client.get_job(ticket.job_id)
    assert (job.state, job.run_id, job.attempts) == ("succeeded", completion.run.id, 1)
    assert files(tmp_path) == []


def test_the_run_of_a_cancelled_job_is_kept_for_upload(
    server, client, ticket, completion, tmp_path
):
    server.admin.post(f"/jobs/{ticket.job_id}/cancel").raise_for_status()
    Courier(client, Spool(tmp_path)).complete(ticket, completion)
    assert (client.get_job(ticket.job_id).state, server.items("/runs")) == ("cancelled", [])
    name = f"{completion.run.id}.json"
    assert files(tmp_path) == [name]
    record = (tmp_path / "spool/refused" / name).read_bytes()
    assert server.admin.post("/runs", content=record).status_code == 201


def test_a_run_that_the_server_always_fails_on_does_not_hold_up_the_queue(
    client, ticket, completion, tmp_path, monkeypatch
):
    monkeypatch.setattr(storage, "store", lambda *_: 1 / 0)
    monkeypatch.setattr(courier_module, "_LONGEST_PAUSE_SECONDS", 0.1)
    Courier(client, Spool(tmp_path)).complete(ticket, completion)
    job = client.get_job(ticket.job_id)
    assert job.state == "failed"
    assert str(tmp_path / f"spool/refused/{completion.run.id}.json") in job.reason
    assert files(tmp_path) == [f"{completion.run.id}.json"]


def test_a_spool_that_cannot_be_written_loses_no_run(client, ticket, completion, tmp_path, caplog):
    (tmp_path / "spool").write_text("not a folder")
    spool = Spool(tmp_path)
    with spool.attempting(ticket):
        Courier(client, spool).complete(ticket, completion)
    assert client.get_job(ticket.job_id).run_id == completion.run.id
    assert "only in memory" in caplog.text


def test_only_an_attempt_whose_process_has_gone_is_given_back(client, ticket, tmp_path, caplog):
    spool = Spool(tmp_path)
    courier = Courier(client, spool)
    with spool.attempting(ticket):
        damaged = tmp_path / f"spool/{ticket.job_id}.{ticket.lease}.json"
        damaged.write_text('{"lease": ')
        courier.catch_up()
        assert client.get_job(ticket.job_id).state == "running"
    courier.catch_up()
    assert client.get_job(ticket.job_id).reason == "The worker died during attempt 1 of 3."
    assert files(tmp_path) == [damaged.name]
    assert f"{damaged} cannot be read" in caplog.text
