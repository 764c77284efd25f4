"""A cache that was damaged is the machine's fault, and is mended without a word."""

import pytest

from curvebench_worker.runs.stages import MEASURING, VERIFYING
from tests.support.kernel_trees import make_bench, run_on

PLAIN = "toy.scalarmult.plain"


def flip_bits(file):
    file.write_bytes(bytes(byte ^ 4 for byte in file.read_bytes()))


DAMAGES = {
    "emptied": lambda file: file.write_bytes(b""),
    "flipped": flip_bits,
    "not executable": lambda file: file.chmod(0o644),
}


@pytest.fixture(scope="module")
def warm(tmp_path_factory, toys):
    folder = tmp_path_factory.mktemp("warm")
    [result] = run_on(make_bench(folder, folder / "cache", toys), PLAIN, budget=0).results
    return folder, result.build.binary_sha256


def program_of(bench):
    return bench.build(bench.catalogue.entries[PLAIN], bench.toolchain("gcc")).path


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_program_is_built_again(warm, toys, damage):
    folder, digest = warm
    DAMAGES[damage](program_of(make_bench(folder, folder / "cache", toys)))
    [result] = run_on(make_bench(folder, folder / "cache", toys), PLAIN, budget=0).results
    assert (result.status, result.build.binary_sha256) == ("ok", digest)


def test_so_is_every_other_file_of_the_cache(warm, toys):
    folder, digest = warm
    for file in (folder / "cache/builds").iterdir():
        if file.suffix != ".seal":
            flip_bits(file)
    [result] = run_on(make_bench(folder, folder / "cache", toys), PLAIN, budget=0).results
    assert (result.status, result.build.binary_sha256) == ("ok", digest)


@pytest.mark.parametrize(
    ("stage", "damage"), [(VERIFYING, flip_bits), (MEASURING, lambda file: file.unlink())]
)
def test_damage_during_a_run_is_not_the_kernels(warm, toys, stage, damage):
    bench = make_bench(warm[0], warm[0] / "cache", toys)
    programs = [program_of(bench)]

    def on_progress(now, *_):
        if now == stage and programs:
            damage(programs.pop())

    [result] = run_on(bench, PLAIN, budget=0, on_progress=on_progress).results
    assert (result.status, result.checks.known_answers) == ("unsupported", None)
    assert "this host's build cache" in result.reason
