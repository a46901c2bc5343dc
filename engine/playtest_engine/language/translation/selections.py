"""Works out which things a phrase names."""

from collections.abc import Callable
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine.interpreter import held
from playtest_engine.language.text.names import RANKS
from playtest_engine.language.text.syntax import Node, name_keys
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import (
    all_of,
    any_of,
    as_list,
    as_number,
    column_test,
    contents,
    first,
    mark_column,
    members,
    narrowed,
    new_list,
    one_of,
    owner_of,
    pawns_of,
    pile_of,
    read,
    zone_for,
)
from playtest_engine.language.translation.comparisons import best, leaders, same_as
from playtest_engine.language.translation.inventory import (
    CARD,
    DIE,
    NUMBER,
    NUMBERS,
    PAWN,
    PIECES,
    PILE,
    PLAYER,
    RANK,
    SPACE,
    THINGS,
    WORD,
    Attribute,
    Definition,
    Pieces,
    Piles,
    holders_of,
)
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import (
    Description,
    Mistake,
    Noun,
    Test,
    Value,
    Wanted,
    WrongKind,
)

Kinds = tuple[str, ...]
ELIMINATING = frozenset({"drop_out", "lose_game"})
_RANKS = {name_keys(word): rank for word, rank in RANKS.items()}
_REMOVING = frozenset({"capture", "remove"})
_EMPTY_KINDS = {
    CARD: "A standard deck.",
    DIE: "A die.",
    PAWN: "Each player has a pawn on space 1.",
    SPACE: "A track of 30 spaces.",
}


def phrase(c: Translator, node: Node, hint: Kinds = ()) -> Value | Wanted:
    """`hint` lists the kinds that would make sense, which settles what "it" or "a 7" is."""
    if node.category == "numeral":
        return Value(NUMBER, c.asm.constant(held(node.number)))
    with c.using(hint=hint):
        found: Value | Wanted = c.translate(node)
    return found


def select(c: Translator, node: Node, hint: Kinds = (), default: Value | None = None) -> Value:
    """All that the phrase names. A description that names no place looks in `default`."""
    return resolve(c, phrase(c, node, hint), hint, default)


def resolve(c: Translator, found: Value | Wanted, hint: Kinds = (), default: Value | None = None) -> Value:
    if isinstance(found, Value):
        return found
    description = found.description
    things = candidates(c, description, (PLAYER,) if found.attribute else hint, default)
    if description.rankings and found.mode == v.THE and isinstance(found.count, Node):
        things = leaders(c, things, description.rankings, number(c, found.count))
    elif description.rankings:
        things = best(c, things, description.rankings)
        if found.mode == v.THE and not description.noun.is_plural and not c.keeps_ties:
            things = single(c, things, description.noun)
    if (
        description.is_random
        and (found.mode, found.count) == (v.SOME, 1)
        and things.is_list
        and not c.is_pure
    ):
        chosen = first(c, things)
        with c.asm.only_if(things.at, i.MORE, c.asm.constant(1)):
            c.asm.emit(i.LOAD, chosen.at, things.at + 1, c.asm.random(things.at))
        things = chosen
    if found.attribute:
        return project(c, found.attribute, things)
    if things.is_list and c.absent is not None and found.mode == v.THE and not description.noun.is_plural:
        c.asm.jump_if(things.at, i.EQUAL, i.ZERO, c.absent)
    return things


def project(c: Translator, named: Attribute | Definition, thing: Value | None) -> Value:
    """A counter or a named value, of `thing` or of the table."""
    if isinstance(named, Attribute):
        return read(c, named, thing)
    if thing and thing.is_list:
        total = c.asm.fresh(i.ZERO)
        with members(c, thing) as (each, _):
            c.asm.emit(i.ADD, total, total, as_number(c, project(c, named, each)))
        return Value(NUMBER, total)
    whose = (
        {"you": thing if thing.kind == PLAYER else c.you, "subject": None, "recent": [thing]} if thing else {}
    )
    with c.expanded(named, named.sentence, named.name), c.using(**whose):
        return select(c, named.body, c.hint)


def property_named(c: Translator, name: str, kind: str) -> Attribute | Definition | None:
    """What `name` means after "your" or "its"."""
    inventory = c.inventory
    for named in inventory.lookup(name):
        is_placed = named in (inventory.position, inventory.row, inventory.column) and kind in (
            PLAYER,
            *PIECES,
        )
        if isinstance(named, Attribute | Definition) and (kind in holders_of(named) or is_placed):
            return named
        if isinstance(named, Piles | Pieces) and named.holder == kind:
            return None
    return None


def word_value(c: Translator, word: Node) -> Value:
    """A word of the game as a value. "Queen" is a rank, unless the text has made it something else."""
    inventory, rank = c.inventory, _RANKS.get(word.keys)
    number = inventory.word(word.words)
    domain = next((each for each in inventory.attributes if number in each.words), None)
    if rank is not None and domain is None and word.category == "word":
        return c.constant(RANK, inventory.rank_number(rank))
    return replace(c.constant(WORD, number), domain=domain)


def bare_name(description: Description) -> str:
    """The name, if the description is a name and no more."""
    return description.noun.words if description.is_bare and description.noun.is_a("named_noun") else ""


def owned_value(c: Translator, node: Node, owner: Value) -> Value:
    """What a description such as "score" or "red cards" names, of this owner's."""
    description: Description = c.translate(node)
    name = bare_name(description)
    if named := name and property_named(c, name, owner.kind):
        return project(c, named, owner)
    if piles := name and c.inventory.find(name, Piles, owner.kind):
        return pile_of(c, piles, owner)
    return _held(c, Wanted(description, v.EVERY), owner)


def held_by(c: Translator, node: Node, holder: Value) -> Value:
    """Those of the things named that a player has, or that are in a pile or on a space."""
    return _held(c, phrase(c, node, PIECES), holder)


def _held(c: Translator, found: Value | Wanted, holder: Value) -> Value:
    if isinstance(found, Value):
        kind = found.kind
    else:
        with c.asm.muted():
            kind = noun_of(c, found.description, PIECES).kind
    if kind == SPACE:
        return as_list(c, resolve(c, found, (SPACE,)))
    if kind not in PIECES:
        raise WrongKind(None, f"A {holder.kind} cannot have a {kind}.")
    is_army = holder.kind == PLAYER and kind == PAWN
    is_placed = isinstance(found, Wanted) and any(
        _names_a_place(c, each, kind) for each in found.description.qualities
    )
    if is_placed and holder.kind == PLAYER and not is_army:
        return as_list(c, resolve(c, found, (kind,)))
    if is_army:
        if isinstance(found, Wanted) and found.description.is_bare and not found.description.owner:
            noun = noun_of(c, found.description, (kind,))
            if noun.named and not c.used & _REMOVING:
                return as_list(c, _belongings(c, holder, noun, found.description.noun))
        with c.using(keeps_ties=True):
            things = resolve(c, found, (kind,))
        return narrowed(c, things, column_test(c, c.layout.owner, i.EQUAL, holder.at))
    kept = contents(c, zone_for(c, holder, kind), kind)
    if isinstance(found, Value) or found.description.owner or is_placed:
        return narrowed(c, kept, one_of(c, resolve(c, found, (kind,))))
    with c.using(keeps_ties=True):
        return as_list(c, resolve(c, found, (kind,), kept))


def place_hint(located: Node, kind: str) -> Kinds:
    """What could follow "in", "on" or "of", said of this kind of thing."""
    if kind == CARD and located.says("of", "in") and located["value"].is_a("plural"):
        return WORD, PILE
    return (WORD, RANK, PILE, PLAYER) if located.says("of") else (PILE, SPACE, PLAYER)


def _names_a_place(c: Translator, quality: Node, kind: str) -> bool:
    """True of "in their spot", but not of "of the led suit"."""
    if not quality.is_a("located"):
        return False
    return not quality.get("value") or kind_of(c, quality["value"], place_hint(quality, kind)) in THINGS


def need(value: Value, kinds: Kinds, node: Node | None) -> Value:
    if value.kind not in kinds:
        words = f"“{node.words}”" if node else "This"
        raise WrongKind(node, f"{words} is a {value.kind}, and a {' or a '.join(kinds[:3])} is needed here.")
    return value


def select_of(c: Translator, node: Node, *kinds: str) -> Value:
    return need(select(c, node, kinds), kinds, node)


def one(c: Translator, node: Node, *kinds: str) -> Value:
    found = single(c, select(c, node, kinds))
    return need(found, kinds, node) if kinds else found


def number(c: Translator, node: Node | int) -> int:
    if isinstance(node, int) or node.category == "numeral":
        return c.asm.constant(node if isinstance(node, int) else held(node.number))
    with c.using(keeps_ties=True):
        found = phrase(c, node, (*NUMBERS, DIE, CARD))
        if isinstance(found, Wanted) and found.mode not in (v.THE, v.EVERY):
            raise WrongKind(
                node, f"It is not clear what number “{node.words}” is. Name one thing, with “the”."
            )
        value = resolve(c, found, (*NUMBERS, DIE, CARD))
    is_one = isinstance(found, Wanted) and found.description.rankings and not found.description.noun.is_plural
    return as_number(c, first(c, value) if is_one else value, node)


def fixed_number(c: Translator, node: Node | None, otherwise: int = 0) -> int:
    known = otherwise if node is None else c.asm.known(number(c, node))
    if known is None:
        raise Mistake(node, "Only numbers and settings can be used here.")
    return known


def kind_of(c: Translator, node: Node, hint: Kinds = ()) -> str:
    with c.asm.muted(), c.using(recent=c.recent, is_pure=True, attempt=None):
        found = phrase(c, node, hint)
        if isinstance(found, Value):
            return found.kind
        if found.attribute:
            return found.attribute.kind if isinstance(found.attribute, Attribute) else NUMBER
        return noun_of(c, found.description, hint).kind


def single(c: Translator, things: Value, noun: Node | None = None) -> Value:
    """One of `things`. Where there are several, a lot settles it, and that is a gap."""
    if not things.is_list or c.is_pure:
        return first(c, things)
    chosen = first(c, things)
    with c.asm.only_if(things.at, i.MORE, c.asm.constant(1)):
        c.asm.emit(i.LOAD, chosen.at, things.at + 1, c.asm.random(things.at))
        c.gap(f"several {things.kind}s were tied, so one was picked by lot", *_tie_breaks(c, noun))
    return chosen


def _tie_breaks(c: Translator, noun: Node | None) -> list[str]:
    """The present sentence, reworded to take all who are tied, one by lot, or the first."""
    sentence = c.sentence
    if noun is None or sentence.node is None or noun not in sentence.node.walk():
        return []
    start = next(noun.tokens()).column
    articles = [
        each for each in sentence.tokens() if each.key in ("the", "your", "their") and each.column < start
    ]
    if not articles or articles[-1].key != "the":
        return []
    before, after = sentence.text[: articles[-1].column], sentence.text[articles[-1].column + len("the") :]
    texts = (
        before + words + after + ".:"[bool(sentence.children)] for words in ("each", "a random", "the first")
    )
    return [text[0].upper() + text[1:] for text in texts]


def players(c: Translator, with_those_out: bool = False) -> Value:
    seats = c.asm.table(range(1, c.inventory.players + 1))
    if c.used & ELIMINATING and not with_those_out:
        seats = c.asm.keep(seats, c.layout.by_player("out"), i.UNEQUAL, c.asm.constant(1))
    return Value(PLAYER, seats, is_list=True)


def about(c: Translator, node: Node | None = None) -> Value:
    """The player whom the sentence is about."""
    if c.you is None and not (c.subject and c.subject.kind == PLAYER) and (last := c.last_player()):
        return first(c, last)
    return c.actor(node)


def noun_of(c: Translator, description: Description, hint: Kinds) -> Noun:
    with c.using(hint=hint):
        if description.noun.category in ("noun", "named", "people", "short_pattern"):
            noun: Noun = c.translate(description.noun)
            return noun
    # "one of …", and "a heart or the Queen of Spades".
    node = description.noun
    options = [node["left"], node["right"]] if node.is_a("either_things", "more_choices") else [node]
    kind = kind_of(c, options[0], hint)
    if kind == PILE and PILE not in hint:
        cards = contents(c, select(c, node, hint), CARD)
        return Noun(CARD, one_of(c, cards))
    if len(options) == 1:
        things = select(c, node, hint)
        return Noun(kind, one_of(c, things), domain=things.domain)
    if kind in (*NUMBERS, WORD, PLAYER):
        listed = new_list(c, kind, 100)
        for option in options:
            with members(c, select(c, option, hint)) as (item, _):
                c.asm.push_once(listed.at, item.at)
        words = {c.inventory.words.get(part.keys) for part in node.walk() if part.category == "word"}
        domains = [each for each in c.inventory.attributes if words and words <= {*each.words}]
        return Noun(kind, one_of(c, listed), domain=next(iter(domains), None))
    return Noun(kind, any_of(c, [matcher(c, option, kind) for option in options]))


def _tests(c: Translator, description: Description, noun: Noun) -> list[Test]:
    tests = [noun.test] if noun.test else []
    with c.using(absent=None):
        tests += [c.translate(quality, noun.kind) for quality in description.qualities]
    if description.is_other:
        same = [each for each in c.recent if each.kind == noun.kind]
        if noun.kind != PLAYER and not same:
            raise Mistake(description.noun, f"It is not clear which {noun.kind} this must be other than.")
        tests.append(
            column_test(c, 0, i.UNEQUAL, (about(c) if noun.kind == PLAYER else first(c, same[-1])).at)
        )
    return tests


def candidates(c: Translator, description: Description, hint: Kinds, default: Value | None = None) -> Value:
    """The things that fit a description, before any "highest" or "most" is applied."""
    noun = noun_of(c, description, hint)
    if isinstance(noun.named, Attribute) and noun.kind == NUMBER:
        name = noun.named.name
        raise Mistake(
            description.noun,
            f"“{name}” is a number. Say whose it is, as in “your {name}” or “each player's {name}”.",
        )
    is_remembered = isinstance(noun.named, Attribute) and noun.named.is_shown and noun.kind in THINGS
    if is_remembered and description.qualities:
        quality = description.qualities[0]
        raise WrongKind(
            quality, f"The {description.noun.words} is one {noun.kind}, so this cannot pick it out."
        )
    tests = _tests(c, description, noun)
    # What is said after the noun is usually the smaller place: "a pawn on that space".
    source = next((test for test in reversed(tests) if test.source), None)
    if noun.named and source is noun.test and (description.owner or (default and default.kind == noun.kind)):
        source = None
    if source and source.source:
        things = source.source()
        tests = [test for test in tests if test is not source]
        tests += [_owned_by(c, description.owner, noun.kind)] if description.owner else []
    elif description.owner:
        things = _belongings(c, select_of(c, description.owner, PLAYER), noun, description.noun)
        tests = [
            test for test in tests if not (test is noun.test and noun.kind in (PILE, PAWN) and noun.named)
        ]
    elif default and default.kind == noun.kind:
        things = default
    else:
        things = _all_of_kind(c, noun, description)
    if noun.kind == PAWN and (description.is_captured or (things.is_list and c.used & _REMOVING)):
        box = c.asm.constant(c.inventory.box.ids[0])
        tests.append(column_test(c, c.layout.where, i.EQUAL if description.is_captured else i.UNEQUAL, box))
    for test in sorted(tests, key=lambda test: test.compare is None):
        things = narrowed(c, things, test)
    return replace(things, domain=noun.domain or things.domain)


def _belongings(c: Translator, owner: Value, noun: Noun, node: Node) -> Value:
    if isinstance(noun.named, Piles):
        return pile_of(c, noun.named, owner)
    if noun.kind == PAWN:
        return pawns_of(
            c, owner, node, noun.named.ids if isinstance(noun.named, Pieces) else c.inventory.ids(PAWN)
        )
    if noun.kind == SPACE:
        return zone_for(c, pawns_of(c, owner, node), PAWN)
    if noun.kind == PLAYER:
        return players(c)
    if noun.kind not in PIECES:
        raise WrongKind(node, f"A player has no “{node.words}” of their own in this game.")
    return contents(c, zone_for(c, owner, noun.kind, node), noun.kind)


def _all_of_kind(c: Translator, noun: Noun, description: Description) -> Value:
    inventory = c.inventory
    if noun.kind == PLAYER:
        asks_who_is_out = any(part.is_a("is_out") for each in description.qualities for part in each.walk())
        return players(c, asks_who_is_out or c.counts_those_out)

    if noun.kind == NUMBER:
        raise Mistake(description.noun, "Say which numbers, as in “a number from 1 to 6”.")
    if noun.kind == RANK:
        ids = sorted({inventory.rank_number(rank) for rank in inventory.rank.values.values()})
    elif noun.kind == WORD:
        ids = noun.domain.words if noun.domain else []
    elif noun.kind == PILE:
        built_in = (inventory.box, inventory.tray, inventory.cups, inventory.supply, inventory.stock)
        ids = [pile for piles in inventory.piles if piles not in built_in for pile in piles.ids]
    else:
        ids = inventory.ids(noun.kind)
    if noun.kind == DIE and ids:
        return _dice_in_use(c)
    if not ids and noun.kind in _EMPTY_KINDS and c.asm.reachable:
        text = f"This game has no {noun.kind}. Add one under “Pieces:”."
        raise Mistake(description.noun, text, _EMPTY_KINDS[noun.kind])
    found = c.asm.table(ids)
    if noun.kind == CARD and "remove" in c.used:
        found = _in_the_game(c, found)
    return Value(noun.kind, found, is_list=True, is_secret=noun.kind == CARD)


def _in_the_game(c: Translator, pieces: int) -> int:
    return c.asm.keep(pieces, c.layout.where, i.UNEQUAL, c.asm.constant(c.inventory.box.ids[0]))


def last_roll(c: Translator) -> Value:
    """The dice of the latest roll."""
    at = c.layout.column("last roll", c.inventory.count(DIE) + 3)
    c.asm.room[at] = c.inventory.count(DIE)
    return Value(DIE, at, is_list=True)


def _dice_in_use(c: Translator) -> Value:
    """Lost dice do not count, and spare ones only while they are part of the latest roll."""
    found = _in_the_game(c, c.asm.table(c.inventory.ids(DIE)))
    if c.inventory.spare_dice:
        with c.asm.each(last_roll(c).at) as loop:
            c.asm.push_once(found, loop.item)
    return Value(DIE, found, is_list=True)


def _owned_by(c: Translator, owner: Node, kind: str) -> Test:
    if kind == PLAYER:
        return Test(lambda thing, no: None)
    test = matcher(c, owner, PLAYER)
    if test.compare and test.compare[:2] == (0, i.EQUAL) and kind in (PAWN, PILE):
        return column_test(c, c.layout.owner, i.EQUAL, test.compare[2])
    if kind == SPACE:
        return one_of(c, zone_for(c, pawns_of(c, select_of(c, owner, PLAYER), owner), PAWN))

    def check(thing: Value, no: int) -> None:
        whose = owner_of(c, thing)
        c.asm.jump_if(whose.at, i.EQUAL, i.ZERO, no)
        test.check(whose, no)

    return Test(check, reads_faces=False)


def matcher(c: Translator, node: Node, kind: str) -> Test:
    """Tests whether a thing of this kind is what the phrase names, whatever its amount."""
    found = phrase(c, node, (kind,))
    if isinstance(found, Wanted) and not (found.description.rankings or found.attribute):
        noun = noun_of(c, found.description, (kind,))
        if noun.kind == kind or {noun.kind, kind} <= set(NUMBERS):
            owner = found.description.owner
            tests = _tests(c, found.description, noun) + ([_owned_by(c, owner, kind)] if owner else [])
            return all_of(tests)
    with c.using(keeps_ties=True, absent=None):
        return same_as(c, kind, resolve(c, found, (kind,)), node)


def check_amount(c: Translator, wanted: Wanted, count: int, no: int, amount: int | None = None) -> None:
    """Jumps unless `count` things are as many as `wanted` asks for."""
    amount = number(c, wanted.count) if amount is None else amount
    tests = {v.EXACTLY: i.EQUAL, v.AT_MOST: i.AT_MOST, v.MORE_THAN: i.MORE, v.FEWER_THAN: i.LESS}
    # "Has 1 card" is down to one card, while "has 20 points" has reached twenty.
    is_exact = wanted.mode == v.SOME and isinstance(wanted.count, Node) and wanted.count.category == "numeral"
    is_exact = is_exact and c.asm.known(amount) in (0, 1)
    c.asm.jump_unless(count, i.EQUAL if is_exact else tests.get(wanted.mode, i.AT_LEAST), amount, no)


def counter_amount(c: Translator, node: Node) -> tuple[Attribute, Wanted | Value] | None:
    """The counter in a phrase such as "2 coins" or "all your coins", if it names one."""
    with c.asm.muted(), c.using(recent=c.recent, is_pure=True):
        found = phrase(c, node, PIECES)
    if isinstance(found, Value):
        return (found.home[0], phrase(c, node, PIECES)) if found.home and found.kind == NUMBER else None
    noun = found.description.noun
    # "Points" can be printed on cards, and also be what a score is counted in.
    named = c.inventory.lookup(noun.words) if noun.is_a("named_noun") else []
    attribute = min(named, key=lambda each: isinstance(each, Attribute) and not each.is_shown, default=None)
    if isinstance(attribute, Attribute) and attribute.kind == NUMBER and found.description.is_bare:
        return attribute, found
    return None


def mark_test(c: Translator, mark: Node) -> Test:
    word = c.inventory.word(mark.words)
    c.marks_tested.setdefault(word, (c.sentence, mark))
    return column_test(c, mark_column(c, word), i.UNEQUAL, i.ZERO)


def about_each(c: Translator, build: Callable[[Value], Test]) -> Test:
    """A test that is worked out afresh for each thing, which is then "they" or "it"."""

    def check(thing: Value, no: int) -> None:
        with c.using(subject=thing, recent=[*c.recent, thing]):
            build(thing).check(thing, no)

    return Test(check)
