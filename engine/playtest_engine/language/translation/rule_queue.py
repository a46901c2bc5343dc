"""The "When" rules that wait to run.

A rule is picked at the moment of its event and joins a queue, which `settle` works through after the
sentence. Each entry is the rule's routine, the event's number, then who and what the rule is about.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.inventory import (
    PIECES,
    PLAYER,
)
from playtest_engine.language.translation.selections import players
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.triggers import in_rule
from playtest_engine.language.translation.values import (
    Rule,
    Value,
)

ENTRY = 7
_ARGUMENTS = ENTRY - 2
_MAX_CHAIN = 60


def _queue(c: Translator) -> tuple[int, int, int, int]:
    """The queue, its size, and the cells that hold its end and the start of the part still to be run."""
    size = ENTRY * (40 + 2 * min(c.inventory.count(*PIECES), 200))
    return c.layout.column("queue", size), size, c.layout.cell("queue end"), c.layout.cell("queue start")


def enqueue(c: Translator, rule: Rule, mentioned: list[Value]) -> None:
    """`mentioned` starts with "you"."""
    asm, (queue, size, end, _) = c.asm, _queue(c)
    mentioned = [each for each in mentioned if not each.is_list][:_ARGUMENTS]
    shapes = tuple(
        Value(each.kind, 0, domain=each.domain, may_be_none=each.may_be_none) for each in mentioned
    )
    entry, _ = c.routine(("rule", rule, shapes), partial(_build_rule, c, rule, shapes))
    asm.jump_if(end, i.AT_LEAST, asm.constant(size), c.label_of("endless"))
    asm.put(routine := asm.temp(), entry)
    for place, cell in enumerate((routine, c.layout.cell("events"), *(each.at for each in mentioned))):
        asm.store(queue + place, end, cell)
    asm.add(end, ENTRY)


def _build_rule(c: Translator, rule: Rule, shapes: tuple[Value, ...]) -> None:
    """A rule may set itself off, so its scratch cells are put on the stack while it runs."""
    asm, layout, (queue, _, _, _) = c.asm, c.layout, _queue(c)
    save, saved, start = asm.label(), asm.cells(1), asm.frame_top
    asm.jump(save)
    body = asm.place(asm.label(), entry=True)
    entry = asm.fresh(layout.cell("entry"))
    you, *mentioned = (replace(shape, at=asm.load(queue + 2 + n, entry)) for n, shape in enumerate(shapes))

    def cancel() -> None:
        with _later_entries(c, entry) as other:
            with asm.only_if(asm.load(queue + 1, other), i.EQUAL, asm.load(queue + 1, entry)):
                asm.store(queue, other, i.ZERO)

    has_you = rule.trigger is not None or not shapes[0].may_be_none
    with c.reporting(rule.sentence), c.using(you=you if has_you else None, recent=mentioned, place="rule"):
        with c.using(cancel=cancel if rule.trigger else None, entry=entry, rule=rule, is_idle=not rule.is_on):
            c.translate(rule.node["sentence"])
    size = asm.frame_top - start
    c.largest_frame = max(c.largest_frame, size)
    asm.add(i.STACK, -size)
    asm.put(saved, start)
    asm.emit(i.BLOCK, saved, i.STACK, size)
    asm.jump(c.label_of("rule done"))
    asm.place(save)
    asm.put(saved, start)
    asm.emit(i.BLOCK, i.STACK, saved, size)
    asm.add(i.STACK, size)
    asm.jump(body)


@contextmanager
def _later_entries(c: Translator, entry: int) -> Iterator[int]:
    asm, (_, _, end, _) = c.asm, _queue(c)
    other = asm.fresh(entry)
    with asm.forever() as loop:
        asm.add(other, ENTRY)
        asm.jump_if(other, i.AT_LEAST, end, loop.done)
        yield other


@contextmanager
def others_waiting(c: Translator) -> Iterator[Value]:
    """Builds the block for each other player for whom the running rule was picked by the same event."""
    asm, (queue, _, _, _) = c.asm, _queue(c)
    assert c.entry is not None
    with _later_entries(c, c.entry) as other:
        with (
            asm.only_if(asm.load(queue, other), i.EQUAL, c.layout.cell("running")),
            asm.only_if(asm.load(queue + 1, other), i.EQUAL, asm.load(queue + 1, c.entry)),
        ):
            yield Value(PLAYER, asm.load(queue + 2, other))


def settle(c: Translator, always: bool = False) -> None:
    """Runs the "When" rules that the sentence just translated has set off."""
    if c.together or c.place == "load" or c.is_interrupting:
        return
    has_rules = bool(c.rules["whenever"] or (c.rules["when"] and (c.raised or always)))
    c.raised = False
    if c.rules["whenever"]:
        c.call("conditions", partial(test_conditions, c, True))
    if has_rules:
        _, _, end, start = _queue(c)
        with c.asm.only_if(end, i.MORE, start):
            c.call("settle", partial(_build_settle, c))


def _build_settle(c: Translator) -> None:
    asm, layout, (queue, _, end, start) = c.asm, c.layout, _queue(c)
    _, link = c.routine("settle", lambda: None)
    depth, place = layout.cell("depth"), layout.cell("entry")
    saved = layout.column("settling", 3 * (_MAX_CHAIN + 1))
    first = asm.fresh(start)
    asm.copy(place, start)
    asm.copy(start, end)
    with asm.forever() as loop:
        asm.jump_if(place, i.AT_LEAST, start, loop.done)
        asm.copy(routine := layout.cell("running"), asm.load(queue, place))
        with asm.only_if(routine, i.UNEQUAL, i.ZERO):
            asm.jump_if(depth, i.AT_LEAST, asm.constant(3 * _MAX_CHAIN), c.label_of("endless"))
            asm.store(queue, place, i.ZERO)
            for n, cell in enumerate((link, first, place)):
                asm.store(saved + n, depth, cell)
            asm.add(depth, 3)
            asm.jump_to_held(routine)
            asm.place(c.label_of("rule done"), entry=True)
            asm.add(depth, -3)
            for n, cell in enumerate((link, first, place)):
                asm.emit(i.LOAD, cell, saved + n, depth)
        asm.add(place, ENTRY)
    asm.copy(start, first)
    asm.copy(end, first)


def stack_size(c: Translator) -> int:
    return c.largest_frame * (_MAX_CHAIN + 1)


def unwind(c: Translator) -> None:
    """After a rule has ended the turn or the round: the rules that were still waiting run as usual."""
    if c.rules["when"] or c.rules["whenever"]:
        c.asm.copy(i.STACK, c.layout.cell("stack base"))
        c.asm.copy(c.layout.cell("depth"), i.ZERO)
        c.asm.copy(_queue(c)[3], i.ZERO)


def test_conditions(c: Translator, fires: bool) -> None:
    """A "When" on a condition is picked for each player for whom it has just become true."""
    asm = c.asm
    for rule in c.rules["whenever"]:
        with in_rule(c, rule), c.using(is_pure=True, keeps_ties=True):
            nobody = Value(PLAYER, i.ZERO)
            with asm.muted(), c.using(you=nobody, tested=nobody, recent=[], peeked=False, used_you=False):
                c.translate(rule.node["test"], asm.label())
                is_personal = c.used_you
                c.leaks |= {rule.sentence} if c.peeked else set()
            was_true = c.layout.by_player((rule, "was true"))
            with asm.each(players(c).at if is_personal else asm.table([0])) as loop:
                you = Value(PLAYER, loop.item, may_be_none=not is_personal)
                with c.using(you=you, tested=you, recent=[]), asm.skippable() as is_false:
                    c.translate(rule.node["test"], is_false)
                    asm.jump_if(asm.load(was_true, you.at), i.UNEQUAL, i.ZERO, loop.next)
                    asm.store(was_true, you.at, asm.constant(1))
                    if fires:
                        enqueue(c, rule, [you, *[you] * is_personal, *c.recent[-3:]])
                    asm.jump(loop.next)
                asm.store(was_true, you.at, i.ZERO)
