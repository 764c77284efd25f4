from collections.abc import Callable
from functools import partial

from curvebench_worker.reference.group import Multiples
from curvebench_worker.reference.groups import group_of
from curvebench_worker.reference.models import Model, any_bytes

Factor = Callable[[int, int], int]
"""What a part multiplies its starting point by, given the scalar and the steps."""

P = 2**255 - 19
CURVE = group_of("curve13318")
OF_GENERATOR = Multiples(CURVE, CURVE.generator)


def low_255_bits(given: bytes) -> int:
    return int.from_bytes(given) % (1 << 255)


def products(feeds_back: bool, given: bytes, steps: int) -> bytes:
    values = [low_255_bits(given[at : at + 32]) for at in range(0, 512, 32)]
    pairs, power = zip(values[:8], values[8:], strict=True), 2 * steps if feeds_back else 1
    return b"".join((x * pow(y, power, P) % P).to_bytes(32) for x, y in pairs)


def sum_of_signed_digits(k: int) -> int:
    """Of the 51 digits from -16 to 15, without the last carry."""
    total = 0
    for _ in range(51):
        digit = (k + 16) % 32 - 16
        total, k = total + digit, (k - digit) // 32
    return total


def multiple_of_start(factor: Factor, given: bytes, steps: int) -> bytes:
    k = low_255_bits(given)
    return CURVE.encode(OF_GENERATOR(k * factor(k, steps)))


def invert(given: bytes, steps: int) -> bytes:
    x, y = OF_GENERATOR(low_255_bits(given))
    for _ in range(steps):
        x = (pow(x, P - 2, P) + y) % P
    return CURVE.encode((x, y))


WHOLE_TABLE = 16 * 2**15 + sum(size << 15 - size for size in range(1, 16))
FACTORS: dict[str, Factor] = {
    "loop-doublings": lambda k, steps: pow(2, 255 * steps, CURVE.order),
    "loop-additions": lambda k, steps: 1 + steps * sum_of_signed_digits(k),
    "precompute": lambda k, steps: WHOLE_TABLE << 4 * (steps - 1),
    "loop-lookups": lambda k, steps: k,
}
PARTS: dict[str, Callable[[bytes, int], bytes]] = {
    name: partial(multiple_of_start, factor) for name, factor in FACTORS.items()
}
EXTREMES = b"".join(value.to_bytes(32) for value in (0, P - 1, P, 2**256 - 1))
MODELS = {
    f"curve13318.{name}": Model(any_bytes(32), answer, [bytes(32), b"\xff" * 32])
    for name, answer in (PARTS | {"invert": invert}).items()
} | {
    f"fp25519.{name}": Model(
        any_bytes(512), partial(products, feeds_back), [EXTREMES * 3 + b"\xff" * 128]
    )
    for name, feeds_back in (("lanes-mul", False), ("lanes-mul-carry", True))
}
