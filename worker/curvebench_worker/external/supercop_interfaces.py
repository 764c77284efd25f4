"""SUPERCOP's operations, here called interfaces: those that we measure, and their subroutines."""

from dataclasses import dataclass, field
from typing import NamedTuple

from curvebench.core.operations import SCALARMULT

SMALL, BIG = CHECKSUMS = "checksumsmall", "checksumbig"
_TYPES = {
    "out": "unsigned char *",
    "in": "const unsigned char *",
    "size": "unsigned long long",
    "new-size": "unsigned long long *",
    "count": "long long",
    "array": "void *",
    "const-array": "const void *",
}


class Test(NamedTuple):
    rounds: int
    longest_message: int = 0


@dataclass(frozen=True)
class Interface:
    name: str
    functions: dict[str, str]
    """The arguments of each, by the suffix of its name."""
    returns: str = "int"
    tests: dict[str, Test] = field(default_factory=dict)
    """By the file of their checksum. kernels/supercop/tests has one header for each interface."""
    results_per_round: int = 1
    sizes: tuple[str, ...] = ()
    """The macros of api.h that one must define, if it is measured."""
    timed: dict[str, str] = field(default_factory=dict)
    """For each of our operations that it has."""
    by_sizes: dict[tuple[int, ...], str] = field(default_factory=dict)
    """The primitives that have an encoding which we know."""

    @property
    def stem(self) -> str:
        return self.name.removeprefix("crypto_")

    def prototypes(self, prefix: str) -> str:
        types = {end: map(_TYPES.__getitem__, each.split()) for end, each in self.functions.items()}
        return "".join(f"{self.returns} {prefix}{end}({', '.join(types[end])});\n" for end in types)


_KEY_SIZES = ("CRYPTO_SECRETKEYBYTES", "CRYPTO_PUBLICKEYBYTES", "CRYPTO_BYTES")
_EXCHANGES = {SMALL: Test(64), BIG: Test(512)}
_AUTHENTICATES = {"": "out in size in", "_verify": "in in size in"}

CRYPTO_SCALARMULT = Interface(
    "crypto_scalarmult",
    {"": "out in in", "_base": "out in"},
    tests=_EXCHANGES,
    results_per_round=4,
    sizes=("CRYPTO_SCALARBYTES", "CRYPTO_BYTES"),
    timed={
        SCALARMULT: "One call of crypto_scalarmult, from encoded scalar and point to the encoded "
        "result."
    },
    by_sizes={(32, 32): "curve25519", (32, 64): "nistp256"},
)
CRYPTO_DH = Interface(
    "crypto_dh",
    {"": "out in in", "_keypair": "out out"},
    tests=_EXCHANGES,
    results_per_round=4,
    sizes=_KEY_SIZES,
    timed={
        "keygen": "One call of crypto_dh_keypair, whose first 32 random bytes are drawn before.",
        "shared-secret": "One call of crypto_dh. The own key pair is made before.",
    },
    by_sizes={(32, 32, 32): "curve25519", (32, 64, 64): "nistp256", (32, 64, 32): "nistp256"},
)
CRYPTO_SIGN = Interface(
    "crypto_sign",
    {"": "out new-size in size in", "_open": "out new-size in size in", "_keypair": "out out"},
    tests={SMALL: Test(8, 128), BIG: Test(64, 4096)},
    results_per_round=3,
    sizes=_KEY_SIZES,
    timed={
        "keygen": "One call of crypto_sign_keypair, whose first 32 random bytes are drawn before.",
        "sign": "One call of crypto_sign. The key pair is made before.",
        "verify": "One call of crypto_sign_open, with a copy of the message before and after.",
    },
    by_sizes={(64, 32, 64): "ed25519"},
)
MEASURED = {each.name: each for each in (CRYPTO_SCALARMULT, CRYPTO_DH, CRYPTO_SIGN)}
INTERFACES = MEASURED | {
    each.name: each
    for each in (
        Interface("crypto_hash", {"": "out in size"}, tests={SMALL: Test(64, 128)}),
        Interface("crypto_hashblocks", {"": "out in size"}, tests={SMALL: Test(4096, 128)}),
        Interface("crypto_verify", {"": "in in"}),
        Interface("crypto_core", {"": "out in in in"}),
        Interface("crypto_stream", {"": "out size in in", "_xor": "out in size in in"}),
        Interface("crypto_rng", {"": "out out in"}),
        Interface("crypto_xof", {"": "out count in count"}),
        Interface("crypto_auth", _AUTHENTICATES),
        Interface("crypto_onetimeauth", _AUTHENTICATES),
        Interface("crypto_sort", {"": "array count"}, returns="void"),
        Interface("crypto_encode", {"": "out const-array"}, returns="void"),
        Interface("crypto_decode", {"": "array in"}, returns="void"),
    )
}
