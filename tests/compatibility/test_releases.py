"""Each release's folder against this version. A failure here is mended in the code, never there."""

import json
import re
import shutil
from contextlib import ExitStack

import psycopg
import pytest

from curvebench.client import Client
from curvebench.operate.backups.backup import back_up
from curvebench.operate.backups.restore import restore_database
from curvebench.record import Run
from curvebench.server.app import create_app
from curvebench.server.database.engine import connect
from curvebench.server.database.migrate import migrate
from curvebench_worker.control.journal import Journal
from curvebench_worker.host.system import NO_TURBO, SMT_CONTROL, System
from curvebench_worker.service.access import stored_access
from curvebench_worker.service.courier import Courier
from curvebench_worker.service.spool import Spool
from tests.compatibility.answers import answers_to, losses
from tests.compatibility.freezing import RELEASES
from tests.compatibility.interface import describe_interface, interface_changes
from tests.compatibility.openapi_changes import breaking_changes
from tests.support.processes import curvebench
from tests.support.records import TED, make_run
from tests.support.server import running_server


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


def read(file):
    return json.loads(file.read_bytes())


@pytest.fixture
def old_database_url(release, bare_database_url):
    with psycopg.connect(bare_database_url) as connection:
        connection.execute((release / "database.sql").read_bytes())
    return bare_database_url


@pytest.fixture
def upgrade(broker_url):
    """Starts this version on a database. With no preset, so that the stored tokens must work."""

    def start(url):
        engine = connect(url)
        migrate(engine)
        engine.dispose()
        server = running_server(database_url=url, broker_url=broker_url, admin_token=None)
        return servers.enter_context(server)

    with ExitStack() as servers:
        yield start


def lost_answers(release, server):
    answers = read(release / "answers.json")
    if release.name == "0.1.0":
        # It showed an uploaded copy in place of the worker's own result.
        [own] = [r for r in answers["/results?limit=500"]["items"] if r["source"] == "worker"]
        current = answers["/results?current=true"]["items"]
        current[:] = [own if each["series"] == own["series"] else each for each in current]
    return list(losses(answers, answers_to(server, answers)))


def test_all_that_was_stored_comes_back_whole(release, old_database_url, upgrade):
    server = upgrade(old_database_url)
    assert lost_answers(release, server) == []
    server.upload(make_run())


def test_a_backup_restores(release, old_database_url, database_url, upgrade, tmp_path):
    back_up(old_database_url, tmp_path / "backup")
    with psycopg.connect(database_url) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    restore_database(database_url, tmp_path / "backup", remedy="")
    assert lost_answers(release, upgrade(database_url)) == []


def test_what_is_sent_again_is_not_stored_twice(release, old_database_url, upgrade):
    server = upgrade(old_database_url)
    for request in read(release / "requests.json").values():
        server.admin.post(**request).raise_for_status()
    for file in (release / "records").iterdir():
        assert server.admin.post("/runs", json=read(file)).status_code == 200
    assert lost_answers(release, server) == []


def test_a_worker_delivers_what_it_had_spooled(release, old_database_url, upgrade, tmp_path):
    server, state_dir = upgrade(old_database_url), tmp_path / "state"
    shutil.copytree(release / "worker", state_dir)
    access = stored_access(state_dir)
    # The server derives the same account, for a worker that is still on that release.
    assert access.broker_url(state_dir) == (release / "broker-url").read_text().strip()
    [spooled] = map(read, state_dir.glob("spool/*.json"))
    [job] = server.items("/jobs", state="running")
    assert len(Spool(state_dir).abandoned()) == 1
    with Client(server.url, access.token) as client:
        Courier(client, Spool(state_dir)).catch_up()
    run_id = server.get(f"/jobs/{job['id']}")["run_id"]
    assert list(losses(spooled["run"], server.get(f"/runs/{run_id}"))) == []


def test_the_control_journal_is_read(release, tmp_path):
    journal = Journal(shutil.copytree(release / "control", tmp_path / "control"), System(tmp_path))
    assert journal.steps == [{NO_TURBO: "0"}, {SMT_CONTROL: "on"}]


def test_records_open_and_upload_whole(release, server):
    for record in map(read, (release / "records").iterdir()):
        assert list(losses(record, Run.model_validate(record).model_dump(mode="json"))) == []
        assert list(losses(record, server.get(f"/runs/{server.upload(record)['id']}"))) == []


def test_records_compare(release):
    files = [release / f"records/{name}.json" for name in ("baseline", "candidate")]
    check = json.loads(curvebench("compare", *files, "--benchmark", TED, "--json").stdout)
    [change] = check["results"]
    assert [change[side]["cycles"] for side in ("baseline", "candidate")] == [
        each["cycles"]
        for file in files
        for each in read(file)["results"]
        if each["benchmark"] == TED
    ]


@pytest.mark.parametrize(
    "artifact", sorted(RELEASES.glob("*/artifact")), ids=lambda a: a.parent.name
)
def test_an_artifact_opens_with_the_digests_that_its_tables_cite(artifact):
    report = json.loads(curvebench("artifact", "check", artifact, "--json").stdout)
    found = {(each["check"], each["subject"]): each["verdict"] for each in report["findings"]}
    assert [verdict for (check, _), verdict in found.items() if check == "digest"] == ["agrees"]
    assert {("recomputed", "tables/table.tex"), ("recomputed", "verdicts.md")} <= found.keys()
    cited = re.findall(r"\b[0-9a-f]{64}\b", (artifact / "README.md").read_text())
    assert list(report["records"].values()) == cited


def test_the_api_breaks_no_client(release):
    document = json.loads(json.dumps(create_app(None).openapi()))
    assert breaking_changes(read(release / "openapi.json"), document) == []


def test_commands_settings_ids_and_python_names_stay(release):
    assert interface_changes(read(release / "interface.json"), describe_interface()) == []
