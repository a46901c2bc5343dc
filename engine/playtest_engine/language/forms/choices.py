"""Choices

An option is offered only if its first sentence can be done.
"""

from dataclasses import replace

from playtest_engine.language.forms.counters import become, home_of
from playtest_engine.language.forms.qualities import range_test
from playtest_engine.language.forms.sentences import as_actor
from playtest_engine.language.forms.things import owned, the
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.amounts import assign
from playtest_engine.language.translation.attributes import contents, members, new_list, read
from playtest_engine.language.translation.decisions import (
    act,
    ask,
    attempt_of,
    begin,
    check_possible,
    choose_one,
    deciding,
    fail,
    order_of,
    own_cards,
    pick,
    plain_order,
)
from playtest_engine.language.translation.events import announce, before, check_condition, settle
from playtest_engine.language.translation.selections import phrase, players, select, single
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Event, Mistake, Value, Wanted

_MAX_RANGE = 1000


def _chosen(c: Translator, value: Value, is_secret: bool = False) -> None:
    with members(c, value) as (each, _):
        event = Event("choose", c.anyone(), replace(each, is_secret=False))
        before(c, event, attempt_of(c).skip, was_chosen=True)
        if not is_secret:
            c.say(
                "{0} chooses {1}." if c.you or c.subject else "Chosen: {1}.", c.anyone(), each, kind="choose"
            )
            announce(c, event)
    # Later sentences run even if there was nothing to choose.
    may_be_none = value.may_be_none or value.kind in inv.THINGS
    c.mention(replace(value, was_chosen=True, was_named=True, may_be_none=may_be_none))


@form(
    "action",
    "choose/pick/name/guess/claim {things} [(as | to be) the {name}]",
    example=(
        "Choose another player. They draw a card.",
        "Choose a number from 1 to 3. Draw that many cards.",
        'Choose "left" or "right".',
        "Choose another player as the dealer.",
    ),
    cost=4,
    flags="begins",
)
def choose(c: Translator, n: Node) -> None:
    """A player, a piece, a space, a number, a suit or a word. It is then “it”, “them” or “the chosen …”."""
    value = pick(
        c, n["things"], "choose", (), lambda: own_cards(c) if c.you or c.subject else None, label="{0}"
    )
    begin(c)
    _chosen(c, value)
    if n.get("name"):
        with c.using(subject=single(c, value)):
            become(c, n)


@form(
    "action",
    "[secretly] choose/pick/name {things:counter} [from {low:value} to {high:value} | from/among "
    "{among:things}]",
    example=(
        "Choose the led suit.",
        "Choose your bet from 0 to your coins.",
        "Choose the led suit from the suits of your cards.",
    ),
    cost=2,
    flags="begins",
)
def choose_value(c: Translator, n: Node) -> None:
    """Sets a counter, or something remembered, to what the player chooses. Nobody else learns a secret
    one."""
    with c.asm.muted():
        found = phrase(c, n["things"])
    if not (isinstance(found, Value) and found.home):
        raise Mistake(
            n["things"],
            "Name a counter from “Pieces:”. To hide a choice, make that counter secret.",
            "Each player has a secret bid, from 0 to 5.",
        )
    attribute = found.home[0]

    def options() -> Value:
        asm = c.asm
        if n.get("low"):
            source = range_test(c, n, inv.NUMBER).source
            assert source
            return source()
        if n.get("among"):
            among = select(c, n["among"], (attribute.kind,))
            among = contents(c, among, inv.CARD) if among.kind == inv.PILE else among
            if among.home and among.home[1] and among.home[1].is_list:
                among = _each_value(c, among.home[0], among.home[1])
            if among.kind != attribute.kind:
                raise Mistake(n["among"], f"The {attribute.name} is a {attribute.kind}, not a {among.kind}.")
            return among
        if attribute.kind == inv.PLAYER:
            return players(c)
        if attribute.kind == inv.NUMBER and attribute.high - attribute.low >= _MAX_RANGE:
            raise Mistake(n, f"Say from what to what, as in “{n.words} from 1 to 6”.")
        ranks = sorted(set(c.inventory.rank.values.values()))
        listed = {
            inv.NUMBER: range(attribute.low, min(attribute.high, attribute.low + _MAX_RANGE) + 1),
            inv.RANK: ranks,
        }
        words = attribute.domain.words if attribute.domain else c.inventory.ids(attribute.kind)
        return Value(attribute.kind, asm.table(listed.get(attribute.kind, words)), is_list=True)

    value = choose_one(c, "choose", lambda: replace(options(), domain=attribute.domain), "{0}")
    _, holders = home_of(c, n["things"])
    with members(c, holders or Value(inv.NUMBER, i.ZERO)) as (holder, _):
        assign(c, attribute, holder if holders else None, value.at)
    if not attribute.is_secret:
        announce(c, Event("choose", c.anyone(), value))
    c.mention(replace(value, was_chosen=True))


def _each_value(c: Translator, attribute: inv.Attribute, things: Value) -> Value:
    """In "the ranks of your cards" each rank is one option, however many cards have it."""
    found = new_list(c, attribute.kind, c.asm.room[things.at])
    with members(c, things) as (thing, _):
        c.asm.push_once(found.at, read(c, attribute, thing).at)
    return found


@form("counter", "({owner} | the) {description:property_name}", cost=1)
def named_counter(c: Translator, n: Node) -> Value | Wanted:
    return owned(c, n) if n.get("owner") else the(c, n)


@form(
    "action",
    "choose/pick [one | an option] {option_lines}",
    "choose/pick/do one of (these | the following) {option_lines}",
    example='Choose one:\n  "Work":\n    Gain 1 coin.\n  "Buy", if you have a heart:\n    Pay 3 '
    'coins and draw a card.\n  "Rest"',
    cost=0,
    flags="begins",
)
def choose_option(c: Translator, n: Node) -> None:
    """Each option is a name in quotation marks, with an “if” where it has one, and what then happens. A
    “When” rule about the choice runs before the option's own sentences."""
    asm = c.asm
    lines = [(line, line.node) for line in c.sentence.children if line.node]
    words = [asm.constant(c.inventory.word(node["quoted"].words)) for _, node in lines]
    if len(set(words)) < len(words):
        raise Mistake(n, "Two of these options have the same name.")

    def offered() -> Value:
        found = asm.new_list(len(lines))
        for (line, node), word in zip(lines, words, strict=True):
            with c.reporting(line), asm.skippable() as no:
                as_actor(c, lambda line=line, node=node, no=no: _check_option(c, line, node, no))  # type: ignore[misc]
                asm.push(found, word)
        return Value(inv.WORD, found, is_list=True)

    chosen = choose_one(c, "choose", offered, "{0}")
    _chosen(c, chosen)
    if c.raised:
        settle(c)
    with asm.skippable() as end:
        for (line, node), word in zip(lines, words, strict=True):
            with c.reporting(line), asm.only_if(chosen.at, i.EQUAL, word), c.using(otherwise=[]):
                c.count_run()
                if sentence := node.get("sentence"):
                    as_actor(c, lambda sentence=sentence: c.translate(sentence))  # type: ignore[misc]
                asm.jump(end)


def _check_option(c: Translator, line: Sentence, node: Node, no: int) -> None:
    check_condition(c, node, no)
    start = line.children[0] if line.children else line
    sentence = start.node if line.children else node.get("sentence")
    is_handled = any(each.node and each.node.is_a("if_done") for each in line.children[1:2])
    if (order := plain_order(sentence)) and not is_handled:
        with c.using(sentence=start):
            check_possible(c, order, no)


@form("option", "{quoted} [, [only] if/unless {condition}] [, {sentence}]", cost=1)
def option(c: Translator, n: Node) -> None: ...


@form(
    "action",
    "either {item:actions} , or {more:alternatives}",
    example="Either draw 2 cards, or discard a card and gain 1 coin.",
    cost=1,
    flags="begins",
)
def either(c: Translator, n: Node) -> None:
    """A choice among actions, each named by its own words."""
    asm, ways = c.asm, n.listed()

    def offered() -> Value:
        found = asm.new_list(len(ways))
        for number, actions in enumerate(ways, 1):
            with asm.skippable() as no:
                check_possible(c, actions, no)
                asm.push(found, asm.constant(number))
        return Value("action", found, is_list=True)

    chosen = choose_one(c, "choose", offered, labels=tuple(order_of(c, actions) for actions in ways))
    with asm.skippable() as end:
        for number, actions in enumerate(ways, 1):
            with (
                asm.only_if(chosen.at, i.EQUAL, asm.constant(number)),
                c.using(attempt=replace(attempt_of(c)), recent=c.recent),
            ):
                act(c, actions)
                asm.jump(end)


@form(
    "action",
    "{item:action} , or {more:alternatives}",
    example="The next player must discard a 5 or draw 2 cards.",
    cost=50,
    flags="begins",
)
def one_or_other(c: Translator, n: Node) -> None:
    """The same choice without “either”. Its first side is the one action just before the “or”."""
    either(c, n)


@form("alternatives", "{item:actions} [, or {more:alternatives}]", cost=1)
def alternatives(c: Translator, n: Node) -> None: ...


@form(
    "action",
    "try/attempt/do [the task] {quoted} , [which] bots pass/manage {chance} of the time",
    example='Try the task "Stand on one leg", which bots pass 70% of the time.\nIf you fail, discard a card.',
    cost=3,
)
def task(c: Translator, n: Node) -> None:
    """Something of skill or talk. People say with a tap whether they did it, and bots pass it by chance."""
    asm, chance = c.asm, c.asm.known(c.translate(n["chance"]))
    with deciding(c):
        options = Value("action", asm.table([1, 2]), is_list=True)
        prompt = f"Try this: {n['quoted'].words}. Did you do it"
        answer = ask(c, "try", options, chance=chance or 0, prompt=prompt, labels=("I did it", "I did not"))
    with asm.skippable() as end:
        with asm.only_if(answer.at, i.EQUAL, asm.constant(1)):
            c.say("{0} passes the task: {1}.", c.actor(n), n["quoted"].words, kind="task")
            asm.jump(end)
        c.say("{0} fails the task: {1}.", c.actor(n), n["quoted"].words, kind="task")
        fail(c)
