"""`curvebench backup` and `restore`, with PostgreSQL's real programs."""

import subprocess
from uuid import uuid4

import httpx
import psycopg
import pytest
from sqlalchemy import create_engine

from curvebench.errors import CurvebenchError
from curvebench.operate.backups.archive import Program
from curvebench.operate.backups.backup import back_up
from curvebench.operate.backups.restore import restore_database
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.postgres import private_database
from curvebench.protocol.jobs import JobRequest
from curvebench.server.database.engine import connect, session_factory
from curvebench.server.jobs.submission import submit
from tests.support.import_files import one_row
from tests.support.processes import curvebench, eventually
from tests.support.records import JAC, TED, make_result, make_run
from tests.support.server import running_server
from tests.support.stack import running_stack


def sql(url, statement):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def tables(url):
    return sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")


def restore(url, file):
    return restore_database(url, file, "Make another.")


def populate(server):
    worker = server.enrol()
    job = server.submit(benchmarks=[TED], labels={"note": "naïve\t\\N 'x'\n\\."})
    lease = worker.http.post(f"/jobs/{job['id']}/claim").json()["lease"]
    done = {"lease": lease, "run": make_run(host=worker.host), "log_lines": ["\\.", "é"]}
    worker.http.post(f"/jobs/{job['id']}/complete", json=done).raise_for_status()
    server.submit(benchmarks=[JAC])
    server.upload(make_run(make_result(TED, 81_000), make_result(JAC, status="wrong")))
    mistake = server.upload(make_run(make_result(JAC, 500), unknown="\0"))
    server.admin.post(f"/runs/{mistake['id']}/retract", json={"reason": "No."}).raise_for_status()
    server.admin.post("/imports", content=one_row()).raise_for_status()
    server.admin.post(f"/tokens/{server.new_token('submitter')['id']}/revoke").raise_for_status()
    return worker


def every_answer(server):
    """Of each GET route that needs no parameter, and of each job, run and host."""
    routes = server.admin.get(f"{server.url}/openapi.json").json()["paths"]
    paths = [path.removeprefix("/api/v1") for path, methods in routes.items() if "get" in methods]
    paths = [path for path in paths if "{" not in path and path != "/healthz"]
    for kind in ("/jobs", "/runs", "/hosts"):
        paths += [f"{kind}/{each['id']}" for each in server.items(kind)]
    paths += [f"/jobs/{job['id']}/log" for job in server.items("/jobs")]
    return {path: server.admin.get(path).text for path in paths}


@pytest.fixture
def archive(database_url, tmp_path):
    back_up(database_url, tmp_path / "backup")
    return tmp_path / "backup"


def test_a_restored_database_gives_every_answer_as_before(
    server, database_url, bare_database_url, broker_url, tmp_path
):
    worker, file = populate(server), tmp_path / "-a backup's name"
    before = every_answer(server)
    assert curvebench("backup", file, database_url=database_url).returncode == 0
    assert [(each, each.stat().st_mode & 0o777) for each in tmp_path.iterdir()] == [(file, 0o600)]
    restored = curvebench("restore", file, database_url=bare_database_url)
    assert "Runs: 4. Jobs: 2." in restored.stdout
    with running_server(database_url=bare_database_url, broker_url=broker_url) as again:
        assert every_answer(again) == before
        assert len(again.http(worker.token).get("/queue").json()["job_ids"]) == 1
        # The results' counter goes on from where it was.
        again.upload(make_run())


@pytest.mark.slow
def test_a_data_folder_moves_to_a_new_machine_and_back_to_its_own(tmp_path):
    first, moved, rebuilt = (tmp_path / name for name in ("first", "moved", "re built"))
    hot, cold, run = tmp_path / "hot", tmp_path / "cold", make_run()

    def api(stack, method, path, **options):
        headers = {"Authorization": f"Bearer {token}"}
        url = f"{stack.url}/api/v1{path}"
        response = httpx.request(method, url, headers=headers, trust_env=False, **options)
        return response.raise_for_status().json()

    def enrolled(stack):
        return [host["id"] for host in api(stack, "GET", "/hosts")["items"] if host["enrolled"]]

    with running_stack(first) as stack:
        token = stack.token
        [old_host] = enrolled(stack)
        api(stack, "POST", "/runs", json=run)
        stored = api(stack, "GET", f"/runs/{run['id']}")
        assert curvebench("backup", hot, "--data-dir", first).returncode == 0
        assert "is using" in curvebench("restore", hot, "--data-dir", first).stderr

    assert curvebench("restore", hot, "--data-dir", moved).returncode == 0
    with running_stack(moved, first_suite="quick") as stack:
        assert (stack.token, api(stack, "GET", f"/runs/{run['id']}")) == (None, stored)
        assert enrolled(stack) not in ([], [old_host])
        assert api(stack, "GET", "/jobs")["items"] == []
        [new_host] = enrolled(stack)
    # Queued while no worker runs, so that it is still queued in the backup.
    job_id = queue_job(moved)
    assert curvebench("backup", cold, "--data-dir", moved).returncode == 0
    assert "holds data" in curvebench("restore", cold, "--data-dir", moved).stderr

    advice = curvebench("restore", cold, "--data-dir", rebuilt).stdout.splitlines()[-1]
    subprocess.run(advice, shell=True, check=True)
    with running_stack(rebuilt) as stack:
        assert enrolled(stack) == [new_host]
        eventually(lambda: api(stack, "GET", f"/jobs/{job_id}")["attempts"])


def queue_job(data_dir):
    with private_database(DataFolder(data_dir)) as url:
        engine = connect(url)
        with session_factory(engine).begin() as db:
            job = submit(db, uuid4(), JobRequest(benchmarks=[TED], budget=1), token_id=None)
        engine.dispose()
    return job.id


def test_a_backup_replaces_nothing(archive, database_url, tmp_path):
    content = archive.read_bytes()
    (tmp_path / "link").symlink_to("nowhere")
    for taken in (archive, tmp_path / "link", tmp_path):
        with pytest.raises(CurvebenchError, match="exists"):
            back_up(database_url, taken)
    assert archive.read_bytes() == content


def test_a_backup_names_what_is_missing(database_url, bare_database_url, tmp_path):
    with pytest.raises(CurvebenchError, match=r"Cannot write .* No such file"):
        back_up(database_url, tmp_path / "absent/backup")
    with pytest.raises(CurvebenchError, match="no tables"):
        back_up(bare_database_url, tmp_path / "backup")
    mistyped = curvebench("backup", tmp_path / "backup", "--data-dir", tmp_path / "absent")
    assert (mistyped.returncode, "Cannot find a database" in mistyped.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_that_fails_leaves_no_file(database_url, tmp_path):
    role = f"reader_{uuid4().hex}"
    sql(database_url, f"CREATE ROLE {role} LOGIN")
    with pytest.raises(CurvebenchError, match=r"Nothing was written\. .*permission denied"):
        back_up(database_url.replace("curvebench@", f"{role}@"), tmp_path / "backup")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("form", ["u:p%40ss%20w@/db?", "u@/db?password=p%40ss%20w&"])
def test_the_password_is_on_no_command_line(form, tmp_path):
    witness = tmp_path / "pg_dump"
    witness.write_text('#!/bin/sh\necho "$*"; echo "$PGPASSWORD"')
    witness.chmod(0o700)
    engine = create_engine(f"postgresql+psycopg://{form}host={tmp_path}")
    arguments, password = Program(witness).run(database=engine).splitlines()
    assert ("p@ss" in arguments, "user=u" in arguments, password) == (False, True, "p@ss w")


def test_the_programs_are_those_nearest_to_the_servers_version(database_url, tmp_path, monkeypatch):
    engine = connect(database_url)
    engine.dispose()
    server = engine.dialect.server_version_info[0]

    def install(version):
        (tmp_path / f"{version}/bin").mkdir(parents=True)
        (tmp_path / f"{version}/bin/pg_dump").touch()
        return Program.find("pg_dump", engine, tmp_path).path.parents[1].name

    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CurvebenchError, match=f"postgresql-client-{server}"):
        install(server - 1)
    assert [install(server + 1), install(server)] == [str(server + 1), str(server)]


def flipped(content):
    """Inside the last table's compressed rows."""
    at = content.rindex(b"x\x9c") + 4
    return content[:at] + bytes([content[at] ^ 0xFF]) + content[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "is empty"),
        (lambda _: b'{"format": 1}', "not an archive"),
        (lambda content: content[:100], "truncated or damaged"),
        (lambda content: content[: len(content) // 2], "truncated or damaged"),
        (lambda content: content[:-1], "truncated or damaged"),
        (flipped, "truncated or damaged"),
        # The archive format's minor version.
        (lambda content: content[:6] + b"\x63" + content[7:], "A newer PostgreSQL"),
    ],
)
def test_a_bad_file_is_named_and_restores_nothing(archive, bare_database_url, spoil, cause):
    archive.write_bytes(spoil(archive.read_bytes()))
    with pytest.raises(CurvebenchError, match=cause):
        restore(bare_database_url, archive)
    assert tables(bare_database_url) == []


def test_another_programs_dump_and_a_newer_versions_are_refused(
    database_url, bare_database_url, tmp_path
):
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    back_up(database_url, tmp_path / "newer")
    with pytest.raises(CurvebenchError, match=r"A newer curvebench wrote .*newer: .* 9999"):
        restore(bare_database_url, tmp_path / "newer")
    engine = connect(database_url)
    engine.dispose()
    options = ["--format=custom", "--table=alembic_version", f"--file={tmp_path}/foreign"]
    Program.find("pg_dump", engine).run(*options, database=engine)
    with pytest.raises(CurvebenchError, match="not of a whole curvebench database"):
        restore(bare_database_url, tmp_path / "foreign")
    assert tables(bare_database_url) == []


def test_a_restore_that_fails_late_leaves_nothing(archive, bare_database_url):
    # It takes the name of an index, and indexes come after the rows.
    sql(bare_database_url, "CREATE SEQUENCE pk_tokens")
    with pytest.raises(CurvebenchError, match=r"Nothing was restored\. .*pk_tokens"):
        restore(bare_database_url, archive)
    assert tables(bare_database_url) == []


def test_a_database_with_data_or_in_use_is_refused(archive, bare_database_url):
    with psycopg.connect(bare_database_url), pytest.raises(CurvebenchError, match="in use"):
        restore(bare_database_url, archive)
    sql(bare_database_url, "CREATE TABLE theirs AS SELECT 1")
    with pytest.raises(CurvebenchError, match=r"holds data.* Make another"):
        restore(bare_database_url, archive)
    assert tables(bare_database_url) == [("theirs",)]


def test_an_owner_who_is_no_superuser_can_restore(archive, bare_database_url):
    role, [(name,)] = f"owner_{uuid4().hex}", sql(bare_database_url, "SELECT current_database()")
    admin_url = bare_database_url.replace(name, "postgres")
    sql(admin_url, f"CREATE ROLE {role} LOGIN; ALTER DATABASE {name} OWNER TO {role}")
    restore(bare_database_url.replace("curvebench@", f"{role}@"), archive)
    owners = "SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'public'"
    assert sql(bare_database_url, owners) == [(role,)]


def test_a_failed_restore_leaves_no_cluster_in_a_new_folder(archive, tmp_path):
    archive.write_bytes(archive.read_bytes()[:-50])
    failed = curvebench("restore", archive, "--data-dir", tmp_path / "data")
    assert (failed.returncode, "truncated" in failed.stderr) == (2, True)
    assert not (tmp_path / "data/postgres").exists()
