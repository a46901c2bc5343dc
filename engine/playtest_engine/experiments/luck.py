"""Luck in a comparison: how little a careful bot gains over random ones, in each version.

It takes games of its own, with slow bots, so it is measured only when asked for.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from playtest_engine.experiments.answers import Answer, derived_answer
from playtest_engine.experiments.estimates import ALPHA, MIN_GAMES, Estimate, t_estimate
from playtest_engine.experiments.metrics import SEAT, Fraction, Games, Metric
from playtest_engine.experiments.study import Arm, Batch, Study, fresh_seed
from playtest_engine.experiments.tally import Tally
from playtest_engine.figures import figures
from playtest_engine.wording import counted

PURPOSE = "Measuring luck"
SECONDS = 20.0
ENOUGH_GAMES = 1_000
MATTERS = 0.05
LABEL = "Luck: 100% if careful play does not help"


def _losses(games: Games) -> Fraction:
    """Whether the careful bot lost, over the share of seats that did. A game that nobody won adds nothing."""
    decided = games.winners > 0
    return decided & (games.wins_of([0]) == 0), decided * (1 - games.winner_count / games.seats)


LUCK = Metric("luck of the table", "Luck", "", "mean", _losses)


def batches(study: Study, main: Batch) -> list[Batch]:
    """The careful bot's games. Where one plays alone, the random bot's follow, on other seeds."""
    alone = {len(arm.bots) == 1 for arm in main.arms}
    options = [_arms(study, main, bot) for bot in _careful_bots(study)]
    if len(alone) > 1 or not options:
        return []
    fitting = (arms for arms in options if study.games_for(*arms, seconds=SECONDS) >= ENOUGH_GAMES)
    arms = next(fitting, options[-1])
    games = min(main.games, study.games_for(*arms, seconds=SECONDS))
    if alone == {False}:
        return [Batch(arms, games, PURPOSE, [LUCK])]
    careless = [replace(arm, seed=fresh_seed(arm.seed, PURPOSE)) for arm in _arms(study, main, "random")]
    return [Batch(arms, games, PURPOSE), Batch(careless, games, PURPOSE)]


def _careful_bots(study: Study) -> list[str]:
    """The strongest bot that every version has, then quicker forms of it."""
    shared = [name for name in study.game.bots if all(name in each.bots for each in study.loaded.values())]
    name = next((each for each in (study.game.about.best_bot, "search") if each in shared), "random")
    if name == "random":
        return []
    budget = study.game.bots[name].parameters.get("budget")
    sizes = [max(int(float(budget.default) / part), int(budget.low), 8) for part in (4, 16)] if budget else []
    return [name, *(f"{name}:budget={size}" for size in sizes)]


def _arms(study: Study, main: Batch, bot: str) -> list[Arm]:
    return [
        study.arm(arm.label, arm.settings, [bot, *["random"] * (len(arm.bots) - 1)], rotate=True, variant=n)
        for n, arm in enumerate(main.arms)
    ]


def answer(plan: Sequence[Batch], tallies: Sequence[Sequence[Tally]], variant: int) -> Answer | None:
    """None until its games are played, and where all players win or lose together."""
    if not plan or len(tallies) < len(plan):
        return None
    base, patched = tallies[0][0], tallies[0][variant]
    before: Estimate | None
    after: Estimate | None
    difference: Estimate | None
    if len(plan) == 1:
        before, after = base.estimate(LUCK.id), patched.estimate(LUCK.id)
        difference = patched.difference(base, LUCK.id, ALPHA)
    else:
        games = min(each[0].games for each in tallies)
        (old, old_error), (new, new_error) = (_alone(tallies[0][n], tallies[1][n]) for n in (0, variant))
        before, after = (t_estimate(*each, games).within(0) for each in ((old, old_error), (new, new_error)))
        difference = t_estimate(new - old, math.hypot(old_error, new_error), games)
    if not (before and after and difference):
        return None
    was, now = figures([before.mean, after.mean], percent=True)
    moved = f"stayed at {now}" if was == now else f"went from {was} to {now}"
    sentence = f"Luck {moved}. At 100%, careful play does no better than random play."
    if patched.games < MIN_GAMES:
        sentence = f"Luck takes at least {MIN_GAMES} games to measure."
    found = derived_answer("luck", LABEL, (before, after, difference), MATTERS, patched.games, sentence)
    is_identical = patched.games >= MIN_GAMES and all(each[variant].equals(each[0]) for each in tallies)
    return found.model_copy(update={"verdict": "identical"}) if is_identical else found


def method(plan: Sequence[Batch]) -> str:
    if not plan:
        return ""
    careful, games = plan[0].arms[0].names[0], counted(plan[0].games, "more game")
    if len(plan) == 1:
        return (
            f" For luck, one {careful} bot played {games} of each version among random bots, in each seat in "
            "turn. Luck is how often it lost, divided by how often the average seat lost."
        )
    return (
        f" For luck, the {careful} bot and the random bot each played {games} of each version. "
        "Luck is twice the chance that a random game ends better than a careful one, with a draw as half."
    )


def _alone(careful: Tally, careless: Tally) -> tuple[float, float]:
    """Twice the chance that a random game ends better than a careful one, and a bound on its error."""
    theirs, ours = _results(careless), _results(careful)
    values = np.array(list(theirs))
    counts = np.array(list(theirs.values()))
    better = sum(n * float(counts @ ((values > value) + (values == value) / 2)) for value, n in ours.items())
    chance, games = better / (sum(ours.values()) * float(counts.sum())), min(careful.games, careless.games)
    # Birnbaum and Klose's bound, with one unseen game so that none and all are not taken as certain.
    return 2 * chance, 2 * math.sqrt((chance * (1 - chance) + 1 / games) / games)


def _results(tally: Tally) -> Mapping[float, float]:
    won = tally.total(f"{SEAT}1")
    return tally.scores.counts or {1: won, 0: tally.games - won}
