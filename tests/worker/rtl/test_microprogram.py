"""The microprogram against the paper's schedule, and the bounds that core.svh states."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import ceil

from curvebench_worker.rtl.core import SPARE_BITS
from tests.worker.rtl.microprogram import Instruction, constants, routines

# Massolino et al., Table 3: MM0 | MM1 | MM2.
TABLE_3 = """
t0 = X1 * X2   | t1 = Y1 * Y2  | t2 = Z1 * Z2
t3 = X1 + Y1   | t4 = X2 + Y2  | t5 = Y1 + Z1
t7 = X1 + Z1   | t8 = X2 + Z2  | t6 = Y2 + Z2
t9 = t3 * t4   | t11 = t7 * t8 | t10 = t5 * t6
t4 = t1 + t2   | t5 = t0 + t2  | t3 = t0 + t1
t6 = b3 * t2   | t8 = a * t2   | t2 = t9 - t3
               |               | t3 = t10 - t4
               |               | t4 = t11 - t5
               |               | t9 = t0 + t0
               |               | t10 = t9 + t0
t5 = b3 * t4   | t11 = a * t4  | t7 = t0 - t8
               |               | t9 = a * t7
t0 = t8 + t10  | t4 = t11 + t6 | t7 = t5 + t9
t5 = t1 - t4   | t6 = t1 + t4  |
t4 = t0 * t7   | t1 = t5 * t6  | t8 = t3 * t7
t11 = t0 * t2  | t9 = t2 * t5  | t10 = t3 * t6
Y1 = t1 + t4   | X1 = t9 - t8  | Z1 = t10 + t11
"""
OPERATIONS = {"*": "MUL", "+": "ADD", "-": "SUB"}
ADDITION = routines()["POINT_ADDITION"]


def test_the_addition_is_table_3_on_the_same_processors_in_the_same_order():
    printed = []
    for row in TABLE_3.strip().upper().splitlines():
        for processor, cell in enumerate(row.split("|")):
            if cell.strip():
                result, _, a, sign, b = cell.split()
                printed.append(Instruction(processor, result, a, OPERATIONS[sign], b))
    assert printed == ADDITION
    assert Counter(each.operation == "MUL" for each in ADDITION) == {True: 17, False: 23}


def test_each_routine_is_followed_by_a_return():
    starts = constants()
    spans = sorted((starts[name], len(routine)) for name, routine in routines().items())
    for (start, length), (following, _) in pairwise([*spans, (2**7, 0)]):
        assert start + length < following


def bounds_after_addition(coordinates, spare_bits):
    """In multiples of p: the sum's coordinates, the largest subtrahend and the largest value."""
    # a R and 3 b R are products of R^2 mod p with numbers below p and 3 p.
    bound = {"A": 1 + Fraction(1, 2**spare_bits), "B3": 1 + Fraction(3, 2**spare_bits)}
    bound |= {f"{axis}{point}": coordinates[axis] for axis in "XYZ" for point in "12"}
    subtrahend = largest = 0
    for _, result, a, operation, b in ADDITION:
        if operation == "SUB":
            subtrahend = max(subtrahend, bound[b])
        bound[result] = {
            "MUL": bound[a] * bound[b] / 2**spare_bits + 1,
            "ADD": bound[a] + bound[b],
            "SUB": bound[a] + 4,
        }[operation]
        largest = max(largest, bound[result])
    return {axis: bound[f"{axis}1"] for axis in "XYZ"}, subtrahend, largest


def settled_bounds(spare_bits):
    """Bounds that an addition cannot exceed if its operands keep them. None if they diverge."""
    coordinates = dict.fromkeys("XYZ", Fraction(2))
    while max(coordinates.values()) < 2**spare_bits:
        after, subtrahend, largest = bounds_after_addition(coordinates, spare_bits)
        if all(after[axis] <= coordinates[axis] for axis in "XYZ"):
            return max(coordinates.values()), subtrahend, largest
        coordinates = {axis: Fraction(ceil(100 * after[axis]), 100) for axis in "XYZ"}
    return None


def test_unreduced_values_keep_their_bounds_through_any_number_of_additions():
    coordinate, subtrahend, largest = settled_bounds(SPARE_BITS)
    assert coordinate < 7
    assert subtrahend < 4
    assert largest < 12


def test_one_spare_bit_fewer_would_give_no_bound():
    assert settled_bounds(SPARE_BITS - 1) is None
