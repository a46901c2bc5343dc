"""The margin's totals: a draft's games beside those of the version before, allowing for luck."""

import math

import numpy as np

from playtest_engine.experiments.estimates import ALPHA, MIN_GAMES, t_quantile
from playtest_engine.experiments.metrics import Games, Numbers
from playtest_engine.game import Json
from playtest_engine.language.editing.samples import Sample
from playtest_engine.rows import Column


def totals(now: Sample, before: Sample | None) -> Json:
    """Each row has a `label`, `now`, and if there is one to compare with, `before` and a `change`.

    A change is `up`, `down`, `none` (every game was the same), `unclear` or `too-few`.
    """
    if before is None or before.status != "played":
        rows = [_row(label, values) for label, values in _measures(now, len(now.rows)).items()]
        return {"rows": _without_empty(rows), "compared_games": 0}
    # The same seeds on both sides, so that luck mostly cancels.
    games = min(len(now.rows), len(before.rows))
    new, old = _measures(now, games), _measures(before, games)
    rows = []
    for label, values in new.items():
        rows.append(_row(label, values))
        if label in old and (now.seats == before.seats or not label.startswith("Seat")):
            rows[-1] |= {"before": float(old[label].mean()), "change": _change(values - old[label], len(new))}
    return {"rows": _without_empty(rows), "compared_games": games, "seats_before": before.seats}


def _measures(sample: Sample, count: int) -> dict[str, Numbers]:
    games = Games(sample.rows[:count], 0, sample.seats, False)
    wins = {f"Seat {seat + 1} wins": each for seat, each in enumerate(games.wins)}
    scores, kept = games.scores()
    return {
        f"Length in {sample.unit}s": games.columns[Column.LENGTH],
        **({"Score": np.asarray(scores, np.float64)} if np.all(kept) else {}),
        **(wins if sample.seats > 1 else {"Games won": games.wins[0]}),
        "Ties": games.ties.astype(np.float64),
        "Did not finish": 1 - games.columns[Column.FINISHED],
    }


def _row(label: str, values: Numbers) -> Json:
    return {"label": label, "now": float(values.mean()), "share": not label.startswith(("Length", "Score"))}


def _without_empty(rows: list[Json]) -> list[Json]:
    rare = ("Ties", "Did not finish")
    return [row for row in rows if row["label"] not in rare or row["now"] or row.get("before")]


def _change(differences: Numbers, questions: int) -> str:
    games = len(differences)
    if games < MIN_GAMES:
        return "too-few"
    if not differences.any():
        return "none"
    # All the rows together raise a false alarm no more often than one would alone.
    reach = t_quantile(games, ALPHA / questions) * float(differences.std(ddof=1)) / math.sqrt(games)
    mean = float(differences.mean())
    return "unclear" if abs(mean) <= reach else "up" if mean > 0 else "down"
