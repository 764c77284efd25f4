import pytest

from tests.kernels.checks import without_ifma
from tests.kernels.sample import SAMPLE
from tests.kernels.sanitising import SANITISERS, runs_longer_than_it_compiles, sanitising
from tests.support.kernel_trees import make_bench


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
            metafunc.parametrize(name, [_toolchain(each) for each in always + if_long * is_long])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "build" in item.fixturenames and hasattr(item, "callspec"):
            entry = item.callspec.params.get("entry")
            if entry and entry.benchmark.id not in SAMPLE:
                item.add_marker(pytest.mark.slow)


def _toolchain(name):
    """`make test` has the default toolchain, and `make test-all` the others."""
    return pytest.param(name, marks=[pytest.mark.slow] * (name != "gcc"))


@pytest.fixture(scope="session")
def case_count(request):
    return request.config.getoption("--cases")


@pytest.fixture(scope="session")
def bench(tmp_path_factory, cache):
    return make_bench(tmp_path_factory.mktemp("kernels"), cache)


@pytest.fixture
def build(request, bench, case_count):
    """Skips only what this processor cannot run: a missing compiler or peer is a failure."""

    def built(entry, toolchain):
        features = set(bench.machine.environment.features)
        if "avx512ifma" not in features:
            entry = without_ifma(entry)
        if missing := set(entry.benchmark.needs) - features:
            pytest.skip(f"this processor lacks {', '.join(sorted(missing))}")
        compiler, _, sanitiser = toolchain.partition("-")
        if sanitiser not in SANITISERS:
            return bench.build(entry, bench.toolchain(toolchain)).path
        assert request.node.get_closest_marker("slow"), "Mark a test with a sanitiser as slow."
        # ThreadSanitizer is given a tenth of the cases.
        is_slow = sanitiser == "checked" and runs_longer_than_it_compiles(entry)
        optimise = is_slow or case_count > 100
        chosen = sanitising(bench.toolchain(compiler), sanitiser, optimise=optimise)
        return bench.build(entry, chosen).path

    return built
