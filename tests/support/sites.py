"""Records for static sites, and a plain file server to put one on."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from curvebench import site
from curvebench.core.papers import including
from curvebench.protocol.tables import TableRequest
from curvebench.record import Run
from tests.support.external import external, simulated
from tests.support.import_files import one_row, read
from tests.support.records import HASWELL, JAC, TED, make_result, make_run

SUBJECTS = [
    "curve25519.keygen",
    "curve25519.shared-secret",
    "edwards25519.sign",
    "edwards25519.verify",
]
MINE, RIVAL = "curve25519.shared-secret.ext-mine", "curve25519.shared-secret.openssl"
CAPTION = 'Cycles of <em class="stray">ours</em> & its rivals, with $\\mathbb{F}_p$ in 51-bit limbs'
# No disk takes it as a file's name.
AWKWARD_TOOLCHAIN = "CON: gcc/O3 & 100% é*"
PAPER = f"""
# An invented paper.
title = "A quick ladder"
authors = ["Anonymous"]
year = 2027

[tables.1]
caption = "Shared secrets"
curve = "curve25519"
platform = "x86-64"
columns.zen = {{ label = "Zen 3", processor = "AMD EPYC 7763" }}
rows.ours = {{ cells = [71000], label = "Ours", benchmark = "{MINE}" }}

[claims.beats-openssl]
statement = "Ours takes under 0.9 of OpenSSL's cycles."
expect = "below"
bound = 0.9
ratios = [{{ of = "{MINE}", to = "{RIVAL}" }}]
"""


def _whole_operations(scale=1, **fields):
    for step, subject in enumerate(SUBJECTS):
        cycles, is_secret = scale * (60_000 + 10_000 * step), not subject.endswith("verify")
        yield external(f"{subject}.ext-mine", cycles, constant_time=is_secret, **fields)
        yield make_result(f"{subject}.openssl", cycles + 30_000, **fields)
        yield make_result(f"{subject}.libsodium", cycles + 45_000, **fields)


def _quoted():
    header, row = one_row().splitlines()
    return read(f"{header},operation,date\n{row},shared-secret,2020-01-01\n").runs


def usual_records():
    """An external kernel in four operations, two peers and a quoted figure."""
    return [Run.model_validate(make_run(*_whole_operations())), *_quoted()]


def varied_records():
    """Two processors and toolchains, a repeated run, failures, a field and a simulated core."""

    def others(cycles, **fields):
        return [
            *(
                make_result(f"{id_}-comba", cycles + 9000 * n, **fields)
                for n, id_ in enumerate((TED, JAC))
            ),
            make_result("curve25519.scalarmult.openssl", cycles + 500, **fields),
            external("toy.mul.ext-a", 1200, **fields),
            external("p256.scalarmult.ext-b", status="wrong", **fields),
        ]

    awkward = {"toolchain": AWKWARD_TOOLCHAIN}
    runs = [
        make_run(*_whole_operations(), *others(80_000), at="2025-03-01T12:00:00Z"),
        make_run(*others(82_000), *others(70_000, **awkward), at="2025-03-02T12:00:00Z"),
        make_run(
            *_whole_operations(2),
            *others(120_000),
            simulated("p256.scalarmult.ext-core", 900_000),
            processor=HASWELL,
            at="2025-03-03T12:00:00Z",
        ),
    ]
    return [*map(Run.model_validate, runs), *_quoted()]


def views_of(runs):
    ids = [each.benchmark for run in runs for each in run.results if "25519" in each.benchmark]
    return {CAPTION: TableRequest(benchmark=list(dict.fromkeys(ids)), columns="operation")}


def write_artifact(folder, runs, views, paper=PAPER):
    """The parts of an artifact that its site names."""
    files = {
        f"records/{run.id}.json": run.model_dump_json().encode()
        for run in runs
        if not run.is_import
    }
    _write(folder, files | ({"papers/quick-ladder.toml": paper.encode()} if paper else {}))
    with including(folder.glob("papers/*.toml")):
        _write(folder / "site", site.shell() | site.answers(runs, views))


def _write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """As `python -m http.server` does."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
