from functools import partial
from random import Random

from curvebench_worker.reference.group import CURVES
from curvebench_worker.reference.models import Model
from curvebench_worker.reference.odd_curves import WeierstrassCurve


def add_pair(curve: WeierstrassCurve, given: bytes, steps: int) -> bytes:
    """P = P + Q, then Q = Q + P. The Z coordinate that comes first changes neither."""
    p, q = (curve.decode(given[at * curve.size : (at + 2) * curve.size]) for at in (1, 3))
    for _ in range(steps):
        p = curve.add(p, q)
        q = curve.add(q, p)
    return curve.encode(p) + curve.encode(q)


def given(curve: WeierstrassCurve, z: bytes, *multiples: int) -> bytes:
    x, y = curve.generator
    points = (curve.multiply(abs(k), (x, curve.p - y if k < 0 else y)) for k in multiples)
    return z + b"".join(map(curve.encode, points))


def draw(curve: WeierstrassCurve, rng: Random) -> bytes:
    return given(curve, rng.randbytes(curve.size), *(rng.randrange(1, 2**32) for _ in "pq"))


def model(curve: WeierstrassCurve) -> Model:
    # Equal, opposite, opposite in the second addition, and the identity on either side or both.
    pairs = [(5, 5), (5, -5), (-10, 5), (0, 5), (5, 0), (0, 0)]
    edges = [given(curve, b"\xff" * curve.size, *pair) for pair in pairs]
    edges.append(given(curve, bytes(curve.size), 1, 2))
    return Model(partial(draw, curve), partial(add_pair, curve), edges)


MODELS = {
    f"{id_}.add-pair": model(WeierstrassCurve(id_))
    for id_, spec in CURVES.items()
    if "massolino" in spec["papers"]
}
