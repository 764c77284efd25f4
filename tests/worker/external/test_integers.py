"""The integer headers that SUPERCOP implementations include, against Python's integers."""

import ctypes
import random
import subprocess

import pytest

from curvebench.core.resources import KERNELS

TYPES = [(sign, bits) for sign in ("int", "uint") for bits in (8, 16, 32, 64)]


def model(x, y, sign, bits):
    """Each function's value, by the C expression that calls it. T stands for the type."""
    pattern, place = x % 2**bits, y % bits
    swapped = int.from_bytes(pattern.to_bytes(bits // 8, "little"), "big")
    tests = {
        "bottombit_?(x)": x & 1,
        "topbit_?(x)": pattern >> (bits - 1),
        "bitmod_?(x, y)": pattern >> place & 1,
        f"bitinrangepublicpos_?(x, y & {bits - 1})": pattern >> place & 1,
        "zero_?(x)": x == 0,
        "nonzero_?(x)": x != 0,
        "equal_?(x, y)": x == y,
        "unequal_?(x, y)": x != y,
        "smaller_?(x, y)": x < y,
        "leq_?(x, y)": x <= y,
    }
    if sign == "int":
        tests |= {"negative_?(x)": x < 0, "positive_?(x)": x > 0}
    values = {
        "T_shlmod(x, y)": x << place,
        "T_shrmod(x, y)": x >> place,
        "T_min(x, y)": min(x, y),
        "T_max(x, y)": max(x, y),
        "(a = x, b = y, T_minmax(&a, &b), a)": min(x, y),
        "b": max(x, y),
        "T_ones_num(x)": pattern.bit_count(),
        "T_bottomzeros_num(x)": (pattern & -pattern).bit_length() - 1 if pattern else bits,
        "(T_store(bytes, x), bytes[0])": x % 256,
        "T_load(bytes)": x,
        "T_load_bigendian(bytes)": swapped,
        "(T_store_bigendian(bytes, x), T_load(bytes))": swapped,
    }
    for call, bit in tests.items():
        values |= {"T_" + call.replace("?", "01"): +bit, "T_" + call.replace("?", "mask"): -bit}
    return {call: value % 2**bits for call, value in values.items()}


def driver(sign, bits):
    calls = "".join(f"*out++ = (uint{bits}_t){call};\n" for call in model(0, 0, sign, bits))
    return f"""#include "crypto_{sign}{bits}.h"
        void all_{sign}{bits}(uint64_t *out, uint64_t first, uint64_t second) {{
            T x = first, y = second, a, b;
            unsigned char bytes[8];
            {calls}
        }}
    """.replace("T", f"crypto_{sign}{bits}")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_every_function_of_every_type(tmp_path, compiler):
    flags = ["-O2", "-std=c89", "-Wall", "-Werror", "-shared", "-fPIC", "-x", "c", "-"]
    subprocess.run(
        [compiler, f"-I{KERNELS}/supercop/include", *flags, "-o", tmp_path / "all.so"],
        input="".join(driver(*each) for each in TYPES).encode(),
        check=True,
    )
    library, draw = ctypes.CDLL(tmp_path / "all.so"), random.Random(1)
    for sign, bits in TYPES:
        low = -(2 ** (bits - 1)) if sign == "int" else 0
        edges = [0, 1, 2, bits, 2 ** (bits - 1) - 1, 2 ** (bits - 1), 2**bits - 1]
        patterns = [*edges, *(draw.getrandbits(bits) for _ in range(12))]
        numbers = [(pattern - low) % 2**bits + low for pattern in patterns]
        for x, y in ((x, y) for x in numbers for y in numbers):
            expected = model(x, y, sign, bits)
            got = (ctypes.c_uint64 * len(expected))()
            library[f"all_{sign}{bits}"](got, ctypes.c_uint64(x), ctypes.c_uint64(y))
            assert dict(zip(expected, got, strict=True)) == expected, (sign, bits, x, y)
