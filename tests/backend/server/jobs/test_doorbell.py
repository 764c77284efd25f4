"""Messages may be lost or late. Jobs are not."""

import socket

from curvebench.operate.up import sockets
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.programs import find_programs
from curvebench.operate.up.redis import running_redis
from curvebench.protocol.broker import queue_name
from curvebench.server.jobs.sweeper import sweep
from tests.support.processes import eventually
from tests.support.records import make_report


def submit_and_ring(server, host):
    job_id = server.submit(suite="quick", host=host["id"])["id"]
    eventually(lambda: job_id in server.rung(host))
    return job_id


def lose_messages(server, host):
    with server.redis() as redis:
        assert redis.delete(queue_name(host["id"]))


def test_each_host_has_its_own_queue_and_messages_do_not_pile_up(server):
    first, second = server.enrol().host, server.enrol().host
    one, two, three = (submit_and_ring(server, host) for host in (first, second, first))
    for _ in range(3):
        sweep(server.context)
    assert (server.rung(first), server.rung(second)) == ([one, three], [two])


def test_lost_messages_are_sent_again_in_order_for_queued_jobs_only(server):
    host = server.enrol().host
    one, cancelled, three = (submit_and_ring(server, host) for _ in range(3))
    server.admin.post(f"/jobs/{cancelled}/cancel").raise_for_status()
    lose_messages(server, host)
    sweep(server.context)
    assert server.rung(host) == [one, three]


def test_a_worker_that_reports_is_rung_for_its_waiting_jobs(server):
    worker = server.enrol()
    job_id = submit_and_ring(server, worker.host)
    lose_messages(server, worker.host)
    worker.http.post("/hosts", json=make_report(worker.host)).raise_for_status()
    assert eventually(lambda: server.rung(worker.host)) == [job_id]


def test_a_job_is_accepted_while_redis_is_down_and_rung_when_it_is_back(
    start_server, tmp_path, caplog
):
    folder = DataFolder(tmp_path)
    with sockets.socket_folder(folder) as directory:
        server = start_server(broker_url=sockets.broker_url(directory))
        host = server.enrol().host
        job_id = server.submit(suite="quick")["id"]
        eventually(lambda: "Redis does not answer" in caplog.text)
        with running_redis(find_programs(folder.postgres), folder, directory):
            sweep(server.context)
            assert server.rung(host) == [job_id]


def test_a_redis_that_never_answers_holds_up_neither_a_post_nor_a_sweep(start_server, caplog):
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        server = start_server(broker_url=f"redis://127.0.0.1:{frozen.getsockname()[1]}")
        server.enrol()
        assert server.submit(suite="quick")["state"] == "queued"
        sweep(server.context)
        eventually(lambda: "Redis does not answer" in caplog.text)
