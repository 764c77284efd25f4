"""Solinas's tau-adic recoding from its definition. (x, y) is x + y tau, and tau^2 = -tau - 2."""

from functools import partial
from itertools import product

from curvebench_worker.reference.group import CURVES, Spec
from curvebench_worker.reference.models import Model, any_bytes

Pair = tuple[int, int]

WORD, WIDTH = 2**64, 4


def times(a: Pair, b: Pair) -> Pair:
    return a[0] * b[0] - 2 * a[1] * b[1], a[0] * b[1] + a[1] * b[0] - a[1] * b[1]


def norm(a: Pair) -> int:
    return a[0] ** 2 - a[0] * a[1] + 2 * a[1] ** 2


def reduce(spec: Spec, k: int) -> Pair:
    """The element of least norm that is congruent to k modulo delta."""
    delta = d0, d1 = int(spec["koblitz"]["d0"], 16), int(spec["koblitz"]["d1"], 16)
    floors = [k * part // norm(delta) for part in (d0 - d1, -d1)]
    quotients = product(*(range(floor - 1, floor + 3) for floor in floors))
    return min(((k - x, -y) for x, y in (times((a, b), delta) for a, b in quotients)), key=norm)


def tnaf(spec: Spec, k: int, width: int) -> list[int]:
    """Every place, lowest first. The digit u stands for alpha_u."""
    window = spec["koblitz"]["windows"][str(width)]
    (x, y), digits = reduce(spec, k), []
    while x or y:
        u = 0
        if x % 2:
            u = (x + y * window["t_w"] + 2 ** (width - 1)) % 2**width - 2 ** (width - 1)
            alpha, sign = window["alpha"][str(abs(u))], u // abs(u)
            x, y = x - sign * alpha[0], y - sign * alpha[1]
        digits.append(u)
        x, y = y - x // 2, -x // 2
    return digits


def chain(spec: Spec, given: bytes, steps: int) -> bytes:
    bits, following = spec["field"]["m"], int.from_bytes(given)
    for _ in range(2 * steps):
        k, following = following % 2 ** (bits - 2), 0
        digits = tnaf(spec, k, WIDTH)
        mixed = sum(map(bool, digits))
        for shift in range(0, bits, 64):
            stirred = (k >> shift) * 0x9E3779B97F4A7C15 % WORD
            mixed = (int.from_bytes(stirred.to_bytes(8), "little") + mixed + 1) % WORD
            following |= mixed << shift
    return bytes(digit % 256 for digit in digits).ljust(bits + 6, b"\0")


def model(spec: Spec) -> Model:
    size = spec["scalar_bytes"]
    return Model(any_bytes(size), partial(chain, spec), [bytes(size), b"\xff" * size])


MODELS = {f"gf{m}.recode-tnaf-w{WIDTH}": model(CURVES[f"k{m}"]) for m in (233, 409)}
