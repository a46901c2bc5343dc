"""Events, and the rules that act before them or follow from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.prohibitions import forbid
from playtest_engine.language.translation.rule_queue import enqueue
from playtest_engine.language.translation.translator import TURN, Translator, period_of
from playtest_engine.language.translation.triggers import (
    can_match,
    check_condition,
    in_rule,
    matching,
    rules_for,
    typical_event,
)
from playtest_engine.language.translation.values import (
    Event,
    Rule,
    Value,
)


@contextmanager
def happening(c: Translator, event: Event, was_chosen: bool = False) -> Iterator[int]:
    """Builds the block, which carries the event out, unless a rule forbids, replaces or cancels it."""
    with c.asm.skippable() as stopped:
        before(c, event, stopped, was_chosen)
        yield stopped
        announce(c, event)


def before(c: Translator, event: Event, stopped: int, was_chosen: bool = False) -> None:
    asm, attempt = c.asm, c.attempt
    for rule in rules_for(c, "cannot", event):
        is_soft = rule.node.is_a("must") or rule.node.get("leeway")
        # What was chosen has been through `allowed` already.
        is_tested = was_chosen and rule.trigger and (event.verb == "land" or not rule.trigger.place)
        if not is_soft and not is_tested:
            with in_rule(c, rule) as end:
                with asm.skippable() as forbidden:
                    forbid(c, rule, event, forbidden)
                    asm.jump(end)
                c.count_run()
                c.say("A rule stops this: {0}.", rule.sentence.text)
                if attempt and attempt.status is not None:
                    asm.put(attempt.status, i.NOTHING)
                asm.jump(stopped)
    for rule in rules_for(c, "before", event):
        assert rule.trigger
        with in_rule(c, rule), matching(c, rule.trigger, event), asm.skippable() as skipped:
            check_condition(c, rule.node, skipped)
            is_cancelled = asm.fresh(i.ZERO)
            body = rule.node["sentence"]
            is_instead, is_offer = rule.node.says("instead"), any(part.says("may") for part in body.walk())
            with (
                c.using(cancel=partial(asm.put, is_cancelled, 1), is_interrupting=True),
                c.using(success=is_cancelled if is_instead and is_offer else None),
            ):
                c.translate(body)
            if is_instead and not is_offer:
                asm.jump(stopped)
            asm.jump_if(is_cancelled, i.UNEQUAL, i.ZERO, stopped)


def announce(c: Translator, event: Event) -> None:
    """Lets the rules that follow from `event`, or count it, know of it."""
    rules = [rule for rule in c.rules["when"] if rule.trigger and event.verb in rule.trigger.verbs]
    is_counted = any(rule.trigger and event.verb in rule.trigger.verbs for rule in c.tallies)
    if not (rules or is_counted or event.verb in c.remembered) or c.place == "load":
        return
    c.raised |= bool(rules)
    parts = (event.who, event.thing, event.place)
    cells = c.layout.column("event", 3)
    shared = [part and Value(part.kind, cells + n, domain=part.domain) for n, part in enumerate(parts)]
    for part, cell in zip(parts, shared, strict=True):
        if part and cell:
            c.asm.copy(cell.at, part.at)
    told = Event(event.verb, shared[0] or event.who, shared[1], shared[2])
    c.call(("listener", told), partial(_listen, c, told))


def remembered_column(c: Translator, verb: str, value: Value) -> int:
    """By player, and at 0 for anyone: the last thing of this sort that was played, chosen and so on."""
    return c.layout.by_player(("last", verb, value.kind, value.domain))


def tally_column(c: Translator, node: Node) -> int:
    return c.expires(period_of(node), c.layout.by_player(node), c.inventory.players + 1)


def _listen(c: Translator, event: Event) -> None:
    asm = c.asm
    if event.verb in c.remembered and event.thing:
        for index in (i.ZERO, event.who.at):
            asm.store(remembered_column(c, event.verb, event.thing), index, event.thing.at)
    for rule in c.tallies:
        with in_rule(c, rule):
            if rule.trigger and can_match(c, replace(rule.trigger, who=None), event):
                with matching(c, rule.trigger, event, anyone=True):
                    asm.add(column := tally_column(c, rule.node), 1)
                    with asm.only_if(event.who.at, i.UNEQUAL, i.ZERO):
                        more = asm.calculate(i.ADD, asm.load(column, event.who.at), asm.constant(1))
                        asm.store(column, event.who.at, more)
    rules = rules_for(c, "when", event)
    if rules:
        asm.add(c.layout.cell("events"), 1)
    for rule in sorted(rules, key=lambda rule: rule.about is not None):
        with in_rule(c, rule) as end:
            pick_rule(c, rule, event, end)


def pick_rule(c: Translator, rule: Rule, event: Event, end: int) -> None:
    asm, layout, trigger = c.asm, c.layout, rule.trigger
    assert trigger
    if rule.about and event.thing:
        asm.jump_if(asm.load(layout.column(c.inventory.title), event.thing.at), i.UNEQUAL, rule.about.at, end)
    streaks = layout.by_player((rule, "streak")) if rule.node.get("times") else None
    if streaks is not None:
        whose = event.who.at if trigger.who else i.ZERO
        if rule.node.says("turn"):
            c.expires(TURN, streaks, c.inventory.players + 1)
        streak = asm.calculate(i.ADD, asm.load(streaks, whose), asm.constant(1))
        asm.store(streaks, whose, i.ZERO)
        if trigger.node and trigger.node.says("same") and event.thing:
            earlier = layout.by_player((rule, "earlier"))
            with asm.only_if(asm.load(earlier, whose), i.UNEQUAL, event.thing.at):
                asm.put(streak, 1)
            asm.store(earlier, whose, event.thing.at)
    with matching(c, trigger, event) as mentioned, asm.skippable() as skipped:
        if streaks is not None:
            with asm.only_if(streak, i.LESS, asm.constant(rule.node["times"].number)):
                asm.store(streaks, whose, streak)
                asm.jump(skipped)
        check_condition(c, rule.node, skipped)
        enqueue(c, rule, mentioned)


def check_unused_rules(c: Translator) -> None:
    """A rule about an event that nothing sets off is still checked, as code that is never reached."""
    for sort in ("when", "before", "cannot"):
        for rule in c.rules[sort]:
            if rule in c.translated or rule.trigger is None:
                continue
            with in_rule(c, rule) as end, c.using(cancel=lambda: None):
                with matching(c, rule.trigger, typical_event(c, rule.trigger)):
                    check_condition(c, rule.node, end)
                    c.translate(rule.node["sentence"]) if sort != "cannot" else c.count_run()
