from collections.abc import Callable
from functools import partial
from random import Random

from curvebench_worker.reference.field_sequence import OPERANDS, places
from curvebench_worker.reference.groups import group_of
from curvebench_worker.reference.models import Model, any_bytes

Operation = Callable[[int, int, int], int]

P = 2**256 - 189
HALF = pow(2, -1, P)

OPERATIONS: dict[str, Operation] = {
    "add": lambda a, b, c: a + b,
    "sub": lambda a, b, c: a - b,
    "times2": lambda a, b, c: 2 * a,
    "times3": lambda a, b, c: 3 * a,
    "halve": lambda a, b, c: a * HALF,
    "mul": lambda a, b, c: a * b,
    "sqr": lambda a, b, c: a * a,
    "sub-twice": lambda a, b, c: a - 2 * b,
    "sub-sub-twice": lambda a, b, c: a - b - 2 * c,
}


def pack(*values: int) -> bytes:
    return b"".join(value.to_bytes(32) for value in values)


def field_chain(operation: Operation, chains: int, given: bytes, steps: int) -> bytes:
    *values, base = (int.from_bytes(given[at : at + 32]) % P for at in (0, 32, 64))
    powers = [base]
    while len(powers) < OPERANDS + 1:
        powers.append(powers[-1] * base % P)
    for at in places(steps):
        before = values[at % chains]
        values[at % chains] = operation(before, powers[at], powers[at + 1]) % P
    other = (before - powers[at]) % P if operation is OPERATIONS["sub-sub-twice"] else 0
    return pack(*values, other)


CURVE = group_of("jac256189")


def draw_point(rng: Random) -> bytes:
    return rng.randbytes(32) + CURVE.encode(CURVE.multiply(rng.getrandbits(64), CURVE.generator))


def point_chain(added: int, given: bytes, steps: int) -> bytes:
    """Four times in each step, it doubles and adds this multiple of the first point."""
    doubled = pow(16, steps, CURVE.order)
    return CURVE.encode(CURVE.multiply(doubled + added * (doubled - 1), CURVE.decode(given[32:])))


FIELD_EDGES = [pack(0, P - 1, P - 1), pack(2**256 - 1, 1, 0)]
POINT_EDGES = [pack(z) + CURVE.encode(CURVE.generator) for z in (0, P - 1)]
MODELS = {
    f"fp256189.{name}{suffix}": Model(
        any_bytes(96), partial(field_chain, operation, chains), FIELD_EDGES
    )
    for name, operation in OPERATIONS.items()
    for suffix, chains in (("", 2), ("-seq2", 1))
    if chains == 2 or not name.endswith("twice")
} | {
    "jac256189.double": Model(draw_point, partial(point_chain, 0), POINT_EDGES),
    "jac256189.double-add": Model(draw_point, partial(point_chain, 3), POINT_EDGES),
}
