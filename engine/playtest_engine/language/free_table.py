"""A text with pieces but no sentences for play: people move the pieces themselves, and bots cannot play."""

from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.rulebook import Rulebook
from playtest_engine.language.translation import inventory as inv

MIDDLE = "table"
"""The name of the open pile on which anyone may lay cards."""


def is_free_table(rulebook: Rulebook) -> bool:
    return not any(map(_says_how_to_play, rulebook.sentences))


def _says_how_to_play(sentence: Sentence) -> bool:
    if not (sentence.node and sentence.node.is_a("each_turn", "each_round")):
        return False
    return not sentence.children or not all(each.label for each in sentence.children)


def has_pieces(inventory: inv.Inventory) -> bool:
    return bool(inventory.count(*inv.PIECES, inv.SPACE)) or any(a.is_shown for a in inventory.attributes)


def add_places_for_cards(inventory: inv.Inventory) -> None:
    """Cards need somewhere to go, also if the text lists nothing but a deck."""
    if not inventory.count(inv.CARD):
        return
    if not inventory.find("hand", inv.Piles, inv.PLAYER):
        inventory.give_name("hand", inventory.add_piles("hand", inv.PLAYER, inv.OWNER_ONLY))
    if not inventory.find(MIDDLE, inv.Piles):
        inventory.add_piles(MIDDLE, inv.TABLE, inv.OPEN)
