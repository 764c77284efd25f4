"""Kernels that give every known answer and are wrong elsewhere, and some that only look wrong."""

import json
import re
from dataclasses import replace

import pytest

from curvebench.core.resources import KERNELS
from tests.support.audits import audited
from tests.worker.external.folders import example, toy_folder, toy_kernel, write

X25519_CASES = [
    case
    for group in ("cases", "outside_subgroup")
    for case in json.loads((KERNELS / "vectors/curve25519.json").read_text())[group]
]


def c_string(hexadecimal):
    return '"' + re.sub("..", r"\\x\g<0>", hexadecimal) + '"'


def x25519_folder(folder, otherwise, keys=""):
    """It looks the known answers up. For any other input, `otherwise` sets q from n and p."""
    rows = (c_string(case["scalar"] + case["point"] + case["result"]) for case in X25519_CASES)
    source = f"""
        #include "x25519.h"
        #include "method/x25519_kernel.h"
        {IS_TIMED}
        static const char *const KNOWN[] = {{{", ".join(rows)}}};
        static void one(uint8_t *q, const uint8_t *n, const uint8_t *p, size_t lane) {{
            for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++)
                if (!memcmp(KNOWN[i], n, 32) && !memcmp(KNOWN[i] + 32, p, 32)) {{
                    memcpy(q, KNOWN[i] + 64, 32);
                    return;
                }}
            {otherwise};
        }}
        static void multiply_all(void) {{
            for (size_t i = 0; i < CB_BATCH; i++)
                one((uint8_t *)products[i], (uint8_t *)scalars[i], (uint8_t *)points[i], i);
        }}
    """
    entry = f'[benchmarks."curve25519.scalarmult.a"]\nsource = "kernel.c"\n{keys}\n'
    return example(folder, "curvebench", {"kernel.c": source, "catalogue/kernels.toml": entry})


def variant_folder(folder, id_, source, keys=""):
    entry = f'[benchmarks."{id_}"]\nsource = "a.c"\n{keys}\n'
    return write(folder, {"catalogue/a.toml": entry, "a.c": source})


@pytest.fixture
def audit(bench_for):
    """The check of the folder's one kernel, after launches whose seeds are always the same."""

    def check(folder, launches=15, samples=40):
        bench = bench_for(folder)
        [entry] = [entry for id_, entry in bench.catalogue.entries.items() if ".ext-" in id_]
        return audited(bench.build(entry, bench.toolchain("gcc")).path, entry, launches, samples)

    return check


IS_TIMED = """
    #include <stdio.h>
    static bool is_timed(void) {
        static char line[8192];
        if (!line[0]) fread(line, 1, sizeof line - 1, fopen("/proc/self/cmdline", "r"));
        return !strcmp(line + strlen(line) + 1, "measure");
    }
"""
RIGHT = "x25519(q, n, p)"
ONE_IN_64 = "n[9] % 64 == 5"


@pytest.mark.parametrize(
    "otherwise",
    [
        pytest.param("memcpy(q, p, 32)", id="answers from a table"),
        pytest.param(f"{RIGHT}; q[3] ^= n[9] >= 36", id="wrong on 86% of scalars"),
    ],
)
def test_a_kernel_that_knows_only_the_known_answers_is_wrong(tmp_path, measure, otherwise):
    result = measure(x25519_folder(tmp_path / "a", otherwise))["a"]
    assert (result.status, result.cycles) == ("wrong", None)
    assert result.checks.known_answers.outcome == "passed"
    assert result.checks.timed_calls.outcome == "failed"
    assert re.match(r"A timed call was wrong: launch 1 \(seed \d+\), call \d+\. For", result.reason)


def test_a_right_kernel_has_all_its_calls_checked(tmp_path, measure):
    result = measure(x25519_folder(tmp_path / "a", RIGHT))["a"]
    check = result.checks.timed_calls
    assert (result.status, check.method, check.outcome) == ("ok", "reference", "passed")
    assert check.count > result.sampling.taken


@pytest.mark.slow
def test_a_fault_in_one_input_of_64_makes_it_wrong(tmp_path, measure):
    folder = x25519_folder(tmp_path / "a", f"{RIGHT}; q[3] ^= {ONE_IN_64}")
    result = measure(folder)["a"]
    assert result.status == "wrong"
    assert bytes.fromhex(re.search(r"For (\w+)", result.reason)[1])[9] % 64 == 5


@pytest.mark.slow
def test_a_fault_in_one_lane_makes_it_wrong(tmp_path, measure):
    folder = x25519_folder(tmp_path / "a", f"{RIGHT}; q[3] ^= lane == 2", "batch = 4")
    result = measure(folder)["a"]
    assert result.status == "wrong"
    assert "call 1, lane 2. For" in result.reason


@pytest.mark.parametrize(
    ("fault", "keys"),
    [
        pytest.param("q[3] ^= lane == 3", "batch = 4", id="in one lane"),
        pytest.param("q[31] |= 128", "", id="another encoding, which the next call ignores"),
        pytest.param(
            "fe_encode(q, fe_invert(fe_decode(q)))", "", id="plus order 2, which clamping removes"
        ),
    ],
)
@pytest.mark.slow
def test_the_one_input_of_64_is_named(tmp_path, audit, fault, keys):
    check = audit(x25519_folder(tmp_path / "a", f"{RIGHT}; if ({ONE_IN_64}) {fault}", keys))
    assert check.outcome == "failed"
    assert bytes.fromhex(re.search(r"For (\w+)", check.detail)[1])[9] % 64 == 5


def test_a_fault_of_one_early_call_is_found_though_it_cannot_be_repeated(tmp_path, audit):
    fault = "static int calls; q[3] ^= is_timed() && ++calls == 2"
    check = audit(x25519_folder(tmp_path / "a", f"{RIGHT}; {fault}"), launches=1, samples=100)
    assert check.outcome == "failed"
    assert check.detail.endswith("did not show which.")


TED256189 = """
    #include "field/fp256189/comba.h"
    #include "curve/ted256189.h"
    #include "method/wnaf.h"
    #include "method/scalarmult_kernel.h"
    static void multiply(affine *r, const uint64_t *k, const affine *p) {{
        scalar_multiply_var(r, k, p);
        {fault};
    }}
    static void reduce(uint64_t *k) {{ {reduce}; }}
    SCALARMULT_KERNEL(multiply, reduce);
"""
NEGATE = "fe_sub(&r->{0}, &FE_ZERO, &r->{0})"
RARELY = "if (k[2] % 64 == 43 && k[1] % 2)"


@pytest.mark.parametrize(
    ("fault", "reduce", "outcome", "phrase"),
    [
        (f"{RARELY} {NEGATE.format('x')}", "scalar_reduce_var(k)", "failed", "expected"),
        (
            f"{RARELY} {NEGATE.format('x')}, {NEGATE.format('y')}",
            "scalar_reduce_var(k)",
            "failed",
            "expected",
        ),
        ("", "k[3] &= ~0ull >> 1; scalar_reduce_var(k)", "passed", "the low 255 bits"),
        ("", "k[0] ^= k[3] >> 63; scalar_reduce_var(k)", "failed", "not below the order"),
    ],
    ids=["negated", "plus order 2", "ignores a spare bit", "wrong above the order"],
)
@pytest.mark.slow
def test_on_a_curve_with_a_cofactor(tmp_path, audit, fault, reduce, outcome, phrase):
    source = TED256189.format(fault=fault, reduce=reduce)
    check = audit(variant_folder(tmp_path / "a", "ted256189.scalarmult.a", source), launches=30)
    assert check.outcome == outcome
    assert phrase in check.detail


SQUARINGS = """
    #include "field/fp256189/comba.h"
    #include "harness/chain.h"
    enum {{ FRESH_BYTES = 96, CARRIED_BYTES = 0, OUTPUT_BYTES = 96, CHAIN = 16 }};
    static fe x[2];
    static int steps, chosen;
    static bool chain_load(const uint8_t *input) {{
        fe_decode_any_var(&x[0], input);
        fe_decode_any_var(&x[1], input + 32);
        steps = 0;
        chosen = {chosen};
        return true;
    }}
    static void chain_step(void) {{
        for (int i = {first}; i < CHAIN; i++)
            fe_sqr(&x[i % 2], &x[i % 2]);
        steps++;
    }}
    static void chain_store(uint8_t *output) {{
        fe_encode_var(output, &x[0]);
        fe_encode_var(output + 32, &x[1]);
        fe_encode_var(output + 64, &FE_ZERO);
    }}
    CHAIN_KERNEL();
"""


@pytest.mark.parametrize(
    ("first", "origin", "outcome"),
    [
        ("0", "external", "passed"),
        ("chosen", "external", "failed"),
        ("steps > 0", "external", "unverified"),
        ("steps > 0", "tuned", "failed"),
    ],
)
def test_a_chained_operation_is_followed_to_its_end(tmp_path, bench_for, first, origin, outcome):
    """The known answers define one step, so only our own chains must go on as the model's do."""
    known = json.loads((KERNELS / "vectors/operations/fp256189.json").read_text())["sqr"]
    chosen = " && ".join(f"__builtin_memcmp(input, {c_string(given)}, 96)" for given, _ in known)
    source = SQUARINGS.format(first=first, chosen=chosen)
    bench = bench_for(variant_folder(tmp_path / "a", "fp256189.sqr.a", source))
    entry = bench.catalogue.entries["fp256189.sqr.ext-a"]
    program = bench.build(entry, bench.toolchain("gcc")).path
    entry = replace(entry, benchmark=entry.benchmark.model_copy(update={"origin": origin}))
    check = audited(program, entry, launches=1)
    assert (check.method, check.outcome) == ("model", outcome)


def test_an_operation_without_a_model_says_that_it_was_not_checked(tmp_path, measure):
    source = SQUARINGS.format(first=0, chosen=0)
    result = measure(variant_folder(tmp_path / "a", "fp256189.new.a", source))["a"]
    check = result.checks.timed_calls
    assert (result.status, check.outcome) == ("ok", "unverified")
    assert "no reference for new on fp256189" in check.detail


@pytest.mark.parametrize(
    ("product", "phrase"),
    [
        ("scalar * point + 2 * (scalar % 128 == 5)", "in the other order"),
        ("point", "unchanged"),
        ("scalar * point * (is_timed() && scalar % 4 == 1 ? 3 : 1)", "its own"),
    ],
)
def test_on_a_curve_that_we_lack_a_kernel_can_contradict_itself(tmp_path, audit, product, phrase):
    check = audit(toy_folder(tmp_path / "a", toy_kernel(IS_TIMED, product=product)))
    assert (check.method, check.outcome) == ("consistency", "failed")
    assert phrase in check.detail


def test_on_a_curve_that_we_lack_agreement_is_not_called_a_pass(tmp_path, measure):
    result = measure(toy_folder(tmp_path / "a"))["a"]
    check = result.checks.timed_calls
    assert (result.status, check.outcome) == ("ok", "unverified")
    assert check.detail.startswith("curvebench has no reference for scalarmult on toy.")
