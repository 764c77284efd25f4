import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.errors import CurvebenchError
from curvebench_worker.build import cache as cache_module
from curvebench_worker.build.builder import Builder
from curvebench_worker.build.toolchains import find_toolchains
from tests.support.kernel_trees import copy_kernels

ID = "ted256189.scalarmult.wnaf5-comba"


def test_builds_are_cached_by_source_compiler_and_flags(tmp_path, monkeypatch):
    root = copy_kernels(tmp_path / "with space")
    catalogue, toolchains = load_catalogue(root), find_toolchains()
    commands, real_run = [], cache_module.run_child

    def counting(command, **options):
        commands.append(command)
        return real_run(command, **options)

    monkeypatch.setattr(cache_module, "run_child", counting)

    def build(toolchain="gcc"):
        commands.clear()
        builder = Builder(catalogue, tmp_path / "cache", tmp_path / "peers")
        return builder.kernel(catalogue.entries[ID], toolchains[toolchain])

    def append(name):
        (root / name).write_text((root / name).read_text() + "/* changed */\n")

    first = build()
    assert commands
    assert build() == first
    assert not commands

    append("formula/jacobian.h")
    assert build() == first
    assert not commands

    append("formula/edwards.h")
    changed = build()
    assert len(commands) == 2
    assert changed.build.source_sha256 != first.build.source_sha256

    for other in (build("gcc-Os"), build("clang")):
        assert other.build.source_sha256 == changed.build.source_sha256
        assert other.build.binary_sha256 != changed.build.binary_sha256


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('gcc = { compiler = "gcc", flags = ["-O0"] }', "gcc is a built-in toolchain"),
        ('mine = { compiler = "no-such-cc", flags = [] }', "cannot run no-such-cc"),
        ('mine = { compiler = "gcc" }', "flags"),
        ("mine = ", "line 1|end of document"),
    ],
)
def test_a_bad_toolchain_file_names_its_fault(tmp_path, text, complaint):
    (tmp_path / "toolchains.toml").write_text(text)
    with pytest.raises(CurvebenchError, match=complaint):
        find_toolchains(tmp_path / "toolchains.toml")
