"""The editor points out what a rulebook promises and does not play."""

from playtest_engine.language.editing.additions import find_sentences
from playtest_engine.language.editing.page import page

RACE = """Game: Race
Goal: Reach the end.
Pieces:
  A die.
  A track of 20 spaces.
  Spaces 5 and 9 are "Deep mud" spaces.
  Each player has a pawn on space 1.
  "Deep mud" spaces show the color "red" and the text "miss a turn".
On your turn:
  Roll the die.
  Move your pawn forward by the die, stopping at the end.
When your pawn lands on the last space, you win.
"""
POINTS = """Game: Points
Goal: Be the first to reach 20 points.
Pieces:
  Each player has a score, starting at 0.
On your turn:
  Gain 1 point.
When your score is at least 20, you win.
"""


def loose(text):
    return {line: said["loose"] for line, said in page(text)["lines"].items() if "loose" in said}


def test_painted_spaces_are_pointed_out_until_a_rule_names_them():
    words = loose(RACE)[6]["words"]
    sentence = find_sentences(RACE, words, line=12, under=0)["offers"][0]["sentence"]
    assert sentence == 'When you land on a "Deep mud" space, miss a turn.'
    assert not loose(f"{RACE}{sentence}\n")


def test_a_goal_that_the_rule_for_winning_left_behind_is_offered_its_number():
    assert not loose(POINTS)
    edit = loose(POINTS.replace("least 20", "least 35"))[2]["edit"]
    assert (edit["start"], edit["insert"]) == (1, ["Goal: Be the first to reach 35 points."])
