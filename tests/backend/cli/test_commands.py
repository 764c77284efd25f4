"""`submit`, `upload`, `token` and `serve`, run as a user runs them."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from curvebench.client import Client
from curvebench.protocol.jobs import Progress
from curvebench.record import Run
from tests.support.processes import curvebench, eventually, free_port, variables
from tests.support.records import JAC, TED, make_result, make_run

SERVER_PACKAGES = ["alembic", "celery", "fastapi", "psycopg", "sqlalchemy", "starlette", "uvicorn"]


@pytest.fixture
def as_admin(server):
    return lambda *arguments: curvebench(*arguments, url=server.url, token=server.token)


def failure(process):
    assert process.returncode == 2, process
    assert "Traceback" not in process.stderr
    return process.stderr


def test_submit_sends_every_option(server, as_admin):
    server.enrol()
    options = (
        "--host bench --toolchain clang --toolchain gcc --budget 2.5 --seed 7 --revision v1 "
        "--label a=b=c --label empty= --turbo off --smt on --strict --until-quiet --json"
    )
    job = json.loads(as_admin("submit", TED, JAC, *options.split()).stdout)
    assert [job] == server.items("/jobs")
    assert (job["benchmarks"], job["toolchains"]) == ([TED, JAC], ["clang", "gcc"])
    assert (job["budget"], job["seed"], job["revision"], job["strict"]) == (2.5, 7, "v1", True)
    assert job["until_quiet"]
    assert job["labels"] == {"a": "b=c", "empty": ""}
    assert job["controls"] == {"turbo": "off", "smt": "on"}


def test_submit_names_the_cause_of_a_refusal(server, as_admin):
    server.enrol()
    quick = ("submit", "--suite", "quick")
    assert "Nearest: quick" in failure(as_admin("submit", "--suite", "quik"))
    assert "NAME=VALUE" in failure(as_admin(*quick, "--label", "a"))
    assert "CURVEBENCH_TOKEN" in failure(curvebench(*quick, url=server.url))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert f"Cannot reach {url}" in failure(as_admin(*quick, "--url", url))
    assert server.items("/jobs") == []


def wait_while_playing_the_worker(server, as_admin, results, *options):
    worker = server.enrol()
    with ThreadPoolExecutor() as pool, Client(server.url, worker.token) as client:
        waiting = pool.submit(as_admin, "submit", TED, JAC, "--wait", *options)
        [job] = eventually(lambda: server.items("/jobs"))
        lease = client.claim_job(job["id"]).lease
        client.heartbeat(job["id"], lease, Progress(stage="Building", done=1, total=2), ["[/x] hi"])
        if results:
            run = Run.model_validate(make_run(*results, host=worker.host))
            client.complete_job(job["id"], lease, run)
        else:
            client.fail_job(job["id"], lease, "Turbo cannot be proved off.")
        return waiting.result()


@pytest.mark.parametrize(
    ("status", "exit_status"),
    [("unsupported", 0), ("wrong", 1), ("crashed", 1), ("timeout", 1), ("build-failed", 1)],
)
def test_waiting_prints_the_results_and_fails_on_a_faulty_kernel(
    server, as_admin, status, exit_status
):
    results = [make_result(TED, 81_234), make_result(JAC, status=status)]
    process = wait_while_playing_the_worker(server, as_admin, results)
    assert process.returncode == exit_status, process.stderr
    assert "81,234" in process.stdout
    assert "[/x] hi" in process.stderr


def test_waiting_for_json_prints_the_job_with_its_run(server, as_admin):
    results = [make_result(TED), make_result(JAC)]
    job = json.loads(wait_while_playing_the_worker(server, as_admin, results, "--json").stdout)
    assert job["run"] == server.get(f"/runs/{job['run_id']}")


def test_waiting_for_a_job_that_fails_gives_its_reason(server, as_admin):
    process = wait_while_playing_the_worker(server, as_admin, [])
    assert process.returncode == 1
    assert "failed. Turbo cannot be proved off." in process.stderr


def test_upload_reads_every_unicode_encoding_as_the_same_record(server, as_admin, tmp_path):
    run = make_run(labels={"field": "F₂²⁵¹"})
    paths = [tmp_path / each for each in ("utf-16", "utf-8", "utf-8-sig", "utf-16-be", "utf-32")]
    for path in paths:
        path.write_text(json.dumps(run, ensure_ascii=False, indent=1), path.name, newline="\r\n")
    process = as_admin("upload", *paths)
    assert (process.returncode, process.stdout.count("already stored")) == (0, 4)
    assert [stored["labels"] for stored in server.items("/runs")] == [run["labels"]]


def test_upload_names_each_bad_file_and_stores_the_good_one(server, as_admin, tmp_path):
    negative = make_run(make_result(grade="contended", samples=[[5, -18]]))
    bad = {
        "syntax": (b'{\n "format": 1,\n}', "Invalid JSON at line 3, column 1"),
        "latin": (b'{\n"revision": "caf\xe9"}', "Line 2 is not UTF-8"),
        "empty": (b"", "Expected JSON"),
        "array": (b"[]", "A run record is one JSON object"),
        "negative": (json.dumps(negative).encode(), "results[0].samples[0][1]"),
        "missing": (None, "No such file"),
    }
    for name, (content, _) in bad.items():
        if content is not None:
            (tmp_path / name).write_bytes(content)
    (tmp_path / "good").write_text(json.dumps(make_run()))
    errors = failure(as_admin("upload", *(tmp_path / name for name in [*bad, "good"])))
    for name, (_, cause) in bad.items():
        assert f"{tmp_path / name}: {cause}" in errors
    assert len(server.items("/runs")) == 1


@pytest.mark.parametrize("through", ["rest", "database"])
def test_tokens_are_created_listed_and_revoked(server, database_url, through):
    settings = {
        "rest": {"url": server.url, "token": server.token},
        "database": {"database_url": database_url, "public_url": server.url},
    }[through]
    created = curvebench("token", "create", "[ci]", "--role", "submitter", **settings)
    secret, link = created.stdout.splitlines()
    assert link == f"Sign in: {server.url}/#token={secret}"
    assert server.http(secret).get("/session").json() == {"name": "[ci]", "role": "submitter"}
    assert "[ci]" in curvebench("token", "list", **settings).stdout
    assert "Nearest: [ci]" in failure(curvebench("token", "revoke", "ci", **settings))
    assert curvebench("token", "revoke", "[ci]", **settings).returncode == 0
    assert server.http(secret).get("/session").status_code == 401


def test_token_says_how_to_reach_a_server(tmp_path):
    assert "--data-dir" in failure(curvebench("token", "create", "--data-dir", tmp_path))


def test_serve_names_what_it_lacks(database_url, broker_url):
    serve = ("serve", "--port", free_port())
    assert "CURVEBENCH_BROKER_URL" in failure(curvebench(*serve, database_url=database_url))
    assert "CURVEBENCH_DATABASE_URL" in failure(curvebench(*serve, broker_url=broker_url))


def without_server_packages(*arguments, **settings):
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({SERVER_PACKAGES}));"
        "from curvebench.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, env=variables(**settings), capture_output=True, text=True)


def test_only_the_servers_commands_need_its_packages(server, tmp_path):
    server.enrol()
    for arguments in (["--help"], ["token", "list"], ["submit", TED]):
        process = without_server_packages(*arguments, url=server.url, token=server.token)
        assert process.returncode == 0, process.stderr
    for arguments in (["serve"], ["up", "--data-dir", str(tmp_path)]):
        assert "pip install '.[server]'" in failure(without_server_packages(*arguments))
