"""Whatever the server has accepted, every reading route answers."""

import json
import random
from functools import reduce

import pytest
from sqlalchemy import select, update

from curvebench.client import Client
from curvebench.record import Run
from curvebench.server.database.migrate import migrate
from curvebench.server.database.models import HostRow, ResultRow, RunRow
from tests.compatibility.freezing import RELEASES
from tests.support.comparisons import MERGED, UNSCHEDULED, described, on_day
from tests.support.first_release import AS_OF_0007
from tests.support.problems import detail
from tests.support.reading import failing_requests
from tests.support.records import HASWELL, ZEN3, make_host, make_result, make_run

LARGEST = 999_999_999_999.5
ESCAPES = "\x1b]0;T\x07\x1b[2J\x1b[31mred %s {0} \\ \u202e"
ARGUMENTS = dict.fromkeys(("cls", "self", "_fields_set", "model_config", "model_dump", ""), "\0")
SAMPLING = {"taken": 0, "passed": 0, "operations_per_sample": [], "overhead": []}


def flat(id_, cycles, **fields):
    return make_result(id_, samples=[[cycles] * 30] * 8, **fields)


def paired(id_, cycles):
    return flat(id_, cycles, sampling=SAMPLING | {"turns": list(range(8))})


def with_metrics(id_, value, **fields):
    metrics = [{"name": name, "value": value, "unit": "cycles"} for name in ("hand-off", "luts")]
    return described(id_, 800, entry={"threads": 2}, **fields) | {"metrics": metrics}


def odd_entry(id_, **entry):
    return described(id_, 800, entry=entry | {"paper": "none", "published_as": "a.b.c"})


ODD_RUNS = {
    "magnitudes": lambda: [
        on_day(1, paired(MERGED, LARGEST), paired(UNSCHEDULED, 2e-9)),
        on_day(2, paired(MERGED, 2e-9), paired(UNSCHEDULED, LARGEST)),
        on_day(3, paired(MERGED, LARGEST), paired(UNSCHEDULED, 2e-9), processor=HASWELL),
    ],
    "metrics": lambda: [
        on_day(day, with_metrics(MERGED, value), with_metrics(UNSCHEDULED, value, **fields))
        for day, value, fields in [
            (1, -1.7e308, {}),
            (2, 0, {}),
            (3, 1.7e308, {"clock": "simulated", "grade": None}),
            (4, 5e-324, {}),
        ]
    ],
    "entries": lambda: [
        on_day(1, odd_entry(MERGED, batch=2**31 - 1), odd_entry(UNSCHEDULED, platform="fpga")),
        on_day(2, odd_entry(MERGED, threads=2**31 - 1, origin="peer"), make_result("ж.+.-")),
    ],
    "names": lambda: [
        make_run(
            make_result(MERGED, toolchain=ESCAPES, parameters={ESCAPES: 10**400}, **ARGUMENTS),
            make_result(f"a.b.{'é' * 251}", toolchain="/"),
            host=make_host(ESCAPES) | ARGUMENTS,
            processor=ZEN3 | {"brand": ESCAPES, "microarchitecture": None} | ARGUMENTS,
            revision=ESCAPES,
            at="0001-01-01T00:00:00Z",
            **ARGUMENTS,
        ),
        make_run(processor={"vendor": "AuthenticAMD-25-1"}),
        make_run(processor={"vendor": MERGED}),
    ],
}


@pytest.mark.parametrize("kind", ODD_RUNS)
def test_an_odd_record_that_is_accepted_can_be_read(server, kind):
    for run in ODD_RUNS[kind]():
        server.upload(run)
    assert failing_requests(server, paper="longa-gebotys") == []


def test_a_figure_never_rounds_up_to_the_limit():
    [result] = Run.model_validate(make_run(paired(MERGED, LARGEST))).results
    assert {result.cycles, result.high, *result.sampling.medians} == {999_999_999_999}


def test_what_cannot_be_true_or_cannot_be_stored_is_refused_with_its_cause(server):
    def noise():
        return "".join(chr(random.randrange(0x20000, 0x2A000)) for _ in range(250))

    checks = make_result()["checks"]
    failed = {"method": "reference", "outcome": "failed"}
    long_names = make_result(f"a.b.{noise()}", toolchain=noise())
    for run, cause in [
        (make_run(flat(MERGED, 5e-324)), "results[0]: 1e-09 cycles or less"),
        (make_run(make_result(checks=checks | {"timed_calls": failed})), "is wrong, not ok"),
        (make_run(make_result(checks=checks | {"conformance": "failed"})), "checks.conformance"),
        (make_run(link="https://ci.example/7"), "link"),
        (make_run(long_names, processor={"vendor": noise()}), "at most 2,000 bytes"),
    ]:
        assert cause in detail(server.admin.post("/runs", json=run), 422)


def new_fields(old, new, name="Run", path=()):
    """The paths of the record's fields that the release lacked."""
    known = next(old[each] for each in (f"{name}-Input", name) if each in old)["properties"]
    for field, schema in new[name]["properties"].items():
        options = [schema.get("items", schema), *schema.get("anyOf", [])]
        if field not in known:
            yield (*path, field)
            continue
        for reference in filter(None, (each.get("$ref") for each in options)):
            yield from new_fields(old, new, reference.rpartition("/")[2], (*path, field))


def test_what_0_1_0_accepted_can_be_read_and_keeps_its_unknown_fields(server):
    """If this fails for a field that you have added, a migration must set its namesakes aside."""
    released = json.loads((RELEASES / "0.1.0/openapi.json").read_bytes())["components"]["schemas"]
    schema = Run.model_json_schema()
    added = list(new_fields(released, schema["$defs"] | {"Run": schema}))
    assert ("results", "checks", "conformance") in added

    whole = json.loads((RELEASES / "0.1.0/records/candidate.json").read_bytes())
    extreme = make_run(flat(MERGED, 800), flat(UNSCHEDULED, 1000))
    for run in (whole, extreme):
        server.upload(run)
    with server.context.sessions.begin() as db:
        run, result = (
            db.get(RunRow, whole["id"]),
            db.scalar(select(ResultRow).filter_by(run_id=whole["id"])),
        )
        record, planted = run.header | {"results": result.summary}, 0
        for *parents, name in added:
            if parent := reduce(lambda part, key: (part or {}).get(key), parents, record):
                parent[name], planted = [{"our own": "\0"}], planted + 1
        db.execute(update(ResultRow).filter_by(id=result.id).values(summary=record.pop("results")))
        db.execute(
            update(RunRow)
            .filter_by(id=run.id)
            .values(header=record, environment=record["environment"])
        )
        db.execute(
            update(HostRow).filter_by(id=run.host_id).values(environment=record["environment"])
        )
        for id_, figure in ((MERGED, 1e12), (UNSCHEDULED, 5e-324)):
            row = db.scalar(select(ResultRow).filter_by(benchmark=id_))
            row.summary = row.summary | dict.fromkeys(("cycles", "low", "high", "q1", "q3"), figure)
        db.flush()
        db.connection().exec_driver_sql(AS_OF_0007)
    migrate(server.context.sessions.kw["bind"])

    assert failing_requests(server, paper="longa-gebotys") == []
    with Client(server.url, server.token) as client:
        record = client.get_run(whole["id"]).model_dump_json()
    assert record.count('"our own"') == planted == len(added)
