"""The toolchains that build kernels with their assertions and a sanitiser."""

import re
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

_CHECKED = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
SANITISERS = {"checked": _CHECKED, "races": ("-fsanitize=thread",)}
# Optimising sanitised code takes three to twenty times as long as compiling it, and forced inlining
# serves only the optimiser.
_UNOPTIMISED = ("-O0", "-Dalways_inline=unused")


def sanitising(plain, sanitiser, *, optimise):
    """From the plain toolchain of the same compiler."""
    flags = ["-g1", "-DCB_CHECK", *SANITISERS[sanitiser], *(["-O1"] if optimise else _UNOPTIMISED)]
    if (plain.compiler, sanitiser) == ("clang", "checked"):
        flags += _clangs_shared_runtime()
    return replace(plain, name=f"{plain.name}-{sanitiser}", flags=tuple(flags))


def runs_longer_than_it_compiles(entry):
    """Unoptimised, on the hundreds of cases that a multiplication is given."""
    benchmark = entry.benchmark
    is_slow = benchmark.curve == "b409" or re.search("always-add|avx|fma", benchmark.id)
    return benchmark.operation == "scalarmult" and bool(is_slow)


@cache
def _clangs_shared_runtime():
    """Copying the static one into a program takes as long as compiling a small kernel."""
    command = ["clang", "-print-file-name=libclang_rt.asan-x86_64.so"]
    library = Path(subprocess.check_output(command, text=True).strip())
    if not library.is_absolute():
        return []
    return ["-shared-libsan", f"-Wl,-rpath,{library.parent}", "-Qunused-arguments"]
