"""Explore: how the lead moves, what winners do, and how long a player waits.

It follows every move of its games, so it plays far fewer than the other kinds, and slows none of them.
"""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Chart, Exhibit, Grid
from playtest_engine.experiments import charts, lead_curves, winning_moves
from playtest_engine.experiments.batch_runner import CHUNK_SECONDS, BatchRunner, Progress
from playtest_engine.experiments.estimates import MIN_GAMES, Estimate
from playtest_engine.experiments.histograms import histogram, quantile
from playtest_engine.experiments.study import Batch, Study
from playtest_engine.experiments.walks import Walk
from playtest_engine.figures import figure, figures
from playtest_engine.game import Json
from playtest_engine.wording import counted

USUAL_GAMES = 1_000
USUAL_MOVES = 30_000
"""Unless a number of games is asked for, it stops at whichever of these two comes first."""
MAX_GAMES = 5_000
CHUNK_MOVES = 1_000
MAX_PICTURED = 6
NOT_CAUSE = "This does not show that a move causes a win: a player who is ahead may just get to make it more."
METHOD = (
    "Games are ranked by the average size of the lead, and the typical game is from the middle. Only 1 game "
    "in 20 is closer than the close one, or has its winner further ahead than in the lopsided one. "
    "A move counts as a share of its "
    "player's own moves, because winners may make more moves. Each game gives one figure, and the 95% ranges "
    "are widened (Bonferroni) for the number of moves compared. In a wait, moves made at once count as one, "
    "and a forced move is no decision."
)


@dataclass
class _Part:
    sentence: str
    summary: Json = field(default_factory=dict)
    chart: Chart | None = None
    grids: list[Grid] = field(default_factory=list)


def batches(study: Study) -> list[Batch]:
    arm = study.variant_arms()[0]
    games = study.request.games or min(study.games_for(arm), USUAL_GAMES)
    if games > MAX_GAMES:
        raise LabError(f"Explore follows every move, so it plays at most {MAX_GAMES:,} games.")
    return [Batch([arm], games)]


def run(study: Study, runner: BatchRunner) -> tuple[Json, Exhibit]:
    [batch] = batches(study)
    arm, size = batch.arms[0], max(1, int(CHUNK_SECONDS / max(study.cost(*batch.arms), 1e-9)))
    walks: list[Walk] = []
    moves, done = 0, 0.0
    while done < 1:
        chunk = runner.workers.walk(arm, len(walks), min(size, batch.games - len(walks)), CHUNK_MOVES)
        walks, moves = walks + chunk, moves + sum(each.size for each in chunk)
        spent = 0 if study.request.games else min(moves / USUAL_MOVES, len(walks) / MIN_GAMES)
        done = min(1, max(len(walks) / batch.games, spent))
        runner.watch(Progress(done, len(walks), "Following every move"))
    return report(study, batch, walks)


def report(study: Study, batch: Batch, walks: Sequence[Walk]) -> tuple[Json, Exhibit]:
    arm, unit = batch.arms[0], study.game.about.unit
    parts = [_lead(walks, unit), _winners(walks), _waiting(walks, study.request.timed, unit)]
    # Each picture is followed by its own sentence, and the first sentence opens the result.
    drawn = [part for part in parts if part.chart]
    first = (drawn or parts)[0]
    pictures = [
        chart if part is first else chart.model_copy(update={"finding": part.sentence})
        for part in drawn
        if (chart := part.chart)
    ]
    summary: Json = {
        "games": len(walks),
        "label": arm.label,
        "unit": unit,
        "bots": arm.names,
        "seed": arm.seed,
    }
    for part in parts:
        summary |= part.summary
    return summary, Exhibit(
        title=f"Inside the games of {arm.label}",
        headline=first.sentence,
        points=[part.sentence for part in parts if part is not first and not part.chart],
        unfolded=len(pictures),
        charts=pictures,
        grids=[grid for part in parts for grid in part.grids],
        notes=[charts.STRUCTURE_NOT_FUN],
        method=f"{counted(len(walks), 'game')} played by {charts.lineup(arm)}, with seed {arm.seed}. "
        + METHOD,
    )


def _lead(walks: Sequence[Walk], unit: str) -> _Part:
    games = lead_curves.chosen_games(walks)
    if not games:
        return _Part(
            "These games do not show who is ahead, so there is no picture of the lead.", {"examples": []}
        )
    chart = lead_curves.lead_chart(games, unit)
    name, typical = next(iter(games.items()))
    curve, which = lead_curves.curve(typical), "a typical game" if name == "Typical" else name.lower()
    length = counted(typical.outcome.length, unit)
    if chart.reference is None:
        sentence = (
            f"{which.capitalize()} lasts {length}, and its line ends at {figure([*curve.values()][-1])}."
        )
    else:
        level = [at for at, lead in curve.items() if lead <= 0]
        since = next((at for at in curve if at > max(level, default=-1)), None)
        sentence = f"In {which} of {length}, the winner " + (
            "takes the lead only at the end."
            if since is None or since >= typical.outcome.length
            else f"takes the lead after {counted(since, unit)}, and keeps it."
            if since
            else "leads from the start."
        )
    curves = {name: [*map(list, lead_curves.curve(each).items())] for name, each in games.items()}
    return _Part(
        sentence, {"examples": [each.model_dump() for each in chart.replays], "leads": curves}, chart
    )


def _winners(walks: Sequence[Walk]) -> _Part:
    uses = winning_moves.uses(walks)
    good, bad = uses.sides
    listed = [
        {"move": each.move, "games": each.games, "clear": each.is_clear, **each.difference.json()}
        | {"winners": round(each.winners, 12), "losers": round(each.losers, 12)}
        for each in uses.found
    ]
    if not uses.found:
        why = (
            "all players make the same moves, or no move comes up often"
            if uses.games
            else f"that takes at least {MIN_GAMES} games with both"
        )
        return _Part(f"The moves of {good} and {bad} cannot be compared, because {why}.", {"moves": listed})
    top, shown = uses.found[0], uses.found[:MAX_PICTURED]
    sentence = f"In {counted(uses.games, 'game')}, {good} made no move clearly more or less often than {bad}."
    if top.is_clear:
        ours, theirs = figures([top.winners, top.losers], percent=True)
        sentence = f"“{top.move}” was {ours} of the moves of {good}, and {theirs} of the moves of {bad}."
    shown.sort(key=lambda each: -each.difference.mean)
    chart = Chart(
        id="winners",
        kind="bars",
        title=f"What {good} did more than {bad}",
        caption=f"{NOT_CAUSE} A thin line that crosses zero means that the difference could be chance.",
        y_label=f"← {bad} | {good} →",
        x=[each.move for each in shown],
        series=[charts.series("Difference in share of moves", [each.difference for each in shown])],
        percent=True,
        reference=0,
        compact=True,
    )
    rows = [
        [
            each.move,
            *figures([each.winners, each.losers], percent=True),
            each.difference.text(percent=True, signed=True),
            "clear" if each.is_clear else "could be chance",
        ]
        for each in uses.found
    ]
    header = ["Move", good.capitalize(), bad.capitalize(), "Difference", "Verdict"]
    caption = (
        f"Each move as a share of a player’s own moves. Those made in under {MIN_GAMES} games are left out."
    )
    return _Part(
        sentence,
        {"moves": listed},
        chart,
        [Grid(title="Every move", header=header, rows=rows, caption=caption)],
    )


def _waiting(walks: Sequence[Walk], timed: Sequence[tuple[float, float]], unit: str) -> _Part:
    length = statistics.fmean(each.outcome.length for each in walks)
    waits = (
        Counter(float(wait) for each in walks for wait in each.waits)
        if len(walks[0].moves) > 1
        else Counter()
    )
    # As the metric has it: a game in which nobody waits counts as one wait of no moves.
    mean = sum(wait * n for wait, n in waits.items()) / sum(max(len(each.waits), 1) for each in walks)
    summary: Json = {"waiting": {"mean": round(mean, 12), "longest": max(waits, default=0)}}
    sentences = ["Nobody waits for a decision."] * (len(walks[0].moves) > 1)
    if waits:
        long = quantile(waits, 0.9)
        sentences = [f"A player waits about {counted(round(mean, 1), 'move')} between decisions."]
        sentences += [f"One wait in ten is {long:,g} moves or more."] * (long >= mean + 1)
    if timed:
        paces = [minutes / played for played, minutes in timed]
        minutes = Estimate(*(pace * length for pace in (statistics.median(paces), min(paces), max(paces))))
        seconds = 60 * minutes.mean * mean / (statistics.fmean(each.steps for each in walks) or 1)
        summary["minutes"] = minutes.json() | {"timed_games": len(timed), "wait_seconds": round(seconds, 6)}
        low, high = (_time(60 * each) for each in (minutes.low, minutes.high))
        sentences.append(
            f"At the pace of {counted(len(timed), 'game')} that people played, a game takes about "
            f"{_time(60 * minutes.mean)}"
            + f" ({low} at their quickest, {high} at their slowest)" * (low != high)
            + f", and a wait about {_time(seconds)}" * bool(waits)
            + "."
        )
    else:
        sentences.append("To see this in minutes, first finish or record a game with only people in it.")
    if not waits:
        return _Part(" ".join(sentences), summary)
    title = "How long a player waits"
    if len(walks) < MIN_GAMES:
        means = Counter(round(statistics.fmean(each.waits or [0]), 1) for each in walks)
        chart = histogram("waiting", title, "Average moves between decisions", {"Games": means})
    else:
        # Waits, not games, so even a few of them are no dots.
        many = {wait: float(n * MIN_GAMES) for wait, n in waits.items()}
        chart = histogram("waiting", title, "Moves between two decisions", {"Waits": many})
        caption = chart.caption.replace("few games", "few waits")
        chart = chart.model_copy(update={"y_label": "Share of waits", "caption": caption})
    return _Part(" ".join(sentences), summary, chart)


def _time(seconds: float) -> str:
    return (
        counted(max(round(seconds), 1), "second") if seconds < 90 else counted(round(seconds / 60), "minute")
    )
