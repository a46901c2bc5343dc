"""A comparison's answers and Explore's pictures, on games whose true figures are known."""

import json
import random
from collections import Counter

import pytest

import playtest_lab as lab
from playtest_engine.experiments import lead_curves, leads, winning_moves
from playtest_engine.experiments.answers import Answer
from playtest_engine.experiments.estimates import Estimate
from playtest_engine.experiments.forecasts import Forecast
from playtest_engine.experiments.walks import Walk
from playtest_engine.figures import figures
from playtest_engine.game import Outcome
from playtest_engine.plots import figure
from tests.engine.experiments.toy import run


class Mine(lab.Prototype):
    """Gold is worth a point and the two hats nothing. Most points after {rounds} turns each wins."""

    players = lab.option(4, 1, 4, help="How many play.")
    rounds = lab.option(4, 1, 9, help="Turns each.")
    streak = lab.option(1, 1, 3, help="Moves in a turn.")
    public = ("gold",)

    def setup(self):
        self.gold, self.moves = self.per_seat(0), 0

    def actions(self, seat):
        return ["Gold", "Red hat", "Blue hat"]

    def play(self, seat, action):
        self.gold[seat] += action == "Gold"
        self.moves += 1
        if self.moves == self.rounds * self.streak * self.players:
            self.highest_wins(self.gold)
        elif self.moves % self.streak:
            self.ask(seat)

    def standing(self, seat):
        return self.gold[seat]


def answers(result):
    return {name: Answer(**each) for name, each in result.summary()["answers"][0].items()}


def test_a_wait_is_the_other_players_moves():
    found = answers(lab.compare(Mine, {"players": 3}, games=20, explain=False))["waiting"]
    assert (found.before.mean, found.after.mean, found.verdict) == (3, 2, "changed")
    # Two moves a turn: the second follows at once, and is no wait.
    long = lab.explore(Mine, options={"streak": 2, "players": 2}, games=20, timed=[(1, 2), (1, 3), (1, 90)])
    summary = long.summary()
    assert summary["waiting"] == {"mean": 2, "longest": 2}
    length = lab.simulate(Mine, options={"streak": 2, "players": 2}, games=1).summary()["length"]["mean"]
    assert summary["minutes"]["mean"] == 3 * length
    assert summary["minutes"]["wait_seconds"] == pytest.approx(60 * 3 * length * 2 / 16)


def test_moves_made_at_once_are_no_wait_and_forced_ones_are():
    war = lab.simulate("war", games=5).summary()
    assert war["metrics"]["mean_wait"]["mean"] == pytest.approx(war["length"]["mean"])
    hands = {"hand_size": 12}
    walked = lab.explore("seven-up", options=hands, games=30).summary()["waiting"]["mean"]
    assert walked == pytest.approx(
        lab.simulate("seven-up", options=hands, games=30).summary()["metrics"]["mean_wait"]["mean"]
    )


@pytest.mark.parametrize("players", [4, 1])
def test_luck_is_all_when_skill_does_nothing_and_is_only_measured_when_asked(players):
    sides = {"players": players, "tie": 0.0}, {"players": players, "tie": 0.0, "skill": "no"}
    assert "luck" not in answers(run("compare", *sides, explain=False))
    result = run("compare", *sides, explain=False, metric="luck")
    luck = answers(result)["luck"]
    # Odds of 3 against three of 1 lose half the games, where the average seat loses three in four.
    assert luck.before.low < (2 / 3 if players > 1 else 1) < luck.before.high
    assert luck.after.low < 1 < luck.after.high
    assert (luck.verdict == "changed") == (players > 1)
    assert result.exhibit().headline.startswith("Luck ") and "--metric luck" in result.exhibit().command


def test_fairness_is_the_best_seats_share_of_the_games_that_were_won():
    result = run(
        "compare", {"edge": 3.0, "tie": 0.0}, {"stall": 0.5, "tie": 0.0}, explain=False, metric="Fairness"
    )
    fairness = answers(result)["fairness"]
    assert fairness.difference.low < -0.25 < fairness.difference.high and fairness.verdict == "changed"
    assert result.exhibit().headline.startswith("The best seat’s share of the wins went from 50% to 2")
    with pytest.raises(lab.LabError, match="cannot measure 'fun'"):
        run("compare", {}, {"pace": 5}, metric="fun")


def test_what_stayed_the_same_is_not_confused_with_too_few_games():
    many, few = (run("compare", {}, {"pace": 5}, games=n, explain=False).exhibit() for n in (10_000, 25))
    assert "About the same: unfinished games, ties" in many.points[-1]
    same, _, unknown = few.points[-1].partition("Too few games to tell:")
    assert "fairness" in unknown and "fairness" not in same


@pytest.mark.parametrize(
    ("direction", "size", "change", "verdict", "expected"),
    [
        ("down", 3, (-2.1, -2.3, -1.9), "changed", "yes"),
        ("down", None, (-2.1, -2.3, -1.9), "changed", "yes"),
        ("down", 10, (-2.1, -2.3, -1.9), "changed", "partly"),
        ("up", 3, (-2.1, -2.3, -1.9), "changed", "no"),
        ("same", None, (-2.1, -2.3, -1.9), "changed", "no"),
        ("down", 3, (-0.1, -0.15, -0.05), "too-small", "no"),
        ("down", 0.1, (-0.1, -0.15, -0.05), "too-small", "yes"),
        ("same", None, (0, -0.1, 0.1), "too-small", "yes"),
        ("same", None, (0, -5, 5), "cannot-tell", "unclear"),
        ("down", 3, (-3, -7, 1), "cannot-tell", "unclear"),
        ("same", None, (0, 0, 0), "identical", "unclear"),
    ],
)
def test_whether_a_prediction_came_true(direction, size, change, verdict, expected):
    level = Estimate(7, 7, 7)
    words = {"id": "length", "topic": "", "label": "", "sentence": "", "percent": False, "games": 100}
    answer = Answer(
        **words, before=level, after=level, difference=Estimate(*change), matters=0.2, verdict=verdict
    )
    assert leads.came_true(Forecast(metric="length", direction=direction, size=size), answer)[0] == expected


def test_winners_took_more_gold_and_the_lead_is_that_of_the_game_it_opens():
    result = lab.explore(Mine, games=200)
    summary, (lead, winners, _) = result.summary(), result.exhibit().charts
    gold = summary["moves"][0]
    assert (gold["move"], gold["clear"]) == ("Gold", True) and gold["low"] > 0.2
    assert "causes" in winners.caption
    assert [each.label for each in lead.replays] == [
        f"Watch the {name} game" for name in ("typical", "close", "lopsided")
    ]
    game, arm = result.study.game, result.study.variant_arms()[0]
    for shown, series in zip(lead.replays, lead.series, strict=True):
        gold = Counter(dict.fromkeys(range(4), 0))
        match = game.start(arm.settings, arm.seed, shown.index)
        for seat, move in game.trace(arm.settings, arm.bots, arm.seed, shown.index, False):
            gold[seat] += next(each.label for each in match.actions(seat) if each.id == move[0]) == "Gold"
            match.play(seat, move)
        best, second = sorted(set(gold.values()))[:-3:-1]
        assert series.values[-1] == best - second
    close, typical, lopsided = (sum(map(abs, lead.series[n].values)) for n in (1, 0, 2))
    assert close < typical < lopsided
    assert json.dumps(summary, allow_nan=False) and len(result.table) == 3


def test_a_great_comeback_is_not_the_lopsided_game():
    paths = [(0, 0, 1), (1, -1, 1), (1, 2, 1), (2, 3, 4), (-9, -9, 1)]
    walks = [
        Walk(
            n,
            Outcome(True, (0,), 3),
            [Counter(), Counter()],
            {at: [lead, 0] for at, lead in enumerate(path)},
            [],
            3,
        )
        for n, path in enumerate(paths)
    ]
    chosen = {name: each.index for name, each in lead_curves.chosen_games(walks).items()}
    assert chosen == {"Typical": 2, "Close": 0, "Lopsided": 3}


def pointless_games(seed):
    """Winners make three times the moves, and each player has a habit, but no move has a part in winning."""
    dice, moves = random.Random(seed), [f"Move {n}" for n in range(30)]
    for index in range(60):
        winner = dice.randrange(4)
        made = [
            Counter(dice.choices([*moves, *[dice.choice(moves)] * 30], k=30 if seat == winner else 10))
            for seat in range(4)
        ]
        yield Walk(index, Outcome(True, (winner,), 10), made, {}, [], 60)


def test_moves_that_do_nothing_are_seldom_called_clear():
    alarms = sum(
        any(use.is_clear for use in winning_moves.uses([*pointless_games(n)]).found) for n in range(100)
    )
    assert alarms <= 5


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("simulate", {}),
        ("compare", {}),
        ("diagnose", {"bots": ["random"]}),
        ("sweep", {"vary": {"pace": [3, 9]}, "metric": "unfinished"}),
        ("tournament", {"bots": ["random", "bully"]}),
        ("skill", {}),
    ],
)
def test_three_games_are_three_dots_and_no_range(kind, fields):
    exhibit = run(kind, *([{}, {"pace": 3}] if kind == "compare" else []), games=3, **fields).exhibit()
    assert {chart.kind for chart in exhibit.pictures} == {"dots"}
    assert {len(trace.x) for chart in exhibit.pictures for trace in figure(chart).data} == {3}
    cells = [cell for grid in exhibit.grids for row in grid.rows for cell in row]
    assert not [cell for cell in (exhibit.headline, *cells) if "% to " in cell]


def test_figures_differ_when_their_values_do_and_never_round_to_none_or_all():
    assert figures([0.081, 0.093], percent=True) == ["8%", "9%"]
    assert figures([0.081, 0.083], percent=True) == ["8.1%", "8.3%"]
    assert figures([0.0002, 0], percent=True) == ["0.02%", "0%"]
    assert figures([0.999, 0.5], percent=True) == ["99.9%", "50.0%"]
