"""How scripts/bench.py reads a run. The figures are made up."""

import json
import subprocess
import sys

from tests.support.checkout import ROOT
from tests.support.records import ZEN3, make_result, make_run

SCRIPT = ROOT / "scripts/bench.py"
REFERENCE = make_result("curve25519.scalarmult.openssl", 100_000)


def printed(folder, *results, processor=ZEN3):
    record = folder / "run.json"
    record.write_text(json.dumps(make_run(REFERENCE, *results, processor=processor)))
    done = subprocess.run([sys.executable, SCRIPT, record], capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    return done.stdout.splitlines()


def rows(folder, *results, processor=ZEN3):
    lines = printed(folder, *results, processor=processor)
    table = [line.strip("| ").split(" | ") for line in lines if "|" in line]
    return {cells[0]: cells[1:] for cells in table}


def test_a_target_moves_with_its_peer_except_on_zen_5(tmp_path):
    ours = make_result("curve25519.scalarmult.fma", 70_000)
    peer = make_result("curve25519.scalarmult.aws-lc", 80_000)
    expected = ["`fma`", "70,000", "`aws-lc`", "80,000", "0.875", "0.700"]
    assert rows(tmp_path, ours, peer)["curve25519"] == [*expected, "0.719", "yes"]
    zen5 = ZEN3 | {"family": 26, "microarchitecture": "Zen 5"}
    assert rows(tmp_path, ours, peer, processor=zen5)["curve25519"] == [*expected, "0.620", "no"]


def test_a_peer_without_a_quiet_figure_gives_no_target_and_is_named(tmp_path):
    ours = make_result("curve25519.scalarmult.fma", 70_000)
    peer = make_result("curve25519.scalarmult.aws-lc", 80_000, grade="contended")
    assert rows(tmp_path, ours, peer)["curve25519"][-1] == "no target"
    assert rows(tmp_path, ours)["curve25519"][-1] == "no target"
    lines = printed(tmp_path, ours, peer)
    assert "A target moves with curve25519.scalarmult.aws-lc, which is contended." in lines
    assert "A target moves with p256.scalarmult.aws-lc, which is not in the run." in lines


def test_contended_leaking_and_variable_time_kernels_do_not_count(tmp_path):
    leak = {"constant_time": {"method": "valgrind", "outcome": "leak"}}
    table = rows(
        tmp_path,
        make_result("edwards25519.scalarmult.fma", 1_000, grade="contended"),
        make_result("edwards25519.scalarmult.ifma", 1_000, checks=leak),
        make_result("edwards25519.scalarmult.double-w4", 1_000),
        make_result("ted256189.scalarmult.wnaf5", 50_000),
    )
    assert table["edwards25519"][-1] == "not measured"
    assert table["ted256189"][-1] == "yes"


def test_a_target_may_rest_on_a_nonconforming_peer_and_says_so(tmp_path):
    ours = make_result("curve25519.scalarmult.batch8-ifma", 15_000)
    peer = make_result("curve25519.scalarmult.crypto-mb", 20_000)
    peer["checks"]["conformance"] = {"method": "vectors", "outcome": "failed", "detail": "u = -1."}
    row = rows(tmp_path, ours, peer)["curve25519, batch of 8"]
    assert row == [
        "`batch8-ifma`",
        "15,000",
        "`crypto-mb` †",
        "20,000",
        "0.750",
        "0.150",
        "0.190 †",
        "yes",
    ]
    [note] = [line for line in printed(tmp_path, ours, peer) if line.startswith("†")]
    assert note.startswith("† curve25519.scalarmult.crypto-mb is nonconforming")
    assert note.endswith("u = -1.")
