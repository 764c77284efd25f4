"""A miss on an input that no honest party sends is marked. Any other makes a kernel wrong."""

import json

import pytest

from curvebench.analysis.soundness import is_faulty, soundness
from curvebench.core.catalogue import load_catalogue, parse_entry
from curvebench.core.resources import KERNELS
from curvebench.errors import CurvebenchError
from curvebench_worker.measure import harness
from curvebench_worker.measure.known_answers import check_answers, load_cases
from tests.worker.external.folders import example

ENTRIES = load_catalogue().entries
CRYPTO_MB = "curve25519.scalarmult.crypto-mb"


def test_x25519_that_keeps_the_top_bit_is_timed_and_marked(tmp_path, measure):
    folder = example(tmp_path / "unmasked")
    header = folder / "x25519.h"
    decoding = "const fe u = fe_decode(point),"
    assert decoding in header.read_text()
    unmasked = "const fe u = fe_add(fe_decode(point), (fe){{19 * (point[31] >> 7)}}),"
    header.write_text(header.read_text().replace(decoding, unmasked))

    results = measure(folder, example(tmp_path / "masked"))
    result, checks = results["unmasked"], results["unmasked"].checks
    assert (result.status, is_faulty(result), soundness(result).nonconforming) == (
        "ok",
        False,
        True,
    )
    assert result.cycles > 0
    assert (checks.known_answers.outcome, checks.known_answers.count) == ("passed", 46)
    assert checks.timed_calls.outcome == "passed"
    assert checks.conformance.detail == (
        "It misses 4 of the 14 cases that no honest party sends: "
        "'all 0xff', 'u = 9 + p with the top bit set', 'top bit of u set'."
    )
    conformance = results["masked"].checks.conformance
    assert (conformance.outcome, conformance.count) == ("passed", 14)


@pytest.mark.parametrize(
    ("id_", "missed", "known_answers", "conformance"),
    [
        ("curve25519.scalarmult.fma", None, "passed", "passed"),
        ("curve25519.scalarmult.fma", "top bit of u set", "failed", None),
        ("p256.scalarmult.complete-mulx", "off curve: x = 0", "failed", None),
        ("p256.scalarmult.openssl", "off curve: x = 0", "passed", "failed"),
        ("p256.scalarmult.openssl", "k = 0", "failed", None),
        ("curve25519.scalarmult.openssl", "order 8*r", "passed", "failed"),
        ("curve25519.scalarmult.openssl", "point with u just below p", "failed", None),
        (CRYPTO_MB, "point with u just below p", "passed", "failed"),
        (CRYPTO_MB, "result with u just below p", "failed", None),
        (CRYPTO_MB, None, "passed", "passed"),
    ],
)
def test_who_may_miss_what(monkeypatch, id_, missed, known_answers, conformance):
    cases = load_cases(KERNELS, ENTRIES[id_])
    answers = ["00" if case.comment == missed else case.answer for case in cases]
    monkeypatch.setattr(harness, "evaluate", lambda *_: answers)
    found = check_answers("kernel", cases, ENTRIES[id_])
    assert found.known_answers.outcome == known_answers
    assert (found.conformance and found.conformance.outcome) == conformance
    if conformance == "failed":
        assert repr(missed) in found.conformance.detail


def test_the_vectors_mark_every_u_that_is_not_canonical():
    for case in json.loads((KERNELS / "vectors/curve25519.json").read_text())["cases"]:
        u = int.from_bytes(bytes.fromhex(case["point"]), "little")
        assert case.get("canonical", True) == (u < 2**255 - 19)


def test_each_known_fault_names_one_case():
    for entry in ENTRIES.values():
        for fault in entry.recipe.known_faults:
            assert [case.comment for case in load_cases(KERNELS, entry)].count(fault) == 1


def test_only_a_peer_may_list_known_faults():
    fields = {"origin": "external", "source": "a.c", "known_faults": ["random"]}
    with pytest.raises(CurvebenchError, match="not one of curvebench's peers"):
        parse_entry("curve25519.scalarmult.ext-a", fields)
