"""What people's games, in the app and at real tables, say of a prediction that bots cannot test."""

import math
import statistics
from collections.abc import Mapping, Sequence
from typing import Any

from playtest_engine.experiments.answers import Answer, derived_answer, fairness_answer
from playtest_engine.experiments.differences import SMALL_COUNT, SMALL_PART, SMALL_SHARE
from playtest_engine.experiments.estimates import Estimate, mean_estimate, share_estimate, t_estimate
from playtest_engine.experiments.forecasts import Forecast
from playtest_engine.figures import figures, out_of
from playtest_engine.wording import counted
from playtest_lab.classroom.journal.snapshot import JournalSnapshot, Patch

Games = Sequence[Mapping[str, Any]]


def people_answer(journal: JournalSnapshot, patch: Patch, forecast: Forecast) -> Answer | None:
    """None unless people played both versions, and their records hold this metric."""
    sides = [_games(journal, each) for each in (patch.base_id, patch.version_id)]
    if not all(sides):
        return None
    if forecast.metric in ("length", "score"):
        return _mean_answer(forecast, sides)
    if forecast.metric in ("unfinished", "ties"):
        return _share_answer(forecast, sides)
    return _fairness_answer(sides) if forecast.metric == "fairness" else None


def welch_difference(old: Sequence[float], new: Sequence[float]) -> Estimate | None:
    """Welch's interval for the new mean less the old, if there is enough to tell."""
    if min(len(old), len(new)) < 2:
        return None
    spreads = [(statistics.variance(each) / len(each), len(each) - 1) for each in (old, new)]
    total = sum(spread for spread, _ in spreads)
    if total < 1e-12:
        return None
    freedom = total**2 / sum(spread**2 / degrees for spread, degrees in spreads)
    return t_estimate(statistics.fmean(new) - statistics.fmean(old), math.sqrt(total), freedom + 1)


def _games(journal: JournalSnapshot, version_id: str | None) -> Games:
    """A game in the app that did not finish was most likely just stopped, so it is left out."""
    in_app = (each for each in journal.playtests if each.version_id == version_id and each.finished)
    return [
        *(game for each in journal.results if each.version_id == version_id for game in each.games),
        *(each.model_dump(include={"length", "score", "finished", "winners"}) for each in in_app),
    ]


def _mean_answer(forecast: Forecast, sides: Sequence[Games]) -> Answer | None:
    name = forecast.metric
    old, new = ([game[name] for game in games if game[name] is not None] for games in sides)
    if not old or not new:
        return None
    before, after = mean_estimate(old), mean_estimate(new)
    change = after.mean - before.mean
    difference = welch_difference(old, new) or Estimate(change, change, change)
    was, now = figures([before.mean, after.mean])
    moved = (
        f"games went from {was} to {now} {forecast.unit}s"
        if name == "length"
        else f"the score went from {was} to {now}"
    )
    sentence = f"With people, {moved} ({counted(len(old), 'game')} before, {len(new):,} after)."
    matters, games = max(SMALL_PART * abs(before.mean), SMALL_COUNT), min(len(old), len(new))
    return derived_answer(
        name, forecast.concern.name, (before, after, difference), matters, games, sentence, False
    )


def _share_answer(forecast: Forecast, sides: Sequence[Games]) -> Answer:
    def counts(game: Mapping[str, Any]) -> bool:
        return len(set(game["winners"])) > 1 if forecast.metric == "ties" else not game["finished"]

    tallies = [(sum(map(counts, games)), len(games)) for games in sides]
    before, after = (share_estimate(*each) for each in tallies)
    change = after.mean - before.mean
    # Newcombe's way to join two intervals of shares.
    low = change - math.hypot(after.mean - after.low, before.high - before.mean)
    high = change + math.hypot(after.high - after.mean, before.mean - before.low)
    name, (was, now) = forecast.concern.name, (out_of(*each) for each in tallies)
    sentence = f"With people, {name.lower()} went from {was} to {now}."
    estimates = before, after, Estimate(change, low, high)
    return derived_answer(forecast.metric, name, estimates, SMALL_SHARE, min(map(len, sides)), sentence)


def _fairness_answer(sides: Sequence[Games]) -> Answer | None:
    wins = []
    for games in sides:
        seats = max(seat for game in games for seat in (game.get("players") or 2, *game["winners"]))
        shares = [(set(game["winners"]), 1 / len(set(game["winners"]))) for game in games if game["winners"]]
        wins.append([sum(part for won, part in shares if seat + 1 in won) for seat in range(seats)])
    fair = [[1 / len(each)] * len(each) for each in wins]
    return fairness_answer(wins, fair, round(min(map(sum, wins))))
