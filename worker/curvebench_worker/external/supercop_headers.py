"""The macros and generated files that a SUPERCOP implementation is compiled with."""

import json
import re

from curvebench_worker.external.entry import ExternalEntry, Supercop

_NATIVE = ("-march=native", "-fwrapv", "-fPIC", "-fPIE")
_MEMBERS = ("", "_base", "_BYTES", "_SCALARBYTES", "_IMPLEMENTATION", "_VERSION")


def _identifier(text: str) -> str:
    return re.sub(r"\W", "_", text, flags=re.ASCII)


def _namespace(entry: ExternalEntry, supercop: Supercop) -> str:
    security = "constbranchindex" if entry.benchmark.constant_time else "timingleaks"
    return _identifier(f"{_path(supercop)}/{security}")


def _path(supercop: Supercop) -> str:
    return f"crypto_scalarmult/{supercop.primitive}/{supercop.implementation}"


def supercop_flags(entry: ExternalEntry, supercop: Supercop) -> list[str]:
    prefix = _namespace(entry, supercop)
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


def generated_headers(entry: ExternalEntry, supercop: Supercop, api: str) -> dict[str, str]:
    """The text of each, by file name."""
    prefix = _namespace(entry, supercop)
    primitive = _identifier(f"crypto_scalarmult_{supercop.primitive}")
    own = re.sub(r"\bCRYPTO_(?!NAMESPACE|SHARED_NAMESPACE|ALIGN\b)", f"{prefix}_", api)
    declarations = f"""{own}

#define {prefix}_IMPLEMENTATION {json.dumps(_path(supercop), ensure_ascii=False)}
#ifndef {prefix}_VERSION
#define {prefix}_VERSION "-"
#endif

#ifndef __ASSEMBLER__
#ifdef __cplusplus
extern "C" {{
#endif
int {prefix}(unsigned char *, const unsigned char *, const unsigned char *);
int {prefix}_base(unsigned char *, const unsigned char *);
#ifdef __cplusplus
}}
#endif
#endif
"""
    include = f'#include "{primitive}.h"\n'
    name = f'#define crypto_scalarmult_PRIMITIVE "{_identifier(supercop.primitive)}"\n'
    headers = {
        primitive: declarations + _aliases(primitive, prefix),
        f"{primitive}_publicinputs": include + _aliases(f"{primitive}_publicinputs", prefix),
        "crypto_scalarmult": include + _aliases("crypto_scalarmult", primitive) + name,
    }
    return {
        f"{stem}.h": f"#ifndef {stem}_H\n#define {stem}_H\n{text}#endif\n"
        for stem, text in headers.items()
    }


def _aliases(alias: str, name: str) -> str:
    return "".join(f"#define {alias}{member} {name}{member}\n" for member in _MEMBERS)


def adapter_source(entry: ExternalEntry, supercop: Supercop) -> str:
    return (
        '#include "crypto_scalarmult.h"\n'
        f"#define REVERSES {supercop.little_endian:d}\n"
        f"#define IS_X25519 {entry.benchmark.curve == 'curve25519':d}\n"
        f'#include "{entry.recipe.source}"\n'
    )
