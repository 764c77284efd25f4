"""A user's own paper, from its verdicts to the commands that take it."""

import json

import httpx
import pytest

from curvebench.analysis.claims.verdicts import OURS, judge_all
from curvebench.analysis.formats.verdict_page import verdict_page
from curvebench.analysis.observations import observe
from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import including, published_claims
from tests.support.comparisons import MERGED, UNSCHEDULED, records
from tests.support.launches import steady
from tests.support.own_paper import MINE, OPENSSL, SMALLEST, TOY, WHOLE, run_of, write_paper
from tests.support.processes import curvebench, free_port
from tests.support.records import make_result, make_run
from tests.support.stack import running_stack


def write_record(folder, run):
    (file := folder / "run.json").write_text(json.dumps(run))
    return file


@pytest.mark.parametrize(
    ("expect", "bound", "cycles", "verdict"),
    [
        ("below", 0.9, 50_000, "holds"),
        ("below", 0.9, 89_000, "holds"),
        ("below", 0.9, 90_000, "inconclusive"),
        ("below", 0.9, 91_000, "weaker"),
        ("below", 0.9, 100_000, "no-difference"),
        ("below", 0.9, 120_000, "reversed"),
        ("below", 1.2, 119_000, "holds"),
        ("below", 1.2, 121_000, "reversed"),
        ("above", 2, 198_000, "weaker"),
        ("above", 2, 202_000, "holds"),
    ],
)
def test_a_bound_has_no_tolerance(tmp_path, expect, bound, cycles, verdict):
    text = SMALLEST.replace("below", expect).replace("= 0.9", f"= {bound}")
    with including([write_paper(tmp_path, text)]):
        [found] = judge_all(published_claims()[:1], observe(records(run_of(cycles))))
    assert (found.verdict, found.relation, found.tolerance) == (verdict, None, 0)


def test_the_page_leads_with_the_paper_and_says_whose_code_it_is(tmp_path):
    run = run_of()
    run["results"] += [steady(MERGED, 900), steady(UNSCHEDULED, 1000)]
    done = curvebench("verdicts", write_record(tmp_path, run), "--paper", write_paper(tmp_path))
    own, ours = done.stdout.split("### Longa-Gebotys, 2010")
    assert "| under 0.900 | below 0.9 | 0.800 (" in own
    assert f"the very code that is measured: {MINE}, as the host was given it" in own
    assert OURS not in own
    assert OURS in ours
    assert "**untested**" not in done.stdout
    assert "curvebench verdicts run.json --paper 'My Paper.TOML' --output" in own
    assert str(tmp_path) not in done.stdout


def test_the_page_names_the_kernel_folder_that_it_is_told(tmp_path):
    arguments = ["--paper", write_paper(tmp_path), "--kernel-dir", tmp_path / "all mine"]
    page = curvebench("verdicts", write_record(tmp_path, run_of()), *arguments).stdout
    assert page.count(" --kernel-dir 'all mine' --paper 'My Paper.TOML' --output ") == 2


def test_a_claim_is_listed_when_no_result_concerns_it(tmp_path):
    entries = load_catalogue().entries
    simulated = next(id_ for id_ in entries if entries[id_].benchmark.platform == "fpga")
    with including([write_paper(tmp_path)]):
        page = verdict_page(*records(make_run(make_result(simulated))))
    assert f"It needs the kernel folder that has {MINE}. |  |  |  | **untested** |" in page


def test_a_misspelt_external_kernel_is_named(tmp_path):
    write_paper(tmp_path, SMALLEST.replace("ext-mine", "ext-mien"))
    (tmp_path / "._My Paper.toml").write_bytes(b"\0\5")
    done = curvebench("verdicts", write_record(tmp_path, run_of()), paper_dirs=f":{tmp_path}")
    assert done.returncode == 0
    assert f"line 9: no record has {MINE[:-2]}en. Nearest: {MINE}" in done.stderr
    done = curvebench("run", paper_dirs=tmp_path)
    assert done.returncode == 2
    assert f"line 9: no kernel folder has {MINE[:-2]}en." in done.stderr


def test_run_measures_what_the_paper_names_in_pairs(tmp_path, cache):
    sodium = "curve25519.scalarmult.libsodium"
    paper, record = write_paper(tmp_path, SMALLEST.replace(MINE, sodium)), tmp_path / "run.json"
    places = {"cache_dir": cache, "state_dir": tmp_path, "lock_file": tmp_path / "lock"}
    done = curvebench("run", "--paper", paper, "--budget", 0, "--output", record, **places)
    assert "The claims of My Paper.TOML" in done.stdout, done.stderr
    first, second = json.loads(record.read_text())["results"]
    assert {first["benchmark"], second["benchmark"]} == {sodium, OPENSSL}
    assert set(first["sampling"]["turns"]) & set(second["sampling"]["turns"])


def test_the_worker_of_up_pairs_the_papers_arms(tmp_path, cache):
    sodium = "curve25519.scalarmult.libsodium"
    paper = write_paper(tmp_path, SMALLEST.replace(MINE, sodium))
    with running_stack(options=["--paper", paper], cache_dir=cache) as stack:
        access = {"url": stack.url, "token": stack.token}
        curvebench("submit", sodium, OPENSSL, "--budget", 0, "--wait", **access)
        with httpx.Client(base_url=f"{stack.url}/api/v1", trust_env=False) as http:
            assert http.get("/papers").json()["items"][0]["file"] == paper.name
            [run] = http.get("/runs").json()["items"]
            first, second = http.get(f"/runs/{run['id']}").json()["results"]
    assert set(first["sampling"]["turns"]) & set(second["sampling"]["turns"])


def test_export_sets_the_printed_figures_beside_external_kernels(tmp_path):
    arguments = [
        "--record",
        write_record(tmp_path, run_of()),
        "--format",
        "json",
        "--security",
        128,
    ]
    done = curvebench("export", *arguments, "--paper", write_paper(tmp_path, WHOLE))
    cells = [cell for row in json.loads(done.stdout)["rows"] for cell in row["cells"]]
    printed = {cell["benchmark"]: cell["value"] for cell in cells if cell["figure"]}
    assert printed == {MINE: 81_500, OPENSSL: 101_000, TOY: 70_000}


def test_export_needs_the_server_to_have_the_same_paper(tmp_path, server):
    server.upload(run_of())
    paper = write_paper(tmp_path, WHOLE)

    def export():
        return curvebench("export", "--paper", paper, url=server.url)

    assert "the server does not have the paper my-paper" in export().stderr
    with including([paper]):
        assert "81,500" in export().stdout
        paper.write_text(WHOLE.replace("81.5", "80.5"))
        done = export()
    assert (done.returncode, done.stdout) == (2, "")
    assert "the server has other figures for the paper my-paper" in done.stderr


@pytest.mark.parametrize("command", ["serve", "up"])
def test_a_server_with_a_bad_paper_does_not_start(tmp_path, command):
    paper = write_paper(tmp_path, SMALLEST.replace("expect", "expects"))
    data = ["--data-dir", tmp_path / "data"] if command == "up" else []
    done = curvebench(command, "--port", free_port(), *data, "--paper", paper)
    assert done.returncode == 2
    assert done.stderr.startswith(f"curvebench: {paper}: line 7: claims.beats-openssl.expects: No")
