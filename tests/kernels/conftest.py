import pytest

from tests.kernels.checks import without_ifma
from tests.support.kernel_trees import make_bench

CHECKED = '"-O1", "-g", "-DCB_CHECK", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"'
TOOLCHAINS = f"""
gcc-checked = {{ compiler = "gcc", flags = [{CHECKED}] }}
clang-checked = {{ compiler = "clang", flags = [{CHECKED}] }}
gcc-races = {{ compiler = "gcc", flags = ["-O1", "-g", "-DCB_CHECK", "-fsanitize=thread"] }}
clang-races = {{ compiler = "clang", flags = ["-O1", "-g", "-DCB_CHECK", "-fsanitize=thread"] }}
"""


def pytest_addoption(parser):
    parser.addoption("--cases", type=int, default=100, help="random cases for each kernel")


def pytest_generate_tests(metafunc):
    """`toolchain` includes sanitising builds, and `optimising` has only those that are timed."""
    is_long = metafunc.config.getoption("--cases") > 100
    for name, always, if_long in (
        ("toolchain", ["gcc", "clang-checked"], ["clang", "gcc-checked"]),
        ("race_detecting", ["clang-races"], ["gcc-races"]),
        ("optimising", ["gcc", "clang"], ["gcc-O2", "gcc-Os", "clang-O2", "clang-Os"]),
    ):
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, always + if_long * is_long)


@pytest.fixture(scope="session")
def case_count(request):
    return request.config.getoption("--cases")


@pytest.fixture(scope="session")
def bench(tmp_path_factory, cache):
    folder = tmp_path_factory.mktemp("kernels")
    (folder / "toolchains.toml").write_text(TOOLCHAINS)
    return make_bench(folder, cache, toolchains_file=folder / "toolchains.toml")


@pytest.fixture
def build(bench):
    """Skips only what this processor cannot run: a missing compiler or peer is a failure."""

    def built(entry, toolchain):
        features = set(bench.machine.environment.features)
        if "avx512ifma" not in features:
            entry = without_ifma(entry)
        if missing := set(entry.benchmark.needs) - features:
            pytest.skip(f"this processor lacks {', '.join(sorted(missing))}")
        return bench.build(entry, bench.toolchain(toolchain)).path

    return built
