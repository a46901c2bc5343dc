"""Whether an event fits a rule's trigger, and what the rule's pronouns then stand for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.attributes import (
    contents,
    members,
    narrowed,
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
from playtest_engine.language.translation.translator import ROUND, Translator
from playtest_engine.language.translation.values import (
    Event,
    Mistake,
    Rule,
    Trigger,
    Value,
    WrongKind,
)

_AT_A_SPACE = ("land", "pass", "leave")
_RELATIVE = frozenset({"another", "other", "opponent", "next", "previous", "teammate", "else"})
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


def words_in(*nodes: Node | None) -> set[str]:
    return {token.key for node in nodes if node for token in node.tokens()}


def is_for_onlookers(trigger: Trigger) -> bool:
    """True of "another player plays a 7", where "you" is each player who did not."""
    who = words_in(trigger.who)
    if not who or (who & {"you", "your"} and not who & (_RELATIVE | {"left", "right"})):
        return False
    return bool(who & _RELATIVE or (who | words_in(trigger.thing, trigger.place)) & {"you", "your"})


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
