"""Every template ships whole, and gives the figures that are known for its game."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from playtest_engine.conformance import check_game
from playtest_engine.language.game import rulebook_game
from playtest_engine.rows import Column
from tests.engine.language.templates import (
    NAMES,
    SEVEN_UP_WITH_HOUSE_RULES,
    counted,
    play,
    simulated,
    table,
    template,
    text_of,
)

BUILT_IN = ("color-collector", "five-in-hand", "seven-up")
VARIANTS = {
    "color-collector": [
        {"setup": "dealt", "goal_drawn": "before", "goals": "public", "forced": "named", "spare": 2},
        {"forced": "blind", "colors": 4, "players": 4},
    ],
    "crazy-eights": [{"free_choice": "on", "reshuffle_rule": "off", "draw_limit": 5}],
    "five-in-hand": [
        {"win": "survive", "empty_deck": "most_cards"},
        {"draw": "together", "empty_deck": "most_cards"},
    ],
    "seven-up": [
        {"tie": "highest_card", "players": 7},
        *({"reveal": "in_turn", "order": order} for order in ("rolled", "rotating", "fixed")),
    ],
}
"""Settings under which the sentences run that the usual ones leave out."""


def test_the_templates_are_all_there():
    others = (
        "blank connect-four crazy-eights draft go-fish goofspiel hearts kuhn-poker ladders liars-dice pig "
        "tic-tac-toe war"
    )
    assert sorted([*BUILT_IN, *others.split()]) == NAMES


@pytest.mark.parametrize("name", sorted(set(NAMES) - set(BUILT_IN)))
def test_a_template_fits_on_a_page(name):
    assert len(text_of(name).splitlines()) <= 60


@pytest.mark.parametrize("name", NAMES)
def test_a_template_has_no_gap_and_no_sentence_that_never_runs(name):
    game, never = template(name), set(template(name).sentences)
    for options in ({}, *VARIANTS.get(name, ())):
        rows = simulated(game, 300, **options)
        assert [gap for key, gap in game.gaps.items() if counted(game, rows, key).any()] == []
        assert rows[:, Column.FINISHED].all() or name in ("five-in-hand", "color-collector")
        never -= {key for key in never if counted(game, rows, key).any()}
    assert [game.sentences[key].text for key in never] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_template_conforms(name):
    checked = check_game(template(name), examples=4, cap=12, compare_forms=True)
    assert checked.moves
    assert not checked.notes


def chances(match, position, known):
    """The exact chance of each set of winners, when every move is as likely as any other."""
    if outcome := match.outcome():
        return {outcome.winners: Fraction(1)}
    if (key := position(match)) not in known:
        (seat,), total = match.due(), Counter()
        actions = match.actions(seat)
        for action in actions:
            after = match.copied()
            after.play(seat, [action.id])
            total.update({who: p / len(actions) for who, p in chances(after, position, known).items()})
        known[key] = total
    return known[key]


def test_tic_tac_toe_has_its_known_chances():
    def position(match):
        """Alike for boards that are turned or mirrored."""
        grid, forms = table(match)["grid"], []
        for _ in range(4):
            grid = list(zip(*grid[::-1], strict=True))
            forms += [tuple(grid), tuple(grid[::-1])]
        return min(forms)

    game = template("tic-tac-toe")
    found = chances(game.start(game.settings(), 0), position, {})
    assert found == {(0,): Fraction(737, 1260), (1,): Fraction(121, 420), (0, 1): Fraction(8, 63)}


def test_seat_1_wins_nine_hands_of_kuhn_poker_in_sixteen():
    game = template("kuhn-poker")
    starts = [game.start(game.settings(), seed) for seed in range(60)]
    deals = {str(table(match)["hand"]): match for match in starts}
    assert len(deals) == len(list(permutations("JQK", 2)))
    wins = [chances(match, lambda _: object(), {})[0,] for match in deals.values()]
    assert sum(wins) / len(wins) == Fraction(9, 16)


@pytest.mark.parametrize("players", [2, 5])
def test_draft_passes_hands_and_scores_baskets(players):
    def result(basket):
        count = Counter(card.split()[0] for card in basket)
        sets = 7 * min(count["Bread"], count["Cheese"]) + count["Berry"] ** 2
        return 2 * count["Apple"] + 3 * count["Melon"] + count["Flower"] + sets, count["Flower"]

    game = template("draft")
    for seed in range(15):
        match = game.start(game.settings(options={"players": players}), seed)
        while match.due():
            hands = table(match)["hand"]
            for seat, hand in enumerate(hands):
                play(match, seat, f"Play {hand.pop(0)}")
            assert table(match)["hand"] == [hands[-1], *hands[:-1]]
        results = [result(basket) for basket in table(match)["basket"]]
        assert match.outcome().winners == tuple(n for n, each in enumerate(results) if each == max(results))
        assert match.outcome().length == 7


@pytest.mark.parametrize("forced", ["chosen", "blind", "named"])
def test_color_collector_trades_one_loop_for_one(forced):
    game, dice = template("color-collector"), random.Random(0)
    options = {"players": 4, "colors": 6, "forced": forced, "max_offers": 2, "max_turns": 15}
    for seed in range(4):
        match, turn, before = game.start(game.settings(options=options), seed), 0, None
        while due := match.due():
            if match.length() > turn:
                turn, hands = match.length(), [Counter(hand) for hand in table(match)["hand"]]
                assert [hand.total() for hand in hands] == [6] * 4
                assert sum((a - b).total() for a, b in zip(hands, before or hands, strict=True)) in (0, 2)
                before = hands
            match.play(due[0], [dice.choice(match.actions(due[0])).id])
        end = table(match)
        complete = [
            hand.count(goal.split()[0]) == 4 for hand, (goal,) in zip(end["hand"], end["goal"], strict=True)
        ]
        assert list(match.outcome().winners) == [seat for seat in range(4) if complete[seat]]


def test_war_gives_the_cards_to_the_higher_one():
    def value(card):
        return ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"].index(card[:-1])

    game, wars = template("war"), 0
    for seed in range(10):
        match = game.start(game.settings(), seed)
        for _ in range(6):
            before = table(match)
            first, second = (stack[::-1] for stack in before["stack"])
            depth = next(n for n in range(0, 26, 4) if value(first[n]) != value(second[n]))
            winner, wars = int(value(second[depth]) > value(first[depth])), wars + (depth > 0)
            match.play(0, [0])
            taken = before["winnings"][winner] + first[: depth + 1] + second[: depth + 1]
            assert sorted(table(match)["winnings"][winner]) == sorted(taken)
    assert wars


def test_seven_up_without_its_stuck_sentences_has_a_gap_in_about_nine_games_of_ten():
    lines = SEVEN_UP_WITH_HOUSE_RULES.partition("House rule")[0].splitlines()
    game = rulebook_game("\n".join(line for line in lines if "stuck" not in line))
    rows = simulated(game, 2000)
    stuck = [
        counted(game, rows, key) for key, gap in game.gaps.items() if gap.what == "a player could not play"
    ]
    assert 0.85 < (sum(stuck) > 0).mean() < 0.95
