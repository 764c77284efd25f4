"""Kernels run on the oldest of QEMU's models that has what the catalogue asks for."""

import subprocess

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.build.builder import Builder
from curvebench_worker.host.cpuid import decode_cpuid
from curvebench_worker.measure.known_answers import load_cases
from tests.kernels.checks import CATALOGUE, ENTRIES, each_of, needs_optional_peer

MODELS = {"Opteron_G1": set(), "Westmere": {"ssse3", "sse4.1", "pclmul"}}
MODELS["SandyBridge"] = MODELS["Westmere"] | {"avx"}
MODELS["Broadwell"] = MODELS["SandyBridge"] | {"avx2", "fma", "bmi", "bmi2", "adx"}


def oldest_model(entry):
    return next((name for name, has in MODELS.items() if has >= set(entry.benchmark.needs)), None)


def papers_model(entry):
    """For a kernel that is meant to run on the very processor that its paper used."""
    benchmark = entry.benchmark
    if benchmark.paper == "sprenkels":
        return "SandyBridge" if list(benchmark.needs) == ["avx"] else None
    if benchmark.curve in ("k233", "k409", "curve2251"):
        return "Westmere" if benchmark.id.endswith("-sse") else None
    is_binary = benchmark.curve in ("b233", "b409", "gf233", "gf251", "gf409")
    if is_binary and f"{benchmark.id}-sse" not in ENTRIES:
        return {"taverne": "Westmere", "negre-robert": "SandyBridge"}.get(benchmark.paper)
    return None


def emulate(model, *command, feed=""):
    command = ["qemu-x86_64", "-cpu", model, *command]
    return subprocess.run(command, input=feed, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("model", MODELS)
def test_the_model_has_no_more_than_is_listed(bench, cache, model):
    program = Builder(CATALOGUE, cache, cache).inspector("cpuid", bench.toolchain("gcc"))
    assert set(decode_cpuid(emulate(model, program)).features) == MODELS[model]


@each_of(filter(papers_model, ENTRIES.values()))
def test_needs_no_more_than_its_papers_processor_had(entry):
    assert set(entry.benchmark.needs) <= MODELS[papers_model(entry)]


@pytest.mark.slow
@each_of(
    entry
    for entry in ENTRIES.values()
    if (entry.benchmark.operation == "scalarmult" or papers_model(entry)) and oldest_model(entry)
    # These are compiled for the processor that installs them.
    if not needs_optional_peer(entry)
)
def test_runs_on_the_oldest_model_that_suits_it(build, entry):
    cases = load_cases(KERNELS, entry)
    # Emulated vector arithmetic is slow, and these kernels take one path for all inputs.
    cases = cases[-2:] if entry.benchmark.constant_time else cases
    feed = "".join(f"{case.input}\n" for case in cases)
    answers = emulate(oldest_model(entry), build(entry, "gcc"), "eval", feed=feed)
    assert answers.split() == [case.answer for case in cases]
