"""A match of several games

Each game of a match is set up afresh, and each of its winners gains 1 of the counter “victories”. The match
is what experiments count as one game, and its length is that of all its games together.
"""

from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.declarations import declare
from playtest_engine.language.translation.inventory import Attribute
from playtest_engine.language.translation.matches import VICTORIES
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Rule, Value


@form(
    "definition",
    "(a/the match (lasts | is) | play [a match of]) {term} games/deals/hands",
    "(a/the match is | play) [the] best of {term} [games]",
    "the first [player/team] to win {term} games/deals/hands wins [the match]",
    "(a/the match ends when | play games/deals/hands until) {condition}",
    example=(
        "A match lasts 2 games.",
        "Play the best of 3 games.",
        "The match ends when a player has 2 victories.",
    ),
    cost=0,
)
def match_length(c: Translator, n: Node) -> None:
    """It is tested after each game. The most victories win, unless “Who wins the match:” says otherwise."""
    if c.inventory.find(VICTORIES, Attribute, inv.PLAYER) is None:
        declare(c, n, victories := Attribute(VICTORIES, {inv.PLAYER}, is_shown=True))
        c.inventory.attributes.append(victories)
    c.rules["match"] += [Rule(c.sentence, n, True)] * c.is_on


def _need_match(c: Translator, n: Node) -> None:
    if "match_length" not in c.used:
        raise Mistake(n, "Say how long a match is.", "A match lasts 3 games.")


@form(
    "rule",
    "[the | your | each player 's] {names} (is kept | carry over) (between games/deals/hands | from game to "
    "game | for the [whole] match)",
    example="A match lasts 2 games.\nScores are kept between games.",
    cost=0,
)
def kept_counters(c: Translator, n: Node) -> None:
    """Other counters go back to how they started."""
    _need_match(c, n)
    for name in n["names"].listed():
        attribute = c.inventory.find(name.words, Attribute)
        if attribute is None or not attribute.is_shown:
            raise Mistake(name, "Name a counter from “Pieces:”.")
        c.kept += [attribute] * c.is_on


@form(
    "rule",
    "who wins the match {rankings_lines}",
    example="A match lasts 2 games.\nCoins are kept between games.\nWho wins the match: the most coins.",
    cost=0,
)
def match_winner(c: Translator, n: Node) -> None:
    """Players still tied win together."""
    _need_match(c, n)
    c.rules["who wins the match"].append(Rule(c.sentence, n, c.is_on))


@form("term", "the game/deal number", example="Add the game number to your score.", cost=1)
def game_number(c: Translator, n: Node) -> Value:
    """Which game of the match this is, counted from 1."""
    return Value(inv.NUMBER, c.asm.fresh(c.layout.cell("game number")))
