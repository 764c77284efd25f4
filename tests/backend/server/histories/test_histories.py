"""Over any history, tables, claims, regression checks and exports agree with a model of it."""

import csv
import io
import json
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from sqlalchemy import text

from curvebench.analysis.numbers import format_cycles
from curvebench.analysis.regressions.checks import check_regressions
from tests.backend.server.histories import model
from tests.backend.server.histories.model import BENCHMARKS, CONSTANT_TIME, Event, Outcome
from tests.support.comparisons import CORE2, MERGED, UNSCHEDULED, on_day, records, table_of
from tests.support.reading import failing_requests
from tests.support.records import ZEN3, make_host, make_result

PROCESSORS = {"AuthenticAMD-25-1": ZEN3, "GenuineIntel-6-15": CORE2}
ARMS = (MERGED, UNSCHEDULED)
SENDERS = ("worker-a", "worker-b", "upload", "upload-with-its-id", "upload-with-its-name")
BUILD = {"compiler": "gcc 1.0", "command": ["gcc"], "source_sha256": "0" * 64}
TABLE = {"baseline": UNSCHEDULED, "published": False}
FORGET = """
    DELETE FROM job_log_lines; DELETE FROM jobs; DELETE FROM results; DELETE FROM runs;
    DELETE FROM hosts WHERE last_seen_at IS NULL;
    UPDATE processors SET changed_at = clock_timestamp();
"""


def mostly(usual, *others):
    return st.sampled_from([usual, usual, usual, *others])


OUTCOMES = st.builds(
    Outcome,
    kind=st.sampled_from(["sound", "fully-checked"]) | st.sampled_from(list(model.FIELDS)),
    cycles=st.sampled_from([500, 800, 1300, 2100]),
)
EVENTS = st.builds(
    Event,
    sender=st.sampled_from(SENDERS),
    day=st.integers(1, 6),
    processor=mostly(*PROCESSORS),
    smt_off=mostly(False, True),
    outcomes=st.fixed_dictionaries(dict.fromkeys(BENCHMARKS, OUTCOMES))
    | st.dictionaries(st.sampled_from(BENCHMARKS), OUTCOMES, min_size=1),
    retracted=mostly(False, True),
)


class Site:
    """One server for many histories."""

    def __init__(self, server):
        self.server = server
        self.workers = {name: server.enrol(host=make_host(name)) for name in SENDERS[:2]}
        self.hosts = {name: worker.host for name, worker in self.workers.items()} | {
            "upload": make_host("laptop"),
            "upload-with-its-id": self.workers["worker-a"].host | {"name": "borrowed"},
            "upload-with-its-name": make_host("worker-a"),
        }
        self.runs = {}

    def play(self, history):
        with self.server.context.sessions.begin() as db:
            db.execute(text(FORGET))
        for event in history:
            run = self._record(event)
            event.id, self.runs[run["id"]] = run["id"], run
            if event.is_workers:
                self.server.deliver(self.workers[event.sender], run)
            else:
                self.server.upload(run)
        # An answer that the server keeps must not outlast a retraction.
        self.server.get("/table", **TABLE)
        for event in history:
            if event.retracted:
                self.server.retract(self.runs[event.id])

    def _record(self, event):
        results = (
            make_result(id_, cycles, build=BUILD, **model.FIELDS[kind])
            for id_, (kind, cycles) in event.outcomes.items()
        )
        where = {"host": self.hosts[event.sender], "processor": PROCESSORS[event.processor]}
        run = on_day(event.day, *results, **where)
        if event.smt_off:
            run["environment"]["controls"] = {"smt": {"before": "off", "after": "off"}}
        return run


def cells_of(table):
    """By series, as the model names them."""
    places = {
        each["id"]: (each["processor"]["id"], each["controls"]["smt"] == "off")
        for each in table["settings"]
    }
    cells = (cell for row in table["rows"] for cell in row["cells"] if cell)
    return {(cell["benchmark"], *places[cell["setting"]]): cell for cell in cells}


def check_lists(site, history):
    live = model.newest_first(history)
    current = site.server.items("/results", current=True)
    assert sorted((each["run_id"], each["benchmark"]) for each in current) == sorted(
        (event.id, key[0]) for key, event in model.shown(history).items()
    )
    senders = {*site.workers, *(event.sender for event in live)} - {"upload-with-its-id"}
    hosts = [{"id": each["id"], "name": each["name"]} for each in site.server.items("/hosts")]
    assert sorted(hosts, key=str) == sorted((site.hosts[each] for each in senders), key=str)
    measured = {event.processor for event in live}
    assert {each["processor"]["id"] for each in site.server.items("/setups")} == measured
    listed = {each["id"] for each in site.server.items("/processors")}
    assert listed == measured | {"AuthenticAMD-25-1"}


def check_table(table, history):
    cells, shown = cells_of(table), model.shown(history)
    assert {key: cell["run_id"] for key, cell in cells.items()} == {
        key: event.id for key, event in shown.items()
    }
    for key, cell in cells.items():
        kind, cycles = shown[key].outcomes[key[0]]
        assert cell["value"] == (None if kind in model.WITHOUT_FIGURE else cycles)
        assert cell["leak"] == (kind in model.LEAKS)
        assert cell["nonconforming"] == (kind in model.NONCONFORMING)
        assert (cell["rank"] is not None) == (kind in model.TRUSTED - model.NONCONFORMING)
        if key[0] == CONSTANT_TIME:
            assert cell["kind"]["constant_time"] == (kind not in model.LEAKS)
        if cell["rank"]:
            rivals = (
                c for k, c in cells.items() if (k[1:], c["contest"]) == (key[1:], cell["contest"])
            )
            assert cell["rank"] == 1 + sum(bool(c["rank"]) and c["value"] < cycles for c in rivals)
        if cell["ratio"]:
            check_ratio(cell["ratio"], key, history)


def check_ratio(ratio, key, history):
    shown, arms = model.shown(history), (key[0], UNSCHEDULED)
    [event] = (each for each in model.newest_first(history) if each.id in ratio["runs"])
    assert (event.processor, event.smt_off) == key[1:]
    dividend, divisor = (event.outcomes[id_].cycles for id_ in arms)
    assert (ratio["dividend"], ratio["divisor"]) == (dividend, divisor)
    assert ratio["value"] == dividend / divisor
    if ratio["distinguishable"] is not None:
        assert all(event.has(model.TRUSTED, arms))
        assert ratio["distinguishable"] == (dividend != divisor)
    standing = [shown[id_, *key[1:]] for id_ in arms]
    if all(each.is_workers for each in standing):
        assert event.is_workers
    for id_, each in zip(arms, standing, strict=True):
        if each.outcomes[id_].kind in model.ALARMS and each.is_workers >= event.is_workers:
            assert event.day >= each.day, "the ratio is from before an alarm"


def check_exports(site, table):
    def export(format_):
        return site.server.admin.get("/table", params=TABLE | {"format": format_})

    cells = list(cells_of(table).values())
    lines = list(csv.DictReader(io.StringIO(export("csv").text)))
    for line, cell in zip(lines, cells, strict=True):
        assert (line["benchmark"], line["run"]) == (cell["benchmark"], cell["run_id"])
        numbers = [float(line[name]) if line[name] else None for name in ("value", "rank", "ratio")]
        assert numbers == [cell["value"], cell["rank"], cell["ratio"] and cell["ratio"]["value"]]
        for mark in ("leak", "unverified", "provisional", "nonconforming"):
            assert json.loads(line[mark]) == cell[mark]
    markdown = export("markdown").text
    assert all(format_cycles(cell["value"]) in markdown for cell in cells)
    if cells:
        usable = (each.get("core-cycles") for each in export("bencher").json().values())
        trusted = sorted(cell["value"] for cell in cells if cell["trusted"])
        assert sorted(each["value"] for each in usable if each) == trusted


def check_records_alone(site, history):
    """Files have no source, so they give the server's table where all runs have the same."""
    for is_workers in (True, False):
        ids = [e.id for e in model.newest_first(history) if e.is_workers == is_workers]
        if ids:
            alone = table_of(*map(site.runs.get, ids), **TABLE).model_dump(mode="json")
            assert cells_of(alone) == cells_of(site.server.get("/table", run=ids, **TABLE))


def check_claims(site, history):
    claims = site.server.items("/claims", paper="longa-gebotys")
    ratios = [
        (claim["processor"] and claim["processor"]["id"], ratio)
        for claim in claims
        for ratio in claim["ratios"]
        if set(ratio["benchmarks"]) == set(ARMS)
    ]
    assert ratios
    for processor, ratio in ratios:
        runs = ratio["measured"]["runs"] if ratio["measured"] else []
        expected = model.pooled(history, processor, ARMS)
        assert [run["run_id"] for run in runs] == [event.id for event in expected]
        assert (ratio["verdict"] == "untested") == (not expected)
        for run, event in zip(runs, expected, strict=True):
            of, to = (event.outcomes[run[side][0]].cycles for side in ("numerator", "denominator"))
            assert (run["ratio"], run["source"]) == (of / to, event.sender.partition("-")[0])
    deciding = {key for key in PROCESSORS if model.pooled(history, key, ARMS)}
    assert deciding <= {processor for processor, _ in ratios}


def check_regression(site, before, after):
    served = site.server.get("/regressions", baseline=before.id, candidate=after.id)
    retracted = before.retracted or after.retracted
    alike = (before.processor, before.smt_off) == (after.processor, after.smt_off)
    for result in served["results"]:
        old, new = (event.outcomes.get(result["benchmark"]) for event in (before, after))
        if retracted or not (old and new):
            assert not result["passes"]
        elif new.kind in model.breaking_after(old.kind):
            assert result["verdict"] == "broken"
        else:
            sound = alike and {old.kind, new.kind} <= model.TRUSTED
            assert result["passes"] == (sound and new.cycles <= old.cycles)
    if not retracted:
        alone = check_regressions(*records(site.runs[before.id], site.runs[after.id]), 2)
        assert alone.model_dump(mode="json")["results"] == served["results"]


@pytest.mark.parametrize("histories", [4, pytest.param(30, marks=pytest.mark.slow)])
def test_every_view_of_a_history_agrees_with_the_model(server, histories):
    site = Site(server)

    @settings(
        max_examples=histories,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(st.lists(EVENTS, min_size=3, max_size=10))
    def agrees(history):
        site.play(history)
        check_lists(site, history)
        table = server.get("/table", **TABLE)
        check_table(table, history)
        on_host = [e for e in history if e.sender in ("worker-a", "upload-with-its-id")]
        check_table(server.get("/table", host="worker-a", **TABLE), on_host)
        check_exports(site, table)
        check_records_alone(site, history)
        check_claims(site, history)
        for before, after in pairwise(history):
            check_regression(site, before, after)
        assert failing_requests(server, paper="longa-gebotys") == []

    agrees()
