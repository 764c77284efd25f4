"""Each kind of leak is found and named, and its clean twin passes."""

from dataclasses import replace

import pytest

from curvebench_worker.inside import tracing
from tests.support.kernel_trees import make_bench
from tests.worker.inside.planting import checks_of, planted

TOOLCHAINS = ["gcc", pytest.param("clang", marks=pytest.mark.slow)]
AVX512 = ("avx2", "avx512f", "avx512vl", "avx512dq")
# Eight indices below 256, and a mask of all lanes.
LANES = "vmovq xmm0, rdi; vpmovzxbq zmm0, xmm0; kxnorw k1, k1, k1; "
IN_ASSEMBLY = {
    "branch": LANES + "vpsllq zmm1, zmm0, 63; vpmovq2m k2, zmm1; "
    "kmovb eax, k2; test al, 4; jz 1f; nop; 1:",
    "rare branch": "vpbroadcastq zmm0, rdi; vpcmpeqq k2, zmm0, [rsi]{1to8}; kortestb k2, k2; "
    "jz 1f; nop; 1:",
    "load": "and edi, 0x3c0; vmovdqa64 zmm0, [rsi+rdi]",
    "store": "vpxorq zmm0, zmm0, zmm0; and edi, 0x3c0; vmovdqa64 [rsi+rdi], zmm0",
    "gather": LANES + "vpgatherqd ymm1{k1}, [rsi+zmm0*4]",
    "scatter": LANES + "vpxor xmm1, xmm1, xmm1; vpscatterqd [rsi+zmm0*4]{k1}, ymm1",
    "mask": "kmovb k1, edi; vmovdqa64 zmm0{k1}{z}, [rsi]",
    "division": LANES + "vcvtqq2pd zmm0, zmm0; vdivpd zmm1, zmm0, zmm0",
}


def verdict(checks):
    return checks.constant_time.method, checks.constant_time.outcome


def assert_clean(checks):
    assert (verdict(checks), checks.leak) == (("trace", "passed"), None), checks.constant_time


@pytest.mark.parametrize("toolchain", TOOLCHAINS)
@pytest.mark.parametrize(
    ("plant", "method", "kinds", "taint"),
    [
        ("branch", "trace", {"branch"}, "leak"),
        ("rare_branch", "valgrind", {"branch"}, "leak"),
        ("load_from", "trace", {"load"}, "leak"),
        ("store_to", "trace", {"store"}, "leak"),
        ("gather", "trace", {"load", "gather"}, "leak"),
        ("division", "trace", {"division"}, "passed"),
    ],
)
def test_in_plain_c(bench, toolchain, plant, method, kinds, taint):
    checks = checks_of(planted(bench, plant, toolchain=toolchain))
    # Clang 14 first asks whether the operands of a division fit in 32 bits.
    if (plant, toolchain) == ("division", "clang") and checks.taint.outcome == "leak":
        kinds, taint = {"branch", "division"}, "leak"
    assert (verdict(checks), checks.taint.outcome) == ((method, "leak"), taint)
    leak = checks.leak
    assert (leak.kind in kinds, leak.function, leak.file) == (True, plant, "variants/planted.c")
    assert f"{plant} (variants/planted.c:{leak.line})" in checks.constant_time.detail

    twin = checks_of(planted(bench, plant, toolchain=toolchain, clean=True))
    assert_clean(twin)
    assert (twin.taint.outcome, twin.taint_build) == ("passed", None)


@pytest.mark.parametrize("toolchain", TOOLCHAINS)
@pytest.mark.parametrize("kind", IN_ASSEMBLY)
def test_in_avx512_assembly(bench, toolchain, kind):
    options = {"assembly": IN_ASSEMBLY[kind] + "; vzeroupper", "needs": AVX512}
    checks = checks_of(planted(bench, toolchain=toolchain, **options))
    assert (verdict(checks), checks.taint) == (("trace", "leak"), None)
    assert (checks.leak.kind, checks.leak.function) == (kind.split()[-1], "in_assembly")
    assert ("took it the same way" in checks.constant_time.detail) == (kind == "rare branch")

    twin = checks_of(planted(bench, toolchain=toolchain, clean=True, **options))
    assert_clean(twin)
    assert "no taint check ran. Valgrind lacks its instructions." in twin.constant_time.detail


def test_the_line_is_the_one_that_leaks(bench, toys):
    line = checks_of(planted(bench, "load_from")).leak.line
    assert "a test names" in (toys / "variants/planted.c").read_text().splitlines()[line - 1]


def test_valgrind_gets_another_build_where_it_lacks_the_instructions(bench):
    trial = planted(bench, "rare_branch", needs=AVX512)
    checks = checks_of(trial)
    assert checks.taint.outcome == checks.constant_time.outcome == "leak"
    assert "-mavx512f" in trial._program.build.command
    assert "-mavx512f" not in checks.taint_build.command
    assert "another build" in checks.taint.detail


@pytest.mark.parametrize("plant", ["declassified", "unwritten"])
def test_what_is_not_secret_is_no_leak(bench, plant):
    checks = checks_of(planted(bench, plant))
    assert_clean(checks)
    assert checks.taint.outcome == "passed"
    assert ("nothing has written" in (checks.taint.detail or "")) == (plant == "unwritten")


@pytest.mark.parametrize(
    ("plant", "method", "function"),
    [
        ("leak_after_declassifying", "trace", "load_from"),
        ("unwritten_and_rare_branch", "valgrind", "rare_branch"),
    ],
)
def test_nor_does_it_hide_one(bench, plant, method, function):
    checks = checks_of(planted(bench, plant))
    assert (verdict(checks), checks.leak.function) == ((method, "leak"), function)


def test_debugging_information_does_not_blind_valgrind(bench):
    clang = bench.toolchain("clang")
    bench.toolchains["clang-g"] = replace(clang, name="clang-g", flags=("-O2", "-gdwarf-5"))
    checks = checks_of(planted(bench, "rare_branch", toolchain="clang-g"))
    assert (verdict(checks), checks.leak.file) == (("valgrind", "leak"), "variants/planted.c")


@pytest.mark.parametrize(
    ("plant", "why"), [("random_path", "differs from call to call"), ("branch", "limit on")]
)
def test_where_no_trace_decides_valgrind_does_and_timing_comes_last(
    tmp_path, toys, cache, monkeypatch, plant, why
):
    if "limit" in why:
        monkeypatch.setattr(tracing, "MOST_STEPS", 1000)
    bench = make_bench(tmp_path, cache, toys)
    # So that no other test's findings are recalled.
    bench.settings.cache_dir = tmp_path
    checks = checks_of(planted(bench, plant, clean=True))
    assert (verdict(checks), why in checks.constant_time.detail) == (("valgrind", "passed"), True)

    timed = checks_of(planted(bench, plant, clean=True, hidden_from_valgrind="It hides."))
    assert timed.constant_time.method == "timing"
    assert why in timed.constant_time.detail
    assert "It hides." in timed.constant_time.detail
