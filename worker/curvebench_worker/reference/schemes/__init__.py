"""The reference for each scheme of kernels/operations.toml."""

from collections.abc import Callable
from functools import cache

from curvebench.core.operations import SCHEMES
from curvebench_worker.reference.schemes.ed25519 import Ed25519
from curvebench_worker.reference.schemes.keys import Keys
from curvebench_worker.reference.schemes.sec1 import Sec1
from curvebench_worker.reference.schemes.x25519 import X25519Exchange

_BY_NAME: dict[str, Callable[[str], Keys]] = {
    "x25519": X25519Exchange,
    "ed25519": Ed25519,
    "sec1": Sec1,
}


@cache
def reference_of(curve: str) -> Keys:
    return _BY_NAME[SCHEMES[curve].reference](curve)
