import json

import pytest

from curvebench.errors import CurvebenchError
from curvebench.record import Run
from curvebench_worker.runs.rerun import plan_rerun
from tests.support.processes import curvebench
from tests.support.records import HASWELL, JAC, TED, make_result, make_run

COMBA = f"{TED}-comba"


def record(*results, **fields):
    return Run.model_validate(make_run(*results, **fields))


def test_a_rerun_repeats_the_request_and_says_what_changed(tmp_path, cache):
    folders = {"state_dir": tmp_path / "state", "cache_dir": cache, "lock_file": tmp_path / "lock"}
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    options = ["--toolchain", "gcc-O2", "--budget", "0.5", "--seed", "7", "--output", first]
    assert curvebench("run", COMBA, *options, **folders).returncode == 0
    original = json.loads(first.read_text())
    original["environment"] |= {"processor": HASWELL, "microcode": "0x28"}
    stray = tmp_path / "stray"
    original["results"][0]["build"] |= {"compiler": "gcc 4.8", "command": ["touch", str(stray)]}
    original["results"].append(make_result("p256.scalarmult.ext-mine", toolchain="gcc-O2"))
    original["results"][1] |= {"grade": "contended"}
    first.write_text(json.dumps(original))

    done = curvebench("rerun", first, "--output", second, **folders)
    assert done.returncode == 2, done.stderr
    again = Run.model_validate_json(second.read_bytes())
    assert again.request.model_dump() == original["request"]
    assert again.labels == {"rerun-of": original["id"]}
    assert [result.status for result in again.results] == ["ok"]
    for words in (
        "microcode: 0x28 -> ",
        "compiler: gcc 4.8 -> ",
        "Give its folder with --kernel-dir",
        "Not comparable: 2 not comparable.",
    ):
        assert words in done.stdout
    assert not stray.exists()

    refused = curvebench("rerun", first, "--output", first, **folders)
    assert (refused.returncode, "is the original" in refused.stderr) == (2, True)
    assert json.loads(first.read_text()) == original


def test_the_plan_keeps_the_order_and_controls_and_leaves_out_what_is_not_here(bench):
    request = {"benchmarks": [], "toolchains": [], "budget": 9.0, "seed": 5, "strict": True}
    environment = {
        "processor": HASWELL | {"core_type": "../elsewhere"},
        "controls": {"turbo": {"requested": "off"}},
    }
    original = record(
        make_result(JAC),
        make_result(TED),
        make_result(TED, toolchain="/bin/sh"),
        make_result("p256.scalarmult.future"),
        request=request,
        environment=environment,
    )
    plan = plan_rerun(original, bench, [], None)
    asked = plan.request
    assert (asked.benchmarks, asked.toolchains) == ([JAC, TED], ["gcc"])
    assert (asked.budget, asked.seed, asked.strict, asked.core_type) == (9, 5, False, None)
    assert plan.controls == {"turbo": "off", "smt": "as-is"}
    assert "no toolchain '/bin/sh'" in plan.left_out[TED, "/bin/sh"]
    assert "no such benchmark" in plan.left_out["p256.scalarmult.future", "gcc"]

    narrowed = plan_rerun(original, bench, ["jac*"], 0)
    assert (narrowed.request.benchmarks, narrowed.request.budget) == ([JAC], 0)
    assert narrowed.left_out == {}


def test_a_simulated_result_is_planned_though_its_simulator_is_no_toolchain(bench):
    core = next(id_ for id_, e in bench.catalogue.entries.items() if e.benchmark.platform == "fpga")
    result = make_result(core, toolchain="verilator", clock="simulated", grade=None)
    plan = plan_rerun(record(result), bench, [], None)
    assert (plan.request.benchmarks, plan.request.toolchains, plan.left_out) == (
        [core],
        ["gcc"],
        {},
    )


def test_an_imported_run_has_nothing_to_measure(bench):
    source = {"format": "csv", "source": "A", "implementation": "a", "processor": "Zen 3"}
    imported = source | {"file_sha256": "0" * 64, "line": 2}
    result = make_result("p256.scalarmult.ext-import-a", grade=None, imported=imported)
    with pytest.raises(CurvebenchError, match=r"Nothing in this run .* is imported"):
        plan_rerun(record(result), bench, [], None)
