"""The rules of the C sources that no compiler holds: layers, stated needs, and names."""

import re
import subprocess
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.build.builder import variant_flags
from tests.kernels.checks import ENTRIES
from tests.kernels.sample import SAMPLE

# A file includes from its own layer and from those with a lower number.
LAYERS = {"harness": 0, "field": 1, "formula": 2, "curve": 2, "method": 3, "operation": 3}
LAYERS |= {"variants": 4, "peers": 4, "compat": 5}
ARITHMETIC = ("field/", "formula/", "curve/", "method/")

SOURCES = {
    str(path.relative_to(KERNELS)): path.read_text(encoding="utf-8")
    for folder in LAYERS
    for path in sorted((KERNELS / folder).rglob("*.[ch]"))
}
CODE = {name: re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL) for name, text in SOURCES.items()}
INCLUDES = {name: re.findall(r'#include "(.*)"', code) for name, code in CODE.items()}

# Functions that keep their own secrets, but call a `_var` one.
MAY_CALL_VAR = {
    "scalar_multiply": {"projective_from_affine_var"},  # on the public point
    "point_multiply": {"point_from_affine_var"},  # on the public point
    "itoh_tsujii": {"fe_multi_sqr_var"},  # only for fe_invert_var
    "recover": {"fe_invert_var"},  # only with INVERT_BY_TABLES
}


def layer(name):
    return LAYERS[name.partition("/")[0]]


def functions(name):
    """The names and bodies of those that a file defines, which clang-format leaves unindented."""
    pattern = r"^\w[^\n;=(]*?(\w+)\([^;{]*\) \{\n(.*?)^\}"
    return re.findall(pattern, CODE[name], re.MULTILINE | re.DOTALL)


def test_includes_point_downwards():
    pairs = [(name, included) for name in INCLUDES for included in INCLUDES[name]]
    assert [pair for pair in pairs if not (KERNELS / pair[1]).is_file()] == []
    assert [pair for pair in pairs if layer(pair[1]) > layer(pair[0])] == []


def test_includes_form_no_cycle():
    TopologicalSorter(INCLUDES).prepare()


def test_no_file_ends_in_an_include_after_its_code():
    ending = re.compile(r"[;}]\n\s*(#.*\n\s*)*#include .*\n(#endif\s*)*\Z")
    ours = (name for name in CODE if not name.startswith("compat/"))
    assert [name for name in ours if ending.search(CODE[name])] == []


@pytest.mark.parametrize(
    "header", [name for name in SOURCES if name.startswith(ARITHMETIC) and name.endswith(".h")]
)
def test_a_header_compiles_alone_or_says_what_it_needs(header):
    flags = ["-std=gnu11", "-fsyntax-only", "-Wfatal-errors", "-Werror=implicit", "-I."]
    done = subprocess.run(
        ["gcc", *flags, "-include", header, "-xc", "/dev/null"],
        cwd=KERNELS,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        name, line = re.search(r"^(?:\./)?(\S+):(\d+):\d+: .*error", done.stderr, re.M).groups()
        assert (
            SOURCES[name].splitlines()[int(line) - 1].startswith(("CB_NEEDS(", '#error "needs '))
        ), done.stderr


@pytest.mark.parametrize(
    ("parameters", "compiles"),
    [
        ("fe *r, fe_mask mask, const fe *a, const fe *b", True),
        ("fe *r, const fe *a, const fe *b, fe_mask mask", False),
        ("fe *r, bool mask, const fe *a, const fe *b", False),
    ],
)
def test_a_back_end_must_follow_the_vocabulary(parameters, compiles):
    source = f'#include "field/api.h"\nCB_INLINE void fe_select({parameters}) {{}}\n'
    command = ["gcc", "-fsyntax-only", f"-I{KERNELS}", "-xc", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert (done.returncode == 0) == compiles, done.stderr


def test_an_operation_of_several_families_is_in_the_vocabulary():
    families = defaultdict(set)
    for name in SOURCES:
        for function, _ in functions(name):
            if function.startswith("fe_") and name.startswith(ARITHMETIC):
                families[function].add(name.rpartition("/")[0])
    shared = {function for function, found in families.items() if len(found) > 1}
    assert "fe_mul" in shared
    # Each family's own constructor, from parts that only it has.
    assert shared - set(re.findall(r"(\w+)\(", CODE["field/api.h"])) == {"fe_set"}


def test_what_calls_variable_time_code_says_so_in_its_name():
    """Start-up code and `cb_weigh` see no secret, and `chain_load` and its like are hooks."""
    exempt = re.compile(r".*_var|.*_start|weigh_.*|chain_.*")
    found = defaultdict(set)
    for name in filter(lambda name: name.startswith(ARITHMETIC), SOURCES):
        for function, body in functions(name):
            timed = re.sub(r"(CB_REQUIRE|assert)\(.*?\);", "", body, flags=re.DOTALL)
            if not exempt.fullmatch(function):
                for callee in re.findall(r"\b\w+_var\b", timed):
                    found[function].add(callee)
    assert found == MAY_CALL_VAR


def test_the_sample_of_make_test_includes_every_file_of_the_arithmetic():
    included = set()
    for entry in (ENTRIES[id_] for id_ in SAMPLE):
        command = ["gcc", "-MM", *variant_flags(entry), entry.recipe.source]
        included.update(subprocess.check_output(command, cwd=KERNELS, text=True).split())
    files = (
        path for folder in (*ARITHMETIC, "variants") for path in (KERNELS / folder).rglob("*.*")
    )
    assert {str(path.relative_to(KERNELS)) for path in files} - included == set()
