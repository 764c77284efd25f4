"""Files to import. Their figures are made up."""

import io

from curvebench.importers.reading import read_file
from curvebench.protocol.imports import ImportOptions

COMPILER = "gcc_-march=native_-O3_-fomit-frame-pointer"
HASWELL_CPUID = "GenuineIntel-000306c3-bfebfbff_"
SANDY = "curve25519.scalarmult.ext-import-supercop-sandy2x"
FAST = "curve25519.scalarmult.ext-import-example-fast"
HEADER = "paper,implementation,curve,processor,cycles,unit,clock"


def read(data, limit_mib=64, **options):
    content = data.encode() if isinstance(data, str) else data
    return read_file(io.BufferedReader(io.BytesIO(content)), ImportOptions(**options), limit_mib)


def results(data, **options):
    return {each.benchmark: each for run in read(data, **options).runs for each in run.results}


def one_row(cycles="159000", unit="", clock="core", name="fast"):
    return f"{HEADER}\nExample,{name},curve25519,Haswell,{cycles},{unit},{clock}\n"


def absolute(samples):
    return " ".join(map(str, [sorted(samples)[len(samples) // 2], *samples]))


def offsets(samples):
    ordered, count = sorted(samples * 8), len(samples)
    centre = round(sum(ordered[3 * count : 5 * count]) / (2 * count))
    return f"{centre} {''.join(f'{each - centre:+}' for each in samples)}"


def block(
    *measurements,
    name="sandy2x",
    operation="crypto_scalarmult",
    primitive="curve25519/constbranchindex",
    host="box",
    date="20250102",
    cpuid=HASWELL_CPUID,
    counter="amd64-pmc",
    compiler=COMPILER,
    outcome="ok",
):
    """SUPERCOP's lines for one implementation. A measurement is such as `cycles - 102 110`."""
    path = f"{operation}/{primitive.partition('/')[0]}/{name}"
    records = [
        f"fromcompiler {path} {compiler} try.c warning: cycles - 1",
        f"try aa/bb {outcome} 999999 88888888 3400000000 {path} {compiler}",
        f"implementation {path} -",
        "scalarbytes 32",
        f"cpuid {cpuid}",
        f"cpucycles_implementation {counter}",
        f"compiler {compiler} 12.2.0",
        *measurements,
    ]
    return "".join(f"20241022 {host} amd64 {date} {operation} {primitive} {r} \n" for r in records)


def kem_block():
    lines = ("keypair_cycles - 45844", "keypair_randombytes - 64", "dec_randomcalls - 0")
    return block(*lines, operation="crypto_kem", primitive="kyber768/constbranchindex", name="avx2")
