"""What kind of thing an instruction is, in the decoder's terms."""

import re
from typing import TYPE_CHECKING

from iced_x86 import (
    Instruction,
    InstructionInfoFactory,
    Mnemonic,
    OpAccess,
    OpKind,
    RegisterExt,
)

from curvebench.record.result import LeakKind

if TYPE_CHECKING:
    from iced_x86._iced_x86_py import Mnemonic as MnemonicId

READS = {OpAccess.READ, OpAccess.COND_READ, OpAccess.READ_WRITE, OpAccess.READ_COND_WRITE}
WRITES = {OpAccess.WRITE, OpAccess.COND_WRITE, OpAccess.READ_WRITE, OpAccess.READ_COND_WRITE}


def named(pattern: str) -> frozenset["MnemonicId"]:
    return frozenset(value for name, value in vars(Mnemonic).items() if re.fullmatch(pattern, name))


INTEGER_DIVISIONS = named("I?DIV")
OTHER_DIVISIONS = named("V?(DIV|SQRT)[PS][SDH]")
MULTIPLIES = named(r"I?MUL|MULX|V?(PMUL|PMADD|PCLMUL|GF2P8MUL|MUL[PS]|FN?M(ADD|SUB))\w*|FI?MULP?")


def memory_use(instruction: Instruction) -> tuple[bool, bool]:
    """Whether it loads, and whether it stores. A push or a call stores too."""
    accesses = {each.access for each in InstructionInfoFactory().info(instruction).used_memory()}
    return bool(accesses & READS), bool(accesses & WRITES)


def access_kind(instruction: Instruction) -> LeakKind:
    stores = instruction.op0_kind != OpKind.REGISTER and memory_use(instruction)[1]
    if instruction.is_vsib:
        return "scatter" if stores else "gather"
    return "store" if stores and not instruction.is_stack_instruction else "load"


def uses_vectors(instruction: Instruction) -> bool:
    operands = range(instruction.op_count)
    registers = (
        instruction.op_register(n) for n in operands if instruction.op_kind(n) == OpKind.REGISTER
    )
    return any(RegisterExt.is_vector_register(each) or RegisterExt.is_k(each) for each in registers)
