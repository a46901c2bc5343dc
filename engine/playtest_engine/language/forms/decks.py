"""Decks

Decks are face down, and are shuffled before the game starts. “Draw” uses the first deck unless you name
another.
"""

from itertools import product
from math import prod

from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.names import RANKS, SUITS, other_names
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.language.text.syntax import Node, name_keys
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.declarations import add_piece, amount_of, declare_piles, make_room
from playtest_engine.language.translation.inventory import Attribute, Pieces, Piles, Thing
from playtest_engine.language.translation.selections import fixed_number
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Rule, Trigger

Properties = list[tuple[Attribute, int]]
_RANK_SIGNS = {1: "A", 11: "J", 12: "Q", 13: "K"}
_SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_RANK_WORDS = {name_keys(word): rank for word, rank in RANKS.items()}


def _new_deck(c: Translator, n: Node) -> tuple[Piles, Pieces]:
    name = n["new_name"].words if n.get("new_name") else "deck"
    name = f"{name} deck" if n.get("new_name") and not n.says("called") else name
    piles = declare_piles(c, n.get("new_name"), name, inv.HIDDEN, "deck" if n.get("new_name") else "")
    cards = Pieces(other_names(name, "deck")[1], inv.CARD)
    if n.get("new_name"):
        c.inventory.give_name(cards.name, cards)
    if not c.inventory.lookup("deck"):
        c.inventory.give_name("deck", piles)
    c.inventory.decks.append(piles)
    return piles, cards


@form(
    "belonging",
    "(a | {amount}) standard deck [of 52 cards] [called the/their {new_name}] "
    "[, (with | and | plus) (a | {jokers:amount}) joker] [, without [the] {removed:word_list}]",
    example=(
        "A standard deck called the extras with 2 jokers.",
        "A standard deck called the extras without 2s or Aces.",
    ),
    flags="names:deck",
    cost=5,
)
def standard_deck(c: Translator, n: Node) -> None:
    """52 cards with a rank, a suit and a color. An Ace is worth 1, a Jack 11, a Queen 12, a King 13 and a
    joker 0. “2 standard decks” are shuffled together."""
    _add_standard_cards(c, n, *_new_deck(c, n))


def _add_standard_cards(c: Translator, n: Node, piles: Piles, cards: Pieces) -> None:
    inventory = c.inventory
    removed = {each.keys: each for each in n["removed"].listed()} if n.get("removed") else {}
    ranks = {_RANK_WORDS.get(keys, each.number) for keys, each in removed.items()}
    for keys, each in removed.items():
        if keys not in (*_RANK_WORDS, *map(name_keys, SUITS)) and not 2 <= each.number <= 10:
            raise Mistake(each, "Name ranks or suits here. Remove single cards in the set-up.")
    inventory.has_standard_deck = True
    suits = [suit for suit in SUITS if name_keys(suit) not in removed]
    copies = amount_of(c, n.get("amount")) * c.is_on
    for attribute in (inventory.rank, inventory.value, inventory.suit, inventory.color):
        attribute.holders.add(inv.CARD)
    for pile, _, suit, rank in product(piles.ids, range(copies), suits, range(1, 14)):
        if rank not in ranks:
            name = f"{_RANK_SIGNS.get(rank, rank)}{_SUIT_SIGNS[suit]}"
            color = inventory.word("red" if suit in ("hearts", "diamonds") else "black")
            printed = [(inventory.suit, inventory.word(suit)), (inventory.color, color)]
            _add_card(c, cards, pile, name, [(inventory.rank, rank), (inventory.value, rank), *printed])
    if n.says("joker"):
        _add_jokers(c, piles, cards, amount_of(c, n.get("jokers")) * c.is_on)


def _add_card(c: Translator, cards: Pieces, pile: int, name: str, properties: Properties) -> None:
    card = add_piece(c, cards, Thing(inv.CARD, name, place=pile))
    for attribute, value in [(c.inventory.value, 0), *properties]:
        c.inventory.print_on(card, attribute, value)


def _add_jokers(c: Translator, piles: Piles, cards: Pieces, count: int) -> None:
    for pile, _ in product(piles.ids, range(count)):
        _add_card(c, cards, pile, "Joker", [(c.inventory.rank, 0)])


@form(
    "belonging",
    "a [{new_name}] deck {stock}",
    "a deck called the/their {new_name} {stock}",
    flags="names:deck",
    cost=5,
    example='An event deck with these cards:\n  3 "Storm" cards.',
)
def custom_deck(c: Translator, n: Node) -> None:
    """A deck of your own cards. Those of an “event deck” are “event cards”."""
    c.translate(n["stock"], *_new_deck(c, n))


@form(
    "stock",
    ", with/of/holding these cards {card_lines}",
    ", with/of/holding [the | {count:numeral}] cards [numbered] [from] {low:amount} to {high:amount}",
    example="Each player has a secret pile called their bids with cards numbered 1 to 13.",
)
def stock(c: Translator, n: Node, piles: Piles, cards: Pieces) -> None:
    """The cards that a deck, a hand or a pile starts with."""
    if n.get("low"):
        values = _numbers(c, n["low"], n["high"])
        if n.get("count") and n["count"].number != len(values):
            raise Mistake(n["count"], f"These numbers make {len(values)} cards, not {n['count'].number}.")
        for pile, value in product(piles.ids, values if c.is_on else ()):
            _add_card(c, cards, pile, str(value), [(c.inventory.value, value)])
        return
    for line in c.sentence.children:
        if line.node:
            with c.reporting(line):
                c.translate(line.node, piles, cards)


def _numbers(c: Translator, low: Node, high: Node) -> range:
    values = range(fixed_number(c, low), fixed_number(c, high) + 1)
    make_room(c, high, len(values))
    return values


@form(
    "piece",
    "add (a | {amount}) joker to the {name}",
    "add these cards to the {name} {card_lines}",
    "add (a | another | a second | {amount}) [more] standard deck [to the {name}]",
    example=(
        "Add 2 jokers to the deck.",
        "Add a second standard deck.",
        'Add these cards to the deck:\n  2 "Wizard" cards with value 20.',
    ),
    cost=5,
)
def more_cards(c: Translator, n: Node) -> None:
    """Puts more cards in a deck that is declared above, which suits a house rule."""
    piles = c.inventory.find(n["name"].words if n.get("name") else "deck", Piles)
    if piles is None:
        raise Mistake(n.get("name") or n, "Name a deck that is declared above this line.")
    cards = c.inventory.find(other_names(piles.name, "deck")[1], Pieces) or Pieces("card", inv.CARD)
    if n.says("joker"):
        _add_jokers(c, piles, cards, amount_of(c, n.get("amount")) * c.is_on)
    elif n.says("standard"):
        _add_standard_cards(c, n, piles, cards)
    else:
        stock(c, n, piles, cards)


@form(
    "card",
    "[a | {amount}] ({title:new_word} [card] | card) [(for | in | of) each {axes}] [, with "
    "{properties}] [, {sentence}]",
    example=(
        'A spell deck with these cards:\n  4 "Fireball" cards with cost 2 and element fire:\n    '
        "Gain 2 coins.",
        "A duel deck with these cards:\n  2 cards for each element (fire, water) and each value from 1 to 9.",
    ),
)
def card_line(c: Translator, n: Node, piles: Piles, cards: Pieces) -> None:
    """Some cards, with a name, properties, or both. A property is a number or a word. Sentences under a named
    card are what happens when it is played, after any “When” rules for that play."""
    inventory, title = c.inventory, n.get("title")
    fixed = [c.translate(each) for each in n["properties"].listed()] if n.get("properties") else []
    axes: list[Properties] = [c.translate(each) for each in n["axes"].listed()] if n.get("axes") else []
    if title:
        fixed.append((inventory.title, inventory.word(title.words)))
    count = amount_of(c, n.get("amount"))
    make_room(c, n, count * prod(map(len, axes)) * len(piles.ids))
    for attribute, value in (*fixed, *(pair for axis in axes for pair in axis)):
        # Known even when a switch leaves the cards out, since rules still name them.
        attribute.holders.add(inv.CARD)
        attribute.words += [value] * (attribute.kind == inv.WORD and value not in attribute.words)
    for pile, varied, _ in product(piles.ids, product(*axes) if count else (), range(count * c.is_on)):
        _add_card(c, cards, pile, _card_name(c, [*varied, *fixed]), [*varied, *fixed])
    if n.get("sentence"):
        if not title:
            raise Mistake(n, "A card that does something needs a name in quotation marks.")
        c.effects.append((Rule(c.sentence, n, c.is_on, Trigger(("play",))), inventory.word(title.words)))
        if c.is_on:
            inventory.effects[inventory.word(title.words)] = effect_text(c.sentence, n["sentence"])


def effect_text(sentence: Sentence, effect: Node) -> str:
    lines = [each.text + ".:"[bool(each.children)] for each in walk(sentence.children)]
    return " ".join(lines) or f"{effect.words[:1].upper()}{effect.words[1:]}."


def _card_name(c: Translator, properties: Properties) -> str:
    inventory = c.inventory
    words = [inventory.things[value].name for each, value in properties if each.kind == inv.WORD]
    values = [str(value) for each, value in properties if each is inventory.value]
    others = [
        f"{each.name} {value}"
        for each, value in properties
        if each.kind != inv.WORD and each is not inventory.value
    ]
    name = " ".join([*words, *values]) + (f" ({', '.join(others)})" if others else "")
    return name.strip() or "blank"


def _printed(c: Translator, name: Node, value: Node) -> tuple[Attribute, int]:
    is_word = value.category == "new_word"
    attribute = c.inventory.printed(name.words, inv.WORD if is_word else inv.NUMBER)
    if is_word != (attribute.kind == inv.WORD):
        raise Mistake(value, f"A {name.words} is a {'number' if is_word else 'word'} elsewhere in this game.")
    return attribute, c.inventory.word(value.words) if is_word else fixed_number(c, value)


@form("properties", "{item:property} [, [and] {more:properties}]")
def property_list(c: Translator, n: Node) -> None: ...


@form("property", "[a/the] {new_name} [of] ({it:amount} | {it:new_word})", "{it:numeral} {new_name}")
def card_property(c: Translator, n: Node) -> tuple[Attribute, int]:
    return _printed(c, n["new_name"], n["it"])


@form("axes", "{item:axis} [, and [each] {more:axes}]")
def axis_list(c: Translator, n: Node) -> None: ...


@form(
    "axis",
    "{new_name} from {low:amount} to {high:amount}",
    "[of the first {amount}] {new_name} << {word_list} >>",
)
def card_axis(c: Translator, n: Node) -> Properties:
    if n.get("low"):
        attribute, _ = _printed(c, n["new_name"], n["low"])
        return [(attribute, value) for value in _numbers(c, n["low"], n["high"])]
    listed = [_printed(c, n["new_name"], each) for each in n["word_list"].listed()]
    return listed[: amount_of(c, n.get("amount"), len(listed))]


@form("piece", "aces are high/low", example="Aces are high.", cost=5)
def aces(c: Translator, n: Node) -> None:
    """A high Ace comes after the King, and is worth 14."""
    if c.is_on:
        c.inventory.aces_are_high = n.says("high")


@form(
    "piece",
    "equal cards rank by suit , from (low to high | high to low) {suits_lines}",
    example="Equal cards rank by suit, from low to high: diamonds, clubs, hearts, spades.",
)
def suit_order(c: Translator, n: Node) -> None:
    """Settles which of two cards of one value is higher."""
    suits = [each for line in c.sentence.children if line.node for each in line.node.listed()]
    order = [c.inventory.word(each.words) for each in suits]
    if len(order) > 7 or not set(order) <= {*c.inventory.suit.words, *map(c.inventory.word, SUITS)}:
        raise Mistake(n, "List the suits of this game, seven at most.")
    is_rising = [token.key for token in n.tokens()].index("low") < [token.key for token in n.tokens()].index(
        "high"
    )
    if c.is_on:
        c.inventory.suit_order = order if is_rising else order[::-1]


@form("suits", "{item:word} [, [and/then] {more:suits}]")
def suit_list(c: Translator, n: Node) -> None: ...
