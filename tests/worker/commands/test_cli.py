import json
import subprocess

import pytest

from curvebench.core.resources import KERNELS
from curvebench.record import Run
from tests.support.processes import CURVEBENCH, variables

COMBA = "ted256189.scalarmult.wnaf5-comba"
VECTORS = json.loads((KERNELS / "vectors" / "ted256189.json").read_text())


@pytest.fixture
def curvebench(tmp_path, cache):
    def call(*arguments, feed="", **environment):
        settings = variables(
            state_dir=tmp_path / "state", cache_dir=cache, lock_file=tmp_path / "lock"
        )
        return subprocess.run(
            [*CURVEBENCH, *arguments],
            input=feed,
            capture_output=True,
            encoding="utf-8",
            env=settings | environment,
            cwd=tmp_path,
            check=False,
        )

    return call


def test_run_prints_its_figure_beside_the_papers_and_writes_the_record(curvebench, tmp_path):
    label = 'note=F₂²⁵¹ "v2", 50% & a\\b'
    options = ["--budget", "1", "--seed", "7", "--label", label, "--output", "run.json"]
    done = curvebench("run", "ted256*comba", *options, COLUMNS="40", CURVEBENCH_HOST_NAME="[red]a")
    assert done.returncode == 0, done.stderr
    run = Run.model_validate_json((tmp_path / "run.json").read_bytes())
    [result] = run.results
    assert (run.request.seed, run.labels) == (7, {"note": label.partition("=")[2]})
    assert [COMBA, "gcc", f"{int(result.cycles + 0.5):,}"] in [
        row.split()[:3] for row in done.stdout.splitlines()
    ]
    assert "281,000  Intel Core 2 Duo E6750" in done.stdout
    assert "[red]a" in done.stdout
    assert "Measuring" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["run", "ted256189.scalarmult.wnaf6"], "Nearest: ted256189.scalarmult.wnaf5"),
        (["run", "--suite", "quik"], "No suite matches 'quik'. Nearest: quick"),
        (["run", "--toolchain", "gcc-02"], "No toolchain matches 'gcc-02'. Nearest: gcc-O2"),
        (["run", "--output", "missing/run.json"], "Cannot write missing/run.json: No such file"),
        (["run", "--budget", "nan"], "budget"),
        (["run", "--seed", "-1"], "seed"),
        (["run", "--revision", "x" * 300], "revision"),
        (["run", "--label", "bare"], "NAME=VALUE"),
        (["list", "nothing*"], "No benchmark matches 'nothing*'"),
        (["eval", "ted256189.scalarmult.*"], "eval takes one benchmark"),
        (["stability", "edwards25519.scalarmult.split2"], "one CPU, too few"),
        (["stability", "p256.add.rtl"], "Simulated cycles are exact"),
        (["worker"], "CURVEBENCH_TOKEN"),
    ],
)
def test_bad_input_is_refused_before_any_work(curvebench, arguments, complaint):
    done = curvebench(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr
    assert "Building" not in done.stderr


def test_list_gives_the_contract_fields(curvebench):
    [entry] = json.loads(curvebench("list", "ted256*comba", "--json").stdout)
    expected = {
        "id": COMBA,
        "curve": "ted256189",
        "operation": "scalarmult",
        "origin": "paper",
        "paper": "longa-gebotys",
        "threads": 1,
        "batch": 1,
        "constant_time": False,
        "available": True,
        "reason": None,
    }
    assert expected.items() <= entry.items()


def test_without_a_compiler_list_still_works_and_run_says_what_to_install(curvebench):
    listed = curvebench("list", PATH="/nonexistent")
    assert COMBA in listed.stdout
    assert "No C compiler" in listed.stdout
    assert "apt-get install gcc" in curvebench("run", PATH="/nonexistent").stderr


def test_eval_answers_line_by_line(curvebench):
    case, refused = VECTORS["cases"][-1], VECTORS["invalid"][0]["point"]
    line = f"{case['scalar']} {case['point']}"
    feed = f"\ufeff{line}\r\n\n{case['scalar']}\t{refused}\n  {line.upper()}"
    done = curvebench("eval", COMBA, feed=feed)
    assert done.stdout.split() == [case["result"], "invalid", case["result"]]
    assert (done.returncode, done.stderr) == (0, "")


def test_eval_names_malformed_lines_and_keeps_its_place(curvebench):
    case = VECTORS["cases"][-1]
    feed = f"zz 00\n05 {case['point']}\n{case['scalar']}\n{case['scalar']} {case['point']}\n"
    done = curvebench("eval", COMBA, feed=feed)
    assert (done.returncode, done.stdout.split()) == (2, [*["invalid"] * 3, case["result"]])
    assert "line 1: the scalar is not hexadecimal" in done.stderr
    assert "line 2: the scalar has 2 hex digits and needs 64" in done.stderr
    assert "line 3: expected two words" in done.stderr


def test_stability_reports_each_run_and_the_busy_one(curvebench):
    done = curvebench("stability", COMBA, "--runs", "2", "--budget", "0.2")
    [row] = [line.split() for line in done.stdout.splitlines() if line.startswith(f"{COMBA} ")]
    assert row[2:4] == ["of", "2"]
    assert (row[-1], done.returncode) in (("yes", 0), ("no", 1))
