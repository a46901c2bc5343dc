"""What the forms under "Pieces:" share."""

from playtest_engine.language.limits import MAX_PIECES
from playtest_engine.language.text.names import other_names
from playtest_engine.language.text.outline import walk
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.inventory import (
    PIECES,
    PLAYER,
    TABLE,
    Attribute,
    Definition,
    Named,
    Pieces,
    Piles,
    Thing,
    holders_of,
)
from playtest_engine.language.translation.selections import fixed_number
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake
from playtest_engine.wording import shorten


def declare(c: Translator, node: Node | None, named: Named) -> None:
    """Refuses a name that already means something else of the same holder's."""
    for other in c.inventory.lookup(named.name):
        is_standard = other is c.inventory.supply or (isinstance(other, Attribute) and not other.is_shown)
        is_same = other.name.lower() == named.name.lower() and holders_of(other) & holders_of(named)
        if is_same and not is_standard and c.is_on and other not in c.inventory.left_out:
            if not (isinstance(named, Definition) and isinstance(other, Definition)):
                raise Mistake(node, f"There is already something called “{named.name}”.")
            replace_definition(c, node, other)
    c.inventory.left_out += [named] * (not c.is_on)
    if c.is_on or not c.inventory.lookup(named.name):
        _give_name(c, named)


def replace_definition(c: Translator, node: Node | None, earlier: Definition) -> None:
    if c.sentence not in c.in_house_rules:
        text = f"“{earlier.name}” is already explained, in “{shorten(earlier.sentence.text)}”."
        raise Mistake(node, f"{text} Only a house rule can explain it again.")
    c.idle |= {*walk([earlier.sentence])}


def _give_name(c: Translator, named: Named) -> None:
    c.inventory.give_name(named.name, named)
    # The author's own meaning comes before a standard one, such as "position".
    entries = next(each for each in c.inventory.names.values() if named in each)
    entries.insert(0, entries.pop())


def declare_piles(c: Translator, node: Node | None, name: str, sight: str, noun: str = "") -> Piles:
    if c.holder not in (TABLE, PLAYER):
        raise Mistake(
            node, f"A {c.holder} cannot have a pile. Cards and pawns can be put straight on a space."
        )
    piles = c.inventory.add_piles(name, c.holder, sight)
    declare(c, node, piles)
    for other in other_names(name, noun)[:1] if noun else ():
        c.inventory.give_name(other, piles)
    return piles


def amount_of(c: Translator, node: Node | None, otherwise: int = 1) -> int:
    """How many of a piece there are. Too many are refused before any is made."""
    count = fixed_number(c, node, otherwise)
    if count < 0:
        raise Mistake(node, "There cannot be fewer than 0 of a piece.")
    make_room(c, node, count)
    return count


def make_room(c: Translator, node: Node | None, count: int) -> None:
    if c.inventory.pieces + count > MAX_PIECES:
        raise Mistake(node, f"A game can have {MAX_PIECES:,} cards, dice and pawns at most.")


def add_piece(c: Translator, group: Pieces, thing: Thing) -> int:
    assert thing.kind in PIECES
    make_room(c, None, 1)
    c.inventory.pieces += 1
    group.ids.append(number := c.inventory.add(thing))
    return number


def owners(c: Translator) -> range:
    return range(1, c.inventory.players + 1) if c.holder == PLAYER else range(1)
