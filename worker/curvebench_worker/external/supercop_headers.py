"""The macros and generated files that a SUPERCOP implementation is compiled with."""

import json
import re

from curvebench.core.operations import MESSAGE_BYTES, Role
from curvebench_worker.build.operation_flags import operation_flags, scheme_flags
from curvebench_worker.external.entry import ExternalEntry, Supercop
from curvebench_worker.external.supercop_interfaces import CRYPTO_SCALARMULT, CRYPTO_SIGN
from curvebench_worker.measure.harness import SEED_BYTES

_NATIVE = ("-march=native", "-fwrapv", "-fPIC", "-fPIE")
_OWN_MACRO = r"\bCRYPTO_(?!NAMESPACE|SHARED_NAMESPACE|ALIGN\b)"


def _identifier(text: str) -> str:
    return re.sub(r"\W", "_", text, flags=re.ASCII)


def _namespace(supercop: Supercop) -> str:
    security = "constbranchindex" if supercop.is_constant_time else "timingleaks"
    return _identifier(f"{supercop.path}/{security}")


def primitive_name(supercop: Supercop) -> str:
    """Under which others call it."""
    return _identifier(f"{supercop.interface.name}_{supercop.primitive}")


def supercop_flags(supercop: Supercop) -> list[str]:
    prefix = _namespace(supercop)
    return [
        *_NATIVE,
        "-DSUPERCOP",
        "-DCRYPTO_ALIGN(n)=__attribute__((aligned(n)))",
        *(
            flag
            for lead in ("", "_")
            for flag in (
                f"-D{lead}CRYPTO_NAMESPACETOP={lead}{prefix}",
                f"-D{lead}CRYPTO_NAMESPACE(name)={lead}{prefix}_##name",
                f"-D{lead}CRYPTO_SHARED_NAMESPACE(name)={lead}{prefix}_##name",
            )
        ),
    ]


def generated_headers(supercop: Supercop, api: str) -> dict[str, str]:
    """The text of each, by file name. The last is for its own sources alone."""
    prefix, primitive, interface = (
        _namespace(supercop),
        primitive_name(supercop),
        supercop.interface,
    )
    constants = ["IMPLEMENTATION", "VERSION", *re.findall(rf"{_OWN_MACRO}(\w+)", api)]
    constants += (name.removeprefix("CRYPTO_") for name in interface.sizes)
    members = list(dict.fromkeys([*interface.functions, *(f"_{name}" for name in constants)]))
    declarations = f"""{re.sub(_OWN_MACRO, f"{prefix}_", api)}

#define {prefix}_IMPLEMENTATION {json.dumps(supercop.path, ensure_ascii=False)}
#ifndef {prefix}_VERSION
#define {prefix}_VERSION "-"
#endif

#ifndef __ASSEMBLER__
#ifdef __cplusplus
extern "C" {{
#endif
{interface.prototypes(prefix)}#ifdef __cplusplus
}}
#endif
#endif
"""

    def aliases(alias: str, name: str) -> str:
        return "".join(f"#define {alias}{member} {name}{member}\n" for member in members)

    include = f'#include "{primitive}.h"\n'
    name = f'#define {interface.name}_PRIMITIVE "{_identifier(supercop.primitive)}"\n'
    headers = {
        primitive: declarations + aliases(primitive, prefix),
        f"{primitive}_publicinputs": include + aliases(f"{primitive}_publicinputs", prefix),
        interface.name: include + aliases(interface.name, primitive) + name,
    }
    return {
        f"{stem}.h": f"#ifndef {stem}_H\n#define {stem}_H\n{text}#endif\n"
        for stem, text in headers.items()
    }


def test_source(supercop: Supercop, *, wraps_main: bool) -> str:
    return (
        f'#include "{supercop.interface.name}.h"\n'
        f'#define ENTRY_POINT "{"__wrap_" * wraps_main}main"\n'
        f'#include "supercop/tests/{supercop.interface.stem}.h"\n'
    )


def adapter_source(entry: ExternalEntry, supercop: Supercop) -> str:
    return (
        f'#include "{supercop.interface.name}.h"\n'
        f"#define REVERSES {supercop.little_endian:d}\n"
        f"#define IS_X25519 {entry.benchmark.curve == 'curve25519':d}\n"
        f"#define OWN_ENCODING {not entry.recipe.follows_scheme:d}\n"
        f'#include "{entry.recipe.source}"\n'
    )


def adapter_flags(entry: ExternalEntry, supercop: Supercop) -> list[str]:
    benchmark, name = entry.benchmark, supercop.interface.name
    if supercop.interface is CRYPTO_SCALARMULT:
        return []
    if entry.recipe.follows_scheme:
        return scheme_flags(benchmark)
    sizes: dict[str, int | str] = {"secret": SEED_BYTES, "public": f"{name}_PUBLICKEYBYTES"}
    if supercop.interface is CRYPTO_SIGN:
        sizes["signature"] = f"(sizeof(long long)+{MESSAGE_BYTES}+{name}_BYTES)"
        return ["-DCB_RANDOMISED", *operation_flags(benchmark, sizes)]
    sizes["shared"] = f"{name}_BYTES"
    # kernels/supercop/adapters/dh.h says why.
    roles: dict[str, Role] = {}
    if benchmark.operation == "shared-secret" and not benchmark.constant_time:
        sizes["secret"], roles["secret"] = f"{name}_SECRETKEYBYTES", "supplied"
    return operation_flags(benchmark, sizes, roles)
