"""Each operation against big integers, with parts up to p, the second spelling of zero."""

import ctypes
import itertools
import random
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS
from curvebench_worker.reference.quadratic import ONE, ZERO, Fp2, P

OPERATIONS = {
    "mul": lambda a, b: a * b,
    "sqr": lambda a, b: a * a,
    "add_loose": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "halve": lambda a, b: a / 2,
    "negate": lambda a, b: ZERO - a,
    "twisted": lambda a, b: a * Fp2(2, 1),
    "invert_var": lambda a, b: ONE / a,
}
EDGES = (0, 1, 2**63, 2**64 - 1, 2**64, 2**126, P - 2**64, P - 1, P)


@pytest.fixture(scope="module", params=["-UWITH_MULX", "-DWITH_MULX", "-DFE_EAGER"])
def field(request, bench, tmp_path_factory):
    if request.param == "-DWITH_MULX" and "bmi2" not in bench.machine.environment.features:
        pytest.skip("this processor lacks mulx")
    library = tmp_path_factory.mktemp("field") / "field.so"
    driver = Path(__file__).with_name("fp1271x2_driver.c")
    flags = ["-O2", "-DCB_CHECK", "-shared", "-fPIC", f"-I{KERNELS}", request.param]
    subprocess.run(["gcc", *flags, driver, "-o", library], check=True)
    return ctypes.CDLL(library)


@pytest.mark.parametrize("name", OPERATIONS)
def test_operation_is_right_and_reduced(field, name, case_count):
    rng = random.Random(name)
    drawn = ([rng.getrandbits(127) for _ in range(4)] for _ in range(case_count))
    for parts in itertools.chain(itertools.product(EDGES, repeat=4), drawn):
        raw = b"".join(part.to_bytes(16, "little") for part in parts)
        result = ctypes.create_string_buffer(raw[:32], 32)
        field[name](result, raw[32:])
        real, imag = (int.from_bytes(result.raw[at : at + 16], "little") for at in (0, 16))
        assert max(real, imag) <= P, parts
        assert Fp2(real % P, imag % P) == OPERATIONS[name](Fp2(*parts[:2]), Fp2(*parts[2:])), parts
