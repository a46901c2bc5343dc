"""Two players each give the other something."""

from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.amounts import amount_in, change
from playtest_engine.language.translation.attributes import members, read, zone_for
from playtest_engine.language.translation.decisions import ask, attempt_of, begin, fail, require
from playtest_engine.language.translation.events import announce
from playtest_engine.language.translation.inventory import Attribute
from playtest_engine.language.translation.picks import own_cards, pick, pick_one
from playtest_engine.language.translation.selections import counter_amount
from playtest_engine.language.translation.transfers import show, transfer
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Attempt, Event, Value

Goods = tuple[Value, Attribute | None]
"""Cards, or an amount of a counter."""


def _goods(c: Translator, node: Node, verb: str) -> Goods:
    if found := counter_amount(c, node):
        funds = read(c, found[0], c.actor(node)).at
        attribute, amount = amount_in(c, node, funds)
        require(c, funds, i.AT_LEAST, amount, f"a player had too few {attribute.name} to {verb}")
        return Value(inv.NUMBER, amount), attribute
    return pick(c, node, verb, (inv.CARD,), lambda: own_cards(c)), None


def _hand_over(c: Translator, n: Node, goods: Goods, giver: Value, taker: Value) -> None:
    things, counter = goods
    with c.using(subject=giver, recent=c.recent):
        if counter:
            change(c, (counter, giver), things.at, is_loss=True)
            change(c, (counter, taker), things.at)
        else:
            transfer(c, n, "give", things, zone_for(c, taker, inv.CARD, n), "{0} gives {1} to {2}.", taker)


def trade(c: Translator, n: Node, given: Node, to: Node, wanted: Node | None, may_refuse: bool) -> None:
    asm, layout, me, outer = c.asm, c.layout, c.actor(n), attempt_of(c)
    mine = things, counter = _goods(c, given, "offer" if may_refuse else "give")
    begin(c)
    other = pick_one(c, to, "choose", inv.PLAYER, label="Trade with {0}")
    if may_refuse:
        if not counter:
            with members(c, things) as (each, _):
                show(c, each, layout.get(layout.bit, other.at))
        what = f" {counter.name}" if counter else ""
        c.say("{0} makes {1} an offer: {2}{3}.", me, other, things, what, kind="offer")
    refused = asm.label()
    with asm.skippable() as done:
        theirs = None
        reply = Attempt(refused, refused, is_handled=True, action=outer.action)
        with c.using(subject=other, attempt=reply):
            if may_refuse:
                options = Value("action", asm.table([1, 2]), is_list=True)
                prompt = f"Take the offer, and give {wanted.words}" if wanted else "Take the offer"
                said = ask(c, "answer", options, prompt=prompt, labels=("Accept", "Refuse"))
                asm.jump_if(said.at, i.EQUAL, asm.constant(2), refused)
            if wanted:
                reply.prompt = f"Give {wanted.words}"
                theirs = _goods(c, wanted, "give")
        _hand_over(c, n, mine, me, other)
        if theirs:
            _hand_over(c, n, theirs, other, me)
        if may_refuse:
            announce(c, Event("accept", other))
        asm.jump(done)
        asm.place(refused)
        if may_refuse:
            c.say("{0} does not take the offer.", other, kind="refuse")
            announce(c, Event("refuse", other))
        fail(c, "" if may_refuse else "a player had nothing to swap", "If you cannot, do nothing.")
        asm.jump(outer.end)
    c.mention(replace(other, was_chosen=False))
