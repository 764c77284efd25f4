"""Writes a release's folder: what this version stores and offers, for every later one to open."""

import json
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

from sqlalchemy import select, text

from curvebench import __version__
from curvebench.errors import CurvebenchError
from curvebench.operate.backups.archive import Program
from curvebench.operate.up import sockets
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.postgres import running_postgres
from curvebench.operate.up.programs import find_programs
from curvebench.operate.up.redis import running_redis
from curvebench.protocol.jobs import Completion
from curvebench.server.app import create_app
from curvebench.server.database.engine import connect
from curvebench.server.database.migrate import migrate
from curvebench.server.database.models import Base
from curvebench_worker.control.journal import Journal
from curvebench_worker.host.system import NO_TURBO, SMT_CONTROL, System
from curvebench_worker.service.access import Access, store_access
from curvebench_worker.service.spool import Spool, Ticket
from curvebench_worker.settings import WorkerSettings
from curvebench_worker.workbench import Workbench
from tests.compatibility.answers import stored_answers
from tests.compatibility.interface import describe_interface
from tests.support import import_files, own_paper
from tests.support.artifacts import QUOTED, reseal
from tests.support.processes import CURVEBENCH, variables
from tests.support.records import HASWELL, JAC, TED, make_host, make_result, make_run
from tests.support.server import running_server
from tests.worker.external.folders import write

RELEASES = Path(__file__).with_name("releases")

_WORKER_TOKEN = "the-worker-token"
_BROKER = "rediss://server.example:6380"
_LABELS = {"fixture": "test data, not a measurement"}
_AWKWARD = "naïve 'text' \"with\" a \\N,\ta tab and 楕円"
_BASELINE = {
    TED: "ok",
    "p192.add.rtl": "ok",
    "curve25519.scalarmult.aws-lc": "unsupported",
    "curve25519.scalarmult.ext-wrong": "wrong",
}
_TABLE = """\
caption = { latex = 'Test data, not a measurement of $[k]P$.' }
label = "tab:frozen"
unit = "kilocycles"
digits = 2
quoted = "quoted.csv"
columns = [{ group = "One thread", label = "Cycles", operation = "scalarmult" }]
rows = [
  { group = "Ours", label = "Edwards", curve = "ted256189", variant = "wnaf5", cite = "ours" },
  { group = "Quoted", paper = "Example" },
]
"""
# Lines that only psql, or only PostgreSQL 17, understands.
_UNPORTABLE = re.compile(r"^(\\(un)?restrict |SET transaction_timeout ).*\n", re.MULTILINE)


def freeze() -> Path:
    release = RELEASES / __version__
    if release.exists():
        raise CurvebenchError(f"{release} exists, and a release's folder never changes.")
    with tempfile.TemporaryDirectory() as name:
        scratch, draft = Path(name), Path(name, "release")
        (draft / "records").mkdir(parents=True)
        host = {"state_dir": draft / "worker", "host_name": "fixture", "peers_dir": scratch}
        _measure(draft / "records", scratch, host)
        _write_artifact(draft, scratch, host)
        _store(draft, scratch, _report(host))
        _write_journal(draft / "control", scratch)
        _write(draft / "openapi.json", create_app(None).openapi())
        _write(draft / "interface.json", describe_interface())
        _require_neutral(draft, scratch)
        shutil.copytree(draft, release, copy_function=shutil.copyfile)
    return release


def _write(file, document):
    """One line for each entry, which keeps the file small and a failure easy to look up."""
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in document.items())
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def _measure(records, scratch, host):
    def command(*arguments):
        subprocess.run([*CURVEBENCH, *arguments], env=variables(**host), cwd=scratch)

    command("new", "wrong")
    kernel = scratch / "wrong/kernel.c"
    kernel.write_text(kernel.read_text().replace("memcpy(output, product,", "memset(output, 1,"))
    options = ["--kernel-dir=wrong", "--budget=1", f"--label=fixture={_LABELS['fixture']}"]
    for name, expected in (("baseline", _BASELINE), ("candidate", {TED: "ok"})):
        file = records / f"{name}.json"
        command("run", *expected, *options, f"--revision={name}", f"--output={file}")
        results = json.loads(file.read_text())["results"] if file.exists() else []
        if {each["benchmark"]: each["status"] for each in results} != expected:
            raise CurvebenchError(
                f"The run should give {expected}. It needs what `make test` does."
            )
    shutil.rmtree(host["state_dir"] / "floors", ignore_errors=True)


def _write_artifact(release, scratch, host):
    """With a paper file, a table file and a kernel folder, and without its large site."""
    artifact, records = release / "artifact", sorted((release / "records").iterdir())
    write(scratch, {"paper.toml": own_paper.WHOLE, "table.toml": _TABLE, "quoted.csv": QUOTED})
    options = ["--kernel-dir=wrong", "--paper=paper.toml", "--table=table.toml"]
    command = [*CURVEBENCH, "artifact", "create", artifact, *options, "--record", *records]
    subprocess.run(command, env=variables(**host), cwd=scratch, check=True)
    shutil.rmtree(artifact / "site")
    reseal(artifact)


def _report(host):
    """This machine's own, cut down to two benchmarks."""
    report = Workbench(WorkerSettings(**host, control_socket=None)).report().model_dump(mode="json")
    report["benchmarks"] = [each for each in report["benchmarks"] if each["id"] in (TED, JAC)]
    return report | {"suites": {"quick": [TED, JAC]}}


def _store(release, scratch, report):
    folder = DataFolder(scratch)
    programs = find_programs(folder.postgres)
    with ExitStack() as held:
        directory = held.enter_context(sockets.socket_folder(folder))
        held.enter_context(running_postgres(programs, folder, directory))
        held.enter_context(running_redis(programs, folder, directory))
        engine = connect(url := sockets.database_url(directory))
        held.callback(engine.dispose)
        migrate(engine)
        addresses = {"database_url": url, "broker_url": sockets.broker_url(directory)}
        server = held.enter_context(running_server(**addresses, worker_token=_WORKER_TOKEN))
        server.http(_WORKER_TOKEN).post("/hosts", json=report).raise_for_status()
        _store_jobs(server, release)
        _write(release / "requests.json", _store_uploads(server, release))
        # The answers must still be true on a later day, when no host is online.
        with engine.begin() as connection:
            connection.execute(text("UPDATE hosts SET heard_at = heard_at - interval '1 day'"))
        _write(release / "answers.json", stored_answers(server))
        (release / "database.sql").write_text(_dump(engine), encoding="utf-8")


def _store_jobs(server, release):
    """One in each state. The running one's run is finished, and waits in the worker's spool."""
    worker, state_dir = server.http(_WORKER_TOKEN), release / "worker"
    run = json.loads((release / "records/candidate.json").read_text())

    def started():
        job = server.submit(benchmarks=[TED], labels=_LABELS | {"text": _AWKWARD}, revision="r1")
        claim = worker.post(f"/jobs/{job['id']}/claim").raise_for_status().json()
        ticket = Ticket(job["id"], claim["lease"])
        progress = {"stage": "Measuring", "done": 0, "total": 1}
        send("heartbeat", ticket, progress=progress, log_lines=["Building", _AWKWARD])
        return ticket

    def send(action, ticket, **body):
        path = f"/jobs/{ticket.job_id}/{action}"
        worker.post(path, json={"lease": ticket.lease} | body).raise_for_status()

    send("complete", started(), run=run | {"id": str(uuid4())})
    send("fail", started(), reason="The fixture made it fail.")
    server.admin.post(f"/jobs/{started().job_id}/cancel").raise_for_status()
    spool, running = Spool(state_dir), started()
    with spool.attempting(running):
        spool.put(running, Completion(lease=running.lease, run=run | {"id": str(uuid4())}))
    access = Access(url="https://server.example", token=_WORKER_TOKEN, broker_address=_BROKER)
    store_access(state_dir, access)
    (release / "broker-url").write_text(access.broker_url(state_dir) + "\n")


def _store_uploads(server, release):
    """Returns the requests that a later version must know as repeats."""
    for file in sorted((release / "records").iterdir()):
        server.upload(json.loads(file.read_text()))
    made_up = {"host": make_host("made-up"), "processor": HASWELL, "labels": _LABELS}
    results = make_result(TED, 80_000), make_result(JAC, 100_000, unknown_field=[1.5, None])
    server.upload(make_run(*results, **made_up, unknown_field={"text": _AWKWARD}))
    mistake = server.upload(make_run(make_result(TED, 800), **made_up, at="2025-03-02T12:00:00Z"))
    reason = {"reason": _AWKWARD}
    server.admin.post(f"/runs/{mistake['id']}/retract", json=reason).raise_for_status()
    server.admin.post(f"/tokens/{server.new_token('submitter')['id']}/revoke").raise_for_status()

    job = {"suite": "quick", "controls": {"turbo": "off"}, "budget": 5, "labels": _LABELS}
    supercop = import_files.block("cycles - " + import_files.absolute([150_000, 151_000, 152_000]))
    requests = {
        "job": {"url": "/jobs", "json": job, "headers": {"Idempotency-Key": "fixture"}},
        "csv": {"url": "/imports", "content": import_files.one_row()},
        "supercop": {"url": "/imports", "content": supercop},
    }
    for request in requests.values():
        server.admin.post(**request).raise_for_status()
    return requests


def _dump(engine):
    with engine.connect() as connection:
        for table in Base.metadata.sorted_tables:
            if not connection.execute(select(table)).first():
                raise CurvebenchError(f"The table {table.name} is empty. Make {__file__} fill it.")
    options = ["--inserts", "--no-owner", "--no-privileges"]
    return _UNPORTABLE.sub("", Program.find("pg_dump", engine).run(*options, database=engine))


def _write_journal(folder, scratch):
    """Under a root with no boot id, so that no reader takes it for an earlier boot's."""
    folder.mkdir()
    journal = Journal(folder, System(scratch))
    journal.add({NO_TURBO: "0"})
    journal.add({SMT_CONTROL: "on"})


def _require_neutral(release, scratch):
    paths = [f"{each}/" for each in (scratch, Path.home(), RELEASES.parents[2])]
    for file in (each for each in release.rglob("*") if each.is_file()):
        for private in (*paths, f'"name": "{socket.gethostname()}"'):
            if private in file.read_text(encoding="utf-8"):
                raise CurvebenchError(f"{file.name} would reveal {private} of this machine.")
