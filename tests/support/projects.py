"""Small projects in git, and made-up runs of one."""

from hashlib import sha1

from tests.support.external import external
from tests.support.linked import in_turns, linked_runs
from tests.support.records import make_run
from tests.support.repositories import commit, git
from tests.worker.external.folders import example, write

X25519 = "curve25519.scalarmult.ext-lib"

_LIBRARY = """
#include "x25519.h"
void multiply(uint8_t *product, const uint8_t *scalar, const uint8_t *point) {{
    for (int i = 0; i < {rounds}; i++) {{
        x25519(product, scalar, point);
        __asm__ volatile("" ::: "memory");
    }}
}}
"""


def manifest(call="multiply(product, scalar, point)", top="", **build):
    """Each keyword is a key of [build], in TOML. None leaves it out."""
    keys = {"command": '"make"', "link": '"libexample.a"'} | build
    lines = "".join(f"{key} = {value}\n" for key, value in keys.items() if value)
    return f'{top}\n[build]\n{lines}[functions.curve25519]\nscalarmult = "{call}"\n'


def project(folder, files=None, **keys):
    own = {"curvebench.toml": manifest(**keys), "example.c": _LIBRARY.format(rounds=1)}
    return example(folder, "make", own | (files or {}))


def repository(folder, files=None, **keys):
    """With one commit on `main`, tagged v1."""
    git(project(folder, files, **keys), "init", "--quiet", "--initial-branch=main")
    first = commit(folder)
    git(folder, "tag", "--annotate", "--message=First", "v1")
    return first


def slow_down(folder, rounds=2):
    return commit(write(folder, {"example.c": _LIBRARY.format(rounds=rounds)}))


def commit_id(depth):
    return sha1(str(depth).encode()).hexdigest()


def result_of(cycles, benchmark=X25519):
    turns = in_turns(cycles=cycles)
    return external(benchmark) | {"samples": turns["samples"], "sampling": turns["sampling"]}


def at_revision(run, depth, name="lib", **facts):
    revision = {
        "name": name,
        "commit": commit_id(depth),
        "subject": f"Change {depth}",
        "committed_at": "2025-01-01T00:00:00Z",
        "depth": depth,
        "on_default_branch": True,
        "trial": False,
    }
    return run | {"revision": commit_id(depth), "project_revision": revision | facts}


def deliver(server, worker, depth, cycles, day=1, against=None, **facts):
    """A job of the project `lib`. `against` is a baseline's depth and cycles."""
    at = f"2025-03-{day:02}T12:00:00Z"
    if against:
        before, run = linked_runs([result_of(against[1])], [result_of(cycles)], at=at)
        extra = {
            "baseline_run": at_revision(before | {"host": worker.host}, against[0], trial=True)
        }
    else:
        run, extra = make_run(external(X25519, cycles=cycles), at=at), {}
    job = server.submit(project="lib", baseline="v1" if against else None)
    lease = worker.http.post(f"/jobs/{job['id']}/claim").raise_for_status().json()["lease"]
    body = {"lease": lease, "run": at_revision(run | {"host": worker.host}, depth, **facts)} | extra
    return worker.http.post(f"/jobs/{job['id']}/complete", json=body).raise_for_status().json()
