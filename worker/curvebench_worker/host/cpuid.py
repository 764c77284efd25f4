"""Decodes the output of kernels/inspect/cpuid.c."""

import struct
from dataclasses import dataclass

from curvebench.core.microarchitectures import family_and_model

_EAX, _EBX, _ECX, _EDX = range(4)
_SAVED_STATE = 0xFFFFFFFF
_YMM, _ZMM = 0x06, 0xE6

# Named as compilers name them: leaf, register, bit, and the registers that the system must save.
_FEATURES = {
    "ssse3": (1, _ECX, 9, 0),
    "sse4.1": (1, _ECX, 19, 0),
    "pclmul": (1, _ECX, 1, 0),
    "avx": (1, _ECX, 28, _YMM),
    "fma": (1, _ECX, 12, _YMM),
    "bmi": (7, _EBX, 3, 0),
    "bmi2": (7, _EBX, 8, 0),
    "adx": (7, _EBX, 19, 0),
    "avx2": (7, _EBX, 5, _YMM),
    "gfni": (7, _ECX, 8, 0),
    "vpclmulqdq": (7, _ECX, 10, _YMM),
    "avx512f": (7, _EBX, 16, _ZMM),
    "avx512dq": (7, _EBX, 17, _ZMM),
    "avx512bw": (7, _EBX, 30, _ZMM),
    "avx512vl": (7, _EBX, 31, _ZMM),
    "avx512ifma": (7, _EBX, 21, _ZMM),
    "avx512vbmi": (7, _ECX, 1, _ZMM),
}

_QEMU = "TCGTCGTCGTCG"
_HYPERVISORS = {
    "": "unknown",
    "KVMKVMKVM": "KVM",
    "Microsoft Hv": "Hyper-V",
    _QEMU: "QEMU TCG",
    "VBoxVBoxVBox": "VirtualBox",
    "VMwareVMware": "VMware",
    "XenVMMXenVMM": "Xen",
}


@dataclass(frozen=True)
class Cpuid:
    vendor: str
    family: int
    model: int
    stepping: int
    brand: str
    features: list[str]
    hypervisor: str | None
    is_qemu: bool
    """Its emulator signs the hypervisor's leaf even when it hides the hypervisor's bit."""


def _text(*registers: int) -> str:
    raw = struct.pack(f"<{len(registers)}I", *registers)
    return " ".join(raw.replace(b"\0", b" ").decode("ascii", errors="replace").split())


def decode_cpuid(listing: str) -> Cpuid:
    rows = ([int(word, 16) for word in line.split()] for line in listing.splitlines())
    leaves = {row[0]: row[1:] for row in rows}
    signature = leaves[1][_EAX]
    family, model = family_and_model(signature)
    in_guest = leaves[1][_ECX] >> 31
    hypervisor = _text(*leaves[0x40000000][_EBX:])
    return Cpuid(
        vendor=_text(*(leaves[0][register] for register in (_EBX, _EDX, _ECX))),
        family=family,
        model=model,
        stepping=signature & 15,
        brand=_text(*leaves[0x80000002], *leaves[0x80000003], *leaves[0x80000004]),
        features=[
            name
            for name, (leaf, register, bit, state) in _FEATURES.items()
            # A leaf above the highest one answers with another leaf's bits.
            if leaf <= leaves[0][_EAX]
            and leaves[leaf][register] >> bit & 1
            and leaves[_SAVED_STATE][_EAX] & state == state
        ],
        hypervisor=_HYPERVISORS.get(hypervisor, hypervisor) if in_guest else None,
        is_qemu=hypervisor == _QEMU,
    )


def find_emulator(cpuid: Cpuid, cpuinfo: dict[str, str]) -> str | None:
    if cpuid.is_qemu:
        return "QEMU"
    if "VirtualApple" in cpuid.brand or cpuinfo.get("vendor_id") == "VirtualApple":
        return "Rosetta"
    # A user-mode emulator invents CPUID, while Linux goes on describing the real processor.
    real = tuple(cpuinfo.get(name) for name in ("vendor_id", "cpu family", "model"))
    if cpuinfo and real != (cpuid.vendor, str(cpuid.family), str(cpuid.model)):
        return "a user-mode emulator"
    return None
