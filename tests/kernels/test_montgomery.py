"""The generic Montgomery field against big integers, at its bounds and on primes of no curve."""

import ctypes
import random
import signal
import subprocess
import sys
from itertools import count, product

import pytest
from ecdsa.numbertheory import is_prime

from tests.kernels.montgomery import Driver

# 22, 134 and 386 bits leave the limbs just their 6 spare bits; 64 and 256 leave the words none.
SIZES = [22, 64, 65, 134, 256, 386, 522]
LARGEST_LIMB = 4 * 2**27


def primes(bits):
    """The largest and the least of this size, a random one, and one far smaller."""
    starts = [(2**bits - 1, -2), (2 ** (bits - 1) + 1, 2)]
    starts.append((random.Random(bits).randrange(2 ** (bits - 1), 2**bits) | 1, -2))
    return [*(next(filter(is_prime, count(*start))) for start in starts), 5]


@pytest.mark.parametrize("bits", SIZES)
def test_words_agree_with_big_integers(tmp_path, bits, case_count):
    field, rng = Driver(tmp_path, bits, lanes=False), random.Random(bits)
    r = 2 ** (8 * field.size)
    for p in primes(bits):
        field.start(p)
        edges = [0, 1, p - 1, p - 2, p // 2, p // 2 + 1, (r - 1) % p, (2**64 - 1) % p]
        drawn = [(rng.randrange(p), rng.randrange(p)) for _ in range(case_count // 10)]
        for a, b in [*product(edges, repeat=2), *drawn]:
            inverse = r * pow(a, -1, p) if a else 0
            answers = [each % p for each in (a + b, a - b, a * b * pow(r, -1, p), inverse)]
            assert field.call("words", 4, field.pack(a), field.pack(b)) == answers, (p, a, b)
        for a in (p, r - 1, rng.randrange(r)):
            assert field.call("to_montgomery", 1, field.pack(a)) == [a * r % p]


def value_of(limbs):
    return sum(limb << 28 * i for i, limb in enumerate(limbs))


def operands(p, size, rng):
    """Of magnitude 4: values up to 8 p, and as many low limbs as p allows at the largest size."""
    found = []
    for value in (8 * p, -8 * p, 0, p, rng.randint(-8 * p, 8 * p)):
        limbs = []
        for _ in range(size - 1):
            limbs.append(value % 2**28 + rng.randrange(-2, 2) * 2**28)
            value = (value - limbs[-1]) >> 28
        found.append([*limbs, value])
    low = (p.bit_length() - 1) // 28
    for signs in ([1] * low, [-1] * low, rng.choices((1, -1), k=low)):
        found.append([sign * LARGEST_LIMB for sign in signs] + [0] * (size - low))
    return found


@pytest.mark.parametrize("bits", SIZES)
def test_lanes_agree_with_big_integers(tmp_path, bits, case_count):
    field, rng = Driver(tmp_path, bits), random.Random(bits)
    size = -(-(bits + 6) // 28)
    for p, busy in product(primes(bits), range(1, 7)):
        field.start(p)
        for _ in range(case_count // 100):
            pairs = list(product(operands(p, size, rng), repeat=2))
            rng.shuffle(pairs)
            for at in range(0, len(pairs), busy):
                batch = pairs[at : at + busy]
                limbs = (ctypes.c_int32 * size * 2 * busy)(*(tuple(map(tuple, x)) for x in batch))
                field.library.products(limbs, len(batch))
                for (a, b), (result, _) in zip(batch, limbs, strict=False):
                    assert ((value_of(result) << 28 * size) - value_of(a) * value_of(b)) % p == 0
                    assert abs(value_of(result)) <= 2 * p
                    assert max(map(abs, result)) <= 2**27


@pytest.mark.parametrize(
    ("call", "assertion"),
    [
        ("words(bytes(32), word(P), word(1))", "words_less"),
        (f"products((c_int32 * 6)({LARGEST_LIMB + 1}), 1)", "HALF_LIMB"),
        ("products((c_int32 * 6)(0, 0, -257), 1)", "below >= 0"),
    ],
)
def test_a_checking_build_stops_just_past_a_bound(tmp_path, call, assertion):
    script = (
        f"from ctypes import *; field = CDLL({str(Driver(tmp_path, 64).path)!r}); P = 2**61 - 1\n"
        "word = lambda value: value.to_bytes(8, 'little')\n"
        f"field.start(word(P), word(0), word(1)); field.{call}"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path)
    assert ended.returncode == -signal.SIGABRT
    assert assertion in ended.stderr.decode()
