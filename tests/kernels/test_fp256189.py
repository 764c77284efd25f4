"""Each operation against big integers, at the bounds that its contract allows."""

import ctypes
import itertools
import random
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS

P = 2**256 - 189
REDUCED, LOOSE = P, 2**256

# Bounds of a, of b, and of the result (None: that of a), then the value.
CONTRACTS = {
    "mul": (LOOSE, LOOSE, REDUCED, lambda a, b: a * b),
    "sqr": (LOOSE, 1, REDUCED, lambda a, b: a * a),
    "add_loose": (LOOSE, REDUCED, LOOSE, lambda a, b: a + b),
    "sub": (LOOSE, REDUCED, None, lambda a, b: a - b),
    "sub_twice": (LOOSE, REDUCED, None, lambda a, b: a - 2 * b),
    "times2_loose": (REDUCED, 1, LOOSE, lambda a, b: 2 * a),
    "times3_loose": (REDUCED, 1, LOOSE, lambda a, b: 3 * a),
    "halve": (LOOSE, 1, None, lambda a, b: a * pow(2, -1, P)),
    "negate": (REDUCED, 1, REDUCED, lambda a, b: -a),
    "invert_var": (REDUCED, 1, REDUCED, lambda a, b: a and pow(a, -1, P)),
}


def operands(bound, rng, count):
    """Values whose words sit where carries start and stop, then random ones."""
    centres = (0, 189, 2**64, 2**128, 2**192, 2**255, P // 3, P // 2, P, 2**256)
    edges = [centre + step for centre in centres for step in range(-2, 3)]
    words = (0, 1, 2**63, 2**64 - 189, 2**64 - 2, 2**64 - 1)
    patterned = [sum(rng.choice(words) << 64 * i for i in range(4)) for _ in range(count)]
    drawn = [rng.getrandbits(rng.choice((256, rng.randrange(257)))) for _ in range(count)]
    return [value for value in edges + patterned + drawn if 0 <= value < bound]


CONFIGURATIONS = [
    ("mulx", "CMOV", ""),
    *itertools.product(["comba"], ["CMOV", "BRANCH", "TABLE"], ["", "-DFE_COMPLETE"]),
    *itertools.product(["comba"], ["CMOV", "BRANCH"], ["-DFE_COMPLETE -DFE_TRIAL"]),
]


@pytest.fixture(scope="module", params=CONFIGURATIONS, ids=str)
def field(request, bench, tmp_path_factory):
    back_end, select, complete = request.param
    if back_end == "mulx" and not {"bmi2", "adx"} <= set(bench.machine.environment.features):
        pytest.skip("this processor lacks mulx or ADX")
    library = tmp_path_factory.mktemp("field") / "field.so"
    header = f'-DFIELD="field/fp256189/{back_end}.h"'
    driver = Path(__file__).with_name("fp256189_driver.c")
    flags = ["-O2", "-DCB_CHECK", "-shared", "-fPIC", f"-I{KERNELS}"]
    flags += [f"-DFE_SELECT=FE_{select}", *complete.split()]
    subprocess.run(["gcc", *flags, header, driver, "-o", library], check=True)
    functions = ctypes.CDLL(library)

    def call(name, a, b):
        result = ctypes.create_string_buffer(32)
        functions[name](result, a.to_bytes(32), b.to_bytes(32))
        return int.from_bytes(result.raw)

    call.complete = complete
    return call


@pytest.mark.parametrize("name", CONTRACTS)
def test_operation_keeps_its_contract(field, name, case_count):
    a_bound, b_bound, result_bound, value = CONTRACTS[name]
    if field.complete and (name.endswith("_loose") or name == "halve"):
        a_bound, result_bound = (LOOSE if name == "halve" else REDUCED), REDUCED
    rng = random.Random(name)
    firsts = operands(a_bound, rng, case_count * (20 if b_bound == 1 else 1))
    for a, b in itertools.product(firsts, set(operands(b_bound, rng, 20))):
        result = field(name, a, b)
        assert (result - value(a, b)) % P == 0, (hex(a), hex(b))
        assert result < (result_bound or (REDUCED if a < P else LOOSE)), (hex(a), hex(b))


def test_products_that_land_beside_p_are_fully_reduced(field):
    rng = random.Random(0)
    for product in [*range(400), *range(P - 400, P)]:
        a = rng.randrange(1, P)
        assert field("mul", a, product * pow(a, -1, P) % P) == product
