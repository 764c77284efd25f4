"""Finds a branch that depends on a secret although every secret tried takes it the same way.

What such a branch compares still differs from secret to secret. Only its own block is searched.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from iced_x86 import Instruction, InstructionInfoFactory, OpKind, RegisterExt

from curvebench_worker.inside.emit import Notes
from curvebench_worker.inside.instructions import READS, WRITES, named
from curvebench_worker.inside.watching import Watched

if TYPE_CHECKING:
    from iced_x86._iced_x86_py import Register as RegisterId

_COMPARISONS = named(r"CMP|SUB|XOR|V?PCMP(EQ|GT)?U?[BWDQ]|V?PTEST\w*|V?U?COMIS[SD]|V?CMP[PS][SD]")
_ANDS = named("AND|TEST")
# They may pick public bits out of a word that also holds secret ones.
_PICKS = named(r"S[AH][LR]X?|BT|BEXTR|BZHI|PEXT|ANDN|V?P?EXTR\w+")
_ALIKE_FOR_EQUALS = named(r"CMP|SUB|SBB|XOR|V?PCMP\w+")
_SETS = named("SET[A-Z]{1,2}")


def deciding(block: Sequence[Instruction]) -> set[int]:
    """The addresses of the comparisons from which the block's last instruction's way follows."""
    factory, found = InstructionInfoFactory(), set()
    flags, wanted = block[-1].rflags_read, set["RegisterId"]()
    for instruction in reversed(block[:-1]):
        if not (flags or wanted):
            break
        used = factory.info(instruction).used_registers()
        read, written = (
            {RegisterExt.full_register(each.register) for each in used if each.access in accesses}
            for accesses in (READS, WRITES)
        )
        sets_flags, mnemonic = flags & instruction.rflags_modified, instruction.mnemonic
        if not (sets_flags or written & wanted):
            continue
        flags = flags & ~instruction.rflags_modified | instruction.rflags_read
        wanted -= written
        on_itself = _has_equal_operands(instruction)
        if mnemonic in _PICKS or mnemonic in _SETS or (on_itself and mnemonic in _ALIKE_FOR_EQUALS):
            continue
        if sets_flags or mnemonic in _COMPARISONS:
            found.add(instruction.ip)
        if on_itself or mnemonic not in _ANDS:
            wanted |= read
    return found


def _has_equal_operands(instruction: Instruction) -> bool:
    numbers = range(instruction.op_count)
    kinds = [instruction.op_kind(number) for number in numbers]
    registers = [instruction.op_register(n) for n in numbers if kinds[n] == OpKind.REGISTER][-2:]
    return OpKind.MEMORY not in kinds and len(registers) == 2 and registers[0] == registers[1]


def compared(instruction: Instruction, notes: Notes) -> Watched:
    if instruction.mnemonic in _ANDS:
        yield "branch", notes.common_bits(instruction)
        return
    info = InstructionInfoFactory().info(instruction)
    for number in range(instruction.op_count):
        if info.op_access(number) in READS:
            yield "branch", notes.operand(instruction, number)
