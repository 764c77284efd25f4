"""The reference for each curve of kernels/curves.json."""

from collections.abc import Callable
from functools import cache

from curvebench_worker.reference.binary_curve import BinaryCurve
from curvebench_worker.reference.group import CURVES, Group, Multiples
from curvebench_worker.reference.odd_curves import EdwardsCurve, WeierstrassCurve
from curvebench_worker.reference.x25519 import X25519

_BY_MODEL: dict[str, Callable[[str], Group]] = {
    "short-weierstrass": WeierstrassCurve,
    "twisted-edwards": EdwardsCurve,
    "binary-weierstrass": BinaryCurve,
}


@cache
def group_of(curve: str) -> Group:
    return X25519() if curve == "curve25519" else _BY_MODEL[CURVES[curve]["model"]](curve)


@cache
def multiples_of(curve: str, point: bytes) -> Multiples:
    """Shared, because all the kernels of a curve start from the same point."""
    group = group_of(curve)
    return Multiples(group, group.decode(point))
