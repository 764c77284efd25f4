from collections.abc import Callable
from functools import partial
from itertools import product

from curvebench_worker.reference.field_sequence import OPERANDS, places
from curvebench_worker.reference.models import Model, any_bytes
from curvebench_worker.reference.quadratic import ONE, ZERO, Fp2, P

Operation = Callable[[Fp2, Fp2, Fp2, Fp2], tuple[Fp2, Fp2]]

# Each gives the result that is fed back, and the other one.
OPERATIONS: dict[str, Operation] = {
    "add": lambda a, b, c, d: (a + b, ZERO),
    "sub": lambda a, b, c, d: (a - b, ZERO),
    "mul": lambda a, b, c, d: (a * b, ZERO),
    "sqr": lambda a, b, c, d: (a * a, ZERO),
    "invert": lambda a, b, c, d: (ONE / (a + b), ZERO),
    "sub-twice": lambda a, b, c, d: (a - b * 2, ZERO),
    "times3-halve": lambda a, b, c, d: (a * 3 / 2, ZERO),
    "add-sub": lambda a, b, c, d: (a - b, a + b),
    "add-then-sub": lambda a, b, c, d: (a + b - c, ZERO),
    "sub-sub": lambda a, b, c, d: (a - d, b - c),
    "times2-times3": lambda a, b, c, d: (a * 3, a * 2),
}


def chain(operation: Operation, given: bytes, steps: int) -> bytes:
    *values, base = (Fp2.of(given[at : at + 32]) for at in (0, 32, 64))
    powers = [base]
    while len(powers) < OPERANDS + 2:
        powers.append(powers[-1] * base)
    for at in places(steps):
        values[at % 2], other = operation(values[at % 2], *powers[at : at + 3])
    return b"".join(map(bytes, [*values, other]))


EDGES = [
    b"".join(part.to_bytes(16) for part in (a, b, b, a, a, a))
    for a, b in product((0, P - 1), (1, P))
]
MODELS = {
    f"fp1271x2.{name}": Model(any_bytes(96), partial(chain, operation), EDGES)
    for name, operation in OPERATIONS.items()
}
