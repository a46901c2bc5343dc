"""The pieces that an action is done to: chosen by a player, taken unseen, or drawn by lot."""

from collections.abc import Callable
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
from playtest_engine.language.translation.comparisons import best
from playtest_engine.language.translation.decisions import (
    Probed,
    ask,
    attempt_of,
    could_not,
    deciding,
    fail,
    require,
    take_answer,
)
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
from playtest_engine.language.translation.prohibitions import allowed
from playtest_engine.language.translation.selections import (
    Kinds,
    candidates,
    need,
    number,
    phrase,
    project,
    resolve,
    single,
)
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Test, Value, Wanted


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
        fail(c, could_not(verb))
        asm.jump(attempt.skip)
    take_answer(c, result)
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
        fail(c, could_not(f"{verb} enough {group.kind}s" if not tests else verb))
        asm.jump_if(group.at, i.EQUAL, i.ZERO, attempt.skip)
    take_answer(c, Value(group.kind, answer))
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
