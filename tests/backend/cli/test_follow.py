import io
from concurrent.futures import ThreadPoolExecutor

from rich.console import Console

from curvebench.cli.follow import follow
from curvebench.client import Client
from tests.support.processes import eventually


def test_following_a_job_shows_it_move_up_the_queue(server):
    server.enrol()
    ahead, mine = (server.submit(suite="quick")["id"] for _ in range(2))
    shown = io.StringIO()
    with Client(server.url, server.token) as client, ThreadPoolExecutor(1) as pool:
        ended = pool.submit(follow, client, client.get_job(mine), Console(file=shown))
        try:
            eventually(lambda: "worker of bench: number 2 in its queue" in shown.getvalue())
            client.cancel_job(ahead)
            eventually(lambda: "worker of bench: number 1 in its queue" in shown.getvalue())
        finally:
            client.cancel_job(mine)
    assert ended.result().state == "cancelled"
