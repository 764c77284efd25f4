"""The generic Montgomery field and its schedules, compiled with their checks for ctypes."""

import ctypes
import subprocess
from pathlib import Path

import pytest

from curvebench.core.resources import KERNELS


class Driver:
    def __init__(self, folder, bits, processors=6, lanes=True):
        if lanes and "avx2" not in Path("/proc/cpuinfo").read_text().split():
            pytest.skip("this processor lacks avx2")
        self.size = -(-bits // 64) * 8
        self.path = folder / f"montgomery-{bits}-{processors}-{lanes}.so"
        flags = ["-O1", "-DCB_CHECK", f"-DFE_BITS={bits}", f"-DPROCESSORS={processors}"]
        flags += ["-mavx2", "-DWITH_LANES"] * lanes
        source = Path(__file__).with_name("montgomery_driver.c")
        command = ["gcc", *flags, "-shared", "-fPIC", f"-I{KERNELS}", source, "-o", self.path]
        subprocess.run(command, check=True)
        self.library = ctypes.CDLL(self.path)

    def pack(self, *values):
        return b"".join(value.to_bytes(self.size, "little") for value in values)

    def start(self, p, a=0, b=1):
        self.library.start(*map(self.pack, (p, a, b)))

    def call(self, name, count, *arguments):
        """The `count` elements that the function writes."""
        out = ctypes.create_string_buffer(count * self.size)
        getattr(self.library, name)(out, *arguments)
        starts = range(0, len(out), self.size)
        return [int.from_bytes(out.raw[at : at + self.size], "little") for at in starts]
