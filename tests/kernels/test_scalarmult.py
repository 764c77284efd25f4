import json
import os
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.measure import harness
from curvebench_worker.measure.known_answers import check_answers, load_cases
from tests.kernels.checks import ENTRIES, assert_answers, each_of
from tests.kernels.reference import CURVES, reference_cases

SCALARMULTS = [e for e in ENTRIES.values() if e.benchmark.operation == "scalarmult"]
# Third-party vectors, one JSON file per curve, are checked as well where this names their folder.
PUBLIC_VECTORS = os.environ.get("CURVEBENCH_PUBLIC_VECTORS")
FAULTY_PEER = "curve25519.scalarmult.crypto-mb"


def public_cases(curve):
    path = Path(PUBLIC_VECTORS or "/nonexistent", f"{curve}.json")
    return json.loads(path.read_text())["cases"] if path.exists() else []


@each_of([e for e in SCALARMULTS if e.benchmark.id != FAULTY_PEER])
def test_agrees_with_vectors_and_an_independent_implementation(build, entry, toolchain, case_count):
    program = build(entry, toolchain)
    for check in check_answers(program, load_cases(KERNELS, entry), entry):
        assert (check.outcome, check.detail) == ("passed", None)
    assert_answers(program, reference_cases(entry.benchmark.curve, case_count))

    public = public_cases(entry.benchmark.curve)
    answers = harness.evaluate(program, [case["scalar"] + case["point"] for case in public])
    for case, answer in zip(public, answers, strict=True):
        assert answer.startswith(case["result_x"]), case["comment"]


@each_of([ENTRIES[FAULTY_PEER]])
def test_crypto_mb_errs_at_most_just_below_p(build, entry, case_count):
    """All else shows that the adapter is not the cause."""
    program = build(entry, "gcc")
    cases = load_cases(KERNELS, entry)
    assert_answers(
        program, [(c.input, c.answer) for c in cases if c.comment not in entry.recipe.known_faults]
    )
    assert_answers(program, reference_cases("curve25519", case_count))


@each_of([e for e in SCALARMULTS if e.benchmark.curve == "curve25519"])
def test_x25519_passes_the_iterated_test_of_rfc_7748(build, entry, case_count):
    milestones = {
        1: "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
        1000: "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51",
    }
    if case_count > 100 and entry.benchmark.id == "curve25519.scalarmult.fma":
        milestones[10**6] = "7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424"
    scalar = point = "09".ljust(64, "0")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([build(entry, "gcc"), "eval"], **pipes) as kernel:
        for iteration in range(1, max(milestones) + 1):
            print(scalar + point, file=kernel.stdin, flush=True)
            scalar, point = kernel.stdout.readline().strip(), scalar
            assert scalar == milestones.get(iteration, scalar)


@each_of([e for e in SCALARMULTS if CURVES[e.benchmark.curve]["cofactor"] != "0x1"])
@pytest.mark.slow
def test_survives_points_outside_the_subgroup(build, entry):
    vectors = json.loads((KERNELS / "vectors" / f"{entry.benchmark.curve}.json").read_text())
    inputs = [
        case["scalar"] + outside["point"]
        for outside in vectors["outside_subgroup"]
        for case in vectors["cases"]
    ]
    assert len(harness.evaluate(build(entry, "clang-checked"), inputs)) == len(inputs)
