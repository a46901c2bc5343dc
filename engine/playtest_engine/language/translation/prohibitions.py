"""What "cannot" and "must" rules leave a player to choose from."""

from collections.abc import Callable
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.attributes import (
    narrowed,
    negated,
)
from playtest_engine.language.translation.selections import matcher
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.triggers import (
    check_condition,
    in_rule,
    matching,
    rules_for,
    words_in,
)
from playtest_engine.language.translation.values import (
    FORBIDS,
    Event,
    Rule,
    Test,
    Value,
)


def allowed(c: Translator, verb: str, options: Value, event: Event | None = None) -> Value:
    """The options that "cannot" and "must" rules leave. With `event`, the options are its places."""
    asm, who = c.asm, c.anyone()

    def event_for(option: Value) -> Event:
        return replace(event, place=option) if event else Event(verb, who, option)

    rules = [
        rule
        for rule in rules_for(c, "cannot", event_for(replace(options, is_list=False)))
        if bool(rule.trigger and rule.trigger.place) == bool(event)
        and not (verb == "place" and options.kind == "space" and not event)
    ]
    lines = [str(rule.sentence.line) for rule in rules if rule.is_on]
    if rules:
        c.say("", who, kind=FORBIDS)
    for rule in rules:
        options = replace(options, at=asm.copied(options.at), is_in_order=False)
        with in_rule(c, rule) as end:
            kept = _obeying(c, rule, options, event_for, end)
            if rule.node.get("leeway"):
                asm.jump_if(kept.at, i.EQUAL, i.ZERO, end)
            asm.jump_if(kept.at, i.EQUAL, options.at, end)
            c.count_run()
            c.say("", who, options, kept, *lines, kind=FORBIDS)
            asm.keep(kept.at, 0, i.UNEQUAL, asm.constant(i.NOTHING), options.at)
    return options


def _obeying(
    c: Translator, rule: Rule, options: Value, event_for: Callable[[Value], Event], end: int
) -> Value:
    trigger, node = rule.trigger, rule.node
    assert trigger
    is_demand = node.is_a("must")
    if trigger.thing and not trigger.place and not words_in(node.get("condition")) & {"it", "its", "that"}:
        # The condition is the same for every option, so it is tested once.
        event, kept = (
            event_for(replace(options, is_list=False)),
            replace(options, at=c.asm.copied(options.at)),
        )
        with (
            matching(c, replace(trigger, thing=None), replace(event, thing=None)),
            c.using(subject=event.who),
        ):
            check_condition(c, node, end)
            test = matcher(c, trigger.thing, options.kind)
            passing = narrowed(c, options, test if is_demand else negated(c, test))
            c.asm.keep(passing.at, 0, i.UNEQUAL, c.asm.constant(i.NOTHING), kept.at)
        return kept
    return narrowed(c, options, Test(lambda option, no: forbid(c, rule, event_for(option), no)))


def forbid(c: Translator, rule: Rule, event: Event, no: int) -> None:
    trigger = rule.trigger
    assert trigger
    is_demand = rule.node.is_a("must")
    with c.asm.skippable() as fine:
        with matching(c, replace(trigger, thing=None, place=None) if is_demand else trigger, event):
            with c.asm.skippable() as passes:
                check_condition(c, rule.node, passes)
                if is_demand:
                    with matching(c, trigger, event):
                        c.asm.jump(fine)
                c.asm.jump(no)
