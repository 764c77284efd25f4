"""What uploads and retracted runs must not do to a table or its exports."""

import pytest

from tests.support.problems import detail
from tests.support.records import HASWELL, make_host, make_result, make_run


def test_a_retracted_run_adds_no_rival_and_no_processor(server):
    server.upload(make_run(make_result("curve25519.scalarmult.ladder51")))
    before = server.get("/table")
    rich = make_run()
    rich["environment"] |= {"features": ["avx2", "bmi2", "adx"], "cpus": 8}
    for run in (rich, make_run(processor=HASWELL)):
        server.retract(server.upload(run))
    assert server.get("/table") == before
    detail(server.anyone.get("/table", params={"processor": "GenuineIntel-6-60"}), 422)


@pytest.mark.parametrize("format_", ["csv", "markdown", "latex"])
def test_an_export_sends_a_terminal_no_escape_codes(server, format_):
    codes = "\x1b]0;T\x07\x1b[2J\x9b31m"
    server.upload(make_run(host=make_host(codes), processor=HASWELL | {"brand": codes}))
    text = server.anyone.get("/table", params={"format": format_}).raise_for_status().text
    assert not set(text) & set("\x1b\x07\x9b")
