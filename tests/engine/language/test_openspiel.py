"""Replays OpenSpiel's random games through the templates.

Our game supplies the luck, which OpenSpiel must accept as possible. OpenSpiel supplies the moves.
"""

import random
import re

import pytest

from playtest_engine.game import EVERYTHING
from tests.engine.language.templates import labels, play, table, template

pyspiel = pytest.importorskip("pyspiel")

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
RANK_NAMES = [*RANKS[:9], "Jack", "Queen", "King", "Ace"]
CARDS = [rank + suit for rank in RANKS for suit in "♣♦♥♠"]
"""In the order of OpenSpiel's actions."""


def games(name, rival, count, more_seeds=(), **options):
    game, theirs = template(name), pyspiel.load_game(rival)
    for seed in (*range(count), *more_seeds):
        yield (
            game.start(game.settings(options=options), seed),
            theirs.new_initial_state(),
            random.Random(seed),
        )


def luck(state, *outcomes):
    for outcome in outcomes:
        assert outcome in dict(state.chance_outcomes())
        state.apply_action(outcome)


def step(match, state, dice, label_of):
    """One decision that both games put to the same seat, with the same choices."""
    seat, legal = state.current_player(), state.legal_actions()
    assert match.due() == [seat]
    assert sorted(labels(match, seat)) == sorted(map(label_of, legal))
    action = dice.choice(legal)
    play(match, seat, label_of(action))
    state.apply_action(action)


def two_step(match, state, dice, picks_of):
    """The same, where our game asks for the parts of a move one after another."""
    seat, legal = state.current_player(), state.legal_actions()
    action = dice.choice(legal)
    for n, pick in enumerate(picks := picks_of(action)):
        assert match.due() == [seat]
        following = {other[n] for other in map(picks_of, legal) if other[:n] == picks[:n]}
        assert sorted(labels(match, seat)) == sorted(following)
        play(match, seat, pick)
    state.apply_action(action)


def assert_same_winners(match, state):
    returns, outcome = state.returns(), match.outcome()
    assert outcome.finished
    assert outcome.winners == tuple(seat for seat, each in enumerate(returns) if each == max(returns))


def test_tic_tac_toe():
    for match, state, dice in games("tic-tac-toe", "tic_tac_toe", 100):
        while not state.is_terminal():
            step(match, state, dice, lambda action: f"Row {action // 3 + 1}, column {action % 3 + 1}")
        assert_same_winners(match, state)


def test_connect_four():
    for match, state, dice in games("connect-four", "connect_four", 60):
        while not state.is_terminal():
            columns = [action + 1 for action in state.history()]
            names = [f"Row {6 - columns.count(column)}, column {column}" for column in range(1, 8)]
            step(match, state, dice, names.__getitem__)
        assert_same_winners(match, state)


def test_kuhn_poker():
    for match, state, dice in games("kuhn-poker", "kuhn_poker", 60):
        luck(state, *(int(hand[0][-1]) - 1 for hand in table(match)["hand"]))
        while not state.is_terminal():
            names = ("Fold", "Call") if state.history()[2:][-1:] == [1] else ("Check", "Bet")
            step(match, state, dice, names.__getitem__)
        assert_same_winners(match, state)
        assert [chips - 2 for chips in table(match)["chips"]] == state.returns()


def test_goofspiel():
    for match, state, dice in games("goofspiel", "goofspiel(returns_type=total_points)", 30):
        while not state.is_terminal():
            luck(state, int(table(match)["offer"][0]) - 1)
            bids = [dice.choice(state.legal_actions(seat)) for seat in (0, 1)]
            assert match.due() == [0, 1]
            for seat, bid in enumerate(bids):
                assert labels(match, seat) == [f"Play {each + 1}" for each in state.legal_actions(seat)]
                play(match, seat, f"Play {bid + 1}")
            state.apply_actions(bids)
        # OpenSpiel plays the last cards by itself.
        for seat in (0, 1):
            (last,) = labels(match, seat)
            play(match, seat, last)
        assert table(match)["score"] == state.returns()
        assert_same_winners(match, state)


def test_hearts():
    moons, moon_seeds = 0, (294, 377)
    for match, state, dice in games("hearts", "hearts(pass_cards=false)", 30, moon_seeds):
        luck(
            state,
            0,
            *(CARDS.index(card) for cards in zip(*table(match)["hand"], strict=True) for card in cards),
        )
        while not state.is_terminal():
            step(match, state, dice, lambda action: f"Play {CARDS[action]}")
        assert_same_winners(match, state)
        if 26 in (scores := table(match)["score"]):
            moons += 1
        else:
            assert [26 - score for score in scores] == state.returns()
    assert moons == len(moon_seeds)


@pytest.mark.parametrize(("players", "hand_size"), [(2, 7), (3, 5), (5, 5)])
def test_crazy_eights(players, hand_size):
    draw, skip, first_suit = 52, 53, 54
    names = [*(f"Play {card}" for card in CARDS), "Skip", "Skip", "Clubs", "Diamonds", "Hearts", "Spades"]
    options = {"free_choice": "on", "draw_limit": 5, "reshuffle_rule": "off", "hand_size": hand_size}
    rival = f"crazy_eights(players={players})"
    for match, state, dice in games("crazy-eights", rival, 15, players=players, **options):
        start = table(match)
        dealt = [card for cards in zip(*start["hand"], strict=False) for card in cards]
        deck = start["deck"] + start["hand"][0][hand_size:][::-1]
        luck(state, draw + players - 1, *map(CARDS.index, dealt + start["discard_pile"]))
        while not state.is_terminal():
            if state.is_chance_node():
                luck(state, CARDS.index(deck.pop()))
            elif state.legal_actions() == [draw]:
                # We draw for a player who can do nothing else.
                state.apply_action(draw)
            else:
                assert skip not in state.legal_actions() or max(state.legal_actions()) < first_suit
                step(match, state, dice, names.__getitem__)
        # OpenSpiel names no winner. It charges each player for the cards that they still hold.
        assert match.outcome().finished
        assert [not hand for hand in table(match)["hand"]] == [each == 0 for each in state.returns()]


@pytest.mark.parametrize("cup_size", [1, 2, 5])
def test_liars_dice(cup_size):
    """OpenSpiel plays one round, with wild sixes."""

    def picks_of(action):
        return ("Liar",) if action == 12 * cup_size else ("Bid", str(action // 6 + 1), str(action % 6 + 1))

    options = {"players": 2, "cup_size": cup_size, "wild_sixes_rule": "on"}
    for match, state, dice in games("liars-dice", f"liars_dice(numdice={cup_size})", 50, **options):
        luck(state, *(die - 1 for cup in table(match)["dice"] for die in cup))
        while not state.is_terminal():
            two_step(match, state, dice, picks_of)
        assert [len(cup) for cup in table(match)["dice"]] == [
            cup_size - (each < 0) for each in state.returns()
        ]


@pytest.mark.parametrize("players", [2, 4])
def test_go_fish(players):
    def rank(card):
        return RANKS.index(card[:-1])

    rival = f"go_fish(players={players},initial_cards=5)"
    for match, state, dice in games("go-fish", rival, 10, players=players, hand_size=5):
        start = table(match)
        luck(state, *(rank(card) for hand in start["hand"] for card in hand))
        while not state.is_terminal():
            if state.is_chance_node():
                luck(state, rank(start["deck"].pop()))
            else:
                two_step(match, state, dice, lambda ask: (f"{{seat:{ask // 13}}}", RANK_NAMES[ask % 13]))
        assert [len(cards) // 4 for cards in table(match)["books"]] == state.player_books()
        assert_same_winners(match, state)


def test_pig():
    """OpenSpiel lets a player hold before their first roll, and makes one who has enough hold."""
    roll, hold = 0, 1
    for match, state, dice in games("pig", "pig(winscore=40)", 30, target=40):
        while True:
            for event in match.take_events():
                if event.kind == "roll" and EVERYTHING in event.viewers:
                    assert state.current_player() == event.seat
                    state.apply_action(roll)
                    luck(state, int(re.findall(r"\d", event.text)[-1]) - 1)
            if state.is_terminal():
                break
            seat, now = state.current_player(), table(match)
            assert match.due() == [seat]
            assert labels(match, seat) == ["Roll again", "Hold"]
            has_enough = now["score"][seat] + now["pot"][seat] >= 40
            assert state.legal_actions() == ([hold] if has_enough else [roll, hold])
            action = dice.choice(state.legal_actions())
            match.play(seat, [action])
            if action == hold:
                state.apply_action(hold)
        assert_same_winners(match, state)
