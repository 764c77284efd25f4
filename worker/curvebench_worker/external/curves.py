"""The names by which people call our curves."""

import re

from curvebench.core.curves import Curve, built_in_curves

_ALIASES = {
    "x25519": "curve25519",
    "nistp256": "p256",
    "prime256v1": "p256",
    "secp256r1": "p256",
}


def known_curve(name: str) -> Curve | None:
    plain = re.sub(r"[ _-]", "", name.lower())
    id_ = _ALIASES.get(plain, plain)
    return next((curve for curve in built_in_curves() if curve.id == id_), None)


def sizes_of(curve: Curve) -> tuple[int, int]:
    """The bytes of a scalar, and of a point."""
    facts = curve.model_dump()
    return facts["scalar_bytes"], facts["point_bytes"]
