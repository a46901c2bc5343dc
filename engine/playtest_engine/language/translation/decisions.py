"""Asking a player, and what happens when an action is declined or cannot be done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import (
    as_list,
    contents,
    first,
    members,
    narrowed,
    one_of,
    zone_for,
)
from playtest_engine.language.translation.events import allowed, is_reacting
from playtest_engine.language.translation.groups import empty_group, group_tests, size_range, viable
from playtest_engine.language.translation.inventory import (
    CARD,
    NUMBERS,
    OPEN,
    OWNER_ONLY,
    PIECES,
    PILE,
    PLAYER,
    SPACE,
    TEAM_ONLY,
    Piles,
)
from playtest_engine.language.translation.rewording import spelled_out
from playtest_engine.language.translation.selections import (
    Kinds,
    best,
    candidates,
    need,
    number,
    phrase,
    project,
    resolve,
    single,
)
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Attempt, Decision, Mistake, Test, Value, Wanted

YES = "yes"
"""The kind of a decision that is only whether to do something."""
_OWN_WORDS = {"their": "your", "they": "you", "them": "you"}


class Probed(Exception):
    """Stops the translation of an action once it is known whether it could be done."""


def attempt_of(c: Translator) -> Attempt:
    if c.attempt is None or (c.is_pure and c.attempt.probe is None):
        raise Mistake(None, "Nobody can make a choice here. Name one thing, with “the”.")
    return c.attempt


def begin(c: Translator) -> None:
    """The action is possible. If it is optional and the player has not been asked yet, ask now."""
    attempt = attempt_of(c)
    if attempt.probe is not None:
        raise Probed
    if attempt.is_optional:
        with deciding(c):
            options = c.asm.table([1, i.DECLINE])
            answer = ask(c, "do", Value(YES, options, is_list=True), label=_escaped(instruction(c)))
        _take_answer(c, answer)


def fail(c: Translator, what: str = "", *fixes: str) -> None:
    """The action cannot be done, or not in full. With `what`, that is a gap unless the text provides."""
    attempt = attempt_of(c)
    if attempt.probe is not None:
        c.asm.jump(attempt.probe)
        return
    if attempt.status is not None:
        c.asm.put(attempt.status, i.NOTHING)
    if what and not attempt.is_handled and not attempt.was_offered:
        c.gap(what, *(fixes or ("If you cannot, draw a card.", "If you cannot, do nothing.")))
    if attempt.is_optional:
        c.asm.jump(attempt.end)


def require(c: Translator, x: int, test: int, y: int, what: str = "", *fixes: str) -> None:
    """Skips the action, as one that cannot be done, unless the test holds."""
    with c.asm.skippable() as fine:
        c.asm.jump_if(x, test, y, fine)
        fail(c, what, *fixes)
        c.asm.jump(attempt_of(c).skip)


@contextmanager
def deciding(c: Translator) -> Iterator[None]:
    """In "Everyone at once", options are listed only once all have got here, and act once all have chosen."""
    is_outermost = c.together and not c.is_deciding and attempt_of(c).probe is None
    if c.together and is_outermost:
        c.asm.emit(i.SWITCH, *c.together[1:])
    with c.using(is_deciding=True, restarts=(*c.restarts, c.asm.place(c.asm.label()))):
        yield
    if c.together and is_outermost:
        c.asm.emit(i.SWITCH, *c.together[1:])


def instruction(c: Translator) -> str:
    attempt = attempt_of(c)
    if attempt.action and attempt.action.is_a("indented_actions"):
        return ". ".join(line.text for line in c.sentence.children if line.node)
    return attempt.prompt or order_of(c, attempt.action)


def order_of(c: Translator, action: Node | None) -> str:
    """An action as an order: "discards their hand" is "Discard your hand"."""
    words = (action.words if action else "").split() or ["do", "it"]
    at = int(words[0].lower() == "secretly")
    if words[at].lower().endswith("s") and not words[at].lower().endswith("ss"):
        words[at] = words[at][: -2 if words[at].lower().endswith(("sses", "shes", "ches", "goes")) else -1]
    text = " ".join(_OWN_WORDS.get(word, word) if c.subject and word != "them" else word for word in words)
    return text[0].upper() + text[1:]


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def ask(
    c: Translator,
    verb: str,
    options: Value,
    label: str = "",
    picked: Value | None = None,
    chance: int | None = None,
    prompt: str = "",
    labels: tuple[str, ...] = (),
) -> Value:
    asm, player, attempt = c.asm, c.actor(), attempt_of(c)
    if c.together and player.at != c.together[0].at:
        raise Mistake(None, "Under “Everyone at once”, players can only make their own choices.")
    order = instruction(c)
    if attempt.is_optional:
        order = f"You may {order[0].lower()}{order[1:]}"
    label = label or f"{verb.capitalize()} {{0}}"
    c.decisions.append(
        Decision(
            verb,
            options.kind,
            prompt or order,
            label,
            c.line,
            asm.room[options.at],
            chance,
            picked,
            labels,
            attempt.is_optional and is_reacting(c),
            restarts=c.restarts if c.is_deciding else (),
        )
    )
    asm.entries += map(asm.place_of, c.decisions[-1].restarts)
    answer = asm.temp()
    is_composing = i.ZERO if picked is None else picked.at
    asm.emit(i.ASK, player.at, options.at, answer, is_composing, len(c.decisions) - 1)
    if c.together:
        asm.emit(i.SWITCH, asm.temp(), c.together[2])
    else:
        asm.emit(i.WAIT)
    return replace(options, at=answer, is_list=False, is_in_order=False, may_be_none=False)


def _take_answer(c: Translator, answer: Value) -> None:
    """Ends the sentence for a player who declined."""
    attempt = attempt_of(c)
    if attempt.is_optional:
        with c.asm.only_if(answer.at, i.EQUAL, c.asm.constant(i.DECLINE)):
            c.asm.copy(answer.at, i.ZERO)
            if attempt.status is not None:
                c.asm.put(attempt.status, i.DECLINE)
            c.asm.jump(attempt.end)
        attempt.is_optional = False


def _could_not(verb: str) -> str:
    return f"a player could not {verb}"


def _probe(c: Translator, count: int, test: int, needed: int) -> None:
    attempt = attempt_of(c)
    if attempt.probe is not None:
        c.asm.jump_unless(count, test, needed, attempt.probe)
        raise Probed


def _unseen(c: Translator, options: Value) -> int | None:
    """A cell that counts the options which the player cannot tell apart, if there may be any."""
    if options.kind != CARD or not options.is_secret or options.is_known:
        return None
    unseen = c.asm.keep(options.at, c.layout.seen, i.LACKS, c.layout.get(c.layout.bit, c.actor().at))
    # Cards on a board are told apart by where they lie.
    return _in_piles(c, replace(options, at=unseen)).at if c.inventory.count(SPACE) else unseen


def _in_piles(c: Translator, cards: Value) -> Value:
    def check(card: Value, no: int) -> None:
        position = c.asm.load(c.layout.column(c.inventory.position), c.asm.load(c.layout.where, card.at))
        c.asm.jump_if(position, i.MORE, i.ZERO, no)

    return narrowed(c, cards, Test(check))


def _by_place(c: Translator, options: Value) -> Value:
    """Cards on a board go space by space, since any other order could tell what a face-down one is."""
    if options.kind != CARD or not options.is_secret or options.is_known or not c.inventory.count(SPACE):
        return options
    asm = c.asm
    ordered = asm.copied(_in_piles(c, options).at)
    with asm.only_if(ordered, i.LESS, options.at), asm.each(asm.table(c.inventory.ids(SPACE))) as space:
        with members(c, contents(c, Value(SPACE, space.item), CARD)) as (card, _):
            with asm.only_if(asm.occurrences(options.at, card.at), i.MORE, i.ZERO):
                asm.push(ordered, card.at)
    return replace(options, at=ordered)


def _take_blind(c: Translator, options: Value, count: int) -> Value:
    """Unseen cards come off the top of a shared pile, and at random from anywhere else."""
    asm, layout = c.asm, c.layout
    rest, taken = asm.copied(options.at), empty_group(c, options)
    with asm.times(count) as loop:
        asm.jump_if(rest, i.EQUAL, i.ZERO, loop.done)
        card = asm.load(rest, rest)
        is_owned = asm.load(layout.owner, asm.load(layout.where, card))
        with asm.only_if(is_owned, i.UNEQUAL, i.ZERO):
            asm.emit(i.LOAD, card, rest + 1, asm.random(rest))
        asm.push(taken.at, card)
        asm.keep(rest, 0, i.UNEQUAL, card, rest)
    return taken


def _must_be_asked(c: Translator, options: Value, ask_anyway: int) -> None:
    """Anyone who might hold the card is asked, so that being asked tells nothing."""
    piles = c.inventory.find("hand", Piles, PLAYER)
    if piles and options.kind == CARD and options.is_secret:
        hand = zone_for(c, c.actor(), CARD)
        c.asm.jump_if(c.asm.load(c.layout.count, hand.at), i.MORE, i.ZERO, ask_anyway)


def choose_one(
    c: Translator,
    verb: str,
    listing: Callable[[], Value],
    label: str = "",
    picked: Value | None = None,
    labels: tuple[str, ...] = (),
) -> Value:
    """Has the actor choose one of the things listed. Skips the action if there are none."""
    asm, attempt = c.asm, attempt_of(c)
    chosen = asm.temp()
    with deciding(c), asm.skippable() as decided:
        options = _by_place(c, allowed(c, verb, as_list(c, listing())))
        _probe(c, options.at, i.MORE, i.ZERO)
        asm.put(chosen, i.NOTHING)
        if (unseen := _unseen(c, options)) is not None:
            options = replace(options, at=asm.copied(options.at))
            with asm.only_if(unseen, i.MORE, i.ZERO):
                asm.block(options.at, _take_blind(c, options, asm.constant(1)).at, 2)
                if not attempt.is_optional:
                    asm.copy(chosen, options.at + 1)
                    asm.jump(decided)
        with asm.skippable() as offer:
            asm.jump_if(options.at, i.MORE, i.ZERO, offer)
            if attempt.is_optional:
                _must_be_asked(c, options, offer)
            asm.jump(decided)
        if attempt.is_optional:
            options = replace(options, at=asm.copied(options.at))
            asm.push(options.at, asm.constant(i.DECLINE), spare=1)
        answer = ask(c, verb, options, label, picked, labels=labels)
        if attempt.is_optional:
            # Declining was all that they could do.
            asm.jump_if(options.at, i.EQUAL, asm.constant(1), decided)
        asm.copy(chosen, answer.at)
        where = (
            asm.load(c.layout.where, answer.at)
            if c.together and options.is_known and not attempt.is_optional
            else None
        )
    result = replace(answer, at=chosen, may_be_none=True)
    with asm.only_if(chosen, i.EQUAL, asm.constant(i.NOTHING)):
        asm.copy(chosen, i.ZERO)
        fail(c, _could_not(verb))
        asm.jump(attempt.skip)
    _take_answer(c, result)
    if c.together and result.kind in (*PIECES, SPACE):
        if where is not None:
            _require_still_there(c, asm.load(c.layout.where, chosen), i.EQUAL, where)
        else:
            _require_still_there(c, asm.occurrences(as_list(c, listing()).at, chosen), i.MORE, i.ZERO)
    return replace(result, may_be_none=False, was_chosen=True)


def _require_still_there(c: Translator, x: int, test: int, y: int) -> None:
    require(c, x, test, y, "two players chose the same thing at once", "If you cannot, do nothing.")


def choose_group(c: Translator, verb: str, listing: Callable[[], Value], wanted: Wanted) -> Value:
    """A piece at a time, from those that can still complete a legal group. It is all one move."""
    asm, attempt, patterns = c.asm, attempt_of(c), wanted.description.patterns
    answer = asm.temp()
    with deciding(c), asm.skippable() as decided:
        things = _by_place(c, allowed(c, verb, as_list(c, listing())))
        rest, group = replace(things, at=asm.copied(things.at)), empty_group(c, things)
        sizes = fewest, most = size_range(c, wanted, asm.room[things.at])
        tests = group_tests(c, patterns, things.kind, most)
        if attempt.probe is not None and not tests:
            _probe(c, rest.at, i.AT_LEAST, fewest)
        asm.copy(answer, i.ZERO)
        if not tests and (unseen := _unseen(c, rest)) is not None:
            with asm.only_if(unseen, i.MORE, i.ZERO):
                taken = _take_blind(c, rest, most)
                is_forced = fewest == most and not attempt.is_optional
                asm.keep(taken.at, 0, i.UNEQUAL, asm.constant(i.NOTHING), (group if is_forced else rest).at)
                if is_forced:
                    asm.jump(decided)
        if attempt.is_optional and not tests:
            with asm.only_if(rest.at, i.LESS, fewest):
                asm.copy(rest.at, i.ZERO)
        with asm.forever():
            asm.jump_if(group.at, i.AT_LEAST, most, decided)
            options = viable(c, group, rest, sizes, tests) if tests else replace(rest, at=asm.copied(rest.at))
            if attempt.probe is not None and asm.known(fewest) == 0:
                raise Probed
            _probe(c, options.at, i.MORE, i.ZERO)
            with asm.skippable() as offer:
                asm.jump_if(options.at, i.MORE, i.ZERO, offer)
                if attempt.is_optional:
                    with asm.only_if(group.at, i.EQUAL, i.ZERO):
                        _must_be_asked(c, options, offer)
                asm.jump(decided)
            with asm.skippable() as listed:
                if attempt.is_optional:
                    with asm.only_if(group.at, i.EQUAL, i.ZERO):
                        asm.push(options.at, asm.constant(i.DECLINE), spare=1)
                        asm.jump(listed)
                asm.jump_if(group.at, i.LESS, fewest, listed)
                with asm.only_if(group.at, i.MORE, i.ZERO):
                    for test in tests:
                        test.check(group, listed)
                asm.push(options.at, asm.constant(i.DONE), spare=1)
            pick = ask(c, verb, options, picked=group)
            with asm.only_if(pick.at, i.AT_MOST, asm.constant(i.DONE)):
                asm.jump_if(options.at, i.EQUAL, asm.constant(1), decided)
                asm.copy(answer, pick.at)
                asm.jump(decided)
            asm.push(group.at, pick.at)
            asm.keep(rest.at, 0, i.UNEQUAL, pick.at, rest.at)
    needed = asm.constant(1) if attempt.is_optional else fewest
    with asm.only_if(group.at, i.LESS, needed), asm.only_if(answer, i.UNEQUAL, asm.constant(i.DECLINE)):
        fail(c, _could_not(f"{verb} enough {group.kind}s" if not tests else verb))
        asm.jump_if(group.at, i.EQUAL, i.ZERO, attempt.skip)
    _take_answer(c, Value(group.kind, answer))
    if c.together and group.kind in (*PIECES, SPACE):
        chosen = group.at
        group = narrowed(c, group, one_of(c, as_list(c, listing())))
        with asm.only_if(group.at, i.LESS, chosen):
            fail(c, "two players chose the same thing at once", "If you cannot, do nothing.")
    return group


def own_cards(c: Translator) -> Value | None:
    """The actor's hand, where an action looks for cards unless it is told otherwise."""
    piles = c.inventory.find("hand", Piles, PLAYER)
    if piles is None:
        return None
    cards = contents(c, zone_for(c, c.actor(), CARD), CARD)
    return replace(cards, is_known=piles.sight in (OPEN, OWNER_ONLY, TEAM_ONLY))


def pick(
    c: Translator,
    node: Node,
    verb: str,
    kinds: Kinds,
    default: Callable[[], Value | None] | None = None,
    narrow: Callable[[Value], Value] | None = None,
    label: str = "",
) -> Value:
    """The things that an action is done to: chosen by the actor, unless the phrase leaves no choice."""
    found = phrase(c, node, kinds)

    def place() -> Value | None:
        is_used = default and isinstance(found, Wanted) and not found.description.owner
        return default() if default and is_used else None

    if isinstance(found, Value) or found.mode in (v.THE, v.EVERY):
        things = resolve(c, found, kinds, place())
        if things.kind == PILE and PILE not in kinds:
            things = contents(c, things, CARD)
        is_one = isinstance(found, Value) or not (found.mode == v.EVERY or found.description.noun.is_plural)
        is_one = is_one and not (things.is_list and things.is_in_order and not things.is_counted)
        if (
            is_one
            and (kinds or not things.home)
            and things.kind not in NUMBERS
            and (things.is_list or things.may_be_none)
        ):
            require(c, things.at, i.UNEQUAL, i.ZERO, f"there was no {things.kind} to {verb}")
        return need(things, kinds, node) if kinds else things

    def listing() -> Value:
        assert isinstance(found, Wanted)
        things = candidates(c, found.description, (PLAYER,) if found.attribute else kinds, place())
        if kinds and not found.attribute and not (things.kind == PILE and CARD in kinds):
            need(things, kinds, node)
        things = narrow(things) if narrow else things
        return best(c, things, found.description.rankings) if found.description.rankings else things

    is_single = found.mode in (v.SOME, v.EXACTLY) and not found.description.patterns
    is_single = is_single and c.asm.known(number(c, found.count)) == 1
    if found.description.is_random or not (c.you or c.subject):
        things = _at_random(c, verb, listing(), found, is_single)
    elif is_single:
        things = choose_one(c, verb, listing, label)
    else:
        things = choose_group(c, verb, listing, found)
    if things.kind == PILE and kinds and PILE not in kinds:
        return contents(c, replace(things, is_secret=True), CARD)
    things = replace(things, was_chosen=True)
    return project(c, found.attribute, things) if found.attribute else things


def _at_random(c: Translator, verb: str, things: Value, wanted: Wanted, is_single: bool) -> Value:
    asm = c.asm
    if wanted.description.patterns or wanted.mode not in (v.SOME, v.EXACTLY):
        raise Mistake(None, "Say who chooses these, or say exactly how many are taken at random.")
    things = allowed(c, verb, as_list(c, things))
    rest, taken, count = asm.copied(things.at), empty_group(c, things), number(c, wanted.count)
    with asm.only_if(count, i.MORE, i.ZERO):
        require(c, rest, i.MORE, i.ZERO, f"there was no {things.kind} to {verb}")
    with asm.times(count) as loop:
        with asm.only_if(rest, i.EQUAL, i.ZERO):
            fail(c, f"there were too few {things.kind}s to {verb}")
            asm.jump(loop.done)
        asm.push(taken.at, thing := asm.load(rest + 1, asm.random(rest)))
        asm.keep(rest, 0, i.UNEQUAL, thing, rest)
    return first(c, taken) if is_single else taken


def pick_one(c: Translator, node: Node, verb: str, *kinds: str, label: str = "") -> Value:
    return single(c, pick(c, node, verb, kinds, label=label))


def plain_order(sentence: Node | None) -> Node | None:
    """The actions of an order such as "Play a card", whose being possible decides what is on offer."""
    if sentence and sentence.is_a("and_then"):
        sentence = sentence["first"]
    if sentence is None or not sentence.is_a("who_does_what") or sentence.says("may", "can"):
        return None
    subject, actions = sentence.get("things"), sentence["actions"]
    is_yours = subject is None or subject.is_a("you")
    return actions if is_yours and not actions["item"].is_a("indented_actions") else None


def check_possible(c: Translator, actions: Node, no: int) -> None:
    """Jumps unless the actor could begin `actions` now."""
    with c.asm.skippable() as yes:
        attempt = Attempt(no, no, probe=no)
        with c.using(attempt=attempt, recent=c.recent, is_pure=True, outcome=None), suppress(Probed):
            act(c, actions)
        c.asm.jump(yes)


def act(c: Translator, actions: Node) -> None:
    """Translates one action, or several joined by "and"."""
    attempt, start = attempt_of(c), c.asm.place(c.asm.label())
    for action in _one_by_one(c, actions):
        assert action.form
        with c.asm.skippable() as attempt.skip, c.using(restarts=(start, c.asm.place(c.asm.label()))):
            attempt.action = action
            if c.subject and c.subject.kind != PLAYER and "of_anything" not in action.form.flags:
                raise Mistake(action, f"Only a player can do this, not a {c.subject.kind}.")
            if "begins" not in action.form.flags:
                begin(c)
            c.translate(action)


def _one_by_one(c: Translator, actions: Node) -> Iterator[Node]:
    attempt = attempt_of(c)
    for action in actions.listed() if actions.get("item") and actions.category != "action" else [actions]:
        parts = spelled_out(action)
        if len(parts) > 1 and (
            attempt.probe is not None or attempt.is_optional or action.says("pay", "spend")
        ):
            require_all(c, action)
        yield from parts


def require_all(c: Translator, action: Node) -> None:
    """Skips the rest of the sentence unless every part of `action` can be done."""
    with c.asm.skippable() as possible:
        with c.asm.skippable() as impossible:
            for part in spelled_out(action, is_trial=True):
                check_possible(c, part, impossible)
            c.asm.jump(possible)
        fail(c, _could_not(order_of(c, action).split()[0].lower()), "If you cannot, do nothing.")
        c.asm.jump(attempt_of(c).end)
