"""Big-integer models of the kernels that are not scalar multiplications.

Each module here has MODELS, a dict from "<curve>.<vectors>" to a Model.
"""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random


@dataclass(frozen=True)
class Model:
    draw: Callable[[Random], bytes]
    """A random input."""
    answer: Callable[[bytes, int], bytes]
    """The output after so many steps of the chain."""
    edges: Sequence[bytes] = ()

    def cases(self, count: int, seed: str) -> list[tuple[str, str]]:
        """Hexadecimal pairs for one step: the edges, then `count` random ones."""
        rng = Random(seed)
        inputs = [*self.edges, *(self.draw(rng) for _ in range(count))]
        return [(given.hex(), self.answer(given, 1).hex()) for given in inputs]


def any_bytes(size: int) -> Callable[[Random], bytes]:
    return lambda rng: rng.randbytes(size)


@cache
def all_models() -> dict[str, Model]:
    modules = (
        importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)
    )
    return {name: model for module in modules for name, model in module.MODELS.items()}
