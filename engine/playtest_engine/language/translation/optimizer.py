"""Takes out the work that a game does not need: unread results, and jumps that lead only to other jumps."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.assembler import FRAME, LABEL, Assembler

_ARITHMETIC = (i.ADD, i.SUBTRACT, i.MULTIPLY, i.DIVIDE, i.MODULO, i.OR)
_ONLY_WRITE = {i.COPY, i.SET, i.LOAD, i.PUSH, i.GATHER, i.KEEP, i.MAP, i.FOLD, *_ARITHMETIC}
"""These change their first operand and nothing else."""
_INVERSES = {
    i.IF_EQUAL: (i.IF_UNEQUAL, False),
    i.IF_UNEQUAL: (i.IF_EQUAL, False),
    i.IF_LESS: (i.IF_AT_MOST, True),
    i.IF_AT_MOST: (i.IF_LESS, True),
}
_ONE_CELL = {
    **dict.fromkeys((*_ARITHMETIC, *_INVERSES), (2, 3)),
    **{i.COPY: (2,), i.STORE: (1, 3), i.LOAD: (3,), i.RANDOM: (2,), i.PUSH: (2,), i.KEEP: (5,)},
}
"""The operands that read just the cell named, and so only the length of a list."""
_PASSES = 2
Instruction = tuple[int, ...]


def optimize(asm: Assembler, needed: Iterable[int], sizes: int) -> None:
    """`needed` are cells that the narrator reads, and `sizes` is the column of zones' sizes."""
    needed = [at for at in needed if at >= FRAME]
    code: list[Instruction | None] = list(asm.code)
    for _ in range(_PASSES):
        _drop_unread(asm, code, needed, sizes)
        _straighten_jumps(asm, code)
    asm.replace_code(code)


def _drop_unread(asm: Assembler, code: list[Instruction | None], needed: list[int], sizes: int) -> None:
    starts = asm.allocations
    wholly = {starts[bisect_right(starts, at) - 1] for at in needed}
    """Allocations that are read in some way other than their first cell."""
    first_cell: set[int] = set()
    writers: dict[int, list[int]] = defaultdict(list)
    for place, instruction in enumerate(code):
        if instruction is None:
            continue
        op, target = instruction[:2]
        for slot, at in enumerate(instruction):
            if not FRAME <= at < LABEL:
                continue
            start = starts[bisect_right(starts, at) - 1]
            if slot == 1 and op in _ONLY_WRITE:
                writers[start].append(place)
            elif at == start and slot in _ONE_CELL.get(op, ()):
                first_cell |= {start} if at != target or op not in _ONLY_WRITE else set()
            else:
                wholly.add(start)
    for start, places in writers.items():
        for place in places if start not in wholly else ():
            instruction = code[place]
            if start not in first_cell:
                code[place] = None
            elif instruction and instruction[0] == i.GATHER and len(places) == 1:
                code[place] = (i.LOAD, start, sizes, instruction[2], 0, 0)


def _straighten_jumps(asm: Assembler, code: list[Instruction | None]) -> None:
    following = [len(code)] * (len(code) + 1)
    """For each place, the first instruction that is still there."""
    for place in reversed(range(len(code))):
        following[place] = place if code[place] else following[place + 1]

    def landing(label: int) -> int:
        return following[asm.place_of(label)]

    def plain_jump(place: int) -> int | None:
        instruction = code[place] if place < len(code) else None
        return instruction[1] if instruction and instruction[0] == i.JUMP and not instruction[2] else None

    targets = {landing(at) for each in code if each for at in each[1:4] if at >= LABEL}
    targets |= {following[place] for place in asm.entries}
    for place, instruction in enumerate(code):
        if not instruction or instruction[0] not in (i.JUMP, *_INVERSES):
            continue
        op, label, x, y, *_ = instruction
        for _ in range(4):
            label = plain_jump(landing(label)) or label
        after = following[place + 1]
        code[place] = (op, label, x, y, 0, 0)
        if landing(label) == after and not (op == i.JUMP and x):
            code[place] = None
            continue
        other = plain_jump(after)
        if other and op != i.JUMP and after not in targets and landing(label) == following[after + 1]:
            inverse, is_swapped = _INVERSES[op]
            code[place], code[after] = (inverse, other, *((y, x) if is_swapped else (x, y)), 0, 0), None
