"""Making free moves as a board does."""

from playtest_engine.game import FREE_MOVE
from playtest_engine.language.free_match import VERBS

TOP, ALL = -1, 0
PICNIC = """Game: Picnic
Players: 2 to 4, usually 2

Pieces:
  A standard deck.
  A discard pile, face up.
  Each player has a hand that only they see.
  A die.
  A track of 12 spaces.
  Each player has a pawn on space 1.
  Each player has 3 coins.

Set-up:
  Deal 4 cards to each player.

In words: Whoever tells the best story wins.
"""


def free(verb, seen, *numbers):
    return [FREE_MOVE, VERBS.index(verb), seen, *numbers]


def zone_of(scene, name, seat=0):
    return next(each for each in scene["setting"]["piles"] if each["name"] == name)["zones"][seat]


def names_in(scene, zone):
    faces = scene["setting"]["faces"]
    return [piece and faces[piece["face"]]["name"] for piece in scene["zones"][str(zone)]]
