"""An ablation is worth something only if the compiler has left its arms as they were written."""

import ctypes
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS
from tests.kernels.checks import ENTRIES, each_of

SMALL_OPERATIONS = ("fe_add_loose", "fe_sub", "fe_times2_loose", "fe_halve")
MERGED_OPERATIONS = ("fe_times3_loose", "fe_sub_twice", "fe_sub_sub_twice")
TIMED_FUNCTION = {
    "add": "fe_add_loose",
    "sub": "fe_sub",
    "times2": "fe_times2_loose",
    "times3": "fe_times3_loose",
    "halve": "fe_halve",
}


def functions_of(program):
    listing = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", program], text=True)
    return dict(re.findall(r"^\w+ <(\S+)>:\n(.*?)\n\n", listing, re.MULTILINE | re.DOTALL))


def techniques(code):
    patterns = {"branch": r"\tj(?!mp)", "cmov": r"\tcmov", "table": r"\tset.*,8\)"}
    return {name for name, pattern in patterns.items() if re.search(pattern, code, re.DOTALL)}


def named_technique(entry):
    found = re.search(r"branch|cmov|table|baseline", entry.benchmark.id)
    return found and found[0].replace("baseline", "branch")


ARMS = [e for e in ENTRIES.values() if "256189" in e.benchmark.curve and named_technique(e)]


@each_of(ARMS)
def test_each_arm_selects_as_its_name_says(build, entry, optimising):
    functions = functions_of(build(entry, optimising))
    for name in {*SMALL_OPERATIONS, *MERGED_OPERATIONS} & set(functions):
        assert techniques(functions[name]) == {named_technique(entry)}, name
    assert set(SMALL_OPERATIONS) <= set(functions)
    if timed := TIMED_FUNCTION.get(entry.benchmark.operation):
        assert f"<{timed}>" in functions["run"]


@pytest.mark.parametrize(
    ("variant", "callee"), [("merged", "fe_sub_twice"), ("separate", "fe_sub")]
)
def test_merged_and_separate_arms_make_their_own_calls(build, optimising, variant, callee):
    functions = functions_of(build(ENTRIES[f"fp256189.sub-twice.{variant}"], optimising))
    assert set(re.findall(r"call.*<(\w+)>", functions["run"])) == {callee}
    assert "call" not in functions[callee]


@pytest.mark.parametrize(
    "id_", ["ted256189.scalarmult.wnaf5-comba", "jac256189.scalarmult.wnaf5-comba"]
)
def test_the_papers_doubling_addition_has_no_branch(build, optimising, id_):
    functions = functions_of(build(ENTRIES[id_], optimising))
    [code] = [code for name, code in functions.items() if name.startswith("point_double_add")]
    assert techniques(code) == {"cmov"}


def mnemonics(code):
    return Counter(re.findall(r":\t([a-z]+)", code.partition("\tret")[0]))


@pytest.mark.parametrize(
    ("operation", "reductions"), [("add", 1), ("times2", 1), ("times3", 2), ("halve", 1)]
)
@pytest.mark.slow
def test_complete_reduction_adds_only_a_trial_subtraction_and_a_selection(
    build, optimising, operation, reductions
):
    complete, incomplete = (
        mnemonics(functions_of(build(ENTRIES[id_], optimising))[TIMED_FUNCTION[operation]])
        for id_ in (f"fp256189.{operation}.{arm}complete-cmov-rotating" for arm in ("", "in"))
    )
    extra = complete - incomplete
    assert [extra[name] for name in ("add", "adc", "cmovb")] == [n * reductions for n in (1, 3, 4)]
    assert set(extra) <= {"add", "adc", "cmovb", "mov", "push", "pop"}
    assert set(incomplete - complete) <= {"mov"}


@pytest.mark.parametrize(("sequence", "distance"), [(1, 2), (2, 1), (3, 1)])
def test_table_5_rotates_over_four_results(tmp_path, sequence, distance):
    driver = Path(__file__).with_name("field_sequence_driver.c")
    flags = ["-shared", "-fPIC", f"-I{KERNELS}", "-DROTATING", f"-DSEQUENCE={sequence}"]
    subprocess.run(["gcc", *flags, driver, "-o", tmp_path / "sequence.so"], check=True)
    library = ctypes.CDLL(tmp_path / "sequence.so")
    library.trace()
    written, read = (
        list((ctypes.c_void_p * 16).in_dll(library, name)) for name in ("written", "read_from")
    )
    assert len(set(written)) == 4
    assert written == written[:4] * 4
    assert read == [written[step - distance] for step in range(16)]


@each_of([entry for id_, entry in ENTRIES.items() if id_.endswith(".comba-calls")])
def test_both_arms_of_gls_call_their_field_operations(build, entry, optimising):
    functions = functions_of(build(entry, optimising))
    [doubling] = [code for name, code in functions.items() if re.match(r"point_double($|\.)", name)]
    assert {"fe_mul", "fe_sqr", "fe_sub"} <= set(re.findall(r"<(\w+)>", doubling))
    assert "mul" not in mnemonics(doubling)
    assert "mulx" not in mnemonics(functions["fe_mul"])
