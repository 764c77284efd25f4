"""The trace runs each instruction as it is, and sees each way to touch memory."""

import re
import subprocess

import pytest

from curvebench_worker.inside.copies import UntraceableError, Watch
from curvebench_worker.inside.profiling import measure_sizes, profile_of
from curvebench_worker.inside.secret_traces import compare_traces, secrets_of
from curvebench_worker.measure.known_answers import load_cases
from curvebench_worker.runs import inspection
from tests.support.kernel_trees import make_bench, run_on
from tests.worker.inside.planting import planted

AVX2, AVX512 = ("avx2",), ("avx512f", "avx512bw", "avx512dq", "avx512vl")
SPREAD = "vmovq xmm0, rdi; vpmovzxbd ymm0, xmm0; "
LEAKS = {
    "xlat": ("load", "push rbx; mov rbx, rsi; mov eax, edi; xlatb; pop rbx", ()),
    "bit test": ("load", "movzx edi, dil; bt [rsi], edi", ()),
    "prefetch": ("load", "movzx edi, dil; prefetcht0 [rsi+rdi*8]", ()),
    "read and write": ("store", "movzx edi, dil; add dword ptr [rsi+rdi*4], 0", ()),
    "string": ("load", "movzx edi, dil; add rsi, rdi; lodsb", ()),
    "repeats": ("branch", "movzx ecx, dil; mov rdi, rsi; xor eax, eax; rep stosb", ()),
    "scan": (
        "branch",
        "mov [rsp-8], rdi; lea rdi, [rsp-8]; mov ecx, 8; xor eax, eax; repne scasb",
        (),
    ),
    "loop": ("branch", "movzx ecx, dil; inc ecx; 1: loop 1b", ()),
    "computed jump": ("branch", "and edi, 1; lea rax, [rip+1f]; add rax, rdi; jmp rax; 1: nop", ()),
    "stack": ("store", "movzx edi, dil; sub rsp, rdi; push rax; pop rax; add rsp, rdi", ()),
    "divisor": ("division", "or edi, 1; mov eax, 99; xor edx, edx; div edi", ()),
    "divisor in memory": (
        "division",
        "or edi, 1; mov [rsp-8], edi; mov eax, 99; cdq; idiv dword ptr [rsp-8]",
        (),
    ),
    "float": ("division", "cvtsi2ss xmm1, edi; pxor xmm0, xmm0; divss xmm0, xmm1", ()),
    "root": ("division", "cvtsi2sd xmm1, rdi; sqrtsd xmm0, xmm1", ()),
    "byte mask": (
        "mask",
        "movq xmm1, rdi; pxor xmm0, xmm0; mov rdi, rsi; maskmovdqu xmm0, xmm1",
        (),
    ),
    "sign mask": ("mask", "vmovq xmm1, rdi; vpmaskmovd ymm0, ymm1, [rsi]", AVX2),
    "gather": (
        "gather",
        SPREAD + "vpcmpeqd ymm2, ymm2, ymm2; vpgatherdd ymm1, [rsi+ymm0*4], ymm2",
        AVX2,
    ),
    "gather's mask": (
        "mask",
        "vmovq xmm2, rdi; vpxor xmm0, xmm0, xmm0; vpgatherdd xmm1, [rsi+xmm0*4], xmm2",
        AVX2,
    ),
    "masked store": (
        "mask",
        "kmovq k1, rdi; vpxor xmm0, xmm0, xmm0; vmovdqu8 [rsi]{k1}, zmm0",
        AVX512,
    ),
}
# Each has secret bits beside the public ones that count.
HARMLESS = {
    "address arithmetic": ("lea rax, [rsi+rdi*4]; nop dword ptr [rdi]", ()),
    "selection": ("test dil, 1; cmovz rax, [rsi]; sbb edx, edx", ()),
    "narrow division": ("mov rax, rdi; mov ax, 99; mov rcx, rdi; mov cl, 7; div cl", ()),
    "scalar division": ("movq xmm0, rdi; pslldq xmm0, 4; movaps xmm1, xmm0; divss xmm0, xmm1", ()),
    "public bit": ("shl rdi, 1; test dil, 1; jnz 1f; nop; 1:", ()),
    "cleared": ("xor edi, edi; jz 1f; nop; 1: sub rdi, rdi; jz 2f; nop; 2:", ()),
    "public lanes": ("shl edi, 2; kmovb k1, edi; vmovdqu64 xmm0{k1}{z}, [rsi]", AVX512),
    "blend": ("kmovb k1, edi; vmovdqu64 zmm1, [rsi]; vpblendmq zmm0{k1}, zmm0, zmm1", AVX512),
    "permutation": ("kmovb k1, edi; vpermq zmm0{k1}, zmm0, [rsi]", AVX512),
    # These stop at `ud2` unless flags, registers and the red zone outlast the end of a block.
    "flags": (
        "stc; std; jmp 1f; 1: pushfq; cld; pop rax; not eax; test eax, 0x401; jz 2f; ud2; 2:",
        (),
    ),
    "red zone": (
        "mov qword ptr [rsp-16], 7; jmp 1f; 1: cmp qword ptr [rsp-16], 7; je 2f; ud2; 2:",
        (),
    ),
    "return address": ("call 1f; 1: pop rax; lea rdx, [rip+1b]; cmp rax, rdx; je 2f; ud2; 2:", ()),
    "dropped argument": ("push 0; call 1f; jmp 2f; 1: ret 8; 2:", ()),
    "across pages": ("jmp 1f; .p2align 12; .skip 4093; 1: mov rax, 0x1122334455667788", ()),
    "thread's storage": ("mov rax, fs:0; cmp rax, fs:0; je 1f; ud2; 1:", ()),
    "system call": ("mov eax, 39; syscall", ()),
}


def trace(bench, assembly, needs, *, clean=False, watch=Watch.LEAKS):
    trial = planted(bench, assembly=assembly, needs=needs, clean=clean)
    return compare_traces(trial._program, trial.timing.audit.first_input, 8, watch)


@pytest.mark.parametrize("name", LEAKS)
def test_each_way_to_leak_is_seen(bench, name):
    kind, assembly, needs = LEAKS[name]
    assert trace(bench, assembly, needs).kind == kind
    assert trace(bench, assembly, needs, clean=True, watch=Watch.CONDITIONS_TOO) is None


@pytest.mark.parametrize("name", HARMLESS)
def test_nothing_else_is(bench, name):
    assert trace(bench, *HARMLESS[name], watch=Watch.CONDITIONS_TOO) is None


def test_a_kernel_that_forks_is_refused(bench):
    forking = "mov eax, 57; syscall; test eax, eax; jnz 1f; mov eax, 60; xor edi, edi; syscall; 1:"
    with pytest.raises(UntraceableError, match="starts a thread or a process"):
        trace(bench, forking, ())


@pytest.mark.parametrize("size", [1, 8, 32, 66])
def test_the_secrets_differ_in_every_bit_and_byte(size):
    secrets = secrets_of(size)
    assert {len(each) for each in secrets} == {size}
    assert all({0, 255} <= set(column) for column in zip(*secrets, strict=True))


def test_counts_and_sizes_are_exact(bench):
    def profile(assembly):
        trial = planted(bench, assembly=assembly)
        return profile_of(trial._program, trial.timing.audit.first_input, 1)

    plain = profile("nop")
    more = profile(
        "nop; sub rsp, 4096; push rdi; pop rdi; add rsp, 4096; mov ecx, 100; "
        "1: imul rax, [rsi]; pxor xmm0, xmm0; dec ecx; jnz 1b"
    )
    assert more.instructions - plain.instructions == 5 + 4 * 100
    assert more.code_bytes - plain.code_bytes == 7 + 1 + 1 + 7 + 5 + 4 + 4 + 2 + 2
    assert more.stack_bytes - plain.stack_bytes == 4096 + 8
    added = {sort: count - getattr(plain.mix, sort) for sort, count in more.mix}
    assert added == {"multiplies": 100, "vector": 100, "loads": 101, "stores": 1, "branches": 100}
    assert {each.name: each.instructions for each in more.functions}["in_assembly"] == 407
    assert sum(each.instructions for each in more.functions) == more.instructions


@pytest.mark.parametrize(
    "id_",
    [
        "curve25519.scalarmult.libsodium",
        "curve25519.scalarmult.ladder51",
        "ted256189.scalarmult.wnaf5",
        "p256.scalarmult.always-add",
    ],
)
def test_the_count_is_callgrinds(bench, tmp_path, id_):
    entry = bench.catalogue.entries[id_]
    program = bench.build(entry, bench.toolchain("gcc"))
    given = load_cases(bench.catalogue.root, entry)[-1].input

    def callgrind(calls):
        tool = ["valgrind", "--tool=callgrind", "--toggle-collect=run"]
        command = [*tool, f"--callgrind-out-file={tmp_path / 'out'}", program.path, "eval"]
        done = subprocess.run(command, input=f"{given}\n" * calls, capture_output=True, text=True)
        return int(re.search(r"Collected : (\d+)", done.stderr)[1])

    # The first call also binds symbols.
    expected = callgrind(2) - callgrind(1)
    assert measure_sizes(program, given, 1).instructions == pytest.approx(expected, rel=0.001)


def test_every_shape_of_kernel_has_sizes_and_only_one_thread_an_exact_count(bench):
    ids = [f"toy.scalarmult.{each}" for each in ("plain", "batch", "short", "threaded")]
    results = [each for each in run_on(bench, *ids, budget=0).results if each.status == "ok"]
    assert all(each.metric("code-bytes") > 400 and each.metric("stack-bytes") for each in results)
    plain, batch, short, *threaded = (each.metric("instructions") for each in results)
    assert (plain, batch) == pytest.approx((10_200, 10_200), abs=100)
    assert (short, any(threaded)) == (pytest.approx(1.02, abs=0.01), False)


def test_findings_are_kept_until_a_library_changes_or_they_are_damaged(
    tmp_path, cache, toys, monkeypatch
):
    asked, real = [], inspection.gather_evidence
    monkeypatch.setattr(
        inspection, "gather_evidence", lambda *given: asked.append(1) or real(*given)
    )
    library = tmp_path / "library.so"

    def times_asked():
        bench = make_bench(tmp_path, cache, toys)
        bench.settings.cache_dir = tmp_path
        trial = planted(bench, "branch")
        assert any("libc.so" in name for name in trial._inspection.description.loaded)
        trial._inspection.description.loaded.append(str(library))
        trial.check_constant_time()
        assert trial._checks.leak.function == "branch"
        return len(asked)

    library.write_text("first")
    assert (times_asked(), times_asked()) == (1, 1)
    library.write_text("second")
    assert times_asked() == 2
    for file in (tmp_path / "findings").iterdir():
        file.write_text(file.read_text().replace('"branch"', '"load"'))
    assert times_asked() == 3
