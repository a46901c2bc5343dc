"""Sweep: one or two options or bot parameters, over chosen values."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Chart, Exhibit, Grid
from playtest_engine.experiments import charts, qualifiers, simulate
from playtest_engine.experiments.batch_runner import Tallies
from playtest_engine.experiments.estimates import MIN_GAMES, Estimate
from playtest_engine.experiments.histograms import dot_chart
from playtest_engine.experiments.metrics import GAP, SEAT
from playtest_engine.experiments.study import Arm, Batch, Study
from playtest_engine.experiments.tally import Tally
from playtest_engine.experiments.target_checks import find_metric
from playtest_engine.figures import figures, out_of
from playtest_engine.game import Game, Json
from playtest_engine.options import Option, Settings, Value, unknown
from playtest_engine.wording import counted, either, in_words

MAX_POINTS = 2_500
WHOLE_SECONDS = 20.0
MAX_DOTTED = 16


def sweepable(game: Game, bots: Sequence[str]) -> dict[str, Option]:
    """The game's options, and these bots' parameters: `attention`, or one bot's `distracted:attention`."""
    found = dict(game.options)
    for bot in dict.fromkeys(name.partition(":")[0] for name in bots or [game.about.default_bot]):
        for name, parameter in game.bots[bot].parameters.items() if bot in game.bots else ():
            found.setdefault(name, parameter)
            found[f"{bot}:{name}"] = parameter
    return found


def checked_values(study: Study) -> dict[str, list[Value]]:
    vary, known = study.request.vary, sweepable(study.game, study.request.bots)
    if not 1 <= len(vary) <= 2 or not all(vary.values()):
        raise LabError("A sweep varies one or two things, each written as NAME=V1,V2.")
    for name in vary.keys() - known.keys():
        owners = [bot for bot in study.game.bots if name in sweepable(study.game, [bot])]
        if owners:
            raise LabError(f"{name} belongs to the bot {either(owners)}, so name such a bot for the sweep.")
        raise unknown(f"{study.game.about.title} and these bots have nothing called", name, known)
    if (points := math.prod(map(len, vary.values()))) > MAX_POINTS:
        raise LabError(f"That sweep has {points:,} points, and the limit is {MAX_POINTS:,}.")
    values = {name: list(dict.fromkeys(map(known[name].read, given))) for name, given in vary.items()}
    return {name: each if known[name].kind == "choice" else sorted(each) for name, each in values.items()}


def batches(study: Study) -> list[Batch]:
    arms = [arm for _, arm in _points(study)]
    games = study.games(*arms, seconds=WHOLE_SECONDS)
    return [Batch([arm], games, f"Playing {arm.label}") for arm in arms]


def metric_id(study: Study) -> str:
    widest = max((arm for _, arm in _points(study)), key=lambda arm: len(arm.bots))
    return find_metric(study.game, widest.settings, study.request.metric, widest.names).id


def _points(study: Study) -> list[tuple[Settings, Arm]]:
    vary, options = study.request.vary, study.game.options
    points, refusals = [], []
    for values in itertools.product(*vary.values()):
        point = dict(zip(vary, values, strict=True))
        try:
            settings = study.game.settings(
                options=study.settings | {k: v for k, v in point.items() if k in options}
            )
            arm = study.arm(f"the rules where {_setting(point, point.values())}", settings)
        except LabError as refusal:
            refusals.append(refusal)
            continue
        bots = []
        for bot in arm.bots:
            declared = {} if bot.function else study.game.bots[bot.name].parameters
            written = {
                key: name for name in declared for key in (name, f"{bot.name}:{name}") if key not in options
            }
            bots.append(
                replace(bot, values=bot.values | {written[k]: v for k, v in point.items() if k in written})
            )
        points.append((point, replace(arm, bots=bots)))
    # Two options may have values that cannot go together. With one option, such a value is a mistake.
    if refusals and (len(vary) == 1 or not points):
        raise refusals[0]
    return points


def report(study: Study, plan: list[Batch], tallies: Tallies) -> tuple[Json, Exhibit]:
    request, points = study.request, []
    for (point, _), (tally,) in zip(_points(study), tallies, strict=False):
        metrics = simulate.metric_table(tally, defined=False)
        points.append(
            {
                "values": point,
                "games": tally.games,
                **simulate.headline_estimates(metrics),
                "metrics": metrics,
                **({"each_game": _each_game(tally)} if tally.games < MIN_GAMES else {}),
            }
        )
    summary = {
        "games": plan[0].games,
        "vary": request.vary,
        "points": points,
        "definitions": {m.id: m.definition for m in charts.every_metric([tally for (tally,) in tallies])},
    }
    impossible = math.prod(map(len, request.vary.values())) - len(plan)
    notes = [f"Left blank: {counted(impossible, 'combination')} that cannot work."] if impossible else []
    first = study.arm("", plan[0].arms[0].settings)
    exhibit = Exhibit(
        title=f"Sweep of {_names(request.vary)}",
        headline="",
        notes=[*notes, charts.STRUCTURE_NOT_FUN],
        method=f"{counted(plan[0].games, 'game')} at each point, "
        f"starting from {request.variants[0].label}, "
        f"played by {charts.lineup(first)}, with seed {request.seed}. {charts.INTERVALS}",
    )
    return summary, with_metric(exhibit, summary, request.metric)


def _each_game(tally: Tally) -> Json:
    """For a few games: by metric, each value and how many games had it."""
    found: Json = {"length": [*map(list, tally.lengths.counts.items())]}
    if tally.scores.counts:
        found["score"] = [*map(list, tally.scores.counts.items())]
    for name in tally.places:
        if name in ("unfinished", "ties", GAP) or name.startswith(SEAT):
            found[name] = [["Yes", hits := round(tally.total(name))], ["No", tally.games - hits]]
    return found


def _dots(chart: Chart, points: list[Json], metric: str) -> Chart:
    if len(points) > MAX_DOTTED or any(metric not in point.get("each_game", ()) for point in points):
        return chart
    counts = {
        _setting(each["values"], each["values"].values()): dict(each["each_game"][metric]) for each in points
    }
    every = sorted({value for each in counts.values() for value in each})
    return dot_chart(chart.id, chart.title, every, counts, chart.value_label)


def _called(name: str) -> str:
    return in_words(name.replace(":", "’s "))


def _names(names: Iterable[str]) -> str:
    return either([_called(name).lower() for name in names], "and")


def _setting(names: Iterable[str], values: Iterable[object]) -> str:
    pairs = zip(names, values, strict=True)
    return either([f"{_called(name).lower()} is {value}" for name, value in pairs], "and")


def with_metric(exhibit: Exhibit, summary: Json, metric: str) -> Exhibit:
    """A sweep's exhibit, redrawn for any of the metrics in its summary."""
    points = [point for point in summary["points"] if metric in point["metrics"]]
    if not points:
        return exhibit.model_copy(
            update={
                "headline": qualifiers.headline(summary, f"No game had any {metric} to count."),
                "charts": [],
                "grids": [],
            }
        )
    label, percent = (points[0]["metrics"][metric][key] for key in ("label", "percent"))
    (name, values), *second = summary["vary"].items()
    found = {
        tuple(p["values"][key] for key in summary["vary"]): Estimate(
            *(p["metrics"][metric][end] for end in ("mean", "low", "high"))
        )
        for p in points
    }
    if second:
        rows = [
            charts.series(str(row), [found.get((value, row)) for value in values]) for row in second[0][1]
        ]
    else:
        rows = [charts.series(label, [found.get((value,)) for value in values])]
    words = any(isinstance(value, str) for value in values)
    chart = Chart(
        id="sweep",
        kind="heatmap" if second else "bars" if words else "line",
        title=f"{label}, by {_names(summary['vary'])}",
        caption=summary["definitions"][metric]
        + ("" if second else f" {charts.WHISKERS if words else charts.BAND}"),
        x_label=_called(name),
        y_label=_called(second[0][0]) if second else label,
        value_label=label,
        x=[str(value) for value in values] if words or second else values,
        series=rows,
        percent=percent,
    )
    ends = [end(found, key=lambda key: found[key].mean) for end in (min, max)]
    is_counted = percent and all(metric in point.get("each_game", ()) for point in points)

    def worded(keys: Sequence[Any]) -> list[str]:
        means = [found[key].mean for key in keys]
        games = summary["games"]
        return [out_of(mean * games, games) for mean in means] if is_counted else figures(means, percent)

    low, high = (
        f"{value} when {_setting(summary['vary'], key)}"
        for key, value in zip(ends, worded(ends), strict=True)
    )
    headline = f"{label}: from {low}, to {high}."
    if found[ends[0]].high >= found[ends[1]].low:
        headline = f"{label}: no clear difference, from {low}, to {high}."
    table = Grid(
        title="Every point",
        header=[*map(_called, summary["vary"]), f"{label} (95% interval)"],
        rows=[
            [
                *map(str, key),
                estimate.text(percent) if summary["games"] >= MIN_GAMES else worded([key])[0],
            ]
            for key, estimate in found.items()
        ],
    )
    return exhibit.model_copy(
        update={
            "headline": qualifiers.headline(summary, headline),
            "charts": [_dots(chart, points, metric)],
            "grids": [table],
        }
    )
