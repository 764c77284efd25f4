"""The export in Bencher Metric Format."""

import json

from curvebench.analysis.formats import bencher
from tests.support.comparisons import described, table_of
from tests.support.import_files import SANDY, block, read
from tests.support.problems import detail
from tests.support.processes import curvebench
from tests.support.records import JAC, TED, make_result, make_run

UNUSABLE = {"unusable": {"value": 1}}
USABLE = {"unusable": {"value": 0}}
UNVERIFIED = {"known_answers": {"method": "none", "outcome": "unverified"}}


def report(*runs, **request):
    return json.loads(bencher.write(table_of(*runs, format="bencher", **request)))


def test_each_clock_has_its_own_measure():
    ticks = described("p256.scalarmult.ext-a", 700, clock="tsc", grade=None)
    imported = read(block("cycles - 500")).runs[0].model_dump(mode="json")
    assert report(make_run(make_result(TED, 80_000), ticks), imported) == {
        TED: USABLE
        | {"core-cycles": {"value": 80_000, "lower_value": 79_997, "upper_value": 80_003}},
        ticks["benchmark"]: USABLE
        | {"tsc-ticks": {"value": 700, "lower_value": 697, "upper_value": 703}},
        SANDY: {"imported-core-cycles": {"value": 500}},
    }


def test_no_unsound_or_missing_result_has_a_figure():
    faults = [
        {"grade": "contended"},
        {"status": "wrong"},
        {"status": "timeout"},
        {"checks": UNVERIFIED},
    ]
    results = [described(f"p256.scalarmult.ext-{n}", 900, **each) for n, each in enumerate(faults)]
    ids = [JAC, *(result["benchmark"] for result in results)]
    assert report(make_run(*results), benchmark=ids) == dict.fromkeys(ids, UNUSABLE)


def test_two_toolchains_never_share_a_key():
    found = report(make_run(make_result(TED, 1000), make_result(TED, 2000, toolchain="clang")))
    values = {key.split("/")[2]: each["core-cycles"]["value"] for key, each in found.items()}
    assert values == {"gcc": 1000, "clang": 2000}


def test_the_route_and_the_command_agree(server, tmp_path):
    assert "No result" in detail(server.anyone.get("/table?format=bencher"), 422)
    run = make_run()
    server.upload(run)
    (tmp_path / "run.json").write_text(json.dumps(run))
    served = server.get("/table", format="bencher")
    assert served[TED]["core-cycles"]["value"] == 80_000
    for source in (("--record", tmp_path / "run.json"), ("--url", server.url)):
        assert json.loads(curvebench("export", "--format", "bencher", *source).stdout) == served
    assert "rows" in detail(server.anyone.get("/table?format=bencher&rows=curve"), 422)
