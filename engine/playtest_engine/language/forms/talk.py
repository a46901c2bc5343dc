"""Offers, claims and votes

A claim is a choice, so it may be a lie: “Claim a rank.” Let others answer it with “Any other player may
challenge.”, and then say what follows with “If someone does, …”.
"""

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import all_of, attribute_test
from playtest_engine.language.translation.decisions import begin
from playtest_engine.language.translation.events import happening
from playtest_engine.language.translation.inventory import Attribute
from playtest_engine.language.translation.picks import choose_one, pick_one
from playtest_engine.language.translation.selections import players, select
from playtest_engine.language.translation.trades import trade
from playtest_engine.language.translation.translator import ROUND, TURN, Translator
from playtest_engine.language.translation.values import Event, Mistake, Noun, Ranking, Trigger, Value

_ANSWERS = {
    "challenge": "challenge/challenged/challenging",
    "accept": "accept/accepted/accepting",
    "refuse": "refuse/refused/refusing",
}


@form(
    "action",
    "offer {things} to {to:things} [, [in exchange/return] for {other:things}]",
    "offer {to:things} {things} [, [in exchange/return] for {other:things}]",
    example=(
        "You may offer a card to another player for a card.",
        "Offer the next player 1 coin for a heart.\nIf they refuse, draw a card.",
    ),
    cost=3,
    flags="begins",
)
def offer(c: Translator, n: Node) -> None:
    """Cards or counters. The other player sees what is offered, and either refuses or picks what to give for
    it. Follow it with “If they accept” or “If they refuse”."""
    trade(c, n, n["things"], n["to"], n.get("other"), may_refuse=True)


def _answer(n: Node) -> str:
    return next(verb for verb, words in _ANSWERS.items() if n.says(*words.split("/")))


@form(
    "action",
    "challenge/accept/refuse [the claim/offer | {things}]",
    example="Claim a suit.\nAny other player may challenge.\nIf someone does, the challenger draws a card.",
    cost=9,
)
def answer(c: Translator, n: Node) -> None:
    """Says so to the table, and does no more. It is an event, so a rule can follow it or forbid it."""
    verb, player = _answer(n), c.actor(n)
    if things := n.get("things"):
        with c.asm.muted():
            select(c, things)
    with happening(c, Event(verb, player)):
        if verb == "challenge":
            c.asm.copy(c.layout.cell("challenger"), player.at)
        c.say(f"{{0}} {verb}s.", player, kind=verb)


@form("deed", " | ".join(_ANSWERS.values()), example="When a player challenges, they lose 1 coin.", cost=9)
def answering(c: Translator, n: Node) -> Trigger:
    """Challenging, accepting or refusing."""
    return Trigger((_answer(n),), node=n)


@form(
    "things",
    "the challenger",
    example="The next player may challenge.\nIf they do, the challenger draws a card.",
    cost=30,
)
def the_challenger(c: Translator, n: Node) -> Value:
    """The player who challenged last."""
    return Value(inv.PLAYER, c.asm.fresh(c.layout.cell("challenger")))


def _naming(c: Translator, n: Node) -> list[Attribute]:
    """The properties that tell one card from another."""
    inventory = c.inventory
    if inventory.has_standard_deck:
        return [inventory.rank, inventory.suit]
    if inv.CARD not in inventory.title.holders:
        raise Mistake(n, "These cards have no names. Name a property instead.", "Name a number from 1 to 9.")
    return [inventory.title]


@form(
    "action",
    "name/guess/claim (a | any | an exact) card",
    example="Name a card.\nIf the next player has the named card, take it.",
    cost=1,
    flags="begins",
)
def name_card(c: Translator, n: Node) -> None:
    """Any card of the game, wherever it is: by its rank and then its suit, or by its name."""
    said = []
    for each in _naming(c, n):
        ids = sorted(set(each.values.values())) if each.kind == inv.RANK else each.words
        options = Value(each.kind, c.asm.table(ids), is_list=True, domain=each.domain)
        said.append(choose_one(c, "choose", lambda options=options: options, "{0}"))  # type: ignore[misc]
        c.asm.copy(c.layout.cell((each, "named")), said[-1].at)
    with happening(c, Event("name", c.actor(n))):
        c.say("{0} names the {1} of {2}." if said[1:] else "{0} names {1}.", c.actor(n), *said, kind="name")


@form(
    "deed",
    "name/named/naming a card",
    example="When you name a card, gain 1 coin.",
    cost=1,
)
def naming(c: Translator, n: Node) -> Trigger:
    """Naming any card."""
    return Trigger(("name",), node=n)


@form(
    "noun",
    "named/guessed/claimed card",
    example="Name a card.\nEach player who has the named card draws a card.",
)
def named_card(c: Translator, n: Node) -> Noun:
    """The card that was named last, or each copy of it."""
    tests = [
        attribute_test(c, each, inv.CARD, i.EQUAL, c.layout.cell((each, "named")), takes_wild=False)
        for each in _naming(c, n)
    ]
    return Noun(inv.CARD, all_of(tests))


def _votes(c: Translator) -> int:
    column, size = c.layout.by_player("vote"), c.inventory.players + 1
    return c.expires(ROUND, c.expires(TURN, column, size), size)


@form(
    "action",
    "vote for {things}",
    example="Everyone at once:\n  Vote for another player.\nEach player with the most votes gains 1 coin.",
    cost=3,
    flags="begins",
)
def vote(c: Translator, n: Node) -> None:
    """For a player, a card or a space. Each player has one vote, which lasts until the turn or round ends."""
    chosen = pick_one(c, n["things"], "choose", *inv.THINGS, label="Vote for {0}")
    begin(c)
    c.asm.store(_votes(c), c.actor(n).at, chosen.at)
    c.say("{0} votes for {1}.", c.actor(n), chosen, kind="vote")


@form("ranking", "most/fewest votes", cost=25)
def by_votes(c: Translator, n: Node, kind: str) -> Ranking:
    if "vote" not in c.used:
        raise Mistake(n, "Nobody votes in this game.", "Each player votes for another player.")
    return Ranking(lambda thing, no: c.asm.keep(players(c).at, _votes(c), i.EQUAL, thing.at), n.says("most"))
