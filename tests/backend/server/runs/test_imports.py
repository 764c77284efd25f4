"""Imported figures on a server: stored once and whole, and never taken for measurements."""

import csv
import gzip
import hashlib
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import ValidationError

from curvebench.analysis.formats import FORMATS
from curvebench.cli.imports import import_file
from curvebench.record import Run
from curvebench.server.http import intake
from curvebench.server.runs import import_routes as routes
from curvebench.server.runs import storage
from tests.support.comparisons import measured_cells, table_of
from tests.support.import_files import FAST, SANDY, block, kem_block, one_row, read
from tests.support.problems import detail
from tests.support.processes import curvebench
from tests.support.records import HASWELL, make_host, make_result, make_run

OURS = "curve25519.scalarmult.ladder51"
LINE = "cycles - 100000 100010 99990 100000"
LABEL = 'F₂²⁵¹ λ_mul "v2", 50% & a\\b'


def post(server, data, **params):
    return server.admin.post("/imports", content=data, params=params)


def outcomes(response):
    return response.status_code, [run["outcome"] for run in response.json()["runs"]]


def records(data):
    return [run.model_dump(mode="json") for run in read(data).runs]


def cells_of(table):
    return {
        cell.benchmark: cell for row in table.rows for cell in row.cells if cell and cell.run_id
    }


def test_a_file_is_stored_once_in_whatever_form(server):
    data = block(LINE) + block(LINE, host="two")
    assert outcomes(post(server, data, dry_run=True)) == (200, ["not-stored"] * 2)
    assert server.items("/runs") == server.items("/hosts") == []
    with ThreadPoolExecutor() as pool:
        forms = [data, gzip.compress(data.encode()), data.replace("\n", "\r\n")]
        answers = sorted(map(outcomes, pool.map(lambda form: post(server, form), forms)))
    assert answers == [(200, ["already-stored"] * 2)] * 2 + [(201, ["stored"] * 2)]
    assert [run["source"] for run in server.items("/runs")] == ["import"] * 2
    assert len(server.items("/results", current=True)) == 2

    [run] = post(server, one_row()).json()["runs"]
    resaved = one_row("159 kcc").replace(",", ";").encode("utf-16")
    assert outcomes(post(server, resaved)) == (200, ["already-stored"])
    server.admin.post(f"/runs/{run['id']}/retract", json={"reason": "A typo."}).raise_for_status()
    assert outcomes(post(server, resaved)) == (200, ["retracted"])


def test_a_later_figure_replaces_an_earlier_one_of_the_same_source(server):
    for data in (
        one_row("1590"),
        one_row("159000"),
        block("cycles - 7"),
        block(LINE, date="20240101"),
    ):
        post(server, data).raise_for_status()
    shown = {each["benchmark"]: each["cycles"] for each in server.items("/results", current=True)}
    assert shown == {FAST: 159_000, SANDY: 7}


def test_an_import_is_all_or_nothing(server, monkeypatch):
    assert "Line 16: sample 1 is -18" in detail(
        post(server, block(LINE) + block("cycles - 5 -23")), 422
    )
    assert "data-binary" in detail(server.admin.post("/imports", files={"file": one_row()}), 422)
    assert server.anyone.post("/imports", content=one_row()).status_code == 401
    monkeypatch.setattr(routes, "MAX_FILE_MIB", 1)
    assert "1 MiB" in detail(post(server, gzip.compress(kem_block().encode() * 2000)), 422)

    def store_only_the_first(db, run, *rest, store=storage.store):
        assert run.host.name.startswith("box"), "The test makes the second run fail."
        return store(db, run, *rest)

    monkeypatch.setattr(storage, "store", store_only_the_first)
    assert post(server, block(LINE) + block(LINE, host="two")).status_code == 500
    with server.context.sessions() as db:
        assert db.query(routes.RunRow).count() == 0


def test_an_import_changes_nothing_that_was_measured(server):
    server.upload(make_run(make_result(OURS, 150_000), processor=HASWELL, host=make_host("box")))

    def measured():
        views = ("/claims", "/processors", "/hosts/box")
        return [*map(server.get, views), server.get("/table", published=False)]

    before = measured()
    post(server, block(LINE, name="ladder51", date="20260101")).raise_for_status()
    assert measured() == before
    table = server.get("/table", curve="curve25519", processor="GenuineIntel-6-60")
    cells = [cell for row in table["rows"] for cell in row["cells"] if cell and cell["run_id"]]
    assert [(c["value"], c["published"], c["rank"]) for c in cells] == [
        (150_000, False, 1),
        (100_000, True, None),
    ]
    assert [note[:19] for note in table["notes"] if "Haswell" in note and "box" in note] == [
        "Imported from SUPER"
    ]


def test_a_downloaded_import_stays_one_and_cannot_take_a_measurements_name(server):
    [record] = records(block(LINE))
    assert server.upload(record)["source"] == "import"
    result = record["results"][0] | {"entry": None}
    for change in ({"benchmark": OURS}, {"grade": "contended"}, {"status": "wrong"}):
        with pytest.raises(ValidationError, match="imported figure"):
            Run.model_validate(record | {"results": [result | change]})


@pytest.mark.parametrize(("own", "baseline"), [(FAST, OURS), (OURS, FAST)])
def test_kilocycles_and_measured_cycles_give_a_ratio_of_one(own, baseline):
    runs = make_run(make_result(OURS, 159_000)), *records(one_row("159", "kilocycles"))
    table = table_of(*runs, baseline=baseline)
    ratio = cells_of(table)[own].ratio
    assert (ratio.value, ratio.low, ratio.distinguishable) == (1, None, None)
    assert "with an imported figure, which was measured in another way" in ratio.caveats
    assert FORMATS["markdown"][1](table).count("159,000 (1.000)") == 2


@pytest.mark.parametrize(
    ("data", "unit"),
    [
        (block(LINE, counter="amd64-tsc"), "tsc-ticks"),
        (one_row("100000", "ticks", ""), "tsc-ticks"),
        (one_row("100000", clock=""), "unknown"),
        (one_row("100000", clock="simulated"), "fpga-cycles"),
    ],
    ids=["supercop", "ticks", "unknown", "fpga"],
)
def test_other_clocks_are_labelled_and_never_set_against_core_cycles(data, unit):
    ours = make_run(make_result(OURS, 150_000), processor=HASWELL)
    table = table_of(ours, *records(data), baseline=OURS)
    [cell] = [cell for cell in cells_of(table).values() if cell.imported]
    assert (cell.unit, cell.published, cell.rank, cell.ratio) == (unit, True, None, None)
    assert "There is no ratio of" in cell.no_ratio
    assert measured_cells(table)[OURS].rank == 1


def test_a_label_survives_every_export():
    table = table_of(*records(one_row(name='"' + LABEL.replace('"', '""') + '"')))
    written = {name: write(table) for name, (_, write) in FORMATS.items()}
    [cell] = json.loads(written["json"])["rows"][0]["cells"]
    [line] = csv.DictReader(io.StringIO(written["csv"]))
    assert cell["imported"]["implementation"] == line["imported_implementation"] == LABEL
    assert (line["published"], line["imported_source"]) == ("true", "Example")
    assert "Imported figures are in italics." in written["markdown"]
    assert r"\textit{159,000}" in written["latex"]
    assert r"50\% \&" in written["latex"]
    assert written["latex"].isascii()


def test_the_command_sends_a_file_larger_than_a_body(server, tmp_path, monkeypatch, capfd):
    text = kem_block() * 2000 + block(LINE)
    path = tmp_path / "data"
    path.write_text(text)
    monkeypatch.setattr(intake, "MAX_BODY_MIB", 1)
    monkeypatch.setenv("CURVEBENCH_TOKEN", server.token)
    assert post(server, text).status_code == 413
    import_file(path, url=server.url)
    assert ": stored as run" in capfd.readouterr().out
    [result] = server.items("/results")
    assert (result["source"], result["cycles"]) == ("import", 100_000)
    assert result["imported"]["file_sha256"] == hashlib.sha256(text.encode()).hexdigest()
    assert (result["imported"]["file_name"], result["imported"]["line"]) == ("data", 20_008)


def test_a_dry_run_needs_no_server_and_a_fault_names_the_file(server, tmp_path):
    path = tmp_path / "figures.csv"
    path.write_text(one_row("159k"))
    dry = curvebench("import", path, "--dry-run", url="not an address")
    assert (dry.returncode, dry.stderr) == (0, "")
    assert f"{FAST}  159,000 core cycles" in dry.stdout
    path.write_text(one_row("-1"))
    bad = curvebench("import", path, url=server.url, token=server.token)
    assert bad.returncode == 2
    assert f"{path}: Line 2, column 5 (cycles)" in bad.stderr
    assert server.items("/runs") == []
