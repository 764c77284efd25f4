"""Machine code for a block's copy. It changes no flag, and no register that it does not restore.

Values go to numbered words at %gs, from where kernels/harness/tracer.c takes them.
"""

import struct
from functools import cache
from typing import TYPE_CHECKING

from iced_x86 import (
    Code,
    Encoder,
    EncodingKind,
    Instruction,
    MemoryOperand,
    MemorySizeExt,
    OpKind,
    Register,
    RegisterExt,
)

if TYPE_CHECKING:
    from iced_x86._iced_x86_py import Code as CodeId
    from iced_x86._iced_x86_py import Register as RegisterId

_TARGET, _ENTER, _SPARE, _VALUES = 0, 8, 16, 64
_STORES = {1: Code.MOV_RM8_R8, 2: Code.MOV_RM16_R16, 4: Code.MOV_RM32_R32, 8: Code.MOV_RM64_R64}
_LOADS = {
    1: (Code.MOVZX_R32_RM8, Register.EAX),
    2: (Code.MOVZX_R32_RM16, Register.EAX),
    4: (Code.MOV_R32_RM32, Register.EAX),
    8: (Code.MOV_R64_RM64, Register.RAX),
}
_EVEX_STORES = {
    16: Code.EVEX_VMOVDQU64_XMMM128_K1Z_XMM,
    32: Code.EVEX_VMOVDQU64_YMMM256_K1Z_YMM,
    64: Code.EVEX_VMOVDQU64_ZMMM512_K1Z_ZMM,
}
_VEX_STORES = {16: Code.VEX_VMOVDQU_XMMM128_XMM, 32: Code.VEX_VMOVDQU_YMMM256_YMM}
_ANDS = {1: Code.AND_RM8_R8, 2: Code.AND_RM16_R16, 4: Code.AND_RM32_R32, 8: Code.AND_RM64_R64}


def encode(instruction: Instruction) -> bytes:
    encoder = Encoder(64)
    encoder.encode(instruction, 0)
    return encoder.take_buffer()


def _at(offset: int) -> MemoryOperand:
    return MemoryOperand(displ=offset, displ_size=8, seg=Register.GS)


@cache
def _store(code: "CodeId", offset: int, register: "RegisterId") -> bytes:
    return encode(Instruction.create_mem_reg(code, _at(offset), register))


@cache
def _address_into_rax(
    base: "RegisterId", index: "RegisterId", scale: int, displacement: int
) -> bytes:
    # With no register, only a displacement of eight bytes tells that the address has 64 bits.
    size = 1 if base != Register.NONE or index != Register.NONE else 8
    place = MemoryOperand(base, index, scale, displacement, size)
    return encode(Instruction.create_reg_mem(Code.LEA_R64_M, Register.RAX, place))


def _constant(offset: int, value: int) -> bytes:
    """A half: mov dword [gs:offset], value."""
    return struct.pack("<4sII", b"\x65\xc7\x04\x25", offset, value & 0xFFFFFFFF)


def _whole_constant(offset: int, value: int) -> bytes:
    return _constant(offset, value) + _constant(offset + 4, value >> 32)


_SAVE_RAX = _store(Code.MOV_RM64_R64, _SPARE, Register.RAX)
_RESTORE_RAX = encode(Instruction.create_reg_mem(Code.MOV_R64_RM64, Register.RAX, _at(_SPARE)))
_TO_TRACER = encode(Instruction.create_mem(Code.JMP_RM64, _at(_ENTER)))


def _load(instruction: Instruction, offset: int, size: int) -> bytes:
    """Part of its memory operand, into rax."""
    if instruction.is_ip_rel_memory_operand:
        address = struct.pack("<2sQ", b"\x48\xb8", instruction.ip_rel_memory_address)
    else:
        wrapped = instruction.memory_displacement & 0xFFFFFFFF
        displacement = wrapped - (wrapped >> 31 << 32)
        base, index = instruction.memory_base, instruction.memory_index
        address = _address_into_rax(base, index, instruction.memory_index_scale, displacement)
    code, register = _LOADS[size]
    place = MemoryOperand(Register.RAX, displ=offset, displ_size=1, seg=instruction.segment_prefix)
    return address + encode(Instruction.create_reg_mem(code, register, place))


def go_to(address: int) -> bytes:
    return _whole_constant(_TARGET, address) + _TO_TRACER


def aim_through(instruction: Instruction) -> bytes:
    """Takes the target of an indirect jump or call. `leave` then goes there."""
    if instruction.op0_kind == OpKind.REGISTER:
        return _store(Code.MOV_RM64_R64, _TARGET, instruction.op0_register)
    keep = _store(Code.MOV_RM64_R64, _TARGET, Register.RAX)
    return _SAVE_RAX + _load(instruction, 0, 8) + keep + _RESTORE_RAX


def leave() -> bytes:
    return _TO_TRACER


def move_stack(by: int) -> bytes:
    """lea rsp, [rsp + by]"""
    return struct.pack("<4si", b"\x48\x8d\xa4\x24", by)


def push(address: int) -> bytes:
    """The original's return address, so that the stack holds just what it would."""
    halves = (b"\xc7\x44\x24\x00", address & 0xFFFFFFFF, b"\xc7\x44\x24\x04", address >> 32)
    return move_stack(-8) + struct.pack("<4sI4sI", *halves)


def return_and_drop(count: int) -> bytes:
    pop = encode(Instruction.create_mem(Code.POP_RM64, _at(_TARGET)))
    return pop + move_stack(count) + _TO_TRACER


class Notes:
    """Each method gives code that writes down some words, and counts them."""

    def __init__(self) -> None:
        self.words = 0

    def _take(self, size: int = 8) -> int:
        offset = _VALUES + 8 * self.words
        self.words += -(-size // 8)
        return offset

    def _through_rax(self, code: bytes) -> bytes:
        keep = _store(Code.MOV_RM64_R64, self._take(), Register.RAX)
        return _SAVE_RAX + code + keep + _RESTORE_RAX

    def register(self, register: "RegisterId") -> bytes:
        size, offset = RegisterExt.size(register), self._take()
        if RegisterExt.is_k(register):
            return _store(Code.VEX_KMOVQ_M64_KR, offset, register)
        return _whole_constant(offset, 0) * (size < 8) + _store(_STORES[size], offset, register)

    def address(self, base: "RegisterId", index: "RegisterId", scale: int) -> bytes:
        if index == Register.NONE:
            return self.register(base)
        return self._through_rax(_address_into_rax(base, index, scale, 0))

    def vector(self, instruction: Instruction, register: "RegisterId", size: int) -> bytes:
        """Its lowest `size` bytes, by a store that the processor has if it has `instruction`."""
        width, offset = RegisterExt.size(register), self._take(size)
        code = Code.MOVDQU_XMMM128_XMM
        if instruction.encoding != EncodingKind.LEGACY:
            code = (_VEX_STORES if instruction.encoding == EncodingKind.VEX else _EVEX_STORES)[
                width
            ]
        return _store(code, offset, register) + _constant(offset + size, 0) * (size % 8 > 0)

    def mask(self, register: "RegisterId", lanes: int) -> bytes:
        """Only the bits that count: pext changes no flag."""
        offset = _VALUES + 8 * self.words
        move = Instruction.create_reg_reg(Code.VEX_KMOVQ_R64_KR, Register.RAX, register)
        keep = Instruction.create_reg_reg_mem(
            Code.VEX_PEXT_R64_R64_RM64, Register.RAX, Register.RAX, _at(offset)
        )
        wanted = _whole_constant(offset, (1 << lanes) - 1)
        return wanted + self._through_rax(encode(move) + encode(keep))

    def signs(self, code: "CodeId", register: "RegisterId") -> bytes:
        """`code` gathers the top bit of each lane."""
        return self._through_rax(encode(Instruction.create_reg_reg(code, Register.EAX, register)))

    def operand(self, instruction: Instruction, number: int) -> bytes:
        """Its value, if that is not fixed."""
        kind, size = instruction.op_kind(number), MemorySizeExt.size(instruction.memory_size)
        if kind == OpKind.MEMORY:
            part = min(size, 8)
            # A masked operand may reach into memory that cannot be read.
            if part not in _LOADS or instruction.has_op_mask:
                return b""
            starts = range(0, size - part + 1, part)
            return b"".join(self._through_rax(_load(instruction, at, part)) for at in starts)
        register = instruction.op_register(number) if kind == OpKind.REGISTER else Register.NONE
        if RegisterExt.is_vector_register(register):
            width = RegisterExt.size(register)
            is_scalar = 0 < size < 16 and not instruction.is_broadcast
            return self.vector(instruction, register, size if is_scalar else width)
        is_plain = RegisterExt.is_gpr(register) or RegisterExt.is_k(register)
        return self.register(register) if is_plain else b""

    def common_bits(self, instruction: Instruction) -> bytes:
        """What an `and` or a `test` gives. It changes the flags, which those then set anew."""
        offset, first = _VALUES + 8 * self.words, self.operand(instruction, 0)
        if instruction.op1_kind == OpKind.REGISTER:
            register = instruction.op1_register
            return first + _store(_ANDS[RegisterExt.size(register)], offset, register)
        if instruction.op1_kind == OpKind.MEMORY:
            other = _load(instruction, 0, MemorySizeExt.size(instruction.memory_size))
        else:
            other = struct.pack("<2sQ", b"\x48\xb8", instruction.immediate(1))
        both = _store(Code.AND_RM64_R64, offset, Register.RAX)
        return first + _SAVE_RAX + other + both + _RESTORE_RAX
