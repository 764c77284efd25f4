"""The core as a benchmark: in a run, in `list` and `eval`, and in the tables."""

import io
import json
import os
import shutil
import subprocess
import sys

import pytest
from rich.console import Console

from curvebench.analysis.formats import markdown
from curvebench.analysis.tables.compare import compare_records
from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers import figures_for
from curvebench.core.resources import KERNELS
from curvebench.protocol.tables import TableRequest
from curvebench.record import Check
from curvebench.terminal.results_table import print_run
from curvebench_worker.failure import KernelError
from curvebench_worker.rtl.area import count_cells
from curvebench_worker.rtl.tools import Design
from curvebench_worker.rtl.verify import Simulation
from tests.support.kernel_trees import copy_kernels, make_bench, run_on

IDS = [id_ for id_, e in load_catalogue().entries.items() if e.benchmark.platform == "fpga"]
X86 = "curve25519.scalarmult.libsodium"


@pytest.fixture(scope="module")
def stages():
    return []


@pytest.fixture(scope="module")
def run(tmp_path_factory, cache, stages):
    bench = make_bench(tmp_path_factory.mktemp("rtl"), cache)

    def note(stage, *_):
        stages.append(stage)

    return run_on(bench, X86, *IDS, toolchains=("gcc", "clang"), on_progress=note)


@pytest.fixture(scope="module")
def results(run):
    return {result.benchmark: result for result in run.results if result.benchmark != X86}


def metrics(result):
    return {metric.name: metric.value for metric in result.metrics}


@pytest.fixture
def curvebench(tmp_path, cache):
    def call(*arguments, feed="", **variables):
        folders = {"CACHE_DIR": cache, "STATE_DIR": tmp_path, "LOCK_FILE": tmp_path / "lock"}
        environment = os.environ | {f"CURVEBENCH_{k}": str(v) for k, v in folders.items()}
        return subprocess.run(
            [sys.executable, "-m", "curvebench", *arguments],
            input=feed,
            env=environment | variables,
            capture_output=True,
            text=True,
            check=False,
        )

    return call


@pytest.mark.slow
def test_each_benchmark_has_one_exact_result_whatever_the_toolchains(run, results):
    assert len(IDS) == 32
    assert [result.benchmark for result in run.results] == [X86, X86, *IDS]
    for result in results.values():
        assert (result.status, result.clock, result.grade) == ("ok", "simulated", None)
        assert (result.toolchain, result.samples) == ("verilator", [])
        assert result.checks.known_answers.outcome == "passed"
        assert result.checks.constant_time.outcome == "no-leak-found"
        assert result.checks.constant_time.count == 6
    assert len({result.build.binary_sha256 for result in results.values()}) == 1


@pytest.mark.usefixtures("run")
@pytest.mark.slow
def test_simulating_ends_before_any_timing(stages):
    assert "simulating" in stages
    assert "simulating" not in stages[stages.index("verifying") :]


@pytest.mark.slow
def test_no_addition_takes_more_cycles_than_table_4(results):
    additions = [result for result in results.values() if result.entry.operation == "add"]
    assert len(additions) == 8
    for result in additions:
        (figure,) = figures_for(result.entry)
        assert result.cycles <= figure.value


@pytest.mark.slow
def test_the_total_leaves_out_postprocessing_as_the_papers_does(results):
    for curve in {result.entry.curve for result in results.values()}:
        pre, add, post, total = (results[id_] for id_ in IDS if id_.startswith(f"{curve}."))
        loop = 2 * total.parameters["field_bits"] * add.cycles
        assert total.cycles == pytest.approx(pre.cycles + loop, rel=0.001)
        assert metrics(total)["with-postprocessing"] == total.cycles + post.cycles


@pytest.mark.slow
def test_it_maps_to_six_multipliers_and_one_block_ram(results):
    result = results["p256.add.rtl"]
    area = metrics(result)
    assert (area["multipliers"], area["brams-1kx18"]) == (6, 1)
    # The paper's own core on a Zynq. A memory that became flip-flops would pass both by far.
    assert 0 < area["luts"] < 1911
    assert 0 < area["flip-flops"] < 1249
    assert result.parameters["fpga_family"] == "Xilinx 7 series"
    assert result.parameters["synthesis"].startswith("Yosys ")
    assert result.build.compiler.startswith("Verilator ")


@pytest.mark.slow
def test_the_terminal_and_the_exports_put_it_on_no_processor(run, results):
    only = run.model_copy(update={"results": list(results.values())})
    console = Console(record=True, width=400, file=io.StringIO())
    print_run(only, console)
    table = compare_records(TableRequest(), [only])
    total = results["p256.scalarmult.rtl"]
    for text in (console.export_text(), markdown.write(table)):
        assert "Simulated FPGA" in text
        assert f"{total.cycles:,.0f}" in text
        assert f"{metrics(total)['luts']:,.0f} LUTs" in text
        assert run.environment.processor.display_name not in text


def test_a_cell_of_unknown_area_is_not_left_out_of_the_count():
    assert [each.value for each in count_cells({"LUT6": 2, "RAM32M": 1, "FDRE": 3})] == [6, 3, 0, 0]
    with pytest.raises(KernelError, match="RAM256X1S"):
        count_cells({"LUT6": 2, "RAM256X1S": 1})


def test_cycles_that_differ_between_inputs_are_a_leak():
    simulation = Simulation(Check(method="vectors", outcome="passed"), {"add": [5, 7, 5]})
    assert simulation.checks("add").constant_time.outcome == "leak"
    assert simulation.cycles("add") == 7


@pytest.mark.slow
def test_one_wrong_answer_leaves_the_curve_without_figures(tmp_path, cache):
    root = copy_kernels(tmp_path / "kernels")
    vectors = json.loads((root / "vectors/p192.json").read_text())
    vectors["cases"][-1]["result"] = vectors["cases"][-2]["result"]
    (root / "vectors/p192.json").write_text(json.dumps(vectors))
    run = run_on(make_bench(tmp_path, cache, root), "p192.add.rtl", "p192.scalarmult.rtl")
    for result in run.results:
        assert (result.status, result.cycles, result.metrics) == ("wrong", None, [])
        assert result.reason.startswith("1 of 26 known answers are wrong.")


def test_a_source_that_does_not_compile_is_a_failed_build(tmp_path, cache):
    root = copy_kernels(tmp_path / "kernels")
    (root / "rtl/multiplier.sv").write_text("module multiplier (;\n")
    (result,) = run_on(make_bench(tmp_path, cache, root), "p192.add.rtl").results
    assert result.status == "build-failed"
    assert "multiplier.sv" in result.reason


def test_a_product_is_made_again_only_for_other_sources_or_another_recipe(tmp_path):
    shutil.copytree(KERNELS / "rtl", tmp_path / "rtl")
    made = []

    def product(recipe):
        def make(folder):
            made.append(recipe)
            return folder / "core.svh"

        return Design(tmp_path, tmp_path / "a cache").product(recipe, make).read_text()

    assert product("one") == product("one") == product("two")
    (tmp_path / "rtl/core.svh").write_text("changed")
    assert product("one") == "changed"
    assert made == ["one", "two", "one"]


def test_eval_answers_refuses_and_reduces_a_scalar_that_is_too_wide(curvebench):
    vectors = json.loads((KERNELS / "vectors/p521.json").read_text())
    order = int(json.loads((KERNELS / "curves.json").read_text())["curves"]["p521"]["order"], 16)
    case = vectors["cases"][-1]
    lines = [
        f"{int(case['scalar'], 16) + 100 * order:0132x} {case['point']}",
        *(f"{case['scalar']} {bad['point']}" for bad in vectors["invalid"]),
        f"01 {case['point']}",
    ]
    done = curvebench("eval", "p521.scalarmult.rtl", feed="\n".join(lines))
    assert done.stdout.split() == [case["result"]] + ["invalid"] * (len(lines) - 1)
    assert f"line {len(lines)}: the scalar has 2 hex digits" in done.stderr
    assert done.returncode == 2


def test_without_its_tools_it_is_unsupported_with_the_remedy(curvebench, tmp_path):
    (path := tmp_path / "bin").mkdir()
    for program in ("gcc", "g++", "make", "as", "ld"):
        (path / program).symlink_to(shutil.which(program))
    remedy, id_ = "apt-get install verilator yosys", "p256.scalarmult.rtl"

    assert json.loads(curvebench("list", id_, "--json").stdout)[0]["available"]
    (offer,) = json.loads(curvebench("list", id_, "--json", PATH=str(path)).stdout)
    assert not offer["available"]
    assert remedy in offer["reason"]
    assert remedy in curvebench("eval", id_, PATH=str(path)).stderr
    done = curvebench("run", id_, "--output", tmp_path / "run.json", PATH=str(path))
    (result,) = json.loads((tmp_path / "run.json").read_text())["results"]
    assert (done.returncode, result["status"]) == (0, "unsupported")
    assert remedy in result["reason"]
