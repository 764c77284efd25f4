"""What of an instruction must not depend on a secret, and code that writes it down."""

from collections.abc import Iterator

from iced_x86 import (
    Code,
    Instruction,
    MemorySizeExt,
    Mnemonic,
    OpKind,
    Register,
    RegisterExt,
)

from curvebench.record.result import LeakKind
from curvebench_worker.inside.emit import Notes
from curvebench_worker.inside.instructions import (
    INTEGER_DIVISIONS,
    OTHER_DIVISIONS,
    named,
)

Watched = Iterator[tuple[LeakKind | None, bytes]]
"""None stands for the kind of its memory access, which is only worked out for a leak."""

_UNTOUCHED = named(r"LEA|NOP|RESERVEDNOP")
_FIXED_BASES = {Register.NONE, Register.RIP, Register.RSP}
_BIT_TESTS = named("BT[SRC]?")
_DIVIDENDS = {
    1: [Register.AX],
    2: [Register.AX, Register.DX],
    4: [Register.EAX, Register.EDX],
    8: [Register.RAX, Register.RDX],
}
_STRING_PLACES = {
    OpKind.MEMORY_SEG_RSI: Register.RSI,
    OpKind.MEMORY_ESRDI: Register.RDI,
    OpKind.MEMORY_SEG_RDI: Register.RDI,
}
# They load their whole operand, and the mask only chooses among the results.
_LOAD_WHOLE = named(
    r"V(PERM|P?SHUF|P?UNPCK|P?ALIGN|INSERT|PACK|PCONFLICT|PMULTISHIFT|GF2P8AFFINE|DBPSADBW"
    r"|MOV(D|SH|SL)DUP|PMADD(WD|UBSW))\w*"
)
_SIGN_MASKED = named(r"V?P?MASKMOV(D|DQU|P[SD])|VPMASKMOVQ")
_ROOTS = named(r"V?SQRT\w+")
_SIGNS = {
    (16, 4): Code.VEX_VMOVMSKPS_R32_XMM,
    (32, 4): Code.VEX_VMOVMSKPS_R32_YMM,
    (16, 8): Code.VEX_VMOVMSKPD_R32_XMM,
    (32, 8): Code.VEX_VMOVMSKPD_R32_YMM,
}


def before(instruction: Instruction, notes: Notes) -> Watched:
    mnemonic = instruction.mnemonic
    if mnemonic in _UNTOUCHED:
        return
    kinds = [instruction.op_kind(number) for number in range(instruction.op_count)]
    if OpKind.MEMORY in kinds:
        yield from _address(instruction, notes)
        if instruction.has_op_mask and not (instruction.is_broadcast or mnemonic in _LOAD_WHOLE):
            yield "mask", notes.mask(instruction.op_mask, _lanes(instruction))
    for kind in kinds:
        if kind in _STRING_PLACES:
            yield None, notes.register(_STRING_PLACES[kind])
    if mnemonic in _SIGN_MASKED:
        yield "mask", _signs(instruction, 2 if kinds[0] == OpKind.MEMORY_SEG_RDI else 1, notes)
    elif mnemonic in INTEGER_DIVISIONS:
        dividend = _DIVIDENDS[MemorySizeExt.size(instruction.memory_size)]
        yield "division", b"".join(map(notes.register, dividend)) + notes.operand(instruction, 0)
    elif mnemonic in OTHER_DIVISIONS:
        for number in range(instruction.op_count)[-1 if mnemonic in _ROOTS else -2 :]:
            yield "division", notes.operand(instruction, number)


def after(instruction: Instruction, notes: Notes) -> Watched:
    """Every other use of the stack is at a fixed distance from this."""
    if instruction.op0_register == Register.RSP or instruction.mnemonic == Mnemonic.LEAVE:
        yield "store", notes.register(Register.RSP)


def _address(instruction: Instruction, notes: Notes) -> Watched:
    base, index = instruction.memory_base, instruction.memory_index
    if instruction.is_vsib:
        if base != Register.NONE:
            yield None, notes.register(base)
        size = _lanes(instruction) * (8 if instruction.is_vsib64 else 4)
        yield None, notes.vector(instruction, index, size)
        if not instruction.has_op_mask:
            yield "mask", _signs(instruction, 2, notes)
    elif instruction.mnemonic == Mnemonic.XLATB:
        yield None, notes.register(base) + notes.register(index)
    elif base not in _FIXED_BASES or index != Register.NONE:
        yield None, notes.address(base, index, instruction.memory_index_scale)
    if instruction.mnemonic in _BIT_TESTS:
        yield None, notes.operand(instruction, 1)


def _lanes(instruction: Instruction) -> int:
    """Those of its memory operand that a mask can leave out."""
    if not instruction.is_vsib:
        return MemorySizeExt.element_count(instruction.memory_size)
    indices = RegisterExt.size(instruction.memory_index) // (8 if instruction.is_vsib64 else 4)
    data = instruction.op_register(0 if instruction.op0_kind == OpKind.REGISTER else 1)
    return min(indices, RegisterExt.size(data) // MemorySizeExt.size(instruction.memory_size))


def _signs(instruction: Instruction, number: int, notes: Notes) -> bytes:
    register = instruction.op_register(number)
    shape = RegisterExt.size(register), MemorySizeExt.element_size(instruction.memory_size)
    return notes.signs(_SIGNS.get(shape, Code.PMOVMSKB_R32_XMM), register)
