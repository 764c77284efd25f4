"""`curvebench ab`, from its arguments to its status."""

import json

import pytest

from curvebench.record import Run
from tests.support.processes import curvebench
from tests.support.repositories import commit
from tests.worker.external.folders import toy_folder, toy_kernel, write

TOY = "toy.scalarmult.ext-a"
CASE = {"scalar": "0500000000000000", "point": "0300000000000000", "result": "0f00000000000000"}
VECTORS = {"vectors/toy.json": json.dumps({"cases": [CASE]})}


@pytest.fixture
def ab(tmp_path, cache):
    own = {name: tmp_path / name for name in ("state_dir", "lock_file")}
    return lambda *arguments: curvebench("ab", *arguments, cache_dir=cache, **own)


def verified_toy(folder, source=None):
    return toy_folder(folder, source, keys="", files=VECTORS)


@pytest.mark.slow
def test_twice_the_work_is_a_regression_in_two_linked_runs_that_compare_judges_alike(ab, tmp_path):
    folder = verified_toy(tmp_path / "repo/k")
    first = commit(folder.parent)
    write(folder, {"a.c": toy_kernel().replace("3000", "12000")})
    options = ["--threshold", "20", "--json"]
    output = tmp_path / "out/pair"
    more = ["--budget", 240, "--seed", 7, "--label", "a=b", "--output", output]
    done = ab(f"{folder}@HEAD", folder, *options, *more)
    assert done.returncode == 1, done.stdout + done.stderr
    [result] = json.loads(done.stdout)["results"]
    assert (result["benchmark"], result["verdict"]) == (TOY, "regression")
    assert result["change"]["pairs"] >= 8

    files = [output / f"{role}.json" for role in ("baseline", "candidate")]
    before, after = (Run.model_validate_json(file.read_bytes()) for file in files)
    assert (before.link.other, after.link.other) == (after.id, before.id)
    assert (before.revision, after.revision) == (first, None)
    assert (after.request.seed, after.labels) == (7, {"a": "b"})
    assert curvebench("compare", *files, *options).stdout == done.stdout


@pytest.mark.slow
def test_a_newly_wrong_kernel_fails_beside_a_new_one(ab, tmp_path):
    before = verified_toy(tmp_path / "before")
    after = verified_toy(tmp_path / "after", toy_kernel(product="scalar + point"))
    added = '[benchmarks."toy.scalarmult.b"]\nsource = "b.c"'
    write(after, {"catalogue/b.toml": added, "b.c": toy_kernel()})
    done = ab(before, after, "--budget", 1, "--markdown")
    assert done.returncode == 1, done.stderr
    assert done.stdout.startswith("### Regression at a threshold of 2%\n\n1 broken, 1 new.")
    assert "known answers are wrong" in done.stdout


@pytest.mark.slow
def test_a_kernel_that_newly_leaks_fails(ab, tmp_path):
    leaking = toy_kernel().replace("i < 3000", "i < (scalar & 2 ? 3000 : 30)")
    sides = (
        toy_folder(tmp_path / name, source, keys="constant_time = true", files=VECTORS)
        for name, source in (("before", None), ("after", leaking))
    )
    done = ab(*sides, "--budget", 0)
    assert done.returncode == 1, done.stdout + done.stderr
    assert "Only the candidate fails its constant-time check." in done.stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--json", "--markdown"], "only one of"),
        (["--budget", "-1"], "budget"),
        (["--output", "/dev/null/pair"], "Cannot make the folder"),
        (["--toolchain", "gc"], "No toolchain matches"),
    ],
)
def test_bad_input_is_refused_before_anything_is_measured(ab, tmp_path, options, cause):
    folder = verified_toy(tmp_path / "k")
    done = ab(folder, folder, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
