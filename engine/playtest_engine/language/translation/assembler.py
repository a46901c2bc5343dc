"""Builds the instructions and the starting memory. It folds constants, and drops what cannot be reached."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate

from playtest_engine.language.limits import MAX_INSTRUCTIONS, MAX_MEMORY
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine.interpreter import held

FRAME, LABEL = 1 << 40, 1 << 41
"""Operands from here up stand for scratch cells and for labels, until `link` places them."""
_FOLDS: dict[int, Callable[[int, int], int]] = {
    i.ADD: operator.add,
    i.SUBTRACT: operator.sub,
    i.MULTIPLY: operator.mul,
    i.DIVIDE: lambda x, y: x // y if y else 0,
    i.MODULO: lambda x, y: x % y if y else 0,
    i.OR: operator.or_,
}
_HOLDS = {
    i.IF_EQUAL: operator.eq,
    i.IF_UNEQUAL: operator.ne,
    i.IF_LESS: operator.lt,
    i.IF_AT_MOST: operator.le,
}
_JUMPS = {
    i.EQUAL: (i.IF_EQUAL, False),
    i.UNEQUAL: (i.IF_UNEQUAL, False),
    i.LESS: (i.IF_LESS, False),
    i.AT_MOST: (i.IF_AT_MOST, False),
    i.MORE: (i.IF_LESS, True),
    i.AT_LEAST: (i.IF_AT_MOST, True),
}
OPPOSITE = {
    i.EQUAL: i.UNEQUAL,
    i.UNEQUAL: i.EQUAL,
    i.LESS: i.AT_LEAST,
    i.AT_LEAST: i.LESS,
    i.MORE: i.AT_MOST,
    i.AT_MOST: i.MORE,
}


class TooLarge(Exception):
    """The program has outgrown a limit, which the message names."""


@dataclass(frozen=True)
class Loop:
    item: int
    next: int
    done: int


class Assembler:
    def __init__(self) -> None:
        self.memory = [0] * i.COLUMNS
        self.code: list[tuple[int, ...]] = []
        self.reachable = False
        self.frame_top = FRAME
        self.room: dict[int, int] = {}
        """How many items each list can hold."""
        self.allocations: list[int] = []
        self.entries: list[int] = []
        """Places that are reached from outside the code, or before it names them."""
        self._constants = {0: i.ZERO}
        self._known = {i.ZERO: 0}
        self._tables: dict[tuple[int, ...], int] = {}
        self._places: list[int] = []
        self._targets: set[int] = set()
        self._muted = 0

    def cells(self, count: int) -> int:
        """Memory that lasts the whole game."""
        self._check_memory(count)
        self.memory += [0] * count
        return len(self.memory) - count

    def temp(self, count: int = 1) -> int:
        """Scratch memory of the routine being built."""
        self._check_memory(count)
        while self.allocations and self.allocations[-1] >= self.frame_top:
            self.allocations.pop()  # Made while muted.
        self.allocations.append(self.frame_top)
        self.frame_top += count
        return self.frame_top - count

    def constant(self, number: int) -> int:
        if number not in self._constants:
            self._constants[number] = at = self.cells(1)
            self.memory[at] = self._known[at] = number
        return self._constants[number]

    def known(self, at: int) -> int | None:
        return self._known.get(at)

    def table(self, items: Sequence[int]) -> int:
        """A list that never changes."""
        key = tuple(items)
        if key not in self._tables:
            self._tables[key] = at = self.cells(len(key) + 1)
            self.memory[at : at + len(key) + 1] = [len(key), *key]
            self.room[at] = len(key)
        return self._tables[key]

    def new_list(self, room: int, empty: bool = True, lasting: bool = False) -> int:
        # Two spare cells: one for an answer such as "decline", and one that KEEP writes past the end.
        at = (self.cells if lasting else self.temp)(room + 3)
        self.room[at] = room
        if empty and not lasting:
            self.copy(at, i.ZERO)
        return at

    def label(self) -> int:
        self._places.append(-1)
        return LABEL + len(self._places) - 1

    def place(self, label: int, entry: bool = False) -> int:
        """An `entry` is reached from somewhere that is not built yet."""
        self._places[label - LABEL] = len(self.code)
        self.entries += [len(self.code)] * entry
        self.reachable = not self._muted and (self.reachable or entry or label in self._targets)
        return label

    def emit(self, op: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0) -> None:
        if not self.reachable:
            return
        if len(self.code) >= MAX_INSTRUCTIONS:
            raise TooLarge(f"{MAX_INSTRUCTIONS:,} instructions")
        self.code.append((op, a, b, c, d, e))
        self._targets.update(operand for operand in (a, b, c) if operand >= LABEL)
        self.reachable = op not in (i.JUMP, i.HALT)

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Builds nothing, for finding out what a phrase is before it is used."""
        reachable, top, self.reachable = self.reachable, self.frame_top, False
        self._muted += 1
        try:
            yield
        finally:
            self._muted -= 1
            self.reachable, self.frame_top = reachable, top

    @property
    def is_muted(self) -> bool:
        return self._muted > 0

    def copy(self, to: int, source: int) -> None:
        self.emit(i.COPY, to, source)

    def put(self, to: int, number: int) -> None:
        self.emit(i.SET, to, number)

    def fresh(self, source: int) -> int:
        """A scratch cell that starts as `source`."""
        self.copy(to := self.temp(), source)
        return to

    def calculate(self, op: int, x: int, y: int) -> int:
        first, second = self.known(x), self.known(y)
        if first is not None and second is not None:
            return self.constant(held(_FOLDS[op](first, second)))
        self.emit(op, to := self.temp(), x, y)
        return to

    def add(self, to: int, number: int) -> None:
        self.emit(i.ADD, to, to, self.constant(number))

    def load(self, column: int, index: int) -> int:
        self.emit(i.LOAD, to := self.temp(), column, index)
        return to

    def store(self, column: int, index: int, value: int) -> None:
        self.emit(i.STORE, value, column, index)

    def push(self, items: int, item: int, spare: int = 0) -> None:
        self.emit(i.PUSH, items, item, self.room[items] + spare)

    def keep(self, items: int, column: int, test: int, other: int, to: int | None = None) -> int:
        kept = self.new_list(self.room[items], empty=False) if to is None else to
        self.emit(i.KEEP, kept, items, column, test, other)
        return kept

    def map(self, items: int, column: int) -> int:
        self.emit(i.MAP, mapped := self.new_list(self.room[items], empty=False), items, column)
        return mapped

    def copied(self, items: int) -> int:
        return self.keep(items, 0, i.UNEQUAL, self.constant(i.NOTHING))

    def occurrences(self, items: int, item: int) -> int:
        return self.keep(items, 0, i.EQUAL, item)

    def push_once(self, items: int, item: int) -> None:
        with self.only_if(self.occurrences(items, item), i.EQUAL, i.ZERO):
            self.push(items, item)

    def block(self, to: int, source: int, count: int) -> None:
        self.put(first := self.temp(), to)
        self.put(second := self.temp(), source)
        self.emit(i.BLOCK, first, second, count)

    def random(self, limit: int) -> int:
        self.emit(i.RANDOM, to := self.temp(), limit)
        return to

    def jump(self, label: int) -> None:
        self.emit(i.JUMP, label)

    def jump_to_held(self, cell: int) -> None:
        self.emit(i.SWITCH, self.temp(), cell)
        self.reachable = False

    def call(self, routine: int, link: int) -> None:
        """The routine returns with `jump_to_held(link)`."""
        self.emit(i.SWITCH, link, i.ZERO, routine)

    def jump_if(self, x: int, test: int, y: int, label: int) -> None:
        op, swapped = _JUMPS[test]
        x, y = (y, x) if swapped else (x, y)
        first, second = self.known(x), self.known(y)
        if first is None or second is None:
            self.emit(op, label, x, y)
        elif _HOLDS[op](first, second):
            self.jump(label)

    def jump_unless(self, x: int, test: int, y: int, label: int) -> None:
        if test == i.PARITY:
            x, test = self.calculate(i.MODULO, x, self.constant(2)), i.EQUAL
        elif test == i.LACKS:
            x, test, y = self.calculate(i.OR, x, y), i.UNEQUAL, x
        self.jump_if(x, OPPOSITE[test], y, label)

    @contextmanager
    def skippable(self) -> Iterator[int]:
        """Gives a label at the end of the block."""
        end = self.label()
        try:
            yield end
        finally:
            # Also when a translation is cut short, so that no jump is left without a place to land.
            self.place(end)

    @contextmanager
    def only_if(self, x: int, test: int, y: int) -> Iterator[int]:
        with self.skippable() as end:
            self.jump_unless(x, test, y, end)
            yield end

    @contextmanager
    def each(self, items: int) -> Iterator[Loop]:
        loop, counter, reachable = Loop(self.temp(), self.label(), self.label()), self.temp(), self.reachable
        self.emit(i.JUMP, loop.next, counter)
        body = self.place(self.label(), entry=reachable)
        yield loop
        self.place(loop.next)
        self.emit(i.NEXT, body, items, counter, loop.item)
        self.place(loop.done)

    @contextmanager
    def times(self, count: int) -> Iterator[Loop]:
        """The loop's item counts from 1."""
        if self.known(count) == 1:
            with self.skippable() as end:
                yield Loop(count, end, end)
            return
        loop, reachable = Loop(self.temp(), self.label(), self.label()), self.reachable
        self.emit(i.JUMP, loop.next, loop.item)
        body = self.place(self.label(), entry=reachable)
        self.add(loop.item, 1)
        yield loop
        self.place(loop.next)
        self.jump_if(loop.item, i.LESS, count, body)
        self.place(loop.done)

    @contextmanager
    def forever(self) -> Iterator[Loop]:
        loop = Loop(i.ZERO, self.place(self.label()), self.label())
        try:
            yield loop
            self.jump(loop.next)
        finally:
            self.place(loop.done)

    def place_of(self, label: int) -> int:
        return self._places[label - LABEL]

    def replace_code(self, code: list[tuple[int, ...] | None]) -> None:
        """Takes the same instructions, some changed and some gone."""
        moved = [0, *accumulate(each is not None for each in code)]
        self._places = [moved[place] for place in self._places]
        self.code = [each for each in code if each]

    def address(self, at: int) -> int:
        """Where a cell is, once no more memory is asked for."""
        return at - FRAME + len(self.memory) if at >= FRAME else at

    def size(self) -> int:
        return self.address(self.frame_top)

    def link(self, with_notes: bool) -> tuple[list[int], Callable[[int], int]]:
        """The code, and the place in it of each label."""
        kept = [with_notes or op != i.NOTE for op, *_ in self.code]
        offsets = [0]
        for is_kept in kept:
            offsets.append(offsets[-1] + i.WIDTH * is_kept)
        shift = len(self.memory) - FRAME

        def resolved(operand: int) -> int:
            return offsets[self._places[operand - LABEL]] if operand >= LABEL else operand + shift

        code = [
            operand if operand < FRAME else resolved(operand)
            for instruction, is_kept in zip(self.code, kept, strict=True)
            if is_kept
            for operand in instruction
        ]
        return [*code, i.HALT, 0, 0, 0, 0, 0], resolved

    def _check_memory(self, more: int) -> None:
        if self.size() + more > MAX_MEMORY:
            raise TooLarge(f"{MAX_MEMORY:,} cells of memory")
