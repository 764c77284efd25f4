"""What an external kernel can reach. Each probe also runs unconfined, where it must succeed."""

import os
import socket
from contextlib import suppress

import pytest

from curvebench_worker.external.sandbox import sandbox_obstacle
from curvebench_worker.failure import KernelError
from curvebench_worker.measure import harness
from tests.support.processes import eventually, living, proc
from tests.worker.external.folders import toy_folder, toy_kernel, write

PROBES = """
    #include <fcntl.h>
    #include <netinet/in.h>
    #include <sched.h>
    #include <sys/socket.h>
    static int dials(int port) {
        struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        return !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to);
    }
    static int cpus(void) {
        cpu_set_t set;
        return sched_getaffinity(0, sizeof set, &set) ? 0 : CPU_COUNT(&set);
    }
"""


@pytest.fixture(params=[True, False], ids=["sandboxed", "refused"])
def sandboxed(request, tmp_path, monkeypatch):
    if request.param:
        request.getfixturevalue("working_sandbox")
    else:
        refusal = "#!/bin/sh\necho No permissions to create new namespace >&2; exit 1"
        (write(tmp_path / "tools", {"bwrap": refusal}) / "bwrap").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path / 'tools'}:{os.environ['PATH']}")
    return request.param


def test_a_kernel_reaches_neither_secrets_nor_files_nor_the_network(
    tmp_path, settings, measure, sandboxed, monkeypatch, caplog
):
    # The state folder lies within one that the sandbox shows.
    shown = write(tmp_path / "shown", {"public": "", "state/enrolment.json": ""})
    monkeypatch.setenv("LD_LIBRARY_PATH", str(shown))
    settings["state_dir"] = shown / "state"
    with socket.create_server(("127.0.0.1", 0), backlog=128) as listener:
        probes = {
            "public": f'open("{shown}/public", O_RDONLY) >= 0',
            "secret": f'open("{shown}/state/enrolment.json", O_RDONLY) >= 0',
            "elsewhere": f'open("{tmp_path}/k/a.c", O_RDONLY) >= 0',
            "writes": f'open("{shown}/written", O_CREAT | O_WRONLY, 0600) >= 0',
            "network": f"dials({listener.getsockname()[1]})",
            "cpus": "cpus()",
        }
        start = "".join(f'cb_report_parameter("{name}", {c});' for name, c in probes.items())
        keys = 'constant_time = true\nfirst_point = "0300000000000000"'
        result = measure(toy_folder(tmp_path / "k", toy_kernel(PROBES, start), keys))["a"]

    reached = dict.fromkeys(probes, int(not sandboxed))
    assert result.parameters == reached | {"public": 1, "cpus": len(os.sched_getaffinity(0))}
    assert (result.status, result.checks.constant_time.method) == ("ok", "trace")
    assert result.checks.taint.outcome == "passed"
    assert set(result.sampling.cpus) <= os.sched_getaffinity(0)
    # No step ran unconfined: neither verifying, nor the trace, nor Valgrind, nor a launch.
    assert (shown / "written").exists() != sandboxed
    assert result.build.sandboxed == sandboxed
    assert ("WITHOUT a sandbox" in caplog.text and "No permissions" in caplog.text) != sandboxed


def test_the_compiler_is_confined_too(tmp_path, measure, sandboxed):
    write(tmp_path, {"private.h": "#error the secret"})
    result = measure(toy_folder(tmp_path / "k", toy_kernel(f'#include "{tmp_path}/private.h"')))[
        "a"
    ]
    assert result.status == "build-failed"
    assert ("No such file" if sandboxed else "the secret") in result.reason


def test_a_secret_within_the_kernels_folder_is_not_copied(tmp_path, measure, monkeypatch):
    source = toy_kernel('#include "token"')
    folder = toy_folder(tmp_path / "k", source, files={"token": "#error the secret"})
    monkeypatch.setenv("CURVEBENCH_TOKEN_FILE", str(folder / "token"))
    assert "token: No such file" in measure(folder)["a"].reason


@pytest.mark.usefixtures("working_sandbox")
def test_a_time_out_ends_every_process_in_the_sandbox(tmp_path, bench_for):
    source = toy_kernel("#include <unistd.h>", "fork(); setsid(); pause()")
    bench = bench_for(toy_folder(tmp_path / "k", source))
    program = bench.build(bench.catalogue.entries["toy.scalarmult.ext-a"], bench.toolchain(None))
    # An earlier run in another root may have left a program of the same path.
    earlier = set(living())
    with harness.answering_within(1), pytest.raises(KernelError, match="no answer in 1 s"):
        harness.describe(program.path)

    def is_running(pid):
        with suppress(OSError):
            return bytes(program.binary) in proc(pid, "cmdline").read_bytes()

    eventually(lambda: not any(map(is_running, set(living()) - earlier)))


def test_a_missing_bubblewrap_comes_with_its_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "apt-get install bubblewrap" in sandbox_obstacle()


def test_a_sanitiser_may_reserve_more_than_the_limit(tmp_path, settings, measure, working_sandbox):
    text = 'asan = { compiler = "gcc", flags = ["-fsanitize=address"] }'
    settings["toolchains_file"] = write(tmp_path, {"toolchains": text}) / "toolchains"

    assert measure(toy_folder(tmp_path / "k"), toolchain="asan")["a"].status == "ok"


def test_a_kernel_gets_no_memory_far_past_the_limit(tmp_path, measure, sandboxed, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_SANDBOX_MIB", "256")
    start = 'void *volatile got = malloc(600 << 20); cb_report_parameter("got", got != NULL)'
    result = measure(toy_folder(tmp_path / "k", toy_kernel("#include <stdlib.h>", start)))["a"]

    assert result.parameters["got"] == (not sandboxed)
