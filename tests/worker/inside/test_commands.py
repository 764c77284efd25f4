"""`explain` and `--fail-on-leak`, on a user's own kernel in its sandbox."""

import json

import pytest

from tests.support.processes import curvebench
from tests.support.records import JAC, TED

USE_OF_THE_RESULT = """
#include "crypto_declassify.h"
static volatile unsigned char table[256], sink;
static void use(const unsigned char *product) {
    %s
    sink = table[product[0]];
}
"""


@pytest.mark.parametrize(
    ("declassifying", "status"), [("", 1), ("crypto_declassify(product, 32);", 0)]
)
def test_a_leak_fails_the_run_on_request(tmp_path, settings, declassifying, status):
    folder, record = tmp_path / "mine", tmp_path / "run.json"
    curvebench("new", folder, "--layout", "supercop").check_returncode()
    source = folder / "smult.c"
    using = source.read_text().replace("return 0;", "use(product); return 0;", 1)
    source.write_text(USE_OF_THE_RESULT % declassifying + using)
    options = ["run", "*.ext-*", "--kernel-dir", folder, "--budget", 0, "--output", record]

    done = curvebench(*options, "--fail-on-leak", **settings)
    [result] = json.loads(record.read_text())["results"]
    checks = result["checks"]
    assert (done.returncode, result["build"]["sandboxed"]) == (status, True), done.stdout
    assert checks["constant_time"]["method"] == "trace"
    assert checks["taint"]["outcome"] == checks["constant_time"]["outcome"]
    if status:
        assert "The address of a load depends on the secret, in use (smult.c:6)" in done.stdout
        assert curvebench(*options, **settings).returncode == 0
    else:
        assert "passed (trace, valgrind)" in done.stdout


def test_explain_gives_one_call_and_sets_two_side_by_side(settings):
    done = curvebench("explain", TED, JAC, "--budget", 0, "--json", **settings)
    ted, jac = json.loads(done.stdout)["benchmarks"]
    assert (ted["id"], jac["id"]) == (TED, JAC)
    for each in (ted, jac):
        assert sum(part["instructions"] for part in each["functions"]) == each["instructions"]
        assert each["instructions_per_cycle"] == each["instructions"] / each["cycles"]
        assert min(each["code_bytes"], each["stack_bytes"], each["mix"]["multiplies"]) > 1000

    text = curvebench("explain", TED, JAC, "--budget", 0, **settings).stdout
    [line] = [each.split() for each in text.splitlines() if each.startswith("Instructions  ")]
    counts = ted["instructions"], jac["instructions"]
    assert line[1:] == [*(f"{each:,}" for each in counts), f"{counts[1] / counts[0] - 1:+.2%}"]
    assert ted["functions"][0]["name"] in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ted256189.*"], "explain takes one benchmark"),
        ([TED, "ted256189.scalarmult.wnaf55"], "Nearest"),
        (["p256.scalarmult.rtl"], "runs no instructions"),
    ],
)
def test_explain_says_what_it_cannot_do(settings, arguments, words):
    done = curvebench("explain", *arguments, **settings)
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr
