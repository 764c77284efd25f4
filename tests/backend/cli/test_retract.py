"""`curvebench retract`."""

from uuid import uuid4

from tests.support.processes import curvebench
from tests.support.records import TED, make_result, make_run


def test_an_admin_takes_a_run_out_of_the_tables_with_a_reason(server):
    def retract(run_id, reason="Turbo was on, λ", token=server.token):
        return curvebench("retract", run_id, "--reason", reason, url=server.url, token=token)

    def table():
        return server.admin.get("/table", params={"benchmark": TED, "format": "csv"}).text

    run_id = server.upload(make_run(make_result(cycles=81_234)))["id"]
    for process, words in [
        (retract(run_id, token=server.new_token("submitter")["token"]), "needs the role admin"),
        (retract(run_id, reason=" "), "reason"),
        (retract(uuid4()), "no run"),
    ]:
        assert process.returncode == 2
        assert words in process.stderr
    assert "81234" in table()

    assert run_id in retract(run_id).stdout
    assert server.get(f"/runs/{run_id}")["retraction"]["reason"] == "Turbo was on, λ"
    assert "81234" not in table()
