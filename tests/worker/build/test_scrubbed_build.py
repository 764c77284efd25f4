"""What a compiler sees of the worker's environment."""

from tests.support.kernel_trees import make_bench, run_on


def test_a_compiler_gets_no_secret(tmp_path, toys, monkeypatch):
    seen, compiler, toolchains = tmp_path / "seen", tmp_path / "cc", tmp_path / "toolchains.toml"
    compiler.write_text(
        f'#!/bin/sh\n{{ echo "$@"; env; }} >> {seen}\n'
        'case "$*" in *toy.c*) exit 1 ;; esac\nexec gcc "$@"\n'
    )
    compiler.chmod(0o755)
    toolchains.write_text(f'watched = {{ compiler = "{compiler}", flags = [] }}')
    for name in ("CURVEBENCH_TOKEN", "CURVEBENCH_BROKER_URL", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "hunter2")
    bench = make_bench(tmp_path, tmp_path / "cache", toys, toolchains_file=toolchains)
    run_on(bench, "toy.scalarmult.short", toolchains=["watched"], budget=0)
    assert "toy.c" in seen.read_text()
    assert "PATH=" in seen.read_text()
    assert "hunter2" not in seen.read_text()
