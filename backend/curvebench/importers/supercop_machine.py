"""What a SUPERCOP file says of its processor and its counter."""

import re

from curvebench.core.microarchitectures import family_and_model, find_microarchitecture
from curvebench.importers.records import unidentified
from curvebench.record import Processor
from curvebench.record.fields import Clock

_CPUID = re.compile(r"(\w{1,12})-([0-9a-f]{8})(?:-(\w{1,16}))?-[0-9a-f]{8}_?", re.ASCII)
# The top byte of CPUID leaf 0x1a.
_CORE_TYPES = {"20": "atom", "40": "core"}
_CLOCKS: dict[str, Clock] = {
    "amd64-pmc": "pmu",
    "amd64-pmcff": "pmu",
    "amd64-perfpmc": "pmu",
    "amd64-perfpmcff": "pmu",
    "default-perfevent": "pmu",
    "amd64-tsc": "tsc",
    "amd64-tscasm": "tsc",
    "amd64rdpmc": "pmu",
    "perfevent": "pmu",
    # Older names. Each reads the TSC, and they differ in where they find its frequency.
    "amd64cpuinfo": "tsc",
    "amd64cpuspeed": "tsc",
    "amd64tscfreq": "tsc",
    "x86cpuinfo": "tsc",
    "x86cpuspeed": "tsc",
    "x86tscfreq": "tsc",
    "x86-tsc": "tsc",
    "x86-tscasm": "tsc",
}


def clock_of(counter: str | None) -> Clock:
    return _CLOCKS.get(counter or "", "unknown")


def processor_of(cpuid: str, host: str, abi: str) -> Processor:
    match = _CPUID.fullmatch(cpuid)
    if not match:
        return unidentified(f"{abi} processor of {host}")
    vendor, signature, core = match[1], int(match[2], 16), match[3]
    family, model = family_and_model(signature)
    core_type = _CORE_TYPES.get(core[:2], core) if core and core.strip("0") else None
    found = find_microarchitecture(vendor, family, model, core_type)
    # Without its type, a hybrid's core may be either kind.
    if not core_type and find_microarchitecture(vendor, family, model, "atom") not in (None, found):
        found = None
    return Processor(
        vendor=vendor,
        family=family,
        model=model,
        core_type=core_type,
        stepping=signature & 0xF,
        microarchitecture=found.name if found else None,
    )
