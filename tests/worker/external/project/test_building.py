"""A project's own build: what it may do, and what the record says of it."""

import socket
import subprocess

import pytest

from curvebench.record import Run
from curvebench_worker.build.toolchains import find_toolchains
from curvebench_worker.failure import KernelError
from tests.support.projects import X25519, project, repository
from tests.support.repositories import commit, git
from tests.worker.external.folders import edit, example, toy_implementation, write

pytestmark = pytest.mark.usefixtures("working_sandbox")

CMAKE = """
cmake_minimum_required(VERSION 3.16)
project(lib C)
add_library(example {kind} example.c wide.c)
target_compile_options(example PRIVATE -Os -Wall)
set_source_files_properties(wide.c PROPERTIES COMPILE_OPTIONS -msse4.1)
add_library(for_tests STATIC example.c)
target_compile_options(for_tests PRIVATE -O0 -DTESTING)
"""
NASM = """
%include "name.inc"
extern multiply
global NAME
section .text
NAME: jmp multiply wrt ..plt
section .note.GNU-stack noalloc noexec nowrite progbits
"""


@pytest.fixture
def build(bench_for):
    def of_one(folder, toolchain="gcc"):
        bench = bench_for(folder)
        [entry] = (each for id_, each in bench.catalogue.entries.items() if ".ext-" in id_)
        return bench.build(entry, bench.toolchain(toolchain)).build

    return of_one


@pytest.fixture
def fault(build):
    def reason(folder):
        with pytest.raises(KernelError) as failure:
            build(folder)
        assert failure.value.status == "build-failed"
        return str(failure.value)

    return reason


def flags_of(build):
    return [(each.flags, each.files) for each in build.project.compilations]


@pytest.mark.parametrize("operation", ["scalarmult", "keygen", "sign"])
def test_the_example_passes_every_check(tmp_path, measure_ids, operation):
    results = measure_ids(example(tmp_path / "lib", "make", operation=operation))

    assert operation in {id_.split(".")[1] for id_ in results}
    for result in results.values():
        assert result.status == "ok", result.reason
        assert result.checks.timed_calls.outcome == "passed"
        assert not result.entry.constant_time or result.checks.constant_time.outcome == "passed"
        assert (result.build.command, result.build.sandboxed) == (["-O2"], True)


def test_the_table_states_the_projects_compiler_and_not_the_harnesses(tmp_path, curvebench):
    head = repository(tmp_path / "lib", command='"make CC=clang CFLAGS=-O1"')
    write(tmp_path / "lib", {"new.h": ""})
    printed = curvebench("run", X25519, "--kernel-dir", "lib", "--budget", "0", "--output", "r")
    table = curvebench("export", "--record", "r", "--format", "markdown").stdout.replace("\\", "")

    for text in (printed.stdout, table):
        assert f"Compiled by {find_toolchains()['clang'].version} with -O1." in text
        assert f"Commit {head[:12]}, dirty: with changes to new.h." in text
        assert "own build" in text
        assert "-O3" not in text
        assert find_toolchains()["gcc"].version not in text


def test_a_fault_of_an_own_build_is_not_put_down_to_the_toolchain(tmp_path, curvebench):
    project(tmp_path / "lib", call="multiply(product, point, scalar)", command='"make CC=clang"')
    printed = curvebench("run", X25519, "--kernel-dir", "lib", "--budget", "0", status=1)

    assert f"{X25519} (own build, harness by gcc): " in printed.stdout


@pytest.mark.parametrize(
    ("kind", "file"), [("STATIC", "libexample.a"), ("SHARED", "libexample.so")]
)
def test_only_what_went_into_the_library_is_recorded(tmp_path, measure, kind, file):
    files = {"CMakeLists.txt": CMAKE.format(kind=kind), "wide.c": "int wide;"}
    command = '"cmake -B out && cmake --build out -j 2"'
    result = measure(project(tmp_path / "lib", files, command=command, link=f'"out/{file}"'))["lib"]

    assert result.status == "ok", result.reason
    own = ["-Dexample_EXPORTS", "-fPIC"] * (kind == "SHARED")
    assert flags_of(result.build) == [([*own, "-Os"], 1), ([*own, "-Os", "-msse4.1"], 1)]
    assert result.build.compiler == find_toolchains()["gcc"].version
    assert list(result.build.library_sha256) == [file]


def test_a_toolchain_gives_its_compiler_and_on_request_its_flags(tmp_path, build):
    plain = build(project(tmp_path / "a"), "clang-Os")
    asking = build(
        project(tmp_path / "b", command="'make CFLAGS=\"$TOOLCHAIN_FLAGS\"'"), "clang-Os"
    )

    assert plain.compiler == asking.compiler == find_toolchains()["clang"].version
    assert (plain.command, asking.command) == (["-O2"], ["-Os"])


def test_glue_is_told_apart_from_the_library(tmp_path, build):
    glue = '#include "lib.h"\nvoid sign(void *a, void *b, void *c) { multiply(a, c, b); }'
    files = {"glue.c": glue, "include/lib.h": "void multiply(void *, void *, void *);"}
    keys = {"sources": '"glue.c"', "include": '"include"', "call": "sign(product, point, scalar)"}
    built = build(project(tmp_path / "lib", files, **keys))

    assert (built.command, built.project.glue[0].flags) == (["-O2"], ["-O3", "-fPIC"])


def test_what_an_earlier_build_left_is_not_measured(tmp_path, build):
    folder = project(tmp_path / "lib")
    clean = build(folder)
    subprocess.run(["make", "CFLAGS=-O0"], cwd=folder, check=True, capture_output=True)
    write(folder, {"README.md": "Notes.", "run.json": "{}"})

    assert build(folder) == clean


def test_a_library_built_elsewhere_has_no_known_compiler(tmp_path, build):
    folder = project(tmp_path / "lib", command=None)
    subprocess.run(["make"], cwd=folder, check=True, capture_output=True)
    built = build(folder)

    assert (built.compiler, built.command) == ("compiler not observed", [])
    assert built.project.unobserved == ["libexample.a"]


def test_nasm_is_assembled_and_other_languages_are_named(tmp_path, measure):
    files = {"jump.asm": NASM, "name.inc": "%define NAME jump\n", "fast.zig": ""}
    keys = {"command": None, "link": None, "sources": '"*.*"'}
    folder = project(tmp_path / "lib", files, call="jump(product, scalar, point)", **keys)
    result = measure(folder)["lib"]

    assert result.status == "ok", result.reason
    assert result.build.compiler.partition(" and ")[2].startswith("NASM version")
    assert result.build.skipped == ["fast.zig"]


def test_supercops_layout_takes_nasm_and_names_what_it_skips(tmp_path, build, fault):
    files = toy_implementation("jump();", "void jump(void); void multiply(void) {}")
    files |= {"curvebench.toml": 'curve = "toy"', "name.inc": "%define NAME jump\n"}
    folder = write(tmp_path / "k", files | {"jump.yasm": NASM})
    assert fault(folder).endswith("Left out of the build: jump.yasm.")

    (folder / "jump.yasm").rename(folder / "jump.asm")
    assert build(folder).assembler.startswith("NASM version")


def test_the_commit_is_recorded_and_whether_the_files_are_its_own(tmp_path, build):
    folder = tmp_path / "lib"
    head = repository(folder, {".gitignore": "*.tmp\n"})
    write(folder, {"run.json": "{}", "a.tmp": ""})
    clean = build(folder).checkout
    edit(folder / "example.c", "i < 1", "i < 2")
    dirty = build(folder).checkout

    assert (clean.commit, clean.dirty) == (head, False)
    assert (dirty.commit, dirty.dirty, dirty.changed) == (head, True, ["example.c"])
    assert build(project(tmp_path / "loose")).checkout is None


def test_a_manifest_may_lie_below_the_root_of_its_checkout(tmp_path, build, fault):
    root = project(tmp_path / "lib", root='".."', command='"make -C .."', link='"../libexample.a"')
    (root / "bench").mkdir()
    (root / "curvebench.toml").rename(root / "bench/curvebench.toml")
    assert "outside the project's git checkout" in fault(root / "bench")

    head = commit(root)
    assert build(root / "bench").checkout.commit == head


def test_ab_lends_the_manifest_to_commits_from_before_it(tmp_path, curvebench):
    folder = project(tmp_path / "lib", {"run": "#!/bin/sh\n. ./.flags; make"}, command='"./run"')
    (write(folder, {".flags": "export CFLAGS=-O1"}) / "run").chmod(0o755)
    commit(folder)
    git(folder, "rm", "--quiet", "--cached", "curvebench.toml")
    git(folder, "commit", "--quiet", "--amend", "--no-edit")
    with_versions = ("ab", "lib@HEAD", "lib", "--budget", "0", "--output", "out")
    curvebench(*with_versions, status=(0, 1, 2))
    before, after = (
        Run.model_validate_json((tmp_path / f"out/{role}.json").read_bytes()).results[0].build
        for role in ("baseline", "candidate")
    )

    assert (before.checkout.borrowed, before.command) == (["curvebench.toml"], ["-O1"])
    assert before.binary_sha256 == after.binary_sha256


def test_the_peers_folder_is_a_search_path(tmp_path, settings, build):
    built = project(tmp_path / "built")
    subprocess.run(["make"], cwd=built, check=True, capture_output=True)
    write(tmp_path / "second", {"mine/lib/libexample.a": (built / "libexample.a").read_bytes()})
    settings["peers_dir"] = f"{tmp_path / 'first'}:{tmp_path / 'second'}"
    top = 'libraries = ["mine"]\npeers.mine.archive = "libexample.a"'
    folder = project(tmp_path / "lib", top=top, command=None, link='"-pthread"')

    assert build(folder).project.unobserved == ["libexample.a"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"command": '"echo no rule for it; exit 3"'}, "failed with the status 3.\nno rule for it"),
        ({"link": '"build/lib.a"'}, "there is no build/lib.a. There is libexample.a."),
        ({"link": '"Makefile"'}, "Makefile is no .a, .so or .o file"),
        ({"call": "multipy(product, scalar, point)"}, "no such function. The nearest: multiply"),
        ({"command": "\"make CFLAGS='-x c++ -fpermissive'\""}, 'declare it extern "C"'),
        ({"command": '"ln -s /usr/include/stdio.h libexample.a"'}, "outside the kernel's folder"),
    ],
)
def test_a_failing_build_names_its_cause(tmp_path, fault, keys, words):
    assert words in fault(project(tmp_path / "lib", **keys))


def test_an_output_of_the_wrong_size_is_named(tmp_path, measure):
    source = "void multiply(char *product) { __builtin_memset(product, 1, 64); }"
    result = measure(project(tmp_path / "lib", {"example.c": source}))["lib"]

    assert result.status == "wrong"
    assert "wrote 64 bytes or more, and this operation's output has 32" in result.reason


def test_a_build_reaches_neither_the_network_nor_the_hosts_files(tmp_path, fault, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_TOKEN", "a-token")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        probes = f"""
            (: < /dev/tcp/127.0.0.1/{listener.getsockname()[1]}) 2> /dev/null && echo network
            test -e {tmp_path}/lib/probe && echo files
            test -n "$CURVEBENCH_TOKEN" && echo token
            exit 1
        """
        folder = project(tmp_path / "lib", {"probe": probes}, command='"bash probe"')
        unconfined = subprocess.run(["bash", folder / "probe"], capture_output=True, text=True)

        assert unconfined.stdout.split() == ["network", "files", "token"]
        assert fault(folder) == "The build failed with the status 1."


@pytest.mark.parametrize(
    ("limit", "command", "words"),
    [
        ("BUILD_TIMEOUT=1", "echo waiting; sleep 100", "took over 1 s"),
        ("SANDBOX_PROCESSES=20", "for i in $(seq 30); do sleep 100 & done; wait", "20 processes"),
        ("SANDBOX_MIB=64", "head -c 90M /dev/zero | tail | sleep 100", "64 MiB of memory"),
        ("SANDBOX_MIB=64", "head -c 40M /dev/zero | tee /tmp/a > /tmp/b; sleep 100", "of memory"),
        ("SANDBOX_MIB=64", "head -c 40M /dev/zero | tee a > b; sleep 100", "64 MiB of files"),
        ("SANDBOX_MIB=4096", "head -c 70M /dev/zero", "64 MiB of output"),
    ],
)
def test_a_build_is_stopped_at_each_limit(tmp_path, fault, monkeypatch, limit, command, words):
    folder = project(tmp_path / "lib", command=f"'{command}'")
    monkeypatch.setenv(*f"CURVEBENCH_{limit}".split("="))

    assert words in fault(folder)
    assert not {"a", "b"} & {path.name for path in folder.iterdir()}
