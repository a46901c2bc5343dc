import pytest

from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.games.five_in_hand.definition import GAME
from tests.engine.games.helpers import Played, chosen, do, fill, labels, log, names


def holding(*hands, deck="K♥ K♠ K♣", discards="", **options):
    """Seat 1 has drawn, and the hands are these."""
    match = GAME.start(GAME.settings(options={"players": len(hands), **options}), 1)
    s = match.state
    for pile, held in zip((s.deck, s.discards, *s.hands), (deck, discards, *hands), strict=False):
        fill(pile, held)
    return match


def sizes(match, viewer=PUBLIC):
    return [player["cards"] for player in match.view(viewer)["players"]]


def test_step_1_seat_1_draws_first_and_a_fifth_card_wins_at_once():
    assert sizes(GAME.start(GAME.settings(), 1)) == [1, 0, 0, 0]
    assert sizes(GAME.start(GAME.settings(options={"start_cards": 2}), 1)) == [3, 2, 2, 2]
    match = holding("A♦", "2♦ 3♦ 4♦ 5♦")
    do(match, 0, "Skip")
    assert (match.outcome().winners, match.outcome().length) == ((1,), 2)


def test_step_2_the_choices_are_skipping_and_each_card():
    assert labels(holding("A♦ 9♣", ""), 0) == {"Skip", "Play A♦", "Play 9♣"}


def test_step_3_strictly_lower_cards_are_discarded_clockwise():
    match = holding("9♣", "A♦ 8♦ 9♦ 10♦", "9♠ K♦", "2♦")
    do(match, 0, "Play 9♣")
    assert (match.due(), labels(match, 1)) == ([1], {"Discard A♦", "Discard 8♦"})
    do(match, 1, "Discard 8♦")
    assert match.due() == [3]
    do(match, 3, "Discard 2♦")
    assert (match.due(), names(match.state.discards)) == ([1], {"9♣", "8♦", "2♦"})


def test_an_empty_deck_is_reshuffled():
    match = holding("A♦", "", deck="", discards="7♠")
    do(match, 0, "Skip")
    assert names(match.state.hands[1]) == {"7♠"}


def test_an_empty_deck_can_end_the_game_for_the_largest_hands():
    match = holding("A♦ 2♦", "3♦", "4♦ 5♦", deck="", empty_deck="most_cards")
    do(match, 0, "Skip")
    assert (match.outcome().winners, match.outcome().length) == ((0, 2), 2)


def test_a_deck_that_cannot_cover_everyone_gives_no_card():
    match = holding("A♦", "3♦ 4♦", deck="K♠", empty_deck="most_cards", draw="together")
    do(match, 0, "Skip"), do(match, 1, "Skip")
    assert (match.outcome().winners, match.outcome().length, sizes(match)) == ((1,), 3, [1, 2])


def test_drawing_together_makes_hoarders_tie():
    played = Played(GAME, "hoarder", 20, "draw-together")
    assert (set(played.length), played.ties, list(played.by_seat)) == ({17}, 1, [0.25] * 4)


def test_surviving_takes_one_more_round_and_is_checked_before_the_empty_deck():
    assert set(Played(GAME, "hoarder", 20, win="survive").length) == {21}
    match = holding("A♦ 2♦ 3♦", "4♦ 5♦", deck="", goal=2, win="survive", empty_deck="most_cards")
    do(match, 0, "Skip")
    assert match.outcome().winners == (1,)


def test_hidden_sizes_are_in_no_other_seats_view_and_draws_in_no_other_log():
    match = GAME.start(GAME.settings(options={"hand_sizes": "hidden", "players": 2}), 1)
    assert [sizes(match, viewer) for viewer in (0, 1, PUBLIC, EVERYTHING)] == [
        [1, None],
        [None, 0],
        [None, None],
        [1, 0],
    ]
    assert match.view(1)["players"][0]["hand"] is None
    assert [(e.text, e.numbers) for e in log(match, 1) if e.kind == "draw"] == [("{seat:0} drew a card.", ())]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 6, "goal": 9}, "need 54 cards"),
        ({"start_cards": 5}, "below the goal of 5"),
        ({"win": "survive", "draw": "together"}, "cannot be used with"),
    ],
)
def test_impossible_options(options, words):
    with pytest.raises(LabError, match=words):
        GAME.settings(options=options)


def test_the_exact_bots():
    calm, threat = holding("2♦ Q♦", "A♦ 3♦ 4♦"), holding("2♦ Q♦", "A♦ 3♦ 4♦ 5♦", hand_sizes="hidden")
    assert chosen(GAME, calm, 0, "watchful") == "Skip"
    bots = ["hoarder", "watchful", "distracted:attention=0", "distracted:attention=1"]
    assert [chosen(GAME, threat, 0, bot) for bot in bots] == ["Skip", "Play Q♦", "Skip", "Play Q♦"]
    do(threat, 0, "Play Q♦")
    assert {chosen(GAME, threat, 1, bot) for bot in bots} == {"Discard A♦"}


@pytest.mark.parametrize(("players", "goal"), [(4, 5), (2, 12), (6, 3)])
def test_finding_seat_1_always_wins_among_hoarders(players, goal):
    played = Played(GAME, "hoarder", 50, players=players, goal=goal)
    assert (played.by_seat[0], set(played.length)) == (1, {players * (goal - 1) + 1})


def test_finding_two_turns_in_three_go_through_the_deck():
    drawn = [Played(GAME, f"distracted:attention={a}", 3000).counter("cards_drawn") for a in (0.6, 0.7)]
    assert drawn[0] < 50 < drawn[1]


def test_finding_random_bots_rarely_finish_and_two_watchful_bots_favour_seat_1():
    assert Played(GAME, "random", 2000).unfinished == pytest.approx(0.75, abs=0.04)
    assert Played(GAME, "watchful", 2000, players=2).by_seat[0] == 1
