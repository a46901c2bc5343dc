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
from playtest_engine.language.text.words import Token
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.amounts import assign
from playtest_engine.language.translation.attributes import contents, members, new_list, read
from playtest_engine.language.translation.decisions import (
    act,
    ask,
    attempt_of,
    begin,
    check_possible,
    deciding,
    fail,
    order_of,
    plain_order,
)
from playtest_engine.language.translation.dice import keep_only
from playtest_engine.language.translation.events import announce, before
from playtest_engine.language.translation.picks import choose_one, own_cards, pick
from playtest_engine.language.translation.rewording import as_actions, one_that_is, worded
from playtest_engine.language.translation.rule_queue import settle
from playtest_engine.language.translation.selections import number, phrase, players, select, single
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.triggers import check_condition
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


def _rolls_again(c: Translator) -> bool:
    """A die that is chosen to be rolled again stays part of the roll, with the others."""
    near = c.rulebook.sentences[c.sentence.number : c.sentence.number + 2]
    rolls = [part for each in near if each.node for part in each.node.walk() if part.is_a("roll")]
    return any(part.says("reroll", "again") for part in rolls)


@form(
    "action",
    "choose/pick/name/guess/claim {things} [(as | to be) the {name}]",
    example=(
        "Choose another player. They draw a card.",
        "Choose a number from 1 to 3. Draw that many cards.",
        'Choose "left" or "right".',
        "Choose another player as the dealer.",
        "Roll 2 dice and choose one of them.",
    ),
    cost=4,
    flags="begins",
)
def choose(c: Translator, n: Node) -> None:
    """A player, a piece, a space, a number, a suit or a word. It is then “it”, “them” or “the chosen …”.
    After “choose 1 of them”, said of dice, “the die” and “the roll” are the one chosen."""
    value = pick(
        c, n["things"], "choose", (), lambda: own_cards(c) if c.you or c.subject else None, label="{0}"
    )
    begin(c)
    _chosen(c, value)
    if value.kind == inv.DIE and n["things"].keys[1:2] == ("of",) and not _rolls_again(c):
        keep_only(c, value)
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
    if n.says("secretly") and not attribute.is_secret and not c.together:
        raise Mistake(
            n["things"],
            f"Everyone would see this choice, because the {attribute.name} is not secret. Make it secret "
            "under “Pieces:”, or let the players choose under “Everyone at once:”.",
        )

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
    “When” rule about the choice runs before the option's own sentences. Or each option is only an action."""
    _choose_option(c, n, None)


@form(
    "action",
    "choose/pick/do [up to] {count:term} [different] (of (these | the following) [options/actions] "
    "| options/actions) {option_lines}",
    "choose/pick [up to] {count:numeral} {option_lines}",
    example="Do 2 of the following:\n  Draw a card.\n  Gain 1 coin.\n  Move your pawn back 1 space.",
    cost=4,
    flags="begins",
)
def choose_options(c: Translator, n: Node) -> None:
    """One after another, and each at most once. To allow the same again, put “Choose one:” under “Repeat”."""
    asm, attempt, options = c.asm, attempt_of(c), len(c.sentence.children)
    count = number(c, n["count"])
    if (asm.known(count) or 0) > options:
        raise Mistake(n["count"], f"There are only {options} options, and each can be chosen once.")
    done = asm.new_list(options)
    with (
        asm.times(asm.fresh(count)),
        c.using(attempt=replace(attempt, is_optional=attempt.is_optional or n.says("up"))),
    ):
        _choose_option(c, n, done)


def _choose_option(c: Translator, n: Node, done: int | None) -> None:
    """`done` is the list of the options that have been used."""
    asm = c.asm
    lines = [(line, line.node) for line in c.sentence.children if line.node]
    if any(node.is_a("plain_option") for _, node in lines):
        if not all(node.is_a("plain_option") for _, node in lines):
            raise Mistake(n, "Give every option a name in quotation marks, or none of them.")
        _choose_action(c, [(line, node["actions"]) for line, node in lines], done)
        return
    words = [asm.constant(c.inventory.word(node["quoted"].words)) for _, node in lines]
    if len(set(words)) < len(words):
        raise Mistake(n, "Two of these options have the same name.")

    def offered() -> Value:
        found = asm.new_list(len(lines))
        for (line, node), word in zip(lines, words, strict=True):
            with c.reporting(line), asm.skippable() as no:
                _skip_if_done(c, done, word, no)
                as_actor(c, lambda line=line, node=node, no=no: _check_option(c, line, node, no))  # type: ignore[misc]
                asm.push(found, word)
        return Value(inv.WORD, found, is_list=True)

    chosen = choose_one(c, "choose", offered, "{0}")
    if done is not None:
        asm.push(done, chosen.at)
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


def _skip_if_done(c: Translator, done: int | None, option: int, no: int) -> None:
    if done is not None:
        c.asm.jump_if(c.asm.occurrences(done, option), i.MORE, i.ZERO, no)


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


@form("option", "{actions}", cost=20)
def plain_option(c: Translator, n: Node) -> None: ...


@form(
    "action",
    "either {item:actions} , or {more:alternatives}",
    example="Either draw 2 cards, or discard a card and gain 1 coin.",
    cost=1,
    flags="begins",
)
def either(c: Translator, n: Node) -> None:
    """A choice among actions, each named by its own words."""
    _choose_action(c, [(c.sentence, actions) for actions in n.listed()])


def _choose_action(c: Translator, ways: list[tuple[Sentence, Node]], done: int | None = None) -> None:
    asm, sentence = c.asm, c.sentence

    def offered() -> Value:
        found = asm.new_list(len(ways))
        for way, (line, actions) in enumerate(ways, 1):
            with c.using(sentence=line), asm.skippable() as no:
                _skip_if_done(c, done, asm.constant(way), no)
                check_possible(c, actions, no)
                asm.push(found, asm.constant(way))
        return Value("action", found, is_list=True)

    chosen = choose_one(c, "choose", offered, labels=tuple(order_of(c, actions) for _, actions in ways))
    if done is not None:
        asm.push(done, chosen.at)
    with asm.skippable() as end:
        for way, (line, actions) in enumerate(ways, 1):
            with (
                asm.only_if(chosen.at, i.EQUAL, asm.constant(way)),
                c.using(attempt=replace(attempt_of(c)), recent=c.recent, sentence=line),
            ):
                if line is not sentence:
                    c.count_run()
                act(c, actions)
                asm.jump(end)


_SHARING = {
    "draw": "draw",
    "discard": "discard",
    "play": "play",
    "reveal": "reveal",
    "gain": "gain",
    "lose": "gain",
}
"""The verbs that can share their object, each with its form."""


@form(
    "action",
    f"[either] {'/'.join(_SHARING)} or {'/'.join(_SHARING)} {{things}}",
    example=("Draw or discard a card.", "The next player may gain or lose 1 coin."),
    cost=3,
    flags="begins",
)
def either_verb(c: Translator, n: Node) -> None:
    """Short for “Either draw a card, or discard a card”."""
    verbs = [part.key for part in n.parts if isinstance(part, Token) and part.key in _SHARING]
    ways = [as_actions(worded(_SHARING[verb], verb, ("things", n["things"]))) for verb in verbs]
    _choose_action(c, [(c.sentence, way) for way in ways])


@form("action", "draw/discard", example="Draw twice.", cost=60, flags="begins")
def one_card(c: Translator, n: Node) -> None:
    """Short for “draw a card” and “discard a card”."""
    verb = "draw" if n.says("draw") else "discard"
    act(c, worded(verb, verb, ("things", one_that_is("card"))))


@form(
    "action",
    "move [{things}] {heading} or {other:heading} [by] {value} [spaces/squares/steps]",
    "move [{things}] [by] {value} spaces/squares/steps {heading} or {other:heading}",
    example="Move your pawn forward or back 2 spaces.",
    cost=5,
    flags="begins",
)
def either_way(c: Translator, n: Node) -> None:
    """The player chooses the way."""
    pawn = [("things", n["things"])] if n.get("things") else []
    ways = [
        worded("move_along", "move", *pawn, ("heading", n[way]), ("value", n["value"]))
        for way in ("heading", "other")
    ]
    _choose_action(c, [(c.sentence, as_actions(way)) for way in ways])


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
