"""A record's digest follows its figures, and nothing that names its author."""

import csv
import io
import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import psycopg
import pytest

from curvebench.record import Run
from curvebench.record.digest import digest_of
from tests.support.processes import curvebench
from tests.support.records import JAC, make_host, make_result, make_run, make_samples

RELEASED = Path(__file__).parents[2] / "compatibility/releases/0.1.0/records/baseline.json"
BUILD = {"compiler": "gcc 12", "command": ["/home/me/gcc"], "source_sha256": "a" * 64}
METRICS = [{"name": "instructions", "value": -0.0, "unit": "instructions"}]
RUN = make_run(make_result(build=BUILD, metrics=METRICS), make_result(JAC, status="crashed"))
RUN["results"][0]["samples"][0][:2] = [79_000.1 + 0.2, 1e-7]


def digest(document):
    return digest_of(Run.model_validate(document))


def changed(*place, to):
    document = deepcopy(RUN)
    reduce(getitem, place[:-1], document)[place[-1]] = to
    return digest(document)


def test_the_digest_of_a_released_record_never_changes():
    assert (
        digest(json.loads(RELEASED.read_bytes()))
        == "bbf30518eab2d86dbd444c801a8019ac5d6876889e7cedd3508ae4146d32bd98"
    )


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("id",), "00000000-0000-4000-8000-000000000001"),
        (("finished_at",), "2025-03-02T12:00:00Z"),
        (("environment", "processor", "model"), 2),
        (("environment", "controls"), {"smt": {"before": "off", "after": "off"}}),
        (("results", 0, "samples"), make_samples(40_000)),
        (("results", 0, "samples", 3, 0), 79_000),
        (("results", 0, "grade"), "contended"),
        (("results", 0, "clock"), "pmu"),
        (("results", 0, "toolchain"), "clang"),
        (("results", 0, "checks", "conformance"), {"method": "x", "outcome": "failed"}),
        (("results", 0, "entry", "batch"), 8),
        (("results", 0, "build", "compiler"), "gcc 14"),
        (("results", 0, "build", "source_sha256"), "b" * 64),
        (("results", 0, "build", "libraries"), {"openssl": "3"}),
        (("results", 1, "status"), "timeout"),
    ],
)
def test_what_decides_a_figure_changes_it(place, value):
    assert changed(*place, to=value) != digest(RUN)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("host",), make_host("anonymous")),
        (("labels",), {"user": "me"}),
        (("revision",), "my-branch"),
        (("a_later_field",), 1),
        (("environment", "kernel"), "Linux 6"),
        (("environment", "operating_system"), "Debian"),
        (("results",), RUN["results"][::-1]),
        (("results", 0, "build", "command"), ["gcc"]),
        (("results", 0, "checks", "known_answers", "detail"), "/home/me"),
        (("results", 1, "reason"), "/home/me"),
    ],
)
def test_what_anonymising_changes_does_not(place, value):
    assert changed(*place, to=value) == digest(RUN)


def test_a_file_and_a_server_cite_the_same_in_every_export_for_people(server, tmp_path):
    server.upload(RUN)
    (record := tmp_path / "run.json").write_text(json.dumps(RUN))
    for format_ in ("latex", "markdown", "csv"):
        assert digest(RUN) in server.anyone.get("/table", params={"format": format_}).text
    for source in (("--record", record), ("--url", server.url)):
        [run] = json.loads(curvebench("export", "--format", "json", *source).stdout)["runs"]
        assert run["digest"] == digest(RUN)
    assert server.get("/table")["runs"][0]["digest"] is None


def test_a_run_from_before_digests_gets_its_own_when_it_is_first_cited(server, database_url):
    server.upload(RUN)
    with psycopg.connect(database_url) as db:
        db.execute("UPDATE runs SET digest = NULL")
    table = server.anyone.get("/table", params={"format": "csv", "published": False}).text
    assert {line["digest"] for line in csv.DictReader(io.StringIO(table))} == {digest(RUN)}
    with psycopg.connect(database_url) as db:
        assert db.execute("SELECT digest FROM runs").fetchall() == [(digest(RUN),)]


def test_it_is_cited_even_where_the_database_refuses_to_keep_it(server, database_url):
    server.upload(RUN)
    with psycopg.connect(database_url) as db:
        db.execute("UPDATE runs SET digest = NULL; ALTER TABLE runs ADD CHECK (digest IS NULL)")
    assert digest(RUN) in server.anyone.get("/table", params={"format": "csv"}).text
