"""A line such as `x25519(product, scalar, point) == 0`, and the C that makes a kernel of it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from curvebench.core.curves import Curve
from curvebench.core.operations import MESSAGE, OPERATIONS, SCALARMULT, SCHEMES, scheme_of
from curvebench.errors import CurvebenchError
from curvebench_worker.external.curves import sizes_of

PREPARE = "prepare"
KEY_BYTES = 16 << 10

_CALL = re.compile(
    r"\s*(?P<symbol>[A-Za-z_]\w*)\s*\((?P<arguments>[^()]*)\)"
    r"\s*(?:(?P<test>[=!]=)\s*(?P<value>-?\d{1,9}|true|false))?[\s;]*",
    re.ASCII,
)
_ARGUMENT = re.compile(r"(\w+)\s*(?:\[\s*(\d{1,9})\s*\])?", re.ASCII)
_NUMBER = re.compile(r"\d{1,18}|NULL")
_PREPARED = ("key", "own_public")
_MESSAGE_BYTES = f"{MESSAGE}_bytes"
_IN_C = {
    **{name: f"call->{name}" for name in ("secret", "shared", "signature", MESSAGE)},
    **{name: f"cb_{name}" for name in _PREPARED},
    **{name: name for name in ("scalar", "point", "product")},
    "public": "call->public_key",
    _MESSAGE_BYTES: "call->message_bytes",
}


@dataclass(frozen=True)
class Call:
    symbol: str
    arguments: tuple[str, ...]
    condition: str | None
    """Such as `== 0`: what its result is when it accepts."""

    @classmethod
    def parse(cls, text: str, sizes: Mapping[str, int | None]) -> Self:
        """`sizes` has the values that it may take, with the bytes of those of a fixed size."""
        if not (found := _CALL.fullmatch(text)):
            raise CurvebenchError(
                f"write a call such as `name({', '.join(sizes)}) == 0`, and not {text!r}."
            )
        words = found["arguments"].split(",") if found["arguments"].strip() else []
        value = found["value"]
        if value and value not in ("true", "false"):
            value = str(int(value))
        condition = value and f"{found['test']} {value}"
        return cls(found["symbol"], tuple(_argument(w.strip(), sizes) for w in words), condition)

    def require(self, *groups: Collection[str]) -> None:
        """One value of each group."""
        for group in groups:
            if set(group).isdisjoint(self.arguments):
                raise CurvebenchError(f"{self.symbol} must take {' or '.join(group)}.")

    def declaration(self, alias: str) -> str:
        """Under an alias, so that its own name cannot meet one of the harness's."""
        is_boolean = self.condition and self.condition.endswith(("true", "false"))
        returns = "bool" if is_boolean else "int" if self.condition else "void"
        is_pointer = (name in _IN_C and name != _MESSAGE_BYTES for name in self.arguments)
        types = ", ".join("void *" if each else "size_t" for each in is_pointer)
        return f'{returns} {alias}({types}) __asm__("{self.symbol}");\n'

    def accepts(self, alias: str) -> str:
        call = f"{alias}({', '.join(_IN_C.get(name, name) for name in self.arguments)})"
        return f"({call} {self.condition})" if self.condition else f"({call}, true)"


def _argument(word: str, sizes: Mapping[str, int | None]) -> str:
    if _NUMBER.fullmatch(word):
        return str(int(word)) if word.isdigit() else "0"
    found = _ARGUMENT.fullmatch(word)
    if not found or found[1] not in sizes:
        raise CurvebenchError(f"{word!r} is no argument here. Use {', '.join(sizes)} or a number.")
    name, stated = found[1], found[2] and int(found[2])
    if name == "key" and (stated or 0) > KEY_BYTES:
        raise CurvebenchError(f"a key may have at most {KEY_BYTES:,} bytes.")
    if stated is not None and name != "key" and stated != sizes[name]:
        size = f"{sizes[name]} bytes" if sizes[name] else "no fixed size"
        raise CurvebenchError(f"{word} is the wrong size: {name} has {size} here.")
    return name


def read_preparation(curve: Curve, text: str) -> Call:
    if not (scheme := SCHEMES.get(curve.id)):
        raise CurvebenchError(f"no operation on {curve.id} has a key to prepare.")
    sizes = scheme.bytes
    call = Call.parse(text, {"key": None, "own_public": sizes["public"], "secret": sizes["secret"]})
    call.require(["secret"], _PREPARED)
    return call


def read_call(curve: Curve, name: str, text: str, preparation: Call | None) -> Call:
    if name == SCALARMULT:
        scalar, point = sizes_of(curve)
        call = Call.parse(text, {"product": point, "scalar": scalar, "point": point})
        call.require(["product"], ["scalar"], ["point"])
        return call
    if not (scheme := scheme_of(curve.id, name)):
        having = ", ".join(each for each in SCHEMES if scheme_of(each, name))
        raise CurvebenchError(f"curvebench knows {name} on {having}, and not on {curve.id}.")
    operation = OPERATIONS[name]
    values = [*filter(None, [operation.output]), *operation.inputs]
    values += [_MESSAGE_BYTES] * (MESSAGE in values)
    sizes = {value: scheme.bytes.get(value) for value in values}
    if preparation and "held" in operation.inputs.values():
        made = {"key": None, "own_public": scheme.bytes["public"]}
        sizes |= {value: size for value, size in made.items() if value in preparation.arguments}
    call = Call.parse(text, sizes)
    call.require(*(["secret", *sizes.keys() & {"key"}] if v == "secret" else [v] for v in values))
    if not (operation.output or call.condition):
        raise CurvebenchError("add what it returns for a good signature, such as `== 0`.")
    return call


def calls_of(call: Call, preparation: Call | None) -> list[Call]:
    """All that a kernel of this call makes."""
    return [call, preparation] if preparation and set(_PREPARED) & set(call.arguments) else [call]


def adapter(curve: Curve, operation: str, call: Call, preparation: Call | None = None) -> str:
    head = f'#include "harness/kernel.h"\n{call.declaration("cb_function")}'
    accepts = call.accepts("cb_function")
    if operation == SCALARMULT:
        scalar, point = sizes_of(curve)
        return f"""{head}
#define REVERSES 0
#define IS_X25519 {curve.id == "curve25519":d}
#define crypto_scalarmult_SCALARBYTES {scalar}
#define crypto_scalarmult_BYTES {point}
#define crypto_scalarmult(product, scalar, point) (!{accepts})
#include "supercop/adapters/scalarmult.h"
"""
    adopter = ""
    if preparation:
        adopter = f"""{preparation.declaration("cb_preparation")}
static _Alignas(64) uint8_t cb_key[{KEY_BYTES}], cb_own_public[CB_PUBLIC_BYTES + CB_GUARD_BYTES];
static void cb_prepare(cb_call *call, size_t lane) {{
    cb_set_guard(cb_own_public + CB_PUBLIC_BYTES);
    (void){preparation.accepts("cb_preparation")};
    cb_check_guard(cb_own_public + CB_PUBLIC_BYTES, CB_PUBLIC_BYTES);
    cb_declassify(cb_own_public, CB_PUBLIC_BYTES);
}}
"""
    return f"""{head}
#undef CB_TIMED
#define CB_TIMED cb_operation
#include "operation/call.h"
{adopter}
CB_OPERATION bool cb_operation(cb_call *call) {{
    return {accepts};
}}
CB_OPERATION_KERNEL(NULL, {"cb_prepare" if preparation else "NULL"});
"""
