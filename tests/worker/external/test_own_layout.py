"""Kernels in our own layout: their known answers, and the libraries that they link."""

import json
import subprocess

import pytest

from curvebench.record import Counter
from curvebench_worker.build.store import file_digest
from curvebench_worker.host.system import System
from curvebench_worker.measure import harness
from tests.worker.external.folders import example, toy_folder, toy_kernel, write

THREE, FIVE, FIFTEEN = (n.to_bytes(8, "little").hex() for n in (3, 5, 15))


def vectors(result):
    return json.dumps({"cases": [{"scalar": THREE, "point": FIVE, "result": result}]})


def test_the_example_passes_our_vectors_and_cannot_bring_easier_ones(tmp_path, measure):
    example(tmp_path / "right", "curvebench")
    lenient = {"kernel.c": toy_kernel(), "vectors/curve25519.json": vectors(FIFTEEN)}
    example(tmp_path / "lenient", "curvebench", lenient)
    results = measure(tmp_path / "right", tmp_path / "lenient")
    checks = results["right"].checks
    assert (checks.known_answers.method, checks.known_answers.count) == ("vectors", 50)
    assert (results["right"].status, checks.constant_time.outcome) == ("ok", "passed")
    assert results["lenient"].status == "wrong"
    assert "The kernel takes 16 bytes" in results["lenient"].reason


@pytest.mark.parametrize(
    ("keys", "given", "status", "words"),
    [
        ("", vectors(FIFTEEN.upper()), "ok", "own-vectors passed"),
        ("", vectors(FIVE), "wrong", "1 of 1 known answers are wrong"),
        ("", '{"cases": [{}]}', "build-failed", "toy.json is not a file of vectors: it lacks"),
        ("", "{,", "build-failed", "toy.json: Invalid JSON at line 1"),
        ("", None, "unsupported", "needs `first_point`: a valid point of 8 bytes"),
        (f'first_point = "{FIVE}"', None, "ok", "none unverified"),
    ],
)
def test_another_curve_needs_vectors_to_be_verified(tmp_path, measure, keys, given, status, words):
    files = {"vectors/toy.json": given} if given else {}
    result = measure(toy_folder(tmp_path / "k", keys=keys, files=files))["a"]
    check = result.checks.known_answers
    assert result.status == status
    assert words in (f"{check.method} {check.outcome}" if status == "ok" else result.reason)


@pytest.mark.parametrize("archive", ["libtoy.a", "libtoy.so"])
def test_a_rebuilt_library_is_linked_afresh_and_hashed(tmp_path, settings, bench_for, archive):
    source = toy_kernel("#include <toy.h>", product="offset() + plus(scalar * point)")
    keys = f'more_sources = ["p.S"]\nlibraries = ["toy"]\n[peers.toy]\narchive = "{archive}"'
    plus = {"p.S": ".globl plus\nplus: mov %rdi, %rax\nret\n"}
    folder = toy_folder(tmp_path / "k", source, keys, plus)
    prefix = settings["peers_dir"] / "toy"
    entry = bench_for(folder).catalogue.entries["toy.scalarmult.ext-a"]
    assert f"put {archive} in" in bench_for(folder).offer(entry).reason

    def build(offset, header="long offset(void), plus(long);"):
        write(prefix, {"include/toy.h": header, "lib/t.c": f"long offset() {{ return {offset}; }}"})
        static = f"gcc -c t.c && ar rc {archive} t.o"
        shared = f"gcc -shared -fPIC -Wl,-soname,libtoy.so.1 t.c -o {archive}"
        script = static if archive.endswith(".a") else shared
        subprocess.run(script, shell=True, cwd=prefix / "lib", check=True)
        bench = bench_for(folder)
        program = bench.build(entry, bench.toolchain("gcc"))
        assert program.build.library_sha256 == {archive: file_digest(prefix / "lib" / archive)}
        return program

    before, after = build(0), build(1)
    assert before.build.source_sha256 == after.build.source_sha256
    inlined = build(1, "long plus(long);\n#define offset() 2")
    assert inlined.build.source_sha256 != after.build.source_sha256
    assert harness.evaluate(before.path, [THREE + FIVE]) == [FIFTEEN]
    assert harness.evaluate(after.path, [THREE + FIVE]) == ["10" + FIFTEEN[2:]]


@pytest.mark.usefixtures("working_sandbox")
def test_a_pmu_that_only_root_may_read_is_not_swapped_for_another_clock(tmp_path, bench_for):
    bench = bench_for(toy_folder(tmp_path / "k"))
    bench.machine.environment.counter = Counter(clock="pmu")
    entry = bench.catalogue.entries["toy.scalarmult.ext-a"]
    for level in (2, 3):
        bench.system = System(write(tmp_path, {"proc/sys/kernel/perf_event_paranoid": f"{level}"}))
        assert ("perf_event_paranoid=2" in (bench.cannot_measure(entry) or "")) == (level == 3)
