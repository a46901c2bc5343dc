"""What would show a bug, and a prediction as it is made and stored."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.experiments.concerns import Concern, concern_named, concerns_for
from playtest_engine.experiments.forecasts import Forecast
from playtest_engine.game import Game
from playtest_engine.options import Settings
from playtest_lab.classroom.journal.rules import RulesVersion, as_played_today, available_game

PEOPLE = "people"
"""In place of a concern's id, for what no figure shows."""
PEOPLE_NAME = "Only people can tell"
SUGGESTED = {
    "unclear rule": (),
    "missing rule": ("gaps",),
    "balance": ("fairness", "luck", "score"),
    "pacing": ("length",),
    "loophole": (),
    "dead end": ("unfinished",),
    "not fun": ("choices",),
}
"""For each kind of bug, the first of these that its game can measure."""


@dataclass(frozen=True)
class Prediction:
    reason: str
    """The student's own words. Without a forecast, they are the whole prediction."""
    forecast: Forecast | None = None


def prediction_fields(given: str | Prediction) -> dict[str, Any]:
    """The fields of a patch that hold it."""
    made = Prediction(given) if isinstance(given, str) else given
    if made.forecast and not made.reason.strip():
        raise LabError("Say why you expect that. One short sentence is enough.")
    return {"prediction": made.reason, "forecast": made.forecast and made.forecast.model_dump(mode="json")}


def whole_prediction(patch: Mapping[str, Any]) -> str:
    """A stored patch's taps and reason, as one text."""
    if not patch.get("forecast"):
        return str(patch["prediction"])
    words = Forecast.model_validate(patch["forecast"]).words
    return f"{words[0].upper()}{words[1:]}. {patch['prediction']}"


def game_concerns(game: Game | None, settings: Settings) -> dict[str, Concern]:
    try:
        return concerns_for(game, settings)
    except LabError:  # A student's game may no longer accept these settings.
        return concerns_for(None, {})


def version_concerns(version: RulesVersion) -> dict[str, Concern]:
    game = available_game(version.game)
    return game_concerns(game, as_played_today(version, game).settings if game else {})


def suggested_metric(kind: str, offered: Collection[str]) -> str:
    return next((each for each in SUGGESTED.get(kind, ()) if each in offered), PEOPLE)


def bug_metrics(game: Game | None) -> dict[str, Any]:
    """For the bug form at a table: each id with its name, and the one that each kind suggests."""
    offered = game_concerns(game, game.settings() if game else {})
    return {
        "metrics": [*([each.id, each.name] for each in offered.values()), [PEOPLE, PEOPLE_NAME]],
        "suggested": {kind: suggested_metric(kind, offered) for kind in SUGGESTED},
    }


def metric_name(metric: str) -> str:
    return PEOPLE_NAME if metric == PEOPLE else concern_named(metric).name
