from functools import partial

from ecdsa.ellipticcurve import INFINITY, PointJacobi

from tests.kernels.models import Model
from tests.kernels.reference import CURVES, PrimeCurve


def decode(curve, given):
    x, y = int.from_bytes(given[: curve.size]), int.from_bytes(given[curve.size :])
    return PointJacobi(curve.generator.curve(), x, y, 1) if x or y else INFINITY


def add_pair(curve, given):
    """P + Q, then Q + (P + Q). The Z coordinate that comes first changes neither."""
    p, q = (decode(curve, given[at * curve.size : (at + 2) * curve.size]) for at in (1, 3))
    return bytes.fromhex(curve.encode(p + q) + curve.encode(p + q + q))


def given(curve, z, *multiples):
    points = (curve.generator * abs(k) for k in multiples)
    signed = (-point if k < 0 else point for point, k in zip(points, multiples, strict=True))
    return z + bytes.fromhex("".join(map(curve.encode, signed)))


def draw(curve, rng):
    return given(curve, rng.randbytes(curve.size), *(rng.randrange(1, 2**32) for _ in "pq"))


def model(curve):
    # Equal, opposite, opposite in the second addition, and the identity on either side or both.
    pairs = [(5, 5), (5, -5), (-10, 5), (0, 5), (5, 0), (0, 0)]
    edges = [given(curve, b"\xff" * curve.size, *pair) for pair in pairs]
    edges.append(given(curve, bytes(curve.size), 1, 2))
    return Model(partial(draw, curve), partial(add_pair, curve), edges)


MODELS = {
    f"{id_}.add-pair": model(PrimeCurve(id_))
    for id_, spec in CURVES.items()
    if "massolino" in spec["papers"]
}
