"""The command in ordinary, awkward surroundings, and with text that would command a terminal."""

import json
import os
import re
import resource
import shutil
import subprocess
import sys
import threading

import pytest

from curvebench_worker.host.pool import pool_of_all_cpus
from curvebench_worker.host.system import ISOLATED
from curvebench_worker.process import run_child
from tests.support.processes import CURVEBENCH, curvebench, variables
from tests.support.records import TED, make_host, make_result, make_run
from tests.worker.fakes import FakeSystem

HOSTILE = "\x1b]0;title\x07\x1b[2J\x9b31m\rforged\u202e\x7f"
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]|\r(?!\n)")


@pytest.fixture
def folder(tmp_path):
    curvebench("new", tmp_path / "mine", "--layout", "supercop").check_returncode()
    return tmp_path / "mine"


def printed(*arguments, feed="", **settings):
    """With its line ends as they are."""
    command = [*CURVEBENCH, *map(str, arguments)]
    done = subprocess.run(
        command, env=variables(**settings), input=feed.encode(), capture_output=True
    )
    return (done.stdout + done.stderr).decode()


def test_ccache_may_be_the_compiler_and_a_damaged_copy_is_replaced(
    tmp_path, folder, settings, monkeypatch
):
    (tmp_path / "wrappers").mkdir()
    (tmp_path / "wrappers/gcc").symlink_to(shutil.which("ccache"))
    monkeypatch.setenv("PATH", f"{tmp_path / 'wrappers'}:{os.environ['PATH']}")
    settings["cache_dir"], output = tmp_path / "cache", tmp_path / "run.json"
    for _ in range(2):
        curvebench(
            "run", "*.ext-*", "--kernel-dir", folder, "--budget", 0, "--output", output, **settings
        )
        [result] = json.loads(output.read_text())["results"]
        assert (result["status"], result["build"]["sandboxed"]) == ("ok", True), result["reason"]
        output.unlink()
        programs = list(settings["cache_dir"].glob("external/*/program"))
        assert programs
        for program in programs:
            program.write_bytes(b"damaged")


def test_no_child_gets_a_huge_limit_on_open_files():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    script = (
        "import resource; from curvebench_worker import process;"
        f"resource.setrlimit(resource.RLIMIT_NOFILE, ({hard}, {hard}));"
        # Few machines allow a billion, so the cap is put below what this one allows.
        f"process._MOST_OPEN_FILES = min(process._MOST_OPEN_FILES, {hard // 2});"
        "print(process.run_child(['sh', '-c', 'ulimit -n'], timeout=120).output)"
    )
    assert int(subprocess.check_output([sys.executable, "-c", script])) == min(65_536, hard // 2)


@pytest.mark.parametrize("isolated", [False, True])
def test_on_isolated_cpus_each_build_has_a_cpu_of_its_own(tmp_path, isolated):
    cpus = os.sched_getaffinity(0)
    system = FakeSystem(tmp_path, {ISOLATED: ",".join(map(str, cpus)) * isolated})
    together = threading.Barrier(len(cpus))

    def child_cpus(_):
        together.wait(120)
        script = "import os; print(*os.sched_getaffinity(0))"
        return sorted(
            map(int, run_child([sys.executable, "-c", script], timeout=120).output.split())
        )

    with pool_of_all_cpus(system) as pool:
        found = sorted(pool.map(child_cpus, cpus))
    assert found == [[cpu] if isolated else sorted(cpus) for cpu in sorted(cpus)]
    assert os.sched_getaffinity(0) == cpus


def into_a_closed_pipe(*arguments, stdin=None, **settings):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = subprocess.run(
            [*CURVEBENCH, *map(str, arguments)],
            env=variables(**settings),
            stdin=stdin,
            stdout=pipe,
            stderr=subprocess.PIPE,
            timeout=300,
        )
    assert b"Broken" not in done.stderr
    return done.returncode


def test_a_reader_that_leaves_changes_no_status_and_loses_no_record(tmp_path, settings):
    record = tmp_path / "run.json"
    assert into_a_closed_pipe("run", TED, "--budget", 0, "--output", record, **settings) == 0
    assert into_a_closed_pipe("export", "--record", record) == 0
    assert into_a_closed_pipe("verdicts", record) == 0
    assert into_a_closed_pipe("list", **settings) == 0
    with subprocess.Popen(["yes", "00 00"], stdout=subprocess.PIPE) as endless:
        assert into_a_closed_pipe("eval", TED, stdin=endless.stdout, **settings) == 141
        endless.kill()


def test_a_kernel_cannot_command_the_terminal(tmp_path, folder, settings):
    source = next(folder.glob("*.c"))
    octal = "".join(f"\\{byte:03o}" for byte in HOSTILE.encode())
    source.write_text(
        f"{source.read_text()}\n#include <stdio.h>\n#include <stdlib.h>\n"
        f'__attribute__((destructor)) static void say(void) {{ fputs("{octal}", stderr); '
        "if (feof(stdin)) abort(); }\n"
    )
    record = tmp_path / "run.json"
    texts = [
        printed("run", "*.ext-*", "--kernel-dir", folder, "--output", record, **settings),
        printed(
            "eval", "*.ext-*", "--kernel-dir", folder, feed=f"{'09' * 32} {'09' * 32}\n", **settings
        ),
        json.loads(record.read_text())["results"][0]["reason"],
    ]
    for text in texts:
        assert "forged" in text
        assert not CONTROL.search(text)


def test_a_record_cannot_command_the_terminal_or_an_export(tmp_path, server):
    crashed = {"benchmark": "p256.scalarmult.always-add", "toolchain": HOSTILE}
    run = make_run(
        make_result(toolchain=HOSTILE),
        crashed | {"status": "crashed", "reason": HOSTILE},
        host=make_host(HOSTILE),
        revision=HOSTILE,
        labels={HOSTILE: HOSTILE},
    )
    run["environment"]["processor"] = run["environment"]["processor"] | {"brand": HOSTILE}
    record = tmp_path / "run.json"
    record.write_text(json.dumps(run))
    server.upload(run)
    server.new_token("submitter", HOSTILE)
    formats = ("markdown", "csv", "json", "latex")
    for arguments in [
        ("compare", record, record),
        ("compare", record, record, "--markdown"),
        ("compare", record, record, "--json"),
        ("verdicts", record),
        *(("export", "--record", record, "--format", each) for each in formats),
        ("retract", run["id"], "--reason", "No."),
        ("token", "list"),
    ]:
        text = printed(*arguments, url=server.url, token=server.token)
        assert "\N{REPLACEMENT CHARACTER}" in text or "forged" in text, arguments
        assert not CONTROL.search(text), arguments
