"""Sentences

A *sentence* says who does what. Without a subject it is an order to “you”. Wherever a form ends in a
sentence, you can write a colon instead and indent several sentences below it.
"""

from collections.abc import Callable
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form, includes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.amounts import own_counter
from playtest_engine.language.translation.attributes import as_list, members, read
from playtest_engine.language.translation.blocks import block, branch, clause
from playtest_engine.language.translation.decisions import (
    act,
    attempt_of,
    begin,
    check_possible,
    fail,
    order_of,
    plain_order,
    require_all,
)
from playtest_engine.language.translation.events import happening
from playtest_engine.language.translation.inventory import Definition
from playtest_engine.language.translation.picks import own_cards
from playtest_engine.language.translation.rewording import worded
from playtest_engine.language.translation.rule_queue import settle
from playtest_engine.language.translation.selections import (
    counter_amount,
    kind_of,
    number,
    one,
    resolve,
    select,
)
from playtest_engine.language.translation.simultaneous import all_at_once
from playtest_engine.language.translation.translator import Translator, period_of
from playtest_engine.language.translation.triggers import match_thing
from playtest_engine.language.translation.turn_order import in_order_of_play
from playtest_engine.language.translation.values import EVERY, Event, Mistake, Trigger, Value, Wanted

includes("sentence", "simple_sentence")


@form(
    "simple_sentence",
    "[then | now] [{things} [each | both | also] [, in turn ,]] [may/must/can] {actions}",
    "{things} [may/must/can] {actions} , in turn",
    example=(
        "The next player may discard a card.",
        "Each other player, in turn, draws a card and discards a card.",
    ),
    cost=2,
)
def who_does_what(c: Translator, n: Node) -> None:
    """With “may”, declining is one more choice. “In turn” follows the order of play instead of the seats.
    After “any player may”, each is asked in turn until one does it. When each player passes cards, all do so
    at once."""
    subject, actions = n.get("things"), n["actions"]
    is_passing = [each.is_a("give") and each.says("pass") for each in actions.listed()] == [True]
    if (
        subject
        and is_passing
        and subject.is_a("every", "people")
        and not (c.together or c.guard or n.says("turn"))
    ):
        # One after another, a card could be passed all the way round.
        def pass_on() -> None:
            with c.using(subject=c.you):
                clause(c, None, actions, n.says("may", "can"))

        all_at_once(c, select(c, subject, (inv.PLAYER,)), pass_on)
        settle(c, always=True)
        return
    clause(c, subject, actions, n.says("may", "can"), n.says("turn"))


@form(
    "simple_sentence",
    "(make {things} | choose/pick/force {things} to) {actions}",
    example="Choose another player to draw 2 cards.",
    cost=12,
)
def make_someone(c: Translator, n: Node) -> None:
    """The same as “Another player draws 2 cards”, where you choose who."""
    clause(c, n["things"], n["actions"], False)


@form(
    "actions",
    "{item:action} [, (and | then | and then) {more:actions}]",
    "{item:action} , {more:last_actions}",
    cost=1,
)
def action_list(c: Translator, n: Node) -> None: ...


@form(
    "last_actions",
    "{item:action} , (and | then | and then) {more:actions}",
    "{item:action} , {more:last_actions}",
    cost=5,
)
def last_action_list(c: Translator, n: Node) -> None: ...


@form("action", "{sentence_lines}", example="The next player:\n  Draw a card.\n  Discard a card.", cost=1)
def indented_actions(c: Translator, n: Node) -> None:
    """The player named does all that is indented, and is “you” in it."""
    as_actor(c, lambda: block(c, c.sentence.children))


def as_actor(c: Translator, build: Callable[[], None]) -> None:
    """Inside, the actor is "you", and the "you" from outside is "they"."""
    you, mentioned = c.you, c.subject
    if c.subject and c.subject.kind == inv.PLAYER:
        you, mentioned = c.subject, c.you if c.you and c.you.at != c.subject.at else None
    recent = [*c.recent, *filter(None, [mentioned])]
    with c.using(you=you, recent=recent, subject=None, outcome=None, success=None, attempt=None):
        build()


@form(
    "sentence",
    "{first:simple_sentence} , (and | then | and then) {rest:sentence}",
    example="Draw a card, and the next player discards a card.",
    cost=12,
)
def and_then(c: Translator, n: Node) -> None:
    """Two things that happen, one after the other. If the first is a “may” that is declined, or a payment
    that cannot be made, the second does not happen."""
    first = n["first"]
    actions = first["actions"].listed() if first.is_a("who_does_what") else []
    if not (first.says("may", "can") or any(each.says("pay", "spend") for each in actions)):
        with c.using(outcome=None, is_interrupting=True):
            c.translate(first)
        c.translate(n["rest"])
        return
    was_done = c.asm.fresh(i.ZERO)
    with c.using(success=was_done, is_interrupting=True):
        c.translate(first)
    with c.asm.only_if(was_done, i.UNEQUAL, i.ZERO), c.using(outcome=None):
        if c.success is not None:
            c.asm.put(c.success, 1)
        c.translate(n["rest"])


def _choose_branch(c: Translator, n: Node, test: Callable[[int], None]) -> None:
    asm, others, was_reachable = c.asm, c.otherwise, c.asm.reachable
    c.otherwise = []
    with asm.skippable() as end, c.using(recent=c.recent):
        with asm.skippable() as no:
            with c.using(peeked=False):
                test(no)
                c.leaks |= {c.sentence} if c.peeked and not c.bot else set()
            with c.using(otherwise=[]):
                branch(c, n["sentence"], was_reachable)
            if others or n.get("other"):
                asm.jump(end)
        if other := n.get("other"):
            with c.using(otherwise=others):
                branch(c, other, was_reachable)
                others = c.otherwise
        elif others and (node := others[0].node):
            sentence, others = others[0], others[1:]
            with c.reporting(sentence), c.using(otherwise=others):
                branch(c, node["sentence"], was_reachable)
                others = c.otherwise
    c.otherwise = others


@form(
    "sentence",
    "[then] if/unless {condition} , [then] {sentence} [, otherwise , {other:sentence}]",
    example=(
        "If your hand is empty, draw 2 cards, otherwise draw a card.",
        "If the die is odd:\n  Draw a card.\nOtherwise:\n  Discard a card.",
    ),
    cost=1,
)
def if_so(c: Translator, n: Node) -> None:
    """“Otherwise” can also start the next sentence, and be followed by another “if”."""
    _choose_branch(c, n, lambda no: _check(c, n, no))


def _check(c: Translator, n: Node, no: int) -> None:
    with c.using(attempt=None):
        if not n.says("unless", "until"):
            c.translate(n["condition"], no)
            return
        with c.asm.skippable() as yes:
            c.translate(n["condition"], yes)
            c.asm.jump(no)


@form("sentence", "otherwise/else , {sentence}", cost=1)
def otherwise(c: Translator, n: Node) -> None:
    raise Mistake(n, "“Otherwise” must come straight after a sentence with “If”.")


@form(
    "sentence",
    "{sentence:simple_sentence} , if/unless {condition} [, otherwise , {other:sentence}]",
    example="Each player draws a card if they have fewer than 3 cards.",
    cost=3,
)
def only_if(c: Translator, n: Node) -> None:
    """The same, with the condition last."""
    sentence = n["sentence"]
    is_of_each = sentence.get("things") and any(
        token.key in ("they", "their", "it", "its") for token in n["condition"].tokens()
    )
    if is_of_each and sentence.is_a("who_does_what") and not (n.get("other") or c.otherwise):
        with c.using(guard=n):
            c.translate(sentence)
    else:
        if_so(c, n)


@form(
    "sentence",
    "if you/they/anyone/nobody/someone (cannot | could not | do [not] [so] | succeed | fail | "
    "accept | refuse) , "
    "[then] {sentence} [, otherwise , {other:sentence}]",
    example=(
        "Play a heart.\nIf you cannot, draw a card.",
        "You may discard a card.\nIf you do, gain 1 coin.",
    ),
    cost=0,
)
def if_done(c: Translator, n: Node) -> None:
    """About the last action tried. It closes the gap of an action that cannot be done. After “Each player …”,
    it applies to each player of whom it is true."""
    asm, previous = c.asm, c.previous
    if previous is None:
        raise Mistake(n, "This must come straight after the sentence with the action that it is about.")
    listed = (
        previous.could_not
        if n.says("cannot", "could", "refuse")
        else previous.did_not
        if n.says("not", "fail")
        else previous.did
    )
    found = Value(inv.PLAYER, asm.copied(listed), is_list=True)
    if n.says("nobody") or n.get("other") or c.otherwise:
        who = Value(inv.PLAYER, found.at + 1)
        with c.using(recent=[*c.recent, *[who] * (not n.says("nobody", "you", "accept", "refuse"))]):
            _choose_branch(
                c, n, lambda no: asm.jump_if(found.at, i.MORE if n.says("nobody") else i.EQUAL, i.ZERO, no)
            )
        return
    with members(c, found) as (player, _):
        # "You" stays the one whose sentence it is, unless it is nobody's.
        changes = (
            {"you": c.you or player}
            if n.says("you", "accept", "refuse")
            else {"you": c.you or player, "recent": [*c.recent, player]}
        )
        with c.using(**{"recent": c.recent, **changes}):
            c.translate(n["sentence"])


@form(
    "sentence",
    "with (a {chance} chance | a chance of {chance}) , {sentence} [, otherwise , {other:sentence}]",
    example="With a 25% chance, draw a card.",
)
def with_a_chance(c: Translator, n: Node) -> None:
    """Luck without a die."""
    asm = c.asm
    _choose_branch(
        c,
        n,
        lambda no: asm.jump_if(asm.random(asm.constant(i.MILLION)), i.AT_LEAST, c.translate(n["chance"]), no),
    )


def _tests_last(n: Node) -> bool:
    return any(token.key in ("die", "roll", "draw", "it", "that") for token in n["condition"].tokens())


def _loop(c: Translator, n: Node, body: Callable[[], None]) -> None:
    asm = c.asm
    with asm.forever() as loop:
        if n.get("condition") and not _tests_last(n):
            _check(c, n, loop.done)
        with c.using(loop_end=loop.done):
            body()
        if n.get("condition") and _tests_last(n):
            _check(c, n, loop.done)


@form(
    "sentence",
    "repeat [until/while {condition}] , {sentence}",
    "while/until {condition} , {sentence}",
    example="Repeat until you have 8 cards:\n  Draw a card.\n  If you cannot, stop repeating.",
)
def repeat(c: Translator, n: Node) -> None:
    """The condition is tested before each time. One about the die, the roll, a draw or “it” is tested
    after."""
    with c.using(outcome=None):
        _loop(c, n, lambda: c.translate(n["sentence"]))


@form(
    "sentence",
    "(repeat | do this) {value} times , {sentence}",
    "(repeat | do this) as many times as {value} , {sentence}",
    example="Repeat 3 times:\n  Draw a card.",
)
def repeat_times(c: Translator, n: Node) -> None:
    """A fixed number of times."""
    with (
        c.asm.times(c.asm.fresh(number(c, n["value"]))) as loop,
        c.using(loop_end=loop.done, recent=c.recent),
    ):
        c.translate(n["sentence"])


@form("action", "stop [repeating]", example="Repeat:\n  Roll the die.\n  If the die is odd, stop repeating.")
def stop_repeating(c: Translator, n: Node) -> None:
    """Leaves the nearest “Repeat” or “For each” around it."""
    if c.loop_end is None:
        raise Mistake(n, "Nothing is being repeated here.", "End your turn.")
    c.asm.jump(c.loop_end)


@form(
    "action",
    "{action} , until/while {condition}",
    example="Draw cards until you can play a heart.",
    cost=4,
    flags="begins",
)
def action_until(c: Translator, n: Node) -> None:
    """Repeats one action. It also stops when the action cannot be done."""
    asm, outer = c.asm, attempt_of(c)
    begin(c)

    def body() -> None:
        with asm.skippable() as end:
            inner = replace(outer, end=end, status=asm.fresh(i.ZERO), is_optional=False)
            with c.using(attempt=inner):
                act(c, n["action"])
        with asm.only_if(inner.status or i.ZERO, i.UNEQUAL, i.ZERO):
            asm.copy(outer.status or asm.temp(), inner.status or i.ZERO)
            asm.jump(outer.skip)

    _loop(c, n, body)


@form(
    "action",
    "{action} , ([up to] {value:term} times | as many times as {value})",
    "{action} , (for each/every | per) [{every:numeral}] {description}",
    "{action} , for each of {among:things}",
    example=(
        "Draw a card 3 times.",
        "Gain 2 coins for each heart in your hand.",
        "Score 1 for every 2 coins.",
    ),
    cost=6,
    flags="begins",
)
def action_times(c: Translator, n: Node) -> None:
    """Repeats one action. With “may”, the player is asked each time and can stop. “For each heart” looks in
    the player's hand, unless you say where."""
    asm, attempt = c.asm, attempt_of(c)
    if attempt.probe is not None:
        act(c, n["action"])
    inner = replace(attempt, is_optional=attempt.is_optional or n.says("up"))
    hand = own_cards(c) if n.get("description") and (c.you or c.subject) and _is_of_cards(c, n) else None
    if n.get("every") or (n.get("description") and counter_amount(c, _plural(n))):
        counter = counter_amount(c, _plural(n))
        count = _counter_of(c, counter[0], n) if counter else _each(c, n["description"], hand).at
        with (
            asm.times(asm.calculate(i.DIVIDE, count, number(c, n.get("every") or 1))),
            c.using(attempt=inner),
        ):
            act(c, n["action"])
    elif n.get("among") and counter_amount(c, n["among"]):
        with asm.times(asm.fresh(number(c, n["among"]))), c.using(attempt=inner):
            act(c, n["action"])
    elif n.get("description") or n.get("among"):
        things = _each_of(c, n["among"]) if n.get("among") else _each(c, n["description"], hand)
        with (
            members(c, things) as (thing, _),
            c.using(attempt=inner, recent=[*c.recent, thing]),
        ):
            act(c, n["action"])
    else:
        with asm.times(number(c, n["value"])), c.using(attempt=inner):
            act(c, n["action"])
    attempt.is_optional = False


def _plural(n: Node) -> Node:
    return worded("plural", ("description", n["description"]))


def _counter_of(c: Translator, counter: inv.Attribute, n: Node) -> int:
    if owner := c.translate(n["description"]).owner:
        return read(c, counter, one(c, owner, inv.PLAYER)).at
    return read(c, *own_counter(c, counter, n)).at


def _is_of_cards(c: Translator, n: Node) -> bool:
    return kind_of(c, _plural(n), inv.PIECES) == inv.CARD


def _each_of(c: Translator, node: Node) -> Value:
    things = as_list(c, select(c, node))
    return replace(things, at=c.asm.copied(things.at))


def _each(c: Translator, node: Node, default: Value | None = None) -> Value:
    description = c.translate(node)
    with c.using(keeps_ties=True):
        found = resolve(c, Wanted(description, EVERY), inv.PIECES, default)
    return replace(as_list(c, found), at=c.asm.copied(as_list(c, found).at))


@form(
    "sentence",
    "for each/every {description} [, in turn] [, starting with {things}] , {sentence}",
    "for each of {among:things} , {sentence}",
    example="For each heart in your hand:\n  Discard it.\n  Draw a card.",
    cost=3,
)
def for_each(c: Translator, n: Node) -> None:
    """Each in turn is “it”, or “they”. Where nobody is “you” yet, a player is also that."""
    things = _each_of(c, n["among"]) if n.get("among") else _each(c, n["description"])
    if things.kind == inv.PLAYER and (n.says("turn") or n.get("things")):
        things = in_order_of_play(
            c, things, start=one(c, n["things"], inv.PLAYER) if n.get("things") else None
        )
    with members(c, things) as (thing, loop):
        you = c.you or (thing if thing.kind == inv.PLAYER else None)
        with c.using(you=you, recent=[*c.recent, thing], loop_end=loop.done, outcome=None):
            c.translate(n["sentence"])


@form(
    "sentence",
    "{things} (at once | at the same time | secretly) , {sentence}",
    "at the same time , {things} {actions}",
    example="Everyone at once:\n  Play a card to your spot.",
    cost=1,
)
def everyone_at_once(c: Translator, n: Node) -> None:
    """Each player named is “you”. Every choice stays hidden until all are in, and they then take effect in
    seat order. “When” rules wait until the whole block is done."""
    who = select(c, n["things"], (inv.PLAYER,))
    if who.kind != inv.PLAYER:
        raise Mistake(n["things"], "Only players can act at once.")
    is_one = not n["things"].is_a("people", "every", "plural") and not n["things"].is_plural
    if n.says("secretly") and is_one and any(part.is_a("choose") for part in n.walk()):
        text = (
            "Everyone would be told this choice. To keep it secret, declare a secret under "
            "“Pieces:”, and choose that."
        )
        raise Mistake(n, text, "Each player has a secret player called their target.", "Choose your target.")
    all_at_once(
        c,
        who,
        lambda: c.translate(n["sentence"]) if n.get("sentence") else clause(c, None, n["actions"], False),
    )
    settle(c, always=True)


@form(
    "sentence",
    "(once | [up to] {term} times) a/per/each turn/round/game , {sentence}",
    "{sentence:simple_sentence} , (once | [up to] {term} times) a/per turn/round/game",
    example="Once a game, you may draw 3 cards.",
    cost=3,
)
def once_a(c: Translator, n: Node) -> None:
    """A limit for each player. It is used up only when the thing is done."""
    asm, whose = c.asm, c.anyone().at
    column = c.expires(period_of(n), c.layout.by_player((c.sentence, n)), c.inventory.players + 1)
    with asm.only_if(asm.load(column, whose), i.LESS, number(c, n.get("term") or 1)):
        was_done = asm.fresh(i.ZERO)
        # Counted first, since the sentence may end the turn.
        asm.store(column, whose, asm.calculate(i.ADD, asm.load(column, whose), asm.constant(1)))
        with c.using(success=was_done, recent=c.recent):
            c.translate(n["sentence"])
        with asm.only_if(was_done, i.EQUAL, i.ZERO):
            asm.store(column, whose, asm.calculate(i.SUBTRACT, asm.load(column, whose), asm.constant(1)))
        if c.success is not None:
            asm.emit(i.OR, c.success, c.success, was_done)


@form(
    "action",
    "{step}",
    example="To refill:\n  Draw cards until you have 5 cards.\nWhen you play a King, refill.",
    cost=4,
    flags="begins",
)
def do_step(c: Translator, n: Node) -> None:
    """Does a step that the rulebook has named with “To …:”."""
    named = step_named(c, n["step"])
    with c.expanded(named, named.sentence, named.name):
        lines = [line.node for line in named.sentence.children] or [named.body]
        if attempt_of(c).probe is not None or attempt_of(c).is_optional:
            _require_start(c, lines[0])
    begin(c)
    with happening(c, Event(f"step {named.name}", c.anyone())), c.expanded(named, named.sentence, named.name):
        with c.using(loop_end=None, otherwise=[]):
            as_actor(c, lambda: c.translate(named.body))


def _require_start(c: Translator, first_line: Node | None) -> None:
    """A step is on offer only if its first sentence can be done."""
    if order := plain_order(first_line):
        with c.asm.skippable() as possible:
            with c.asm.skippable() as impossible, c.using(you=c.subject or c.you):
                check_possible(c, order, impossible)
                c.asm.jump(possible)
            fail(c)
            c.asm.jump(attempt_of(c).skip)


def step_named(c: Translator, node: Node) -> Definition:
    if named := c.steps.get(tuple(token.key for token in node.tokens())):
        return named
    raise Mistake(node, f"The step “{node.words}” could not be read.")


@form("action", "do nothing", "pass", example="Play a heart.\nIf you cannot, do nothing.")
def do_nothing(c: Translator, n: Node) -> None:
    """Says that nothing happens, which closes a gap."""


@form("action", "say/announce/shout/call {quoted}", "say/announce {value}", example='Say "Last card".')
def say(c: Translator, n: Node) -> None:
    """Writes it in the log for all to read."""
    said = (
        n["quoted"].words if n.get("quoted") else replace(select(c, n["value"], inv.NUMBERS), is_secret=False)
    )
    c.say("{0} says: {1}." if c.you or c.subject else "{1}.", c.anyone(), said)


@form(
    "action",
    "count [this as] [a] {quoted}",
    "count {value} as {quoted}",
    example=('Count "lucky draws".', 'Count the die as "pips".'),
)
def count(c: Translator, n: Node) -> None:
    """Adds to a metric of your own, which experiments report for each game: here `lucky_draws` and `pips`."""
    name = n["quoted"].words
    cell = c.counts.get(name) or c.counts.setdefault(name, c.asm.cells(1))
    c.asm.emit(i.ADD, cell, cell, number(c, n.get("value") or 1))


@form(
    "action",
    "pay/spend/discard {things} to {actions}",
    example=("You may pay 2 coins to draw a card.", "You may discard 2 cards and a heart to gain 3 coins."),
    cost=14,
    flags="begins",
)
def at_a_price(c: Translator, n: Node) -> None:
    """All or nothing: the second part happens only if the whole price is paid."""
    verb = "discard" if n.says("discard") else "pay"
    price = worded(verb, verb, ("things", n["things"]))
    require_all(c, price)
    with c.using(attempt=(inner := replace(attempt_of(c), prompt=order_of(c, n)))):
        act(c, price)
        inner.prompt = ""
        act(c, n["actions"])
    attempt_of(c).is_optional = False


@form(
    "sentence",
    "on [a roll of] {state} , {sentence} [, otherwise , {other:sentence}]",
    example="Roll the die.\nOn a 5 or 6, draw a card.",
    cost=30,
)
def on_a_roll(c: Translator, n: Node) -> None:
    """Short for “If the roll is …”."""
    if not c.inventory.count(inv.DIE):
        raise Mistake(n, "This game has no die. Add one under “Pieces:”.", "A die.")
    trigger = Trigger(("roll",), thing=n["state"], node=n)
    _choose_branch(c, n, lambda no: match_thing(c, trigger, Value(inv.NUMBER, c.layout.cell("roll")), no))
