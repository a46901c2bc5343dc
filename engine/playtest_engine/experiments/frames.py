"""Results as rows: one for each game, or one for each line of a summary."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from playtest_engine.experiments import qualifiers
from playtest_engine.experiments.metrics import Games
from playtest_engine.experiments.study import Arm, Study
from playtest_engine.game import Game, Json
from playtest_engine.rows import FIRST_COUNTER, Column, Rows

if TYPE_CHECKING:
    import pandas as pd

ENDS = ("mean", "low", "high")
CHUNK_GAMES = 20_000


def games_frame(study: Study, cached: Sequence[list[Rows]]) -> "pd.DataFrame":
    """Games that were too many to cache are played again, which gives the same games."""
    import pandas as pd

    request, parts = study.request, []
    for n, arm in enumerate(study.variant_arms()):
        game = study.game_of(arm)
        is_named = request.kind == "compare" or request.variants[n].worded_rules
        named = {"version": arm.label} if is_named else {}
        chunks = (
            [np.concatenate([chunk[n] for chunk in cached])] if cached else _played(game, arm, request.games)
        )
        first = 0
        for rows in chunks:
            parts.append(pd.DataFrame(named | _columns(game, arm, rows, first)))
            first += len(rows)
    return pd.concat(parts, ignore_index=True)


def _played(game: Game, arm: Arm, games: int | None) -> Iterator[Rows]:
    for first in range(0, games or 0, CHUNK_GAMES):
        count = min(CHUNK_GAMES, (games or 0) - first)
        yield game.simulate(arm.settings, arm.bots, arm.seed, first, count, arm.rotate)


def _columns(game: Game, arm: Arm, rows: Rows, first: int) -> dict[str, Any]:
    import pandas as pd

    games, index = Games(rows, first, len(arm.bots), arm.rotate), first + np.arange(len(rows))
    sole = games.winner_count == 1
    seat = games.wins.argmax(axis=0)
    leader = rows[:, Column.HALF_TIME_LEADER].astype(np.int64)
    columns: dict[str, Any] = {
        "game": index,
        "length": rows[:, Column.LENGTH].astype(np.int64),
        "finished": rows[:, Column.FINISHED] > 0,
        "tie": games.ties,
        "winner": pd.arrays.IntegerArray(seat.astype(np.int64) + 1, ~sole),
        "winning_bot": np.where(
            sole, np.array(arm.names, object)[(seat + index * arm.rotate) % len(arm.bots)], np.array(None)
        ),
        **{f"win_share_seat_{n + 1}": wins for n, wins in enumerate(games.wins)},
        **({"score": games.columns[Column.SCORE]} if game.about.keeps_score else {}),
        **{
            c.name.lower(): rows[:, c].astype(np.int64) for c in (Column.MOVES, Column.CHOICES, Column.FORCED)
        },
    }
    if game.has_standing and len(arm.bots) > 1:
        columns["lead_changes"] = rows[:, Column.LEAD_CHANGES].astype(np.int64)
        columns["half_time_leader"] = pd.arrays.IntegerArray(leader + 1, leader < 0)
    lines = game.line_counters(arm.settings)
    if gaps := [column for each in lines if each.kind != "sentence" for column in (each.column, *each.twins)]:
        columns["met_a_gap"] = rows[:, gaps].any(axis=1)
    own = min((each.column - FIRST_COUNTER for each in lines), default=None)
    for n, name in enumerate(game.counter_names[:own]):
        columns[f"own_{name}" if name in columns else name] = games.columns[FIRST_COUNTER + n]
    return columns


def summary_table(kind: str, summary: Json) -> tuple[list[str], list[list[Any]]]:
    """A header and rows of plain numbers and words, for a DataFrame or a CSV file."""
    header, rows = _table(kind, summary)
    notices = [key for key in qualifiers.KEYS if key in summary]
    return header + notices, [row + [summary[key] for key in notices] for row in rows]


def _table(kind: str, summary: Json) -> tuple[list[str], list[list[Any]]]:
    if kind == "diagnose":
        header = ["kind", "title", "text"]
        return header, [[finding[key] for key in header] for finding in summary["findings"]]
    if kind == "explore":
        header = ["move", "games", "winners", "losers", *ENDS, "clear"]
        return header, [[move[key] for key in header] for move in summary["moves"]]
    if kind == "suggest":
        trials = [{"patch": {}, "checks": summary["current"]}, *summary["suggestions"]]
        trials += [summary["closest"]] if summary["closest"] else []
        trials += summary.get("rules", [])
        return ["patch", "target", "value", "met"], [
            [
                trial.get("sentence") or ", ".join(f"{k}={v}" for k, v in trial["patch"].items()),
                check["text"],
                check["value"],
                check["met"],
            ]
            for trial in trials
            for check in trial["checks"]
        ]
    if kind == "sweep":
        metrics = list(summary["definitions"])
        header = [*summary["vary"], "games"]
        names = [f"mean_{name}" if name in header else name for name in metrics]
        return header + [name + end for name in names for end in ("", "_low", "_high")], [
            [*(point["values"][name] for name in summary["vary"]), point["games"]]
            + [point["metrics"].get(name, {}).get(end) for name in metrics for end in ENDS]
            for point in summary["points"]
        ]
    if kind in ("skill", "tournament"):
        header = ["bot", *(["budget"] if kind == "skill" else []), *ENDS]
        return header, [
            [row[key] for key in header] for row in summary.get("ladder") or summary.get("standings", [])
        ]
    compared = ["difference", "difference_low", "difference_high", "verdict"] if kind == "compare" else []
    rows = []
    for version in summary.get("versions", [summary]):
        for name, metric in version["metrics"].items():
            change = version.get("changes", {}).get(name, {})
            rows.append(
                [version["label"], name, *(metric[end] for end in ENDS)]
                + [change.get(key) for key in (*ENDS, "verdict") if compared]
                # A seed is text here, because a spreadsheet would round a long one.
                + [version["games"], str(version["seed"]), ",".join(version["bots"]), metric["definition"]]
            )
    return ["version", "metric", *ENDS, *compared, "games", "seed", "bots", "definition"], rows
