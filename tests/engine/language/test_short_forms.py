"""Short ways of giving a choice or a move mean what a reader would expect."""

import re

import pytest

from playtest_engine.language.matcher import offers
from playtest_engine.language.problems import RulebookError
from tests.engine.language.real_games import game_of, moves_of, record, text_of
from tests.engine.language.test_phrasings import on_your_turn

NAMED = ('  "Work": Gain 1 coin.', '  "Study": Gain 1 point.', '  "Rest"')
PLAIN = ("  Gain 1 coin.", "  Gain 1 point.", "  Draw a card.")


def race(*turn):
    lines = "".join(f"  {line}\n" for line in turn)
    pieces = (
        "Pieces:\n  A die.\n  A track of 200 spaces.\n  Each player has a pawn on space 1 and 0 points.\n"
    )
    return f"Players: 2\n{pieces}On your turn:\n{lines}The game lasts 4 rounds.\nWho wins: furthest ahead.\n"


def test_two_verbs_can_share_a_card():
    moves = [m for m in moves_of(on_your_turn("Draw or discard a card."), 3) if "Draw a card" in m.offered]
    assert {tuple(m.offered) for m in moves} == {("Draw a card", "Discard a card")}
    assert {(m.label, "draws" in m.log) for m in moves} == {("Draw a card", True), ("Discard a card", False)}


@pytest.mark.parametrize("options", [NAMED, PLAIN], ids=["named", "plain"])
def test_two_of_the_following_are_two_different_ones(options):
    moves = record(on_your_turn("Do 2 of the following:", *options)).moves
    assert len(moves) == 2 * 9
    for first, second in zip(moves[::2], moves[1::2], strict=True):
        assert len(first.offered) == 3 and first.seat == second.seat
        assert second.offered == [each for each in first.offered if each != first.label]


def test_up_to_two_can_stop_early():
    moves = moves_of(on_your_turn("Do up to 2 of the following:", *NAMED), 3)
    assert all("Skip" in m.offered for m in moves) and {len(m.offered) for m in moves} == {3, 4}


def test_several_options_can_be_chosen_at_once_in_secret():
    text = on_your_turn("Everyone at once:", "  Do 2 of the following:", *(f"  {each}" for each in PLAIN))
    assert sum(len(m.offered) == 2 for m in record(text).moves) == 27


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (("Do 4 of the following:", *PLAIN), "only 3 options"),
        (("Choose one:", *NAMED, "  Draw a card."), "every option a name"),
    ],
)
def test_options_that_cannot_work_are_refused(lines, said):
    with pytest.raises(RulebookError, match=said):
        game_of(on_your_turn(*lines))


@pytest.mark.parametrize("roll", ["Roll 2 dice and choose one of them.", "Roll 2 dice. Pick 1 of them."])
def test_the_die_is_the_one_that_was_chosen(roll):
    for move in moves_of(race(roll, "Add the die to your points."), 2):
        gained = move.after["points"][move.seat] - move.before["points"][move.seat]
        assert gained == int(re.search(r"\d", move.label)[0])


def test_a_house_rule_that_chooses_a_die_changes_the_move():
    text = race("Roll the die.", "Add the die to your points.")
    text += "Instead of rolling the die, roll 2 dice and choose one of them.\n"
    for move in moves_of(text, 2):
        gained = move.after["points"][move.seat] - move.before["points"][move.seat]
        assert gained == int(re.search(r"\d", move.label)[0])


def test_a_die_chosen_to_be_rolled_again_stays_with_the_others():
    text = race("Roll 3 dice.", "Choose one of them and reroll it.", "Add the roll to your points.")
    assert max(m.after["points"][m.seat] - m.before["points"][m.seat] for m in moves_of(text, 2)) > 6


def test_moving_twice_does_the_usual_move_twice():
    text = race("Roll the die.", "Move your pawn forward by the die.", "Add the die to your points.")
    text += "Instead of moving your pawn, move twice.\n"
    text += "At the end of your turn, if your pawn is not on space (1 plus 2 times your points), you lose.\n"
    assert len(record(text).moves) == 8


def test_another_player_can_be_told_to_move():
    text = race("Roll the die.", "Move your pawn forward by the die.", "The next player moves again.")
    assert re.search(
        r"P0 rolls \d.*P0.* goes to space (\d+).*P1.* goes to space \1", record(text).moves[0].log
    )


def test_a_move_can_go_either_way():
    moves = moves_of(race("Put your pawn on space 9.", "Move forward or back 2 spaces."), 2)
    reached = {(m.label, re.search(r"goes to space (\d+)", m.log)[1]) for m in moves}
    assert reached == {("Move forward 2", "11"), ("Move back 2", "7")}


def test_drawing_twice_draws_two_cards():
    assert re.match(r"P0 draws \S+ and \S+\.", record(on_your_turn("Draw twice.")).moves[0].log)


def test_a_bare_move_needs_a_usual_one():
    with pytest.raises(RulebookError, match="Say how far"):
        game_of(race("Move twice."))
    assert game_of(text_of("temple-traps") + "When you draw a Nail, move twice.\n")


def twenty_one(aces, fives, total="the total of your hand, with Aces as 1 or 11, up to 21"):
    cards = f'    {aces} "Ace" cards with value 4.\n    {fives} "Five" cards with value 5.\n'
    return (
        f"Players: 2\nPieces:\n  A deck with these cards:\n{cards}  Each player has a hand and 0 points.\n"
        f"On your turn:\n  Take the deck.\n  Set your points to {total}.\n"
        "The game lasts 1 round.\nWho wins: the most points.\n"
    )


@pytest.mark.parametrize(("aces", "fives", "total"), [(1, 2, 21), (1, 3, 16), (2, 1, 17), (2, 5, 27)])
def test_an_ace_counts_as_11_while_the_total_stays_within_21(aces, fives, total):
    assert record(twenty_one(aces, fives)).moves[0].after["points"][0] == total


def test_the_wish_for_such_an_ace_changes_the_sentence_that_adds_up_the_hand():
    (offer,) = offers(twenty_one(2, 1, "the total value of your hand"), "aces can be 1 or 11", limit=1)
    assert record(offer.applied_text).moves[0].after["points"][0] == 17


@pytest.mark.parametrize("dash", ["-", "–", " – ", " - "])
def test_a_dash_between_numbers_is_a_range_and_never_a_list(dash):
    def steps(rolls):
        text = race("Roll the die.", f"If you roll {rolls}, gain 1 point.")
        return [move.log for move in moves_of(text, 5)]

    assert steps(f"2{dash}4") == steps("2 or 3 or 4") != steps("2 or 4")
    assert steps("6 - 1") == steps("5")
