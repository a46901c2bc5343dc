"""Describing things

A *description* is a noun with any adjectives before it and any qualities after it: “odd red card in your
hand”.
"""

from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import FORMS, form, includes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import (
    as_number,
    attribute_test,
    column_test,
    first,
    is_plain,
    members,
    one_of,
    read,
    space_of,
    strength,
)
from playtest_engine.language.translation.comparisons import same_as
from playtest_engine.language.translation.flow import rankings_under
from playtest_engine.language.translation.geometry import distance
from playtest_engine.language.translation.inventory import Attribute, Pieces, Piles
from playtest_engine.language.translation.rewording import worded
from playtest_engine.language.translation.selections import (
    about,
    mark_test,
    number,
    one,
    owned_value,
    word_value,
)
from playtest_engine.language.translation.standing import inferred_ranking
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Description, Mistake, Noun, Ranking, Value

_NOUNS = {"piece": inv.PAWN, "token": inv.PAWN, "marker": inv.PAWN, "square": inv.SPACE, "tile": inv.CARD}
_HIGH = ("highest", "higher", "most", "largest", "larger", "biggest", "bigger", "greatest", "best", "longest")
includes("noun", "named")
includes("description", "head")


@form(
    "noun",
    "player/card/tile/die/pawn/piece/token/marker/space/square/pile/opponent/teammate",
    example="Discard a card.",
)
def plain_noun(c: Translator, n: Node) -> Noun:
    """The sorts of thing that every game can have. A piece, token or marker is a pawn, and a tile is a
    card."""
    if n.says("opponent", "teammate"):
        player = about(c, n)
        test = i.UNEQUAL if n.says("opponent") else i.EQUAL
        mates = c.asm.keep(
            c.asm.table(c.inventory.ids(inv.PLAYER)), i.TEAMS, test, c.asm.load(i.TEAMS, player.at)
        )
        others = Value(inv.PLAYER, c.asm.keep(mates, 0, i.UNEQUAL, player.at), is_list=True)
        return Noun(inv.PLAYER, replace(one_of(c, others), source=None))
    return Noun(
        next(
            kind
            for word, kind in (_NOUNS | {k: k for k in (*inv.THINGS, inv.NUMBER)}).items()
            if n.says(word)
        )
    )


@form("noun", "number", cost=24)
def number_noun(c: Translator, n: Node) -> Noun:
    return Noun(inv.NUMBER)


def _is_sort_of_card(c: Translator, named: Attribute) -> bool:
    is_printed = named.domain is not None and inv.CARD in named.domain.holders
    return is_printed and named.holders == {inv.TABLE} and inv.CARD in c.hint and inv.WORD not in c.hint


@form(
    "named", "{name}", example=("Choose a suit.", "Move the cards in every spot to the discard pile."), cost=7
)
def named_noun(c: Translator, n: Node) -> Noun:
    """A name from “Pieces:”, or a property such as suit, rank or color. With “A suit called the trump”, “a
    trump” is a card of that suit."""
    for named in c.inventory.lookup(n.words):
        if isinstance(named, Attribute) and _is_sort_of_card(c, named):
            return Noun(inv.CARD, same_as(c, inv.CARD, read(c, named, None), n))
        if isinstance(named, Attribute):
            return Noun(named.kind, named=named, domain=named.domain)
        if isinstance(named, Piles | Pieces):
            kind = inv.PILE if isinstance(named, Piles) else named.kind
            is_secret = kind == inv.CARD or (isinstance(named, Piles) and named.sight != inv.OPEN)
            things = Value(kind, c.asm.table(named.ids), is_list=True, is_secret=is_secret)
            column = c.layout.fixed((named, "among"), dict.fromkeys(named.ids, 1))
            return Noun(
                kind, replace(column_test(c, column, i.MORE, i.ZERO), source=one_of(c, things).source), named
            )
    if c.inventory.lookup(n.words):
        raise Mistake(n, f"Say whose “{n.words}” is, or write “the {n.words}”.")
    raise Mistake(n, f"This game has no “{n.words}”. Add it under “Pieces:”.")


@form(
    "noun",
    "{word} | {word:quoted}",
    example=("Discard a heart.", "When a player plays a Queen, they draw a card."),
    cost=9,
)
def word_noun(c: Translator, n: Node) -> Noun:
    """A rank, a suit, a card's name or any other word of the game stands for the pieces that have it."""
    inventory, value = c.inventory, word_value(c, n["word"])
    if value.kind == inv.RANK:
        if inv.CARD not in inventory.rank.holders:
            raise Mistake(n, f"This game has no {n.words}. Add a deck under “Pieces:”.", "A standard deck.")
        if c.hint[:1] == (inv.RANK,):
            return Noun(inv.RANK, one_of(c, value))
        return Noun(
            inv.CARD, attribute_test(c, inventory.rank, inv.CARD, i.EQUAL, value.at, takes_wild=False)
        )
    if c.hint[:1] == (inv.WORD,):
        return Noun(inv.WORD, one_of(c, value), domain=value.domain)
    word = inventory.word(n["word"].words)
    printed = [each for each in inventory.attributes if word in each.words and each.holders & {*inv.THINGS}]
    for kind in (*c.hint, inv.CARD, inv.DIE):
        if having := [each for each in printed if kind in each.holders]:
            is_name = having == [inventory.title]
            test = (
                attribute_test(c, having[0], kind, i.EQUAL, value.at, False)
                if is_name
                else same_as(c, kind, value, n)
            )
            return Noun(kind, test)
    if n["word"].category == "word":
        raise Mistake(n, f"Nothing in this game is “{n.words}”.")
    kind = next(
        (each for each in c.hint if each in inv.THINGS), inv.SPACE if inventory.count(inv.SPACE) else inv.CARD
    )
    return Noun(kind, mark_test(c, n["word"]))


@form("noun", "{numeral}", example="When a player plays a 7, they draw a card.", cost=12)
def numeral_noun(c: Translator, n: Node) -> Noun:
    """A card of that rank, or a die that shows it. A card of your own goes by its value."""
    inventory, at = c.inventory, number(c, n["numeral"])
    kinds = [
        kind
        for kind in c.hint
        if kind in inv.NUMBERS or (kind in (inv.CARD, inv.DIE) and inventory.count(kind))
    ]
    kind = next(iter(kinds), inv.CARD if inventory.count(inv.CARD) else inv.DIE)
    if kind in inv.NUMBERS:
        return Noun(kind, one_of(c, Value(kind, at)))
    if (
        kind == inv.CARD
        and inventory.has_standard_deck
        and len(inventory.rank.values) == inventory.count(inv.CARD)
    ):
        rank = c.asm.constant(inventory.rank_number(n["numeral"].number))
        return Noun(kind, attribute_test(c, inventory.rank, kind, i.EQUAL, rank, takes_wild=False))
    return Noun(kind, attribute_test(c, inventory.value, kind, i.EQUAL, at, takes_wild=kind == inv.DIE))


@form("head", "{noun}", "{adjective} {head}", cost=1)
def head(c: Translator, n: Node) -> Description:
    if n.get("noun"):
        return Description(n["noun"])
    description: Description = c.translate(n["head"])
    return replace(description, qualities=(*description.qualities, n["adjective"]))


@form("head", "random/other/captured {head}", example="Discard a random card.", cost=5)
def special_head(c: Translator, n: Node) -> Description:
    """A random one is picked by lot, and is no gap. Pawns that were captured count only when you say so."""
    description: Description = c.translate(n["head"])
    if n.says("captured"):
        return replace(description, is_captured=True)
    return replace(description, is_random=True) if n.says("random") else replace(description, is_other=True)


@form("head", "{extreme} {head}", example="Play your highest red card.", cost=2)
def extreme_head(c: Translator, n: Node) -> Description:
    """Cards and dice go by their value, and pawns and spaces by their number on the track."""
    description: Description = c.translate(n["head"])
    return replace(description, rankings=(n["extreme"],))


@form("extreme", "highest/lowest/higher/lower/largest/smallest", cost=3)
def extreme(c: Translator, n: Node, kind: str) -> Ranking:
    return Ranking(lambda thing, no: strength(c, thing, n), n.says(*_HIGH))


@form("description", "{description} {quality}", "{description} {pattern}", cost=1)
def qualified(c: Translator, n: Node) -> Description:
    description: Description = c.translate(n["description"])
    if pattern := n.get("pattern"):
        return replace(description, patterns=(*description.patterns, pattern))
    return replace(description, qualities=(*description.qualities, n["quality"]))


@form(
    "description",
    "{description} (with | holding | who/that has) {rankings}",
    "{description} [who/that is] {rankings:placings}",
    example="The player with the highest score, then the fewest cards, draws a card.",
    cost=1,
)
def ranked(c: Translator, n: Node) -> Description:
    """Those who come first. Each “then” breaks the ties that are left."""
    description: Description = c.translate(n["description"])
    return replace(description, rankings=tuple(n["rankings"].listed()))


@form(
    "rankings",
    "[the] {item:ranking} [, then [by] {more:rankings}]",
    "[the] {item:placing} [, then [by] {more:rankings}]",
    cost=1,
)
def ranking_list(c: Translator, n: Node) -> None: ...


@form("placings", "{item:placing} [, then [by] {more:rankings}]", cost=1)
def placing_list(c: Translator, n: Node) -> None: ...


@form(
    "ranking",
    "highest/higher/lowest/lower/most/fewest/least/largest/larger/biggest/bigger/"
    "smallest/smaller/greatest/best/longest "
    "({description} | {value})",
    "{value:line}",
    example=(
        "The player with the highest card in their spot draws a card.",
        "The player with the most red cards draws a card.",
    ),
    cost=1,
)
def ranking(c: Translator, n: Node, kind: str) -> Ranking:
    """“Most” and “fewest” count. “Highest” and “lowest” compare a number, or each player's highest or lowest
    such card, and leave out players who have none."""
    is_highest = n.says(*_HIGH) or len(n.parts) == 1

    def key(thing: Value, no: int) -> int:
        with c.using(subject=thing, recent=[*c.recent, thing], keeps_ties=True):
            if not n.get("description"):
                with c.using(absent=no):
                    return number(c, n["value"])
            found = owned_value(c, n["description"], thing)
        if found.kind == inv.PILE:
            return c.asm.load(c.layout.count, first(c, found).at)
        if not found.is_list:
            return as_number(c, found, n["description"])
        if n.says("most", "fewest", "least") or found.kind not in (*inv.PIECES, inv.SPACE):
            return found.at
        c.asm.jump_if(found.at, i.EQUAL, i.ZERO, no)
        return _furthest(c, found, is_highest)

    return Ranking(key, is_highest)


def _furthest(c: Translator, things: Value, is_highest: bool) -> int:
    asm, record = c.asm, c.asm.temp()
    if things.kind == inv.CARD and is_plain(c, c.inventory.value, inv.CARD):
        c.peeked |= things.is_secret
        asm.emit(i.FOLD, record, things.at, c.layout.strength, i.HIGHEST if is_highest else i.LOWEST)
        return record
    asm.copy(record, strength(c, first(c, things)))
    with (
        members(c, things) as (thing, _),
        asm.only_if(each := strength(c, thing), i.MORE if is_highest else i.LESS, record),
    ):
        asm.copy(record, each)
    return record


@form(
    "placing",
    "furthest/farthest ahead/behind/back/forward",
    "(closest/nearest [to] | furthest/farthest from) {things}",
    example=(
        "The player furthest behind draws a card.",
        "The player closest to the last space discards a card.",
    ),
    cost=1,
)
def placing(c: Translator, n: Node, kind: str) -> Ranking:
    """By where pawns are on the board."""
    if not n.get("things"):
        return Ranking(lambda thing, no: as_number(c, space_of(c, thing, n)), n.says("ahead", "forward"))
    target = first(c, space_of(c, one(c, n["things"]), n["things"]))
    return Ranking(lambda thing, no: distance(c, first(c, space_of(c, thing, n)), target), n.says("from"))


@form(
    "placing", "in first/last place", "in the lead", example="The player in last place draws a card.", cost=1
)
def by_standing(c: Translator, n: Node, kind: str) -> Ranking:
    """Goes by “Who is ahead:” or “Who wins:”, or else by the way to win."""
    rules = [rule for rule in (*c.rules["who wins"], *c.rules["who is ahead"]) if rule.is_on]
    with c.expanded(n, rules[-1].sentence if rules else c.sentence, n.words):
        found = c.translate(next(iter(rankings_under(c)), n), kind) if rules else inferred_ranking(c)
    if found is None:
        raise Mistake(n, "Say how to tell who is ahead.", "Who is ahead: the highest score.")
    return Ranking(found.key, found.is_highest != n.says("last"))


@form("description", "leader", example="The leader discards a card.", cost=40)
def leader(c: Translator, n: Node) -> Description:
    """Short for “player in first place”."""
    player = Node("noun", FORMS["people_word"], n.parts)
    return Description(player, rankings=(Node("placing", FORMS["by_standing"], n.parts),))


@form(
    "description",
    "{description} of your/their choice",
    "extra/new {description}",
    example=("A player of your choice draws a card.", "Draw an extra card."),
    cost=2,
)
def plain_description(c: Translator, n: Node) -> Description:
    """These words change nothing."""
    description: Description = c.translate(n["description"])
    return description


@form(
    "description",
    "{description} at random",
    "{description} [that] (you | they) have/hold",
    example=("Discard a card at random.", "Gain 1 coin for each heart you have."),
    cost=30,
)
def description_with_a_tail(c: Translator, n: Node) -> Description:
    """The same as “a random card”, and as “your hearts”."""
    description: Description = c.translate(n["description"])
    if n.says("random"):
        return replace(description, is_random=True)
    return replace(description, owner=worded("owner", "your" if n.says("you") else "their"))
