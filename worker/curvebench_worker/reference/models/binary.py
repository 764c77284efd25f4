from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from curvebench_worker.reference.binary_curve import BinaryCurve
from curvebench_worker.reference.binary_field import FIELDS, BinaryField
from curvebench_worker.reference.models import Model, any_bytes

WORD, STIR = 2**64, 0x9E3779B97F4A7C15
UNARY = ("sqr", "sqrt", "half-trace", "multi-sqr", "invert")
# The paper's n at width 4.
PARALLEL_HALVINGS = {233: 132, 409: 240}


def of_bytes(size: int, answer: Callable[[bytes, int], bytes]) -> Model:
    edges = [bytes(size), b"\xff" * size, b"\x55" * size, (1).to_bytes(size)]
    return Model(any_bytes(size), answer, edges)


def stir(a: int) -> int:
    return a - a % WORD + (a + STIR) % WORD


def field_chain(field: BinaryField, name: str, given: bytes, steps: int) -> bytes:
    a, b = field.decode_any(given[: field.size]), field.decode_any(given[field.size :])
    operate = getattr(field, name.replace("-", "_"))
    for _ in range(steps):
        for _ in range(1 if name == "invert" else 16):
            a, b = operate(a, b) if name == "mul" else operate(a), a
        a, b = stir(a), stir(b)
    return field.encode(a)


def naf(k: int, width: int) -> dict[int, int]:
    """The nonzero digits by position."""
    digits = {}
    for position in range(k.bit_length() + 1):
        if k % 2:
            digits[position] = (k + 2 ** (width - 1)) % 2**width - 2 ** (width - 1)
            k -= digits[position]
        k //= 2
    return digits


def naf_chain(bits: int, width: int, given: bytes, steps: int) -> bytes:
    following = int.from_bytes(given)
    for _ in range(2 * steps):
        k, following = following % 2 ** (bits - 1), 0
        digits = naf(k, width)
        for shift in range(0, bits, 64):
            swapped = int.from_bytes(((k >> shift) * STIR % WORD).to_bytes(8), "little")
            following |= (swapped + len(digits) + 1) % WORD << shift
    return bytes(digits.get(position, 0) % 256 for position in range(bits))


def shift_chain(curve: BinaryCurve, halvings: int, given: bytes, steps: int) -> bytes:
    shifted = int.from_bytes(given) * pow(2, 4 * halvings * steps, curve.order)
    return (shifted % curve.order).to_bytes(curve.scalar_size)


def recodings(curve: BinaryCurve) -> Iterator[tuple[str, Model]]:
    bits, size = curve.field.bits, curve.scalar_size
    for width in (3, 4):
        yield f"naf-w{width}", of_bytes(size, partial(naf_chain, bits, width))
    for name, halvings in (("halve", bits), ("double-halve", PARALLEL_HALVINGS[bits])):
        yield name, of_bytes(size, partial(shift_chain, curve, halvings))


def point_chain(curve: BinaryCurve, name: str) -> Model:
    size = curve.field.size

    def draw(rng: Random) -> bytes:
        point = curve.multiply(rng.getrandbits(64), curve.generator)
        return rng.randbytes(size) + curve.encode(point)

    def answer(given: bytes, steps: int) -> bytes:
        # Loading the point does one operation more.
        count = 8 * steps + 1
        exponent = -count if name == "halve" else count
        multiple = count + 1 if name == "add" else pow(2, exponent, curve.order)
        return curve.encode(curve.multiply(multiple, curve.decode(given[size:])))

    return Model(draw, answer, [bytes(size) + curve.encode(curve.generator)])


MODELS = {
    f"{id_}.{name}": of_bytes(2 * field.size, partial(field_chain, field, name))
    for id_, field in FIELDS.items()
    for name in ("mul", *UNARY)
}
for id_ in ("b233", "b409"):
    curve = BinaryCurve(id_)
    MODELS |= {f"gf{curve.field.bits}.recode-{name}": model for name, model in recodings(curve)}
    MODELS |= {f"{id_}.{name}": point_chain(curve, name) for name in ("double", "add", "halve")}
