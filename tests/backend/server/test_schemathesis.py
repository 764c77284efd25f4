"""Schemathesis sends generated requests, valid and not, to every operation of a filled server.

For a longer search: FUZZ_SECONDS=1200 FUZZ_SEED=2 pytest -s -k schemathesis
"""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.support.import_files import one_row
from tests.support.projects import deliver
from tests.support.records import HASWELL, JAC, TED, ZEN3, make_report, make_result, make_run

SEED = os.environ.get("FUZZ_SEED", "1")
if seconds := os.environ.get("FUZZ_SECONDS"):
    EFFORT = {"phases": "examples,coverage,fuzzing", "max-time": seconds}
else:
    EFFORT = {"phases": "examples,fuzzing", "max-examples": 5}


def fill(server, worker):
    """By operation, the parameters that name something stored, and a body that is accepted."""
    first, second, retracted = (
        server.upload(make_run(make_result(TED), make_result(JAC, status=status), processor=cpu))
        for status, cpu in (("ok", ZEN3), ("wrong", ZEN3), ("ok", HASWELL))
    )
    server.admin.post("/imports", content=one_row()).raise_for_status()
    deliver(server, worker, 2, 110_000, against=(1, 100_000))
    job = {"benchmarks": [TED], "host": worker.host["id"]}

    def queued():
        return {"path.id": server.submit(**job)["id"]}

    def running(**body):
        path = queued()
        lease = worker.http.post(f"/jobs/{path['path.id']}/claim").json()["lease"]
        return path | {"body.lease": lease}, body | {"lease": lease}

    return {
        "submit_job": ({}, job),
        "fan_out_job": ({}, {"benchmarks": [TED], "features": []}),
        "get_job": (queued(), None),
        "get_job_log": (queued(), None),
        "cancel_job": (queued(), None),
        "claim_job": (queued(), None),
        "send_heartbeat": running(),
        "complete_job": running(run=make_run(host=worker.host)),
        "fail_job": running(reason="No compiler."),
        "release_job": running(),
        "report_host": ({"body.host.id": worker.host["id"]}, make_report(worker.host)),
        "get_host": ({"path.id": worker.host["id"]}, None),
        "upload_run": ({}, make_run()),
        "import_file": ({}, one_row(name="another")),
        "get_run": ({"path.id": first["id"]}, None),
        "get_run_header": ({"path.id": first["id"]}, None),
        "get_run_result": ({"path.id": first["id"], "benchmark": TED, "toolchain": "gcc"}, None),
        "retract_run": ({"path.id": retracted["id"]}, None),
        "get_regressions": ({"baseline": first["id"], "candidate": second["id"]}, None),
        "get_project_history": ({"path.name": "lib"}, None),
        "revoke_token": ({"path.id": server.new_token("submitter")["id"]}, None),
    }


def toml_table(values):
    return "{" + ", ".join(f'"{name}" = "{value}"' for name, value in values.items()) + "}"


@pytest.mark.slow
def test_no_generated_request_fails_the_server(start_server, tmp_path):
    server = start_server(requests_per_minute=0)
    worker = server.enrol(projects=["lib"])
    known = fill(server, worker)
    document = server.get(f"{server.url}/openapi.json")
    operations = [each for path in document["paths"].values() for each in path.values()]
    configuration = []
    for operation in operations:
        name = operation["operationId"]
        parameters, body = known.get(name, ({}, None))
        if body:
            [content] = operation["requestBody"]["content"].values()
            content["example"] = body
        is_workers = "workers" in operation["tags"] or name == "report_host"
        headers = {"Authorization": f"Bearer {worker.token if is_workers else server.token}"}
        configuration += [
            "[[operations]]",
            f'include-operation-id = "{name}"',
            f"headers = {toml_table(headers)}",
            f"parameters = {toml_table(parameters)}",
        ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(configuration))
    (tmp_path / "openapi.json").write_text(json.dumps(document))

    options = {
        "url": server.url,
        "seed": SEED,
        **EFFORT,
        "checks": "not_a_server_error,response_schema_conformance",
        "generation-database": "none",
        "generation-with-security-parameters": "false",
        "suppress-health-check": "all",
        "request-timeout": 120,
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", "--no-shrink"]
    search = subprocess.run(
        [*command, *(f"--{name}={value}" for name, value in options.items())],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
    )
    print(search.stdout, search.stderr)
    assert search.returncode == 0

    # The server's own count shows that the requests got past its checks.
    server.admin.get(f"{server.url}/metrics")
    metrics = server.admin.get(f"{server.url}/metrics").text
    answers = re.findall(r'requests_total\{.*operation="(\w+)",status="(\d)', metrics)
    assert [name for name, status in answers if status == "5"] == []
    succeeded = {name for name, status in answers if status == "2"}
    assert {each["operationId"] for each in operations} - succeeded == set()
