"""Projects in Rust and Go, with dependencies from a registry that the test serves."""

import hashlib
import io
import json
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.worker.external.folders import edit, example, write

pytestmark = [pytest.mark.peers, pytest.mark.usefixtures("working_sandbox")]

# A crate's own script runs in the build, where the registry must be out of reach.
BUILD_SCRIPT = 'fn main() {{ assert!(std::net::TcpStream::connect("{address}").is_err()); }}'


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """Its folder, and its host and port."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    folder = tmp_path / "registry"
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield folder, f"127.0.0.1:{server.server_port}"
        server.shutdown()


def publish_crate(folder, address):
    files = {
        "Cargo.toml": '[package]\nname = "base"\nversion = "1.2.3"\nedition = "2021"\n',
        "src/lib.rs": "pub const U: u8 = 9;",
        "build.rs": BUILD_SCRIPT.format(address=address),
    }
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as crate:
        crate.add(write(folder / "source", files), "base-1.2.3")
    checksum = hashlib.sha256(packed.getvalue()).hexdigest()
    line = {"name": "base", "vers": "1.2.3", "deps": [], "features": {}, "cksum": checksum}
    index = {"config.json": {"dl": f"http://{address}/dl"}, "ba/se/base": line}
    write(folder, {name: json.dumps(content) for name, content in index.items()})
    write(folder, {"dl/base/1.2.3/download": packed.getvalue()})


def publish_module(folder):
    files = {
        "go.mod": "module base.test/base\ngo 1.20\n",
        "a.go": "package base\nconst Size = 32\n",
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as module:
        for name, text in files.items():
            module.writestr(f"base.test/base@v1.2.3/{name}", text)
    parts = {"info": '{"Version": "v1.2.3"}', "mod": files["go.mod"], "zip": packed.getvalue()}
    write(folder, {f"base.test/base/@v/v1.2.3.{end}": each for end, each in parts.items()})


def assert_all_pass(results, count):
    assert len(results) == count
    for result in results.values():
        assert result.status == "ok", result.reason
        assert result.checks.timed_calls.outcome == "passed"
        assert result.build.project.unobserved == []


def test_a_crate_is_built_offline_after_its_downloads(tmp_path, registry, measure_ids, monkeypatch):
    publish_crate(*registry)
    source = f'crates-io.replace-with = "own"\nown.registry = "sparse+http://{registry[1]}/"'
    home = write(tmp_path / "cargo", {"config.toml": f"[source]\n{source}"})
    monkeypatch.setenv("CARGO_HOME", str(home))
    folder = example(tmp_path / "lib", "cargo", operation="keygen")
    edit(
        folder / "Cargo.toml",
        "[dependencies]",
        '[profile.release]\nopt-level = 2\n[dependencies]\nbase = "1"',
    )
    edit(folder / "src/lib.rs", "{ 9 }", "{ base::U }")
    results = measure_ids(folder)

    assert_all_pass(results, 2)
    result = results["curve25519.keygen.ext-lib"]
    assert result.checks.constant_time.outcome == "passed"
    assert result.build.compiler.startswith("rustc 1.")
    assert result.build.command == ["-Copt-level=2"]
    assert result.build.libraries == {"base": "1.2.3", "example": "0.1.0"}
    assert not (folder / "Cargo.lock").exists()

    edit(folder / "Cargo.toml", 'base = "1"', 'base = "2"')
    reason = measure_ids(folder)["curve25519.keygen.ext-lib"].reason
    assert reason.startswith("Downloading the dependencies of Cargo.toml failed")
    assert 'base = "^2"' in reason


def test_a_go_module_is_built_offline_after_its_downloads(
    tmp_path, registry, measure_ids, monkeypatch
):
    publish_module(registry[0])
    monkeypatch.setenv("GOPROXY", f"http://{registry[1]}")
    monkeypatch.setenv("GOSUMDB", "off")
    folder = example(tmp_path / "lib", "go", operation="keygen")
    edit(folder / "go.mod", "go 1.20", "go 1.20\nrequire base.test/base v1.2.3")
    edit(folder / "example.go", '"unsafe"', '"unsafe"\n"base.test/base"')
    edit(folder / "example.go", "(start, 32)", "(start, base.Size)")
    edit(folder / "curvebench.toml", "go build", "GOAMD64=v2 go build")
    results = measure_ids(folder)

    assert_all_pass(results, 2)
    build = results["curve25519.keygen.ext-lib"].build
    assert build.compiler.startswith("go1.")
    assert "GOAMD64=v2" in build.command
    assert build.libraries == {"base.test/base": "v1.2.3"}


@pytest.mark.parametrize("layout", ["cargo", "go"])
def test_the_examples_of_signatures_pass(tmp_path, measure_ids, layout):
    assert_all_pass(measure_ids(example(tmp_path / "lib", layout, operation="sign")), 3)
