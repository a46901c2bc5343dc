"""Moving cards, dice and pawns from one place to another, as events that rules can be about."""

from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import contents, first, members, pile_of, zone_for
from playtest_engine.language.translation.decisions import fail
from playtest_engine.language.translation.events import happening
from playtest_engine.language.translation.inventory import Piles
from playtest_engine.language.translation.picks import pick
from playtest_engine.language.translation.selections import matcher, single
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.triggers import in_rule, was_led
from playtest_engine.language.translation.values import Event, Mistake, Value

PLACES = (inv.PILE, inv.SPACE, inv.PLAYER, inv.PAWN)


def discard_pile(c: Translator, node: Node) -> Value:
    piles = c.inventory.find("discard pile", Piles)
    if piles is None:
        text = "This game has no discard pile. Add one under “Pieces:”, or say where the card goes."
        raise Mistake(node, text, "A discard pile, face up.")
    return pile_of(c, piles, c.actor(node) if piles.holder == inv.PLAYER else None)


def main_deck(c: Translator, node: Node, player: Value | None = None) -> Value:
    piles = c.inventory.find("deck", Piles)
    if piles is None:
        raise Mistake(
            node, "This game has no deck. Add one under “Pieces:”, or name a pile.", "A standard deck."
        )
    return pile_of(c, piles, (player or c.actor(node)) if piles.holder == inv.PLAYER else None)


def destination(c: Translator, node: Node, kind: str, label: str = "") -> Value:
    """The pile or space that a phrase names, or that the actor chooses."""
    kinds = (inv.SPACE, inv.PILE, inv.PAWN, inv.PLAYER) if kind == inv.PAWN else PLACES
    place = single(c, pick(c, node, "choose", kinds, label=label or "To {0}"))
    return first(c, zone_for(c, place, kind, node))


def manner_of(n: Node, things: Value) -> int:
    manner = 0 if things.is_in_order else i.UNTRACKED
    facing = n.get("facing")
    is_under = n.says("bottom", "under")
    return manner | i.TO_BOTTOM * is_under | i.FACE_DOWN * bool(facing and facing.says("down"))


def transfer(
    c: Translator, n: Node, verb: str, things: Value, to: Value, told: str, place: Value | None = None
) -> None:
    """`told` has slots for the actor, the piece and the place. What moved is then "it" or "them"."""
    asm, who, facing = c.asm, c.anyone(), n.get("facing")
    c.put_piece_in_pile |= things.kind != inv.CARD and to.kind == inv.PILE
    with members(c, things) as (thing, _):
        source = Value(inv.PILE, asm.load(c.layout.where, thing.at)) if verb == "take" else None
        event = Event(
            verb if things.kind == inv.CARD or verb == "place" else "",
            who,
            replace(thing, is_secret=False),
            source or place or to,
        )
        with happening(c, event, things.was_chosen):
            asm.emit(i.MOVE, thing.at, to.at, manner_of(n, things))
            if things.kind == inv.PAWN or (facing and facing.says("up")):
                show(c, thing, asm.constant(c.layout.everyone))
            c.say(
                told if asm.known(who.at) != 0 else "{1} → {2}.",
                who,
                thing,
                source or place or to,
                kind=verb or "move",
            )
        if verb == "play" and c.has_leads:
            asm.put(was_led(c), 1)
    c.mention(replace(things, is_in_order=False, is_secret=to.is_secret, is_known=False))


def show(c: Translator, thing: Value, viewers: int) -> None:
    c.asm.store(c.layout.seen, thing.at, c.asm.calculate(i.OR, c.asm.load(c.layout.seen, thing.at), viewers))


def refill(c: Translator, pile: Value) -> None:
    """A pile runs out when a draw finds it empty. Its rules act at once, before that draw."""
    for rule in c.rules["runs out"]:
        if rule not in c.expanding:
            with (
                in_rule(c, rule) as end,
                c.using(is_interrupting=True, you=c.anyone() if c.you or c.subject else None),
            ):
                c.asm.jump_if(c.asm.load(c.layout.count, pile.at), i.MORE, i.ZERO, end)
                owner = Value(inv.PLAYER, c.layout.get(c.layout.owner, pile.at))
                named = rule.node.get("things")
                is_own = named and any(token.key in ("your", "'s") for token in named.tokens())
                with c.using(subject=None, you=owner if is_own else c.you, recent=[]):
                    if rule.apply:
                        rule.apply(pile, end)
                    else:
                        matcher(c, rule.node["things"], inv.PILE).check(pile, end)
                    with c.using(recent=[*filter(None, [c.you]), pile]):
                        c.translate(rule.node["sentence"])


def draw_from(
    c: Translator,
    n: Node,
    verb: str,
    pile: Value,
    count: int,
    to: Value,
    who: Value,
    told: str,
    at_random: bool = False,
) -> Value:
    """Takes cards off the top, or at random, one at a time. Gives those that came."""
    asm = c.asm
    is_one = asm.known(count) == 1
    drawn = asm.fresh(i.ZERO) if is_one else asm.new_list(c.inventory.count(inv.CARD))
    with asm.times(count) as loop:
        card = Value(inv.CARD, asm.load(c.layout.top, pile.at), is_in_order=True, may_be_none=False)
        with asm.only_if(card.at, i.EQUAL, i.ZERO) as found:
            refill(c, pile)
            asm.emit(i.LOAD, card.at, c.layout.top, pile.at)
            asm.jump_if(card.at, i.UNEQUAL, i.ZERO, found)
            fix = "When the deck runs out, shuffle the discard pile into it."
            fail(c, "there was no card left to draw", fix, "If you cannot, do nothing.")
            asm.jump(loop.done)
        if at_random:
            held = contents(c, pile, inv.CARD)
            asm.emit(i.LOAD, card.at, held.at + 1, asm.random(held.at))
            card = replace(card, is_in_order=False)
        with happening(c, Event(verb, who, card, pile)):
            asm.emit(i.MOVE, card.at, to.at, manner_of(n, card))
            if (facing := n.get("facing")) and facing.says("up"):
                show(c, card, asm.constant(c.layout.everyone))
            c.say(told, who, card, to, kind=verb or "deal")
            asm.copy(drawn, card.at) if is_one else asm.push(drawn, card.at)
    return c.mention(Value(inv.CARD, drawn, is_list=not is_one, is_secret=to.is_secret))
