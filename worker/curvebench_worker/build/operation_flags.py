"""The macros through which kernels/operation/call.h learns what operations.toml says."""

from collections.abc import Mapping

from curvebench.core.operations import MESSAGE, MESSAGE_BYTES, OPERATIONS, SCHEMES, Role
from curvebench.record import Benchmark

_PARTS = ("secret", "public", MESSAGE, "shared", "signature")


def scheme_flags(benchmark: Benchmark) -> list[str]:
    scheme = SCHEMES[benchmark.curve]
    return [
        f"-DCURVE_{benchmark.curve.upper()}",
        f"-DCB_CURVE={benchmark.curve}",
        *(f"-DCB_{_identifier(trait).upper()}" for trait in scheme.traits),
        *operation_flags(benchmark, scheme.bytes),
    ]


def operation_flags(
    benchmark: Benchmark, sizes: Mapping[str, int | str], unusual: Mapping[str, Role] | None = None
) -> list[str]:
    """A size may be an expression in C. `unusual` has the inputs whose role is another here."""
    operation = OPERATIONS[benchmark.operation]
    roles: dict[str, str] = {
        **operation.inputs,
        **(unusual or {}),
        operation.output or "": "output",
    }
    sizes = {MESSAGE: MESSAGE_BYTES, **sizes}
    return [
        f"-DCB_TIMED={_identifier(benchmark.operation)}",
        f"-DCB_CONSTANT_TIME={benchmark.constant_time:d}",
        *(f"-DCB_{part.upper()}=CB_AS_{roles.get(part, 'unused').upper()}" for part in _PARTS),
        # C has no empty arrays.
        *(f"-DCB_{part.upper()}_BYTES={sizes.get(part, 1)}" for part in _PARTS),
    ]


def _identifier(name: str) -> str:
    return name.replace("-", "_")
