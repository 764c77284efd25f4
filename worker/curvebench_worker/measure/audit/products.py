"""Checks every scalar multiplication of every launch, for the price of a few.

Each call multiplies the last result, so a lane ends at its first point times the product of its
scalars. That point has prime order, which makes each later call one-to-one: a wrong point stays
wrong. Two faults can fade all the same: an added point of small order, which an even scalar
removes, and another encoding of the right point. For those, the recorded outputs are examined too.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from curvebench.record import Check
from curvebench_worker.failure import KernelError
from curvebench_worker.measure.audit.trail import Kernel, Trail, calls_in
from curvebench_worker.reference.groups import multiples_of

# A fault in one output of 64 escapes so many with probability 0.03%.
_EXAMINED_OUTPUTS = 512
# Errors of small order can cancel in one sum, but hardly in all of these.
_SEPARATE_SUMS = 16
_MOST_REPEATED_CALLS, _REPEATED_AT_ONCE = 512, 32


class _Product(NamedTuple):
    """An output, and the multiple of the first point that it should be."""

    output: bytes
    multiple: int
    trail: Trail
    lane: int
    call: int


def check_products(kernel: Kernel, trails: Sequence[Trail]) -> Check:
    checker = _Checker(kernel, trails[0].start)
    last: list[_Product] = []
    examined: list[_Product] = []
    for trail in trails:
        wants_more = len(examined) < _EXAMINED_OUTPUTS
        for products in checker.products(trail, trail.first_recorded if wants_more else None):
            last.append(products[-1])
            examined += products * wants_more
    if wrong := checker.wrong_among(last) or checker.stray_among(examined):
        detail = checker.explain(wrong)
        return Check(method="reference", outcome="failed", count=calls_in(trails), detail=detail)
    bits = checker.scalar_bits
    cut = f"It reads the low {bits} bits of a scalar." if bits < checker.group.scalar_bits else None
    return Check(method="reference", outcome="passed", count=calls_in(trails), detail=cut)


class _Checker:
    def __init__(self, kernel: Kernel, start: bytes) -> None:
        self._kernel, self._start = kernel, start
        self._times = multiples_of(kernel.entry.benchmark.curve, start)
        self.group = self._times.group
        self.scalar_bits = self._bits_read()

    def products(self, trail: Trail, since: int | None) -> Iterator[list[_Product]]:
        """For each lane, those from this call on, or only the last."""
        first = trail.calls - 1 if since is None else since
        for lane, scalars in enumerate(trail.fresh()):
            multiples = islice(enumerate(self._multiples(scalars)), first, None)
            yield [
                _Product(trail.output(call, lane), k, trail, lane, call) for call, k in multiples
            ]

    def wrong_among(self, products: Sequence[_Product]) -> _Product | None:
        if self._are_right(products):
            return None
        while half := len(products) // 2:
            products = products[half:] if self._are_right(products[:half]) else products[:half]
        return products[0]

    def stray_among(self, products: Sequence[_Product]) -> _Product | None:
        """One that is not the proper encoding of a point of the prime subgroup."""
        if self.group.decoding_proves_subgroup:
            return next((each for each in products if not self._decodes(each.output)), None)
        found = (self.wrong_among(products[at::_SEPARATE_SUMS]) for at in range(_SEPARATE_SUMS))
        return next(filter(None, found), None)

    def explain(self, wrong: _Product) -> str:
        with suppress(KernelError):
            if found := self._first_wrong_call(wrong):
                return found
        return (
            f"A timed call was wrong: {wrong.trail.place(wrong.lane)} should have reached "
            f"{self._encoded(wrong.multiple).hex()} at call {wrong.call + 1}, and had "
            f"{wrong.output.hex()}. Repeating its calls in a new process did not show which."
        )

    def _multiples(self, scalars: Sequence[bytes]) -> Iterator[int]:
        read, mask, order = self.group.read_scalar, (1 << self.scalar_bits) - 1, self.group.order
        multiple = 1
        for scalar in scalars:
            multiple = multiple * (read(scalar) & mask) % order
            yield multiple

    def _encoded(self, multiple: int) -> bytes:
        return self.group.encode(self._times(multiple))

    def _are_right(self, products: Sequence[_Product]) -> bool:
        if self.group.is_x_only:
            return all(each.output == self._encoded(each.multiple) for each in products)
        try:
            total = self.group.total(self.group.decode(each.output) for each in products)
        except ValueError:
            return False
        return total == self._times(sum(each.multiple for each in products))

    def _decodes(self, output: bytes) -> bool:
        with suppress(ValueError):
            self.group.decode(output)
            return True
        return False

    def _bits_read(self) -> int:
        """Other people's code may ignore the bits that no scalar below the order has."""
        group = self.group
        needed = min(group.scalar_bits, group.order.bit_length())
        choices = range(needed, 8 * group.scalar_size + 1)
        if self._kernel.entry.is_ours or group.is_x_only or len(choices) == 1:
            return group.scalar_bits
        scalar = b"\xff\xff".ljust(group.scalar_size, b"\x5a")
        [answer] = self._kernel.answers([scalar + self._start])
        for bits in choices:
            if self._encoded(int.from_bytes(scalar) % (1 << bits)).hex() == answer:
                return bits
        return group.scalar_bits

    def _first_wrong_call(self, wrong: _Product) -> str | None:
        scalars = wrong.trail.fresh()[wrong.lane][: min(wrong.call + 1, _MOST_REPEATED_CALLS)]
        multiples, points, lanes = self._multiples(scalars), [self._start], self._kernel.lanes
        for first in range(0, len(scalars), _REPEATED_AT_ONCE):
            points += map(self._encoded, islice(multiples, _REPEATED_AT_ONCE))
            calls = range(first, len(points) - 1)
            # Inputs take the lanes in turn, so one of each call's copies gets the same lane.
            inputs = [scalars[call] + points[call] for call in calls for _ in range(lanes)]
            answers = self._kernel.answers(inputs)[wrong.lane :: lanes]
            for call, got in zip(calls, answers, strict=True):
                if got != (expected := points[call + 1].hex()):
                    return (
                        f"A timed call was wrong: {wrong.trail.place(wrong.lane, call)}. For "
                        f"{scalars[call].hex()} {points[call].hex()}, expected {expected}, "
                        f"got {got}.{self._hint(scalars[call])}"
                    )
        return None

    def _hint(self, scalar: bytes) -> str:
        is_long = not self.group.is_x_only and int.from_bytes(scalar) >= self.group.order
        return " Timed scalars are any bytes, and this one is not below the order." * is_long
