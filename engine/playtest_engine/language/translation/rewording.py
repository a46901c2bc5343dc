"""Sentences that are short for others, written out as the trees of those others."""

from dataclasses import replace

from playtest_engine.language.text.grammar import FORMS
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import Token, tokens_of

BOTH = ("both_things", "more_things")
EITHER = ("either_things", "more_choices")
_COUNTED = ("several", "as_many", "short_group")
_ONE_AT_A_TIME = (
    "draw",
    "deal",
    "play",
    "discard",
    "give",
    "take",
    "gain",
    "pay",
    "reveal",
    "remove",
    "put",
    "choose",
)


def worded(form: str, *words: str | tuple[str, Node]) -> Node:
    """A phrase of this form, from its own words and its slots."""
    parts: list[Node | Token] = []
    for each in words:
        parts += tokens_of(each) if isinstance(each, str) else [each[1]]
    slots = dict(each for each in words if not isinstance(each, str))
    return Node(FORMS[form].category, FORMS[form], tuple(parts), slots)


def as_actions(action: Node) -> Node:
    return worded("action_list", ("item", action))


def plain(noun: str) -> Node:
    """The description that is only "card", "player" or the like."""
    return worded("head", ("noun", worded("plain_noun", noun)))


def one_that_is(noun: str, *qualities: Node) -> Node:
    description = plain(noun)
    for quality in qualities:
        description = worded("qualified", ("description", description), ("quality", quality))
    return worded("some", "a", ("description", description))


def so_many_cards(count: Node) -> Node:
    cards = plain("card" if count.number == 1 else "cards")
    return worded("several", ("quantity", worded("quantity", ("count", count))), ("description", cards))


def of_cards(things: Node) -> Node:
    """In "Draw 2", the 2 is of cards."""
    count = _number_in(things)
    return so_many_cards(count) if count and len(things.keys) == 1 and not things.is_plural else things


def sides(node: Node, joined_by: tuple[str, ...]) -> list[Node]:
    """The items of "A, B and C", or of "A, B or C"."""
    if not node.is_a(*joined_by):
        return [node]
    return [*sides(node["left"], joined_by), *sides(node["right"], joined_by)]


def is_counted(node: Node) -> bool:
    """True of "2 hearts", "no hearts" and "a pair"."""
    return node.is_a(*_COUNTED) or (node.is_a("every") and node.says("no"))


def _with(node: Node, slot: str, new: Node) -> Node:
    parts = tuple(new if part is node[slot] else part for part in node.parts)
    return replace(node, parts=parts, slots=node.slots | {slot: new})


def spelled_out(action: Node, is_trial: bool = False) -> list[Node]:
    """“Pay 2 wood and 1 brick” is two actions, and “Discard 2 hearts or 3 clubs” is a choice between two."""
    things = action.get("things")
    if action.is_a("move_along") and len(items := sides(action["value"], EITHER)) > 1:
        numbers = [_number_in(each) for each in items]
        is_plain = all(each.keys[1:] in ((), ("space",), ("square",)) for each in items)
        if is_plain and all(numbers):
            return [_choice([_with(action, "value", each) for each in numbers if each])]
    if things is None or not action.is_a(*_ONE_AT_A_TIME):
        return [action]
    if action.is_a("draw", "discard") and (cards := of_cards(things)) is not things:
        return [_with(action, "things", cards)]
    if action.is_a("play", "give", "take", "put") and things.words.lower() == "one":
        one = worded("quantity", ("count", _number_in(things) or things))
        of_them = worded("several", ("quantity", one), "of", ("among", worded("it", "them")))
        return [_with(action, "things", of_them)]
    is_all = things.is_a("every") and things.get("things") and things["things"].is_a(*BOTH)
    items = sides(things["things"] if is_all else things, BOTH)
    if len(items) > 1:
        later = action
        for slot in () if is_trial else ("to", "source"):
            # The other player is chosen once. In a trial, nobody has been chosen.
            if (who := action.get(slot)) and who.is_a("some") and {"player", "opponent"} & {*who.keys}:
                later = _with(later, slot, worded("that", "that player"))
        return [_with(later if n else action, "things", each) for n, each in enumerate(items)]
    items = sides(things, EITHER)
    if len(items) == 1 or not any(map(is_counted, items)):
        return [action]
    ways = [_with(action, "things", _counting(each, items[-1])) for each in items]
    if any(way["things"].is_a("plural") for way in ways):
        return [action]
    return [_choice(ways)]


def _choice(ways: list[Node]) -> Node:
    choice = worded("alternatives", ("item", ways.pop()))
    while ways:
        way = ways.pop()
        choice = worded("alternatives" if ways else "either", ("item", way), "or", ("more", choice))
    return choice


def _number_in(node: Node) -> Node | None:
    return next((each for each in node.walk() if each.category == "numeral"), None)


def _singular(node: Node) -> Node:
    *first, last = node.parts
    if isinstance(last, Token):
        return replace(node, parts=(*first, last._replace(text=last.text.removesuffix("s"))))
    return _with(node, next(slot for slot, part in node.slots.items() if part is last), _singular(last))


def _counting(item: Node, last: Node) -> Node:
    """In "1 or 2 cards", the 1 is of cards too."""
    numeral = _number_in(item)
    if numeral is None or len(item.keys) > 1 or not last.get("quantity"):
        return item
    counted = _with(last, "quantity", worded("quantity", ("count", numeral)))
    return _singular(counted) if numeral.number == 1 else counted
