"""Events, and the rules that act before them, forbid them or follow from them.

A "When" rule is picked at the moment of its event and joins a queue, which `settle` works through after the
sentence. Each entry is the rule's routine, the event's number, then who and what the rule is about.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.attributes import (
    contents,
    members,
    narrowed,
    negated,
    owner_of,
)
from playtest_engine.language.translation.inventory import (
    CARD,
    DIE,
    NUMBER,
    PAWN,
    PIECES,
    PLAYER,
    TABLE,
    WORD,
    Piles,
)
from playtest_engine.language.translation.selections import kind_of, last_roll, matcher, players
from playtest_engine.language.translation.translator import ROUND, TURN, Translator, period_of
from playtest_engine.language.translation.values import (
    FORBIDS,
    Event,
    Mistake,
    Rule,
    Test,
    Trigger,
    Value,
    WrongKind,
)

ENTRY = 7
_ARGUMENTS = ENTRY - 2
_AT_A_SPACE = ("land", "pass", "leave")
_RELATIVE = frozenset({"another", "other", "opponent", "next", "previous", "teammate", "else"})
_MAX_CHAIN = 60
LEADING = ("lead", "led", "leading")


def typical_event(c: Translator, trigger: Trigger) -> Event:
    """An event of the trigger's sort, for checking a rule that nothing in the text sets off."""
    verb, who = trigger.verbs[0], Value(PLAYER, i.ZERO)
    if verb in (*_AT_A_SPACE, "move", "place", "capture"):
        return Event(verb, who, Value(PAWN, i.ZERO), Value("space", i.ZERO))
    if verb == "choose" and trigger.thing:
        with c.using(you=who):
            return Event(verb, who, Value(kind_of(c, trigger.thing), i.ZERO))
    kind = NUMBER if verb.startswith(("roll", "gain", "lose")) else CARD
    return Event(verb, who, Value(kind, i.ZERO), Value(PLAYER if verb == "give" else "pile", i.ZERO))


def _words(*nodes: Node | None) -> set[str]:
    return {token.key for node in nodes if node for token in node.tokens()}


def is_for_onlookers(trigger: Trigger) -> bool:
    """True of "another player plays a 7", where "you" is each player who did not."""
    who = _words(trigger.who)
    if not who or (who & {"you", "your"} and not who & (_RELATIVE | {"left", "right"})):
        return False
    return bool(who & _RELATIVE or (who | _words(trigger.thing, trigger.place)) & {"you", "your"})


def is_reacting(c: Translator) -> bool:
    """Whether the player who acts here is answering another player, or may act at any time."""
    rules = [each for each in (c.rule, *c.expanding) if isinstance(each, Rule)]
    return any(
        bool(c.subject) or is_for_onlookers(rule.trigger) if rule.trigger else rule in c.rules["any time"]
        for rule in rules
    )


def can_match(c: Translator, trigger: Trigger, event: Event) -> bool:
    """Choices and placings are of many kinds of thing, and a rule is about only one."""
    if event.verb not in trigger.verbs:
        return False
    if event.verb not in ("choose", "place", "move"):
        return True
    try:
        with c.asm.muted(), matching(c, trigger, event):
            return True
    except WrongKind:
        return False


@contextmanager
def matching(c: Translator, trigger: Trigger, event: Event, anyone: bool = False) -> Iterator[list[Value]]:
    """Builds the block for each way that `event` fits, with the pronouns set. Gives what they stand for."""
    asm, who = c.asm, event.who
    yous = players(c) if is_for_onlookers(trigger) and not anyone else replace(who, may_be_none=False)
    with members(c, yous) as (you, loop), c.using(you=you, subject=None, recent=[], absent=None, tested=None):
        no = loop.next
        if trigger.who and not anyone:
            asm.jump_if(who.at, i.EQUAL, i.ZERO, no)
            is_piece = event.verb in (*_AT_A_SPACE, "move") and kind_of(c, trigger.who, (PLAYER,)) != PLAYER
            doer = event.thing if is_piece and event.thing else who
            matcher(c, trigger.who, doer.kind).check(doer, no)
        if trigger.node and trigger.node.says(*LEADING):
            asm.jump_if(was_led(c), i.UNEQUAL, i.ZERO, no)
        if trigger.under:
            _match_under(c, trigger.under, event.thing, no)
        mentioned = [who, *filter(None, [event.thing])]
        with c.using(subject=who, recent=[who]):
            if trigger.thing and event.thing:
                match_thing(c, trigger, event.thing, no)
            with _at_place(c, trigger, event, no) as more, c.using(subject=None, recent=mentioned + more):
                yield [you, *mentioned, *more]


def was_led(c: Translator) -> int:
    """A cell that is set once a card has been played in this round."""
    return c.expires(ROUND, c.layout.cell("led"), 1)


def _match_under(c: Translator, node: Node, played: Value | None, no: int) -> None:
    asm, piles = c.asm, c.inventory.find("discard pile", Piles, TABLE)
    if piles is None:
        raise Mistake(node, "This needs a discard pile. Add one under “Pieces:”.", "A discard pile, face up.")
    card = Value(CARD, asm.load(c.layout.top, asm.constant(piles.ids[0])))
    if played:
        with asm.only_if(card.at, i.EQUAL, played.at):
            asm.emit(i.LOAD, card.at, c.layout.below, card.at)
    asm.jump_if(card.at, i.EQUAL, i.ZERO, no)
    with c.using(recent=[played or Value(CARD, i.ZERO)]):
        matcher(c, node, CARD).check(card, no)


def match_thing(c: Translator, trigger: Trigger, thing: Value, no: int) -> None:
    node = trigger.thing
    assert node
    if trigger.verbs[0].startswith(("gain", "lose")):
        return
    if trigger.verbs != ("roll",):
        matcher(c, node, thing.kind).check(thing, no)
    elif node.category == "pattern":
        c.asm.jump_if(last_roll(c).at, i.LESS, c.asm.constant(2), no)
        c.translate(node, DIE, i.ZERO).check(last_roll(c), no)
    elif (trigger.node and trigger.node.says("any")) or _is_of_dice(c, node):
        c.asm.jump_if(narrowed(c, last_roll(c), c.translate(node, DIE)).at, i.EQUAL, i.ZERO, no)
    else:
        c.translate(node, NUMBER).check(thing, no)


def _is_of_dice(c: Translator, quality: Node) -> bool:
    value = quality.get("value")
    return value is not None and quality.is_a("being") and kind_of(c, value, (NUMBER,)) in (DIE, WORD)


@contextmanager
def _at_place(c: Translator, trigger: Trigger, event: Event, no: int) -> Iterator[list[Value]]:
    node, place = trigger.place, event.place
    if node is None or place is None:
        yield []
        return
    kind = kind_of(c, node, (place.kind, PAWN, PLAYER)) if event.verb in _AT_A_SPACE else place.kind
    if kind not in (*PIECES, PLAYER) or place.kind == PLAYER:
        with c.using(arriving=event.thing if event.verb in _AT_A_SPACE else None):
            matcher(c, node, place.kind).check(place, no)
        yield [place]
        return
    # Landing on several pawns is an event for each.
    assert event.thing
    test = matcher(c, node, kind)
    with members(c, contents(c, place, PAWN if kind == PLAYER else kind)) as (other, loop):
        c.asm.jump_if(other.at, i.EQUAL, event.thing.at, loop.next)
        owner = owner_of(c, other)
        test.check(owner if kind == PLAYER else other, loop.next)
        yield [owner, other]


@contextmanager
def in_rule(c: Translator, rule: Rule) -> Iterator[int]:
    """Translates `rule` in the middle of another sentence. Gives the label after it."""
    if not c.asm.is_muted:
        c.translated.add(rule)
    with c.asm.skippable() as end:
        if not rule.is_on:
            c.asm.jump(end)
        with (
            c.reporting(rule.sentence),
            c.using(expanding=(*c.expanding, rule), attempt=None, outcome=None, success=None, otherwise=[]),
            c.using(
                guard=None, loop_end=None, keeps_ties=False, absent=None, is_idle=c.is_idle or not rule.is_on
            ),
        ):
            yield end


def rules_for(c: Translator, sort: str, event: Event) -> list[Rule]:
    found = []
    for rule in c.rules[sort]:
        if rule.trigger and event.verb in rule.trigger.verbs and rule not in c.expanding:
            with c.reporting(rule.sentence):
                found += [rule] * can_match(c, rule.trigger, event)
    return found


def check_condition(c: Translator, node: Node, no: int) -> None:
    """Jumps unless the rule's own "if" or "unless", where it has one, lets it apply."""
    if condition := node.get("condition"):
        if node.says("unless", "until"):
            with c.asm.skippable() as applies:
                c.translate(condition, applies)
                c.asm.jump(no)
        else:
            c.translate(condition, no)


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
    if trigger.thing and not trigger.place and not _words(node.get("condition")) & {"it", "its", "that"}:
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
    return narrowed(c, options, Test(lambda option, no: _forbid(c, rule, event_for(option), no)))


def _forbid(c: Translator, rule: Rule, event: Event, no: int) -> None:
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
                    _forbid(c, rule, event, forbidden)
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
