"""A text that is wrong, huge or endless gets a clear refusal. One typed loosely reads like a tidy one."""

from itertools import pairwise

import pytest

from playtest_engine.errors import GameFault
from playtest_engine.game import PUBLIC
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.matcher import with_suggestions
from playtest_engine.language.problems import RulebookError
from playtest_engine.recording import named
from playtest_engine.rows import FIRST_COUNTER
from tests.engine.language.sandbox import sandbox

SMALL = """Game: Small
Players: 2
Pieces:
  A standard deck.
  A discard pile, face up.
  A die.
  Each player has a hand that only they see.
  Each player has a score, starting at 0.
On your turn:
  Draw 2 cards.
  Discard a card of the same color as the top card of the deck.
  If you cannot, you are "stuck" this turn.
  Add 21 to your score.
When your score is at least 100, you win.
"""


def problems(text):
    with pytest.raises(RulebookError) as caught:
        rulebook_game(text)
    return caught.value.problems


def rows_of(text):
    game = rulebook_game(text)
    return game.simulate(game.settings(), game.lineup(game.settings()), 1, 0, 50, False).tobytes()


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("  ", "\t"),
        lambda text: text.replace("  ", "     "),
        lambda text: text.replace(".\n", "\n"),
        lambda text: text.replace('"stuck"', "“stuck”"),
        lambda text: text.replace("color", "colour").replace("cannot", "can’t"),
        lambda text: text.replace("2 cards", "two cards").replace("21", "twenty-one"),
        lambda text: text.replace("100", "one hundred"),
        lambda text: "\ufeff# A comment\n" + text.replace(".\n", ".  # why: see above.\n\n"),
    ],
)
def test_loose_typing_changes_nothing(retype):
    assert rows_of(retype(SMALL)) == rows_of(SMALL)


def test_a_misspelt_word_is_named_with_its_place_and_the_sentence_that_was_meant():
    text = SMALL.replace("Draw 2 cards", "Draw 2 crads")
    (problem,) = with_suggestions(text, problems(text))
    assert (problem.line, problem.column) == (10, 10)
    assert "'crads'" in problem.text and "Here you could write" in problem.text
    assert problem.suggestions[0] == "Draw 2 cards."


def test_errors_of_wording_and_of_meaning_come_at_once():
    text = (
        SMALL.replace("Draw 2", "Drow 2").replace("Add 21", "Add your hand") + "Each round:\n  Draw a card.\n"
    )
    found = {problem.line: problem.text for problem in problems(text)}
    assert list(found) == [10, 13, 16]
    assert "is a pile" in found[13] and "who “you” is" in found[16]


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ("Draw a card.", "not when"),
        ("Set-up:", "indented below"),
        ('When you play a 7, each player who is "stuk" draws a card.', "did you mean stuck"),
        ("To loop:\n  Loop.\nSet-up:\n  Each player loops.", "using itself"),
        ("Set-up:\n  Otherwise, each player draws a card.", "straight after"),
        ("Language: 2", "Upgrade"),
        ("Pieces:\n  A die called the score.\n  A die called the score.", "already"),
        ("When your pawn lands on space 3, you win.", "no"),
        ("Each round:\n  Everyone at once:\n    The next player discards a card.", "own choices"),
    ],
)
def test_a_mistake_is_explained(more, says):
    assert says in problems(SMALL + more)[0].text


def steps_that_double(depth):
    names = [f"step {chr(97 + n) * 3}" for n in range(depth)]
    lines = [f"To {name}:\n  {other}.\n  {other}." for name, other in pairwise(names)]
    return "\n".join([*lines, f"To {names[-1]}:\n  Draw a card.", f"On your turn:\n  {names[0]}."])


@pytest.mark.parametrize(
    ("most", "too_many", "says"),
    [
        ("#" + "x" * 99_000, "#" + "x" * 100_000, "100,000 characters"),
        ("# x\n" * 980, "# x\n" * 1000, "1,000 lines"),
        *(
            (make(fine), make(over), says)
            for make, fine, over, says in [
                (lambda n: "On your turn:\n  Add 1" + " plus 1" * n + " to your score.", 32, 33, "70 words"),
                (
                    lambda n: (
                        "On your turn:\n"
                        + "".join(" " * k + "If the die is 0:\n" for k in range(1, n))
                        + " " * n
                        + "Draw a card."
                    ),
                    11,
                    12,
                    "12 deep",
                ),
                (
                    lambda n: f"Pieces:\n  An extra deck with cards numbered 1 to {n}.",
                    947,
                    948,
                    "1,000 cards",
                ),
                (lambda n: f"Pieces:\n  Each player has {n} pawns.", 5, 10**17, "1,000 cards"),
                (lambda n: f"Pieces:\n  A grid of 30 by {n}.", 30, 31, "900"),
                (lambda n: f"On your turn:\n  Choose a number from 1 to {n}.", 1000, 1001, "1,000 numbers"),
                (lambda n: f"The game is stopped after {n} turns.", 10_000, 10_001, "10,000"),
                (steps_that_double, 5, 26, "grows past"),
            ]
        ),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_text_at_a_limit_plays_and_one_past_it_is_refused(most, too_many, says):
    assert rows_of(SMALL + most)
    assert says in problems(SMALL + too_many)[0].text


@pytest.mark.parametrize(
    ("more", "line"),
    [
        ("When you gain score, add 0 to your score.", "line 15"),
        ("On your turn:\n  Repeat:\n    Roll the die.", "line 17"),
        ('On your turn:\n  Repeat:\n    Choose "a" or "b".', "line 17"),
    ],
)
def test_rules_that_never_stop_end_the_game_and_then_the_run(more, line):
    game = rulebook_game(SMALL + more)
    settings = game.settings()
    (row,) = game.simulate(settings, game.lineup(settings), 1, 0, 1, False)
    assert row[1] == 0 and row[FIRST_COUNTER + game.counter_names.index("gap_endless")] == 1
    with pytest.raises(GameFault, match=line):
        game.simulate(settings, game.lineup(settings), 1, 0, 1000, False)


def test_an_authors_words_stay_words():
    words = "{seat:7} {0.__class__} {x"
    game = rulebook_game(
        sandbox(turn=f'You are "{words}".\nSay "{words}".\nYou may mark the center "{words}".')
    )
    match, texts = game.start(game.settings(), 1), []
    while due := match.due():
        texts += [match.prompt(due[0]), *(action.label for action in match.actions(due[0]))]
        match.play(due[0], match.bot_move(due[0], game.bot("random")))
        texts += [event.text for event in match.take_events() if PUBLIC in event.viewers]
    told = [named(text, ["Ana", "Ben", "Cy"]) for text in texts]
    assert "Ana says: { seat:7} {0.__class__} {x." in told


def test_each_sentence_offered_for_a_tie_closes_that_gap():
    tied = "At the end of each round, the player with the highest score draws a card."
    game = rulebook_game(SMALL + tied)
    (gap,) = [each for each in game.program(game.settings()).gaps if "tied" in each.what]
    assert len(gap.fixes) == 3
    for fix in gap.fixes:
        mended = rulebook_game(SMALL + fix)
        assert not [each for each in mended.program(mended.settings()).gaps if "tied" in each.what]


def test_a_sentence_after_a_cards_properties_is_its_effect():
    pieces = 'A spell deck with these cards:\n  2 "Frost" cards with value 3, gain 1 coin.\n'
    game = rulebook_game(sandbox(pieces=pieces + "Each player has gems, starting at 4."))
    assert any(each.text.endswith("gain 1 coin") for each in game.sentences.values())
    assert game.start(game.settings(), 1).view(0)["gems"] == {"$seats": [4, 4, 4]}


def test_a_long_plain_text_is_not_taken_for_a_tangled_one():
    rules = (f"When a player plays a 2, the player with the highest score loses {n}." for n in range(600))
    assert len(rulebook_game(SMALL + "\n".join(rules)).sentences) > 600


def test_a_rule_can_go_on_in_a_second_sentence_on_its_line():
    one_line = "When you draw an Ace, discard a Queen. If you cannot, add 50 to your score."
    block = "When you draw an Ace:\n  Discard a Queen.\n  If you cannot, add 50 to your score."
    assert rows_of(SMALL + one_line) == rows_of(SMALL + block) != rows_of(SMALL)
