"""Searches for groups of pieces that meet a condition, such as a run or a sum."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import as_list, members
from playtest_engine.language.translation.selections import number
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import GroupTest, Value, Wanted


def size_range(c: Translator, wanted: Wanted, room: int) -> tuple[int, int]:
    """Cells with the fewest and the most things that `wanted` asks for."""
    asm, count = c.asm, number(c, wanted.count)
    if wanted.mode in (v.AT_LEAST, v.MORE_THAN):
        return asm.calculate(i.ADD, count, asm.constant(wanted.mode == v.MORE_THAN)), asm.constant(
            max(room, 2)
        )
    if wanted.mode in (v.AT_MOST, v.FEWER_THAN):
        return i.ZERO, asm.calculate(i.SUBTRACT, count, asm.constant(wanted.mode == v.FEWER_THAN))
    return count, count


def group_tests(c: Translator, patterns: tuple[Node, ...], kind: str, most: int) -> list[GroupTest]:
    return [c.translate(pattern, kind, most) for pattern in patterns]


@contextmanager
def completions(
    c: Translator, group: Value, rest: Value, sizes: tuple[int, int], tests: list[GroupTest]
) -> Iterator[int]:
    """Builds the block for each way to add things from `rest` to `group` that passes the tests.

    The block may jump to the label given, to stop the search with `group` as it then is.
    """
    asm, (fewest, most) = c.asm, sizes
    base, place, trail = asm.fresh(group.at), asm.fresh(i.ZERO), asm.temp(asm.room[group.at] + 2)
    back, drop, done, stop = (asm.label() for _ in range(4))
    again = asm.place(asm.label())
    asm.jump_if(place, i.AT_LEAST, rest.at, back)
    asm.jump_if(group.at, i.AT_LEAST, most, back)
    asm.jump_if(
        asm.calculate(i.SUBTRACT, rest.at, place), i.LESS, asm.calculate(i.SUBTRACT, fewest, group.at), back
    )
    asm.add(place, 1)
    asm.store(trail, group.at, place)
    asm.push(group.at, asm.load(rest.at, place))
    for test in tests:
        if test.prune:
            test.prune(group, drop)
    asm.jump_if(group.at, i.LESS, fewest, again)
    for test in tests:
        test.check(group, again)
    yield stop
    asm.jump(again)
    asm.place(back)
    asm.jump_if(group.at, i.AT_MOST, base, done)
    asm.place(drop)
    asm.add(group.at, -1)
    asm.emit(i.LOAD, place, trail, group.at)
    asm.jump(again)
    asm.place(done)
    asm.place(stop)


def empty_group(c: Translator, things: Value) -> Value:
    return replace(things, at=c.asm.new_list(c.asm.room[things.at]), is_in_order=False)


def find_group(c: Translator, wanted: Wanted, things: Value) -> Value:
    """The first group among `things` that `wanted` describes, or an empty one."""
    things = as_list(c, things)
    sizes = size_range(c, wanted, c.asm.room[things.at])
    group, tests = empty_group(c, things), group_tests(c, wanted.description.patterns, things.kind, sizes[1])
    with completions(c, group, things, sizes, tests) as stop:
        c.asm.jump(stop)
    return group


def viable(c: Translator, group: Value, rest: Value, sizes: tuple[int, int], tests: list[GroupTest]) -> Value:
    """The things in `rest` with which `group` can still become a legal one."""
    asm, found, base = c.asm, empty_group(c, rest), c.asm.fresh(group.at)
    with completions(c, group, rest, sizes, tests) as stop:
        with asm.times(asm.calculate(i.SUBTRACT, group.at, base)) as loop:
            asm.push_once(found.at, asm.load(group.at, asm.calculate(i.ADD, base, loop.item)))
        asm.jump_if(found.at, i.EQUAL, rest.at, stop)
    asm.copy(group.at, base)
    ordered = empty_group(c, rest)
    with members(c, rest) as (thing, _), asm.only_if(asm.occurrences(found.at, thing.at), i.MORE, i.ZERO):
        asm.push(ordered.at, thing.at)
    return ordered
