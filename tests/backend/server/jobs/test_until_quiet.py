"""A job that goes on past its budget."""

import pytest

from curvebench.client import Client, Job, JobRequest
from curvebench.protocol.jobs import UNTIL_QUIET_LIMIT, FanOutRequest
from curvebench.record import Run
from curvebench_worker.service.measuring import request_of
from tests.support.records import JAC, TED, make_result, make_run


def submitted(server, **fields):
    return Job.model_validate(server.submit(benchmarks=[TED, JAC], **fields))


def test_it_reaches_the_run_and_the_time_out_leaves_room_for_it(server):
    server.enrol()
    plain, patient = submitted(server, budget=5), submitted(server, budget=5, until_quiet=True)
    assert (plain.until_quiet, request_of(plain).until_quiet) == (False, False)
    assert (request_of(patient).until_quiet, request_of(patient).budget) == (True, 5)
    assert patient.timeout - UNTIL_QUIET_LIMIT == plain.timeout


@pytest.mark.parametrize(("budget", "measuring"), [(5, 300), (400, 400)])
def test_with_a_short_time_out_measuring_ends_before_it(server, budget, measuring):
    server.enrol()
    request = request_of(submitted(server, budget=budget, timeout=600, until_quiet=True))
    assert (request.until_quiet, request.budget) == (False, measuring)


@pytest.mark.parametrize(
    ("fields", "obeyed", "advice"),
    [
        ({}, False, "--until-quiet"),
        ({"until_quiet": True}, True, "Stop other work"),
        ({"until_quiet": True}, False, "Upgrade it"),
        ({"until_quiet": True, "timeout": 600}, False, "longer `timeout`"),
    ],
)
def test_a_job_with_contended_results_says_how_to_get_them(server, fields, obeyed, advice):
    worker = server.enrol()
    job = submitted(server, **fields)
    request = request_of(job).model_dump() | {"until_quiet": obeyed}
    results = make_result(TED, grade="contended"), make_result(JAC)
    run = Run.model_validate(make_run(*results, host=worker.host, request=request))
    with Client(server.url, worker.token) as client:
        reason = client.complete_job(job.id, client.claim_job(job.id).lease, run).reason
    assert reason.startswith("Contended: 1 of 2 results.")
    assert advice in reason


def test_what_does_not_use_it_suits_a_server_that_does_not_know_it(server):
    for request in (JobRequest(suite="quick"), FanOutRequest(suite="quick", features=[])):
        assert "until_quiet" not in request.document()
    server.enrol()
    with Client(server.url, server.token) as client:
        [job] = client.fan_out(FanOutRequest(suite="quick", features=[], until_quiet=True))
    assert job.until_quiet
    assert not Job.model_validate(job.model_dump(exclude={"until_quiet"})).until_quiet
