"""A game with one of every sort of piece, in which any sentence can be tried."""

from textwrap import indent

from playtest_engine.language.game import rulebook_game
from playtest_engine.language.problems import RulebookError
from playtest_engine.language.reference import EXAMPLE_PIECES

PLAY = """Set-up:
  Deal 5 cards to each player.
  Turn up a card onto the discard pile.
  Each player puts a disc on a random empty space on the edge.
On your turn:
  Roll the die.
  Move your pawn forward by the die, stopping at the end.
  Draw a card.
  You may play a card.
  You may discard a card.
  Choose one:
    "Hold"
    "Go on"
{turn}
The game lasts 4 rounds.
Who wins: the highest score.
House rule "Lucky six":
  When you roll a 6, add 1 to your score.
"""


def sandbox(turn="", pieces="", settings="", rules="", players="Players: 3\n"):
    base = EXAMPLE_PIECES
    if "grid" in pieces:
        base = base.replace("  A grid of 4 by 4.\n", "")
    base = base.replace("Pieces:", indent(settings, "  ") + "\nPieces:")
    players = "" if rules.startswith("Players") else players
    play = PLAY.format(turn=indent(turn, "  "))
    return f"Game: Sandbox\n{players}{base}\n{indent(pieces, '  ')}\n{play}{rules}\n"


def game_with(example, form):
    """The sandbox with the example in the first place where it uses `form`."""
    errors = []
    for place in ("turn", "rules", "pieces", "settings"):
        try:
            game = rulebook_game(sandbox(**{place: example}))
            if any(
                part.is_a(form) for each in game.parsed.sentences if each.node for part in each.node.walk()
            ):
                return game
        except RulebookError as error:
            errors.append(f"{place}: {error.problems[0].text}")
    raise AssertionError("\n".join(errors))
