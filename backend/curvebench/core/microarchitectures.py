"""Names for CPUID signatures, and what the contention probe should read on each."""

from collections.abc import Container
from dataclasses import dataclass


@dataclass(frozen=True)
class Microarchitecture:
    name: str
    issue_width: int | None = None
    """NOPs per cycle that a quiet core reaches at least."""
    width_measured: bool = False
    """The probe was seen to reach that width, so a floor must lie closer to it."""


def _models(*spans: tuple[int, int]) -> set[int]:
    return {model for first, last in spans for model in range(first, last + 1)}


_ANY = range(256)
_Row = tuple[int, Container[int], Microarchitecture]

_ZEN_5 = _models((0x00, 0x2F), (0x40, 0x4F), (0x60, 0x7F), (0xD0, 0xD7))
_ZEN_6 = _models((0x50, 0x5F), (0x80, 0xAF), (0xC0, 0xCF), (0xD8, 0xEF))

_AMD: list[_Row] = [
    (0x0F, _ANY, Microarchitecture("K8")),
    (0x10, _ANY, Microarchitecture("K10")),
    (0x15, _ANY, Microarchitecture("Bulldozer family")),
    (0x17, _models((0x00, 0x2F), (0x50, 0x5F)), Microarchitecture("Zen", 4)),
    (0x17, _models((0x30, 0x4F), (0x60, 0xAF)), Microarchitecture("Zen 2", 5)),
    (0x19, _models((0x00, 0x0F), (0x20, 0x5F)), Microarchitecture("Zen 3", 6, True)),
    (0x19, _models((0x10, 0x1F), (0x60, 0xAF)), Microarchitecture("Zen 4", 12, True)),
    (0x1A, _ZEN_5, Microarchitecture("Zen 5", 8, True)),
    (0x1A, _ZEN_6, Microarchitecture("Zen 6")),
]

# With Wildcat Lake, which has the same cores.
_PANTHER_LAKE = {0xCC, 0xD5, 0xE5}

_INTEL: list[_Row] = [
    (6, {0x0F, 0x16, 0x17, 0x1D}, Microarchitecture("Core 2")),
    (6, {0x1C, 0x26}, Microarchitecture("Bonnell")),
    (6, {0x1A, 0x1E, 0x1F, 0x2E}, Microarchitecture("Nehalem")),
    (6, {0x25, 0x2C, 0x2F}, Microarchitecture("Westmere")),
    (6, {0x2A, 0x2D}, Microarchitecture("Sandy Bridge", 4)),
    (6, {0x3A, 0x3E}, Microarchitecture("Ivy Bridge", 4)),
    (6, {0x3C, 0x3F, 0x45, 0x46}, Microarchitecture("Haswell", 4)),
    (6, {0x3D, 0x47, 0x4F, 0x56}, Microarchitecture("Broadwell", 4)),
    (6, {0x4E, 0x55, 0x5E, 0x8E, 0x9E, 0xA5, 0xA6}, Microarchitecture("Skylake", 4)),
    (6, {0x66}, Microarchitecture("Palm Cove", 4)),
    (6, {0x6A, 0x6C, 0x7D, 0x7E}, Microarchitecture("Sunny Cove", 5)),
    (6, {0x8C, 0x8D}, Microarchitecture("Willow Cove", 5)),
    (6, {0xA7}, Microarchitecture("Cypress Cove", 5)),
    (6, {0x8F, 0x97, 0x9A}, Microarchitecture("Golden Cove", 6)),
    (6, {0xB7, 0xBA, 0xBF, 0xCF, 0xD7}, Microarchitecture("Raptor Cove", 6, True)),
    (6, {0xAA, 0xAC, 0xAD, 0xAE, 0xB5}, Microarchitecture("Redwood Cove", 6)),
    (6, {0xBD, 0xC5, 0xC6}, Microarchitecture("Lion Cove", 8)),
    (6, _PANTHER_LAKE, Microarchitecture("Cougar Cove", 8)),
    (18, {0x01, 0x03}, Microarchitecture("Coyote Cove")),
    (19, {0x01}, Microarchitecture("Panther Cove")),
    (6, {0xBE}, Microarchitecture("Gracemont")),
    (6, {0xAF, 0xB6}, Microarchitecture("Crestmont")),
    (6, {0xDD}, Microarchitecture("Darkmont")),
]

_INTEL_SMALL_CORES: list[_Row] = [
    (6, {0x97, 0x9A, 0xB7, 0xBA, 0xBE, 0xBF}, Microarchitecture("Gracemont")),
    (6, {0xAA, 0xAC, 0xB5}, Microarchitecture("Crestmont")),
    (6, {0xBD, 0xC5, 0xC6}, Microarchitecture("Skymont")),
    (6, _PANTHER_LAKE, Microarchitecture("Darkmont")),
    (18, {0x01, 0x03}, Microarchitecture("Arctic Wolf")),
]

_INTEL_LOW_POWER_CORES: list[_Row] = [
    (6, {0xAA, 0xAC, 0xB5, 0xC5}, Microarchitecture("Crestmont LP")),
    (6, _PANTHER_LAKE, Microarchitecture("Darkmont LP")),
    (18, {0x01, 0x03}, Microarchitecture("Arctic Wolf LP")),
]

_TABLES = {
    ("AuthenticAMD", None): _AMD,
    ("GenuineIntel", None): _INTEL,
    ("GenuineIntel", "core"): _INTEL,
    ("GenuineIntel", "atom"): _INTEL_SMALL_CORES,
    ("GenuineIntel", "lowpower"): _INTEL_LOW_POWER_CORES,
}
NAMES = frozenset(found.name for rows in _TABLES.values() for *_, found in rows)


def family_and_model(signature: int) -> tuple[int, int]:
    """From EAX of CPUID's leaf 1."""
    family, model = signature >> 8 & 0xF, signature >> 4 & 0xF
    if family in (6, 15):
        model |= signature >> 12 & 0xF0
    if family == 15:
        family += signature >> 20 & 0xFF
    return family, model


def find_microarchitecture(
    vendor: str, family: int | None, model: int | None, core_type: str | None
) -> Microarchitecture | None:
    rows = _TABLES.get((vendor, core_type), [])
    return next((found for of, models, found in rows if of == family and model in models), None)
