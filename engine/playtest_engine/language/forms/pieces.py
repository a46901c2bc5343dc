"""Pieces

These go under `Pieces:`. What stands alone belongs to the table. After “Each player has”, everyone gets one.
"""

import re

from playtest_engine.language.limits import MAX_PIECES
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form, includes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import key_of
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import mark_column, members, write
from playtest_engine.language.translation.declarations import (
    add_piece,
    amount_of,
    declare,
    declare_piles,
    owners,
)
from playtest_engine.language.translation.inventory import Attribute, Fixed, Pieces, Thing
from playtest_engine.language.translation.selections import fixed_number, number, select_of
from playtest_engine.language.translation.translator import GAME, Translator
from playtest_engine.language.translation.values import Mistake, Value

_HOLDERS = (inv.PLAYER, inv.CARD, inv.PAWN, inv.SPACE, inv.DIE)
includes("amount", "numeral")


@form(
    "amount",
    "<< {value} >>",
    example='A gem deck with these cards:\n  (the number of players plus 1) "Ruby" cards.',
)
def worked_out_amount(c: Translator, n: Node) -> Value:
    """How many pieces there are can be worked out, in brackets, from settings and the number of players."""
    return c.constant(inv.NUMBER, fixed_number(c, n["value"]))


@form("amount", "the {name}")
def setting_amount(c: Translator, n: Node) -> Value:
    setting = c.inventory.find(n["name"].words, Fixed)
    if setting is None or setting.kind != inv.NUMBER or setting.is_of_bot:
        raise Mistake(n, "Only numbers and settings can be used here.")
    return c.constant(inv.NUMBER, setting.value)


@form(
    "piece",
    "[each/every player/card/pawn/space/die ([also] has | starts with) | there is] {belongings} "
    "[, [each/both] (starting/start) at {start:term}] [, {bounds}]",
    example=("Each player has a bonus and a debt, starting at 0.", "Each pawn has a health, starting at 3."),
)
def pieces_of(c: Translator, n: Node) -> None:
    """Declares pieces for the table, or for each player. Cards, pawns and spaces can have counters too."""
    known = len(c.inventory.attributes)
    with c.using(holder=next((kind for kind in _HOLDERS if n.says(kind)), inv.TABLE)):
        for belonging in n["belongings"].listed():
            is_unclear = c.holder == inv.TABLE and belonging.is_a("counter") and not belonging.says("counter")
            if is_unclear and not (n.get("start") or n.get("bounds") or belonging.get("amount")):
                name = belonging["new_name"].words
                tries = (
                    f"A {name}, starting at 0.",
                    f"A {name} pile, face up.",
                    f"A pawn called the {name}.",
                )
                raise Mistake(belonging["new_name"], f"Say what sort of piece “{name}” is.", *tries)
            c.translate(belonging)
    counters = [each for each in c.inventory.attributes[known:] if each.is_shown and each.kind == inv.NUMBER]
    if not counters and (extra := n.get("start") or n.get("bounds")):
        raise Mistake(extra, "Only a counter can have a starting number or a range.")
    for attribute in counters:
        attribute.start = fixed_number(c, n.get("start"), attribute.start)
        if bounds := n.get("bounds"):
            attribute.low = fixed_number(c, bounds.get("low"), attribute.low)
            attribute.high = fixed_number(c, bounds.get("high"), attribute.high)
            attribute.start = max(attribute.low, min(attribute.high, attribute.start))


@form("belongings", "{item:belonging} [, [and] {more:belongings}]")
def belonging_list(c: Translator, n: Node) -> None: ...


@form(
    "bounds",
    "from {low:term} to {high:term}",
    "never below {low:term} [or above {high:term}]",
    "never above {high:term}",
    example="Each player has 5 lives, never below 0.",
)
def counter_range(c: Translator, n: Node) -> None:
    """A counter stops at the ends of its range. Without one it can go below 0."""


@form(
    "belonging",
    "(a | {amount}) [secret] {new_name}",
    "a [secret] counter called the/their {new_name}",
    "{new_name} , starting at {amount}",
    example=(
        "Each player has 3 gems.",
        "A counter called the bank.",
        "Each player has a secret bid, from 0 to 5.",
    ),
)
def counter(c: Translator, n: Node) -> None:
    """A whole number that rules can change. Only its owner sees a secret one, until it is revealed."""
    if n["new_name"].keys == ("card",):
        text = "Give each player a hand here, and deal the cards under “Set-up:”."
        raise Mistake(n, text, "Each player has a hand.", "Deal 5 cards to each player.")
    _remember(c, n, inv.NUMBER).start = fixed_number(c, n.get("amount"))


@form(
    "belonging",
    "a [secret] (player/card/space/pawn/number | {sort:name}) called the/their {new_name}",
    example=(
        "A player called the judge.",
        "A suit called the trump.",
        "Each player has a color called their goal.",
    ),
)
def remembered(c: Translator, n: Node) -> None:
    """Remembers a player, a card, a space, a suit or any other property. It starts as none."""
    if not (sort := n.get("sort")):
        _remember(c, n, next(kind for kind in (*_HOLDERS, inv.NUMBER) if n.says(kind)))
    elif like := c.inventory.find(sort.words, Attribute):
        _remember(c, n, like.kind).domain = like.domain
    else:
        raise Mistake(sort, f"“{sort.words}” is not a property, such as a suit or a rank.")


@form(
    "belonging", "a [secret] {new_name} [that is] << {word_list} >>", example="A season (summer or winter)."
)
def word_counter(c: Translator, n: Node) -> None:
    """Remembers one of some words of your own. It starts as the first."""
    attribute = _remember(c, n, inv.WORD)
    attribute.domain, attribute.words = (
        attribute,
        [c.inventory.word(w.words) for w in n["word_list"].listed()],
    )
    attribute.start = attribute.words[0]


@form("word_list", "({item:new_word} | {item:numeral}) [, [and/or] {more:word_list}]")
def some_words(c: Translator, n: Node) -> None: ...


def _remember(c: Translator, n: Node, kind: str) -> Attribute:
    if n.says("secret") and c.holder != inv.PLAYER:
        raise Mistake(n, "Only a player can have a secret counter. For a secret of the table's, use a card.")
    attribute = Attribute(n["new_name"].words, {c.holder}, kind, is_secret=n.says("secret"), is_shown=True)
    declare(c, n["new_name"], attribute)
    c.inventory.attributes.append(attribute)
    return attribute


@form(
    "belonging",
    "a [{sight}] {new_name} pile [, {later:sight}] [{stock}]",
    "a [{sight}] pile called the/their {new_name} [, {later:sight}] [{stock}]",
    "a ({sight} {new_name} | {new_name} , {sight}) [{stock}]",
    "a [{sight}] hand [, {later:sight}] [{stock}]",
    example=("A prize pile, face down.", "Each player has a face-up pile called their row."),
    cost=5,
)
def pile(c: Translator, n: Node) -> None:
    """A place for cards. A hand is seen only by its owner, and any other pile is face up, unless you say."""
    name, sight = n["new_name"].words if n.get("new_name") else "hand", n.get("later") or n.get("sight")
    seen_by = c.translate(sight) if sight else inv.OWNER_ONLY if name == "hand" else inv.OPEN
    if c.holder == inv.TABLE and seen_by not in (inv.OPEN, inv.HIDDEN):
        raise Mistake(sight or n, "This pile has no owner.", f"Each player has a {name} that only they see.")
    is_named_first = n.says("pile") and not n.says("called")
    piles = declare_piles(c, n.get("new_name"), f"{name} pile" if is_named_first else name, seen_by, "pile")
    c.inventory.give_name(name, piles)
    if stock := n.get("stock"):
        c.translate(stock, piles, Pieces(f"{name} card", inv.CARD))


@form(
    "sight",
    "face up/down",
    "secret | hidden",
    "that only (they | their team | the other players) [can] see",
    "that everyone/nobody [can] see",
    example="Each player has a pile called their plans that only they see.",
)
def sight(c: Translator, n: Node) -> str:
    """Who sees the cards in a pile. Nobody sees a face-down one. Everyone sees how many cards it has."""
    if n.says("down", "nobody"):
        return inv.HIDDEN
    if n.says("up", "everyone"):
        return inv.OPEN
    if n.says("secret", "hidden") and c.holder == inv.TABLE:
        return inv.HIDDEN
    return inv.TEAM_ONLY if n.says("team") else inv.OTHERS_ONLY if n.says("other") else inv.OWNER_ONLY


@form("piece", "[the | all] {name} is [played | kept] face up/down", example="Hands are face up.", cost=5)
def other_sight(c: Translator, n: Node) -> None:
    """Changes who sees a pile that is declared above, which suits a house rule."""
    piles = c.inventory.find(n["name"].words, inv.Piles)
    if piles is None:
        raise Mistake(n["name"], "Name a pile that is declared above this line.")
    if c.is_on:
        piles.sight = inv.OPEN if n.says("up") else inv.HIDDEN


@form(
    "piece",
    "nobody [else] sees how many cards are in a/the {name}",
    example="Nobody sees how many cards are in a hand.",
)
def hidden_size(c: Translator, n: Node) -> None:
    """Tables show no count for the pile, so players must keep track."""
    piles = c.inventory.find(n["name"].words, inv.Piles)
    if piles is None:
        raise Mistake(n["name"], "Name a pile that is declared above this line.")
    piles.hides_size |= c.is_on


@form(
    "belonging",
    "(a | {amount}) [{sides:numeral} sided] die [(for each | per) player] [called the {new_name}] "
    "[, with the faces {faces:word_list}] [, {sight}]",
    example=(
        "Each player has 5 dice that only they see.",
        "A die called the sky with the faces sun, sun and rain.",
    ),
)
def dice(c: Translator, n: Node) -> None:
    """Dice have six sides unless you say. Faces can be numbers or words."""
    inventory, faces = c.inventory, _faces(c, n)
    if c.holder not in (inv.TABLE, inv.PLAYER):
        raise Mistake(n, f"A {c.holder} cannot have dice.")
    group = Pieces(n["new_name"].words if n.get("new_name") else "die", inv.DIE, c.holder)
    if n.get("new_name"):
        declare(c, n["new_name"], group)
    if n.get("sight"):
        (inventory.cups if c.holder == inv.PLAYER else inventory.tray).sight = c.translate(n["sight"])
    count = amount_of(c, n.get("amount")) * (inventory.players if n.says("player") else 1)
    for owner in owners(c):
        place = inventory.cups.ids[owner - 1] if owner else inventory.tray.ids[0]
        for _ in range(count if c.is_on or n.get("new_name") else 0):
            _set_faces(c, add_piece(c, group, Thing(inv.DIE, group.name, owner, place)), faces)


def _faces(c: Translator, n: Node) -> tuple[tuple[int, int], ...]:
    if listed := n.get("faces"):
        return tuple(
            (fixed_number(c, face), 0) if face.category == "numeral" else (0, c.inventory.word(face.words))
            for face in listed.listed()
        )
    sides = n["sides"].number if n.get("sides") else 6
    if not 1 <= sides <= MAX_PIECES:
        raise Mistake(n["sides"], f"A die can have from 1 to {MAX_PIECES:,} sides.")
    return tuple((face, 0) for face in range(1, sides + 1))


def _set_faces(c: Translator, die: int, faces: tuple[tuple[int, int], ...]) -> None:
    inventory = c.inventory
    inventory.things[die].faces = faces
    inventory.print_on(die, inventory.value, 0)
    for _, word in faces:
        if word:
            inventory.print_on(die, inventory.symbol, word)
            inventory.symbol.values[die] = 0


@form(
    "piece",
    "the/each (die | {name}) has (the faces {faces:word_list} | {sides:numeral} sides)",
    example="The die has the faces 1, 2, 3, 4, 6 and 6.",
)
def other_faces(c: Translator, n: Node) -> None:
    """Changes the dice declared above, which suits a house rule."""
    named = c.inventory.find(n["name"].words, Pieces) if n.get("name") else None
    if n.get("name") and (named is None or named.kind != inv.DIE):
        raise Mistake(n["name"], "Name a die that is declared above this line.")
    faces = _faces(c, n)
    for die in (named.ids if named else c.inventory.ids(inv.DIE)) if c.is_on else ():
        _set_faces(c, die, faces)


@form(
    "belonging",
    "(a | {amount}) pawn/piece/token/marker [called [the/their/a] {new_name}] [on space "
    "{space:term} | on/at the start]",
    example=("Each player has 9 pieces called stones.", "A pawn called the dragon on space 12."),
    cost=5,
)
def pawns(c: Translator, n: Node) -> None:
    """Pieces for a board. Those not on a space wait in their owner's supply."""
    inventory, name = c.inventory, n["new_name"].words if n.get("new_name") else "pawn"
    if c.holder not in (inv.TABLE, inv.PLAYER):
        raise Mistake(n, f"A {c.holder} cannot have pawns.")
    group = Pieces(name, inv.PAWN, c.holder)
    declare(c, n.get("new_name"), group)
    count = amount_of(c, n.get("amount"))
    is_plural = n.get("amount") and n.get("new_name") and n["new_name"].is_plural
    one_of_them = (
        re.sub(r"(?<=sh|ch|ss)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", name)) if is_plural else name
    )
    if is_plural and one_of_them == name:
        one_of_them = key_of(name)
    for owner in owners(c):
        place = inventory.supply.ids[owner - 1] if owner else inventory.stock.ids[0]
        for _ in range(count):
            pawn = add_piece(c, group, Thing(inv.PAWN, one_of_them, owner, place))
            if (n.get("space") or n.says("start")) and c.is_on:
                inventory.starts.append((c.sentence, pawn, fixed_number(c, n.get("space"), 1)))


@form(
    "piece",
    "(the | all [the]) players form (a | {numeral}) team",
    "([the | all [the]] players | everyone) is on/in (the same | a | {numeral}) team",
    "seat {seats:word_list} (is | form) a team [called the {new_name}]",
    example=("The players form 2 teams.", "Seats 1 and 2 form a team called the hunters."),
)
def teams(c: Translator, n: Node) -> None:
    """Teams sit alternately, unless you name their seats. When a player wins, their whole team does."""
    inventory, seats = c.inventory, range(1, c.inventory.players + 1)
    if listed := n.get("seats"):
        chosen = [
            each.number for each in listed.listed() if each.category == "numeral" and each.number in seats
        ]
        assigned = dict.fromkeys(chosen, min(chosen, default=0))
        if name := n.get("new_name"):
            declare(c, name, Fixed(name.words, inv.PLAYER, 0, tuple(chosen)))
    else:
        count = max(1, n["numeral"].number if n.get("numeral") else 1)
        assigned = {seat: (seat - 1) % count + 1 for seat in seats}
    for seat, team in assigned.items() if c.is_on else ():
        inventory.teams[seat], inventory.has_teams = team, True


@form(
    "fact",
    "{things} is worth ({value} [{new_name}] | {value:numeral} {new_name:name}) [, [and] {more:worths}]",
    example=("Aces are worth 1, Jacks 13, Queens 14 and Kings 15.", "Each heart is worth 1 penalty."),
)
def worth(c: Translator, n: Node, unit: str = "value") -> None:
    """Sets a card's value, which “highest” and “odd” go by. With a word after the number, it sets a property
    of that name instead, which is 0 for other cards."""
    unit = n["new_name"].words if n.get("new_name") else unit
    with (
        members(c, select_of(c, n["things"], inv.CARD, inv.SPACE, inv.PAWN)) as (thing, _),
        c.using(recent=[thing]),
    ):
        write(c, c.inventory.printed(unit), thing, number(c, n["value"]))
    if more := n.get("more"):
        c.translate(more, unit)


@form(
    "worths",
    "{things} [is worth] ({value} [{new_name}] | {value:numeral} {new_name:name}) [, [and] {more:worths}]",
)
def more_worths(c: Translator, n: Node, unit: str) -> None:
    worth(c, n, unit)


@form("fact", "{things} is [a] {quoted} [space/card]", example='Spaces 5, 12 and 20 are "trap" spaces.')
def marked_from_the_start(c: Translator, n: Node) -> None:
    """Gives spaces or cards a mark from the start."""
    word, things = c.inventory.word(n["quoted"].words), select_of(c, n["things"], *inv.THINGS)
    column = mark_column(c, word)
    c.marks_set[word].add((things.kind, GAME))
    if things.kind == inv.CARD and column not in c.layout.identity:
        c.layout.identity.append(column)
    with members(c, things) as (thing, _):
        c.asm.emit(i.STORE, c.asm.constant(1), column, thing.at)
