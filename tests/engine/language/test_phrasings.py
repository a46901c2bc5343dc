"""Sentences that are easy to misread mean what a reader would expect."""

import re
from itertools import pairwise
from statistics import multimode
from textwrap import indent

import pytest

from playtest_engine.conformance import check_game
from playtest_engine.language.problems import RulebookError
from tests.engine.language.real_games import always, game_of, moves_of, record, records, text_of, turns_of

TABLE = """Game: Table
Players: 3
Pieces:
  A standard deck.
  A discard pile, face up.
  Each player has a hand.
  Each player has 2 coins and 0 points.
Set-up:
  Deal 3 cards to each player.
The game lasts 3 rounds.
Who wins: the most points.
On your turn:
"""


def on_your_turn(*lines):
    return TABLE + indent("\n".join(lines), "  ") + "\n"


def with_rule(game, *lines):
    return text_of(game) + '\nHouse rule "Trial":\n' + indent("\n".join(lines), "  ") + "\n"


def test_what_follows_a_payment_needs_the_payment():
    game = record(
        on_your_turn("Pay 2 coins and the next player gains 1 point.", "If you cannot, do nothing.")
    )
    assert game.end["points"] == [1, 1, 1]


def test_what_follows_a_may_needs_a_yes():
    moves = moves_of(on_your_turn("You may discard a card and the next player gains 1 point."), 2)
    assert {(m.label == "Skip", "points" in m.log) for m in moves} == {(True, False), (False, True)}


def test_every_word_of_a_list_is_on_offer():
    move = record(on_your_turn("Choose hearts, spades, clubs or diamonds.")).moves[0]
    assert move.offered == ["Hearts", "Spades", "Clubs", "Diamonds"]


def test_an_offer_changes_hands_only_if_it_is_accepted():
    text = on_your_turn("Offer 1 coin to the next player for a card.", "If they refuse, gain 1 point.")
    games = records(text + "  Gain 1 coin.\n", 3)
    assert {"Accept", "Refuse"} <= {m.label for game in games for m in game.moves}
    for game in games:
        log = game.log
        sold, refused = len(re.findall(r"gives \S+ to", log)), log.count("does not take")
        assert sold + refused == 9
        assert sum(game.end["points"]) == refused
        assert [
            coins + len(hand) for coins, hand in zip(game.end["coins"], game.end["hand"], strict=True)
        ] == [8] * 3


def test_hands_are_passed_all_at_once():
    move = record(on_your_turn("Each player passes their hand to the left.")).moves[0]
    assert move.after["hand"] == move.before["hand"][-1:] + move.before["hand"][:-1]


def test_to_lead_is_to_play_first_in_the_round():
    text = on_your_turn("Play a card.") + "When you lead a card, gain 1 point.\n"
    assert record(text).end["points"] == [3, 0, 0]


def test_a_card_can_be_forbidden_on_another():
    text = (
        on_your_turn("Play a card.", "If you cannot, pass.") + "You cannot play a red card on a red card.\n"
    )
    reds = [[card[-1] in "♥♦" for card in game.end["discard_pile"]] for game in records(text, 4)]
    assert {pair for each in reds for pair in pairwise(each)} == {
        (False, False),
        (False, True),
        (True, False),
    }


def test_removed_cards_are_not_counted():
    text = on_your_turn("Remove a card.", "Set your points to the number of cards.")
    assert record(text).end["points"] == [45, 44, 43]


def test_more_than_anyone_else_is_more_than_each():
    text = on_your_turn("Gain 1 coin.", "If you have more coins than anyone else, gain 1 point.")
    assert record(text).end["points"] == [3, 0, 0]


def test_losing_half_takes_it_from_the_counter_named():
    end = record(on_your_turn("Gain 5 coins.", "Lose half your coins.")).end
    assert (end["coins"], end["points"]) == ([5] * 3, [0] * 3)


def test_votes_are_counted():
    text = on_your_turn(
        "Everyone at once:", "  Vote for another player.", "Each player with the most votes gains 1 point."
    )
    for _, log in turns_of(text, 1)[0]:
        votes = re.findall(r"votes for P(\d)", log)
        assert re.findall(r"P(\d)'s points", log) == sorted(multimode(votes))


def test_drawing_stops_at_the_card_wanted():
    for m in record(on_your_turn("Draw cards until you draw a red card.")).moves:
        new = m.after["hand"][m.seat][len(m.before["hand"][m.seat]) :]
        assert [card[-1] in "♥♦" for card in new] == [False] * (len(new) - 1) + [True]


@pytest.mark.parametrize(
    ("order", "count"),
    [
        ("1 space diagonally", 4),
        ("up to 2 spaces in any direction", 16),
        ("to an adjacent space", 4),
        ("to a corner", 4),
    ],
)
def test_ways_to_move_on_a_grid(order, count):
    text = "Game: Grid\nPlayers: 1\nPieces:\n  A grid of 5 by 5.\n  Each player has a pawn on space 13.\n"
    move = record(f"{text}On your turn: Move your pawn {order}.\n", max_turns=1).moves[0]
    assert len(move.offered) == count


def test_every_few_turns():
    assert record(on_your_turn("Draw a card.") + "Every 4 turns, gain 1 point.\n").end["points"] == [1, 1, 0]


def test_the_others_get_one_last_turn():
    text = (
        on_your_turn("Gain points equal to your seat number.")
        + "When you reach 2 points, everyone else gets one last turn.\n"
    )
    assert record(text).end["points"] == [2, 2, 3]


def test_the_last_round_is_finished():
    text = on_your_turn("Gain 1 point.") + "When your points reach 2, this is the last round.\n"
    assert record(text).end["points"] == [2, 2, 2]


def test_the_first_to_a_number_wins_and_shows_who_is_ahead():
    text = on_your_turn("Gain points equal to your seat number.").replace(
        "Who wins: the most points.",
        "The first player to reach 4 points wins.\nEach round, each leader gains 1 coin.",
    )
    game = record(text)
    assert (game.outcome.winners, game.end["points"], game.end["coins"]) == ((1,), [2, 4, 3], [3, 3, 4])


def test_a_house_rule_can_make_a_game_longer():
    assert (
        record(
            on_your_turn("Draw a card.") + 'House rule "Long":\n  The game lasts 5 rounds.\n'
        ).outcome.length
        == 15
    )


def test_a_pawn_does_not_find_a_space_occupied_by_itself():
    moves = moves_of(with_rule("ladders", 'When you land on an occupied space, say "Bump".'), 6)
    assert always(
        ("Bump" in m.log)
        == (
            f"P{m.seat}'s pawn goes to space {m.before['track'][1 - m.seat][0]}."
            == re.search(r"P\d's pawn.*?\.", m.log)[0]
        )
        for m in moves
    )
    assert any("Bump" in m.log for m in moves)


def test_only_the_kept_die_counts():
    text = with_rule("ladders", "Instead of rolling the die, roll 2 dice and keep the lower one.")
    for m in record(text).moves[:6]:
        step = min(map(int, re.search(r"rolls (\d) and (\d)", m.log).groups()))
        assert f"P{m.seat}'s pawn goes to space {m.before['track'][m.seat][0] + step}." in m.lines


def test_sixes_can_count_double():
    logs = [log for _, log in turns_of(with_rule("pig", "Sixes count double."), 1)[0]]
    assert always(log.split(". ")[1].endswith("pot: 12") for log in logs if "rolls 6" in log.split(". ")[0])


MATCH = on_your_turn(
    "Draw a card and discard a card.", "Gain points equal to the discarded card.", "Gain 1 coin."
)


def test_each_game_of_a_match_starts_afresh_but_for_what_is_kept():
    game = record(MATCH + "A match lasts 3 games.\nCoins are kept between games.\n")
    assert (game.outcome.length, game.end["coins"], len(game.end["discard_pile"])) == (27, [11] * 3, 9)
    won = [game.log.count(f"is won by P{seat}.") for seat in range(3)]
    assert game.end["victories"] == won
    assert game.outcome.winners == tuple(seat for seat in range(3) if won[seat] == max(won))


def test_a_match_ends_as_soon_as_it_is_won():
    for game in records(text_of("tic-tac-toe") + "The first to win 2 games wins.\n", 4):
        assert max(game.end["victories"]) == 2 > max(game.moves[-1].before["victories"])


def test_a_match_can_go_by_a_total():
    game = record(
        MATCH
        + "A match lasts 2 games.\nPoints are kept between games.\nWho wins the match: the fewest points.\n"
    )
    assert [game.end["points"][seat] for seat in game.outcome.winners] == [min(game.end["points"])]


def test_a_match_conforms():
    assert check_game(game_of(MATCH + "A match lasts 2 games.\n"), examples=2, cap=18).games


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        ("When you roll a 1, draw a card instead.", "Nobody knows what a roll is"),
        ("If your score is 5, you may gain 1 score.", "Say when this is done"),
        ("The target is on.", "cannot have this value"),
        ("Scores are kept between games.", "how long a match is"),
    ],
)
def test_what_has_no_clear_meaning_is_refused(rule, complaint):
    with pytest.raises(RulebookError, match=complaint):
        game_of(with_rule("pig", rule))


def test_only_a_house_rule_can_explain_a_step_again():
    with pytest.raises(RulebookError, match="already explained, in “To rest”"):
        game_of(on_your_turn("Rest.") + "To rest: Draw a card.\nTo rest: Gain 1 coin.\n")
