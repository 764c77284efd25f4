"""Copies a straight block of a running program, so that it can run there and be watched.

Each instruction keeps its bytes, but for a displacement from its own address. Only what leaves
the block is replaced.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from iced_x86 import Code, Decoder, DecoderError, FlowControl, Instruction, Register

from curvebench.record.result import LeakKind
from curvebench_worker.inside import conditions, emit, watching
from curvebench_worker.inside.instructions import named

PAGE_BYTES = 4096
_MOST_INSTRUCTIONS, _MOST_WORDS = 400, 900
_STOPPING_ON_DATA = named("(CMPS|SCAS)[BWDQ]")


class UntraceableError(Exception):
    """Says why, in a sentence."""


class Watch(Enum):
    NOTHING = auto()
    LEAKS = auto()
    CONDITIONS_TOO = auto()


@dataclass
class Block:
    instructions: list[Instruction]
    copy: bytearray = field(default_factory=bytearray)
    watched: list[tuple[LeakKind | None, Instruction]] = field(default_factory=list)
    """For each word that the copy writes down."""


class Copier:
    def __init__(self, read_page: Callable[[int], bytes], watch: Watch) -> None:
        self._read_page, self._watch = read_page, watch
        self._pages: dict[int, bytes] = {}

    def copy(self, address: int, place: int) -> Block:
        """`place` is where the copy will lie."""
        decoded, notes = self._decode(address), emit.Notes()
        block = Block([])
        last = decoded[-1][0]
        is_watched = self._watch is Watch.CONDITIONS_TOO and last.is_jcc_short_or_near
        deciding = conditions.deciding([each for each, *_ in decoded]) if is_watched else ()

        def write_down(watched: watching.Watched, instruction: Instruction) -> None:
            if self._watch is not Watch.NOTHING:
                for kind, code in watched:
                    block.copy += code
                    block.watched += [(kind, instruction)] * (notes.words - len(block.watched))

        for instruction, code, displacement_at in decoded:
            block.instructions.append(instruction)
            write_down(watching.before(instruction, notes), instruction)
            if instruction.ip in deciding:
                write_down(conditions.compared(instruction, notes), last)
            if (way_out := _way_out(instruction, code)) is not None:
                block.copy += way_out
                return block
            if displacement_at:
                end = place + len(block.copy) + len(code)
                code = _reaching(code, displacement_at, instruction.ip_rel_memory_address - end)
            block.copy += code
            write_down(watching.after(instruction, notes), instruction)
            if notes.words > _MOST_WORDS:
                break
        block.copy += emit.go_to(block.instructions[-1].next_ip)
        return block

    def _page(self, start: int) -> bytes:
        if start not in self._pages:
            self._pages[start] = self._read_page(start)
        return self._pages[start]

    def _decode(self, address: int) -> list[tuple[Instruction, bytes, int]]:
        """Each with its bytes, and where they hold a displacement from its own address."""
        start = address - address % PAGE_BYTES
        code = self._page(start)[address - start :]
        decoded: list[tuple[Instruction, bytes, int]] = []
        decoder = Decoder(64, code, ip=address)
        while len(decoded) < _MOST_INSTRUCTIONS:
            at, instruction = decoder.position, decoder.decode()
            if decoder.last_error == DecoderError.NO_MORE_BYTES:
                # Only now is the next page known to hold code.
                code += self._page(address + len(code))
                decoder = Decoder(64, code, ip=address + at)
                decoder.position = at
                continue
            if instruction.is_invalid or instruction.segment_prefix == Register.GS:
                raise UntraceableError("It runs an instruction that the trace does not know.")
            stands_alone = instruction.code == Code.SYSCALL or _repeats(instruction)
            if stands_alone and decoded:
                break
            is_relative = instruction.is_ip_rel_memory_operand
            offset = (
                decoder.get_constant_offsets(instruction).displacement_offset if is_relative else 0
            )
            decoded.append((instruction, code[at : decoder.position], offset))
            if stands_alone or instruction.flow_control != FlowControl.NEXT:
                break
        return decoded


def _repeats(instruction: Instruction) -> bool:
    return instruction.is_string_instruction and (
        instruction.has_rep_prefix or instruction.has_repne_prefix
    )


def _reaching(code: bytes, at: int, displacement: int) -> bytes:
    try:
        return code[:at] + struct.pack("<i", displacement) + code[at + 4 :]
    except struct.error:
        raise UntraceableError("It runs code that lies in no program or library.") from None


def _skip_unless(short_jump: bytes, skipped: bytes) -> bytes:
    return short_jump + bytes([len(skipped)]) + skipped


def _way_out(instruction: Instruction, code: bytes) -> bytes | None:
    """The replacement of an instruction that leaves its block."""
    flow, onward = instruction.flow_control, instruction.next_ip
    if _repeats(instruction):
        return _one_repeat(instruction)
    if flow == FlowControl.NEXT or instruction.code == Code.SYSCALL:
        return None
    if flow == FlowControl.CONDITIONAL_BRANCH:
        untaken = emit.go_to(onward)
        width = 4 if instruction.is_jcc_near else 1
        jump = code[:-width] + len(untaken).to_bytes(width, "little")
        return jump + untaken + emit.go_to(instruction.near_branch_target)
    if instruction.is_jmp_short_or_near:
        return emit.go_to(instruction.near_branch_target)
    if instruction.is_call_near:
        return emit.push(onward) + emit.go_to(instruction.near_branch_target)
    if instruction.is_jmp_near_indirect:
        return emit.aim_through(instruction) + emit.leave()
    if instruction.is_call_near_indirect:
        return emit.aim_through(instruction) + emit.push(onward) + emit.leave()
    if instruction.code in (Code.RETNQ, Code.RETNQ_IMM16):
        return emit.return_and_drop(instruction.immediate16 if instruction.op_count else 0)
    raise UntraceableError(f"It runs `{instruction}`, which the trace cannot follow.")


def _one_repeat(instruction: Instruction) -> bytes:
    """Each repeat is a step of its own, so that their number is seen, as Callgrind counts them."""
    once = instruction.copy()
    once.has_rep_prefix = once.has_repne_prefix = False
    code = emit.encode(once) + b"\x48\x8d\x49\xff"  # lea rcx, [rcx - 1]
    if instruction.mnemonic in _STOPPING_ON_DATA:
        goes_on = b"\x75" if instruction.has_repne_prefix else b"\x74"
        code += _skip_unless(goes_on, emit.go_to(instruction.next_ip))
    done = emit.go_to(instruction.next_ip)
    # jrcxz to `done`, or else a jump over it.
    return _skip_unless(b"\xe3\x02\xeb", done) + code + emit.go_to(instruction.ip)
