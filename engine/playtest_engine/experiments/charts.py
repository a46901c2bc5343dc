"""The charts, tables and sentences that several kinds of experiment share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from playtest_engine.exhibits import Chart, Grid, Series
from playtest_engine.experiments.estimates import MIN_GAMES, Estimate
from playtest_engine.experiments.histograms import histogram, winner_dots
from playtest_engine.experiments.metrics import BOT, SEAT, Metric
from playtest_engine.experiments.study import Arm, Study
from playtest_engine.experiments.tally import Tally
from playtest_engine.experiments.target_checks import TargetCheck, check_tally
from playtest_engine.figures import figure, out_of
from playtest_engine.options import Settings
from playtest_engine.wording import either

STRUCTURE_NOT_FUN = "Bots measure structure, not fun. Only people can tell you whether the game is enjoyable."
INTERVALS = (
    "Ranges are 95% intervals: 19 times in 20, such a range holds the true figure. The range for length "
    "also allows for rare long games that these games did not include."
)
WHISKERS = "The thin line on each bar shows where the true figure very likely lies."
BAND = "The band shows where the true figure very likely lies."
ENDINGS = {"ties": "Ties", "unfinished": "Unfinished"}

Estimates: TypeAlias = Mapping[str, Mapping[str, Estimate | None]]
"""By version, then by metric."""


def pairs(settings: Settings) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings.items())


def lineup(arm: Arm) -> str:
    if not arm.mixed:
        return f"the {arm.names[0]} bot" if len(arm.bots) == 1 else f"{arm.names[0]} bots"
    return (
        f"the bots {either(arm.names, 'and')}, "
        f"{'taking turns in each seat' if arm.rotate else 'in that order'}"
    )


def shown(tally: Tally, metric: Metric) -> str:
    estimate = tally.estimate(metric.id)
    if estimate and tally.games < MIN_GAMES and metric.kind == "share":
        return tally.count_of(metric.id)
    return with_range(estimate, tally.games, metric.kind == "share") if estimate else "–"


def with_range(estimate: Estimate, games: int, percent: bool = False) -> str:
    """For a table. From a few games a range says next to nothing, and a share of them is given as a count."""
    if games >= MIN_GAMES:
        return estimate.text(percent)
    return in_a_sentence(estimate, games, percent)


def in_a_sentence(estimate: Estimate, games: int, percent: bool = False) -> str:
    is_counted = percent and games < MIN_GAMES
    return out_of(estimate.mean * games, games) if is_counted else figure(estimate.mean, percent)


def series(name: str, estimates: Sequence[Estimate | None]) -> Series:
    values, low, high = (
        [each.json()[end] if each else None for each in estimates] for end in ("mean", "low", "high")
    )
    return Series(name=name, values=values, low=low, high=high)


def every_metric(tallies: Sequence[Tally]) -> list[Metric]:
    return list({metric.id: metric for tally in tallies for metric in tally.measured()}.values())


def telling(metrics: Sequence[Metric], tallies: Sequence[Tally]) -> list[Metric]:
    """Without a lone player's wins, where to finish is to win and they only repeat the unfinished games."""
    repeats = all(
        f"{SEAT}2" not in tally.places and tally.total(f"{SEAT}1") + tally.total("unfinished") == tally.games
        for tally in tallies
    )
    return [metric for metric in metrics if not (repeats and metric.id.startswith(SEAT))]


def definitions(metrics: Sequence[Metric]) -> Grid:
    labels: dict[str, str] = {}
    seats = [metric for metric in metrics if metric.id.startswith(SEAT)]
    for metric in metrics:
        label = "A seat’s wins" if metric in seats and seats[1:] else metric.label
        labels.setdefault("A bot’s wins" if metric.id.startswith(BOT) else label, metric.definition)
    return Grid(
        title="What each metric means", header=["Metric", "Definition"], rows=[*map(list, labels.items())]
    )


def target_grids(study: Study, tallies: Mapping[str, Tally]) -> list[Grid]:
    columns = [check_tally(tally, study.request.targets) for tally in tallies.values()]
    rows = [[row[0].text, *(f"{c.value}: {c.verdict}" for c in row)] for row in zip(*columns, strict=True)]
    return [Grid(title="Targets", header=["Target", *tallies], rows=rows)] if rows else []


def target_picture(trials: Mapping[str, Sequence[TargetCheck]]) -> Chart | None:
    """Each patch's figure for the target that the first, which is no patch, misses most."""
    first = next(iter(trials.values()))
    if not first:
        return None
    n = max(range(len(first)), key=lambda n: first[n].miss)
    return Chart(
        id="target",
        kind="bars",
        title=f"The target. {first[n].text}",
        x=list(trials),
        series=[series(first[n].text, [checks[n].estimate for checks in trials.values()])],
        percent=first[n].percent,
        compact=True,
    )


def gap_grids(tallies: Mapping[str, Tally]) -> list[Grid]:
    """Each version's own, since a line's number means nothing in another text."""
    rows = [
        [name, str(gap.line), gap.text][len(tallies) == 1 :]
        for name, tally in tallies.items()
        for gap in tally.lines.gaps()
    ]
    header = ["Version", "Line", "Gap"][len(tallies) == 1 :]
    return [Grid(title="Gaps in the rules", header=header, rows=rows)] if rows else []


def main_charts(study: Study, tallies: Mapping[str, Tally], own: bool = False) -> list[Chart]:
    """Length, score, wins and endings, a series for each tally. `own` adds the game's own measures."""
    metrics, unit = every_metric(list(tallies.values())), study.game.about.unit
    lengths = {name: tally.lengths.counts for name, tally in tallies.items()}
    charts = [histogram("length", "How long games last", f"Length in {unit}s", lengths)]
    if any(tally.scores.counts for tally in tallies.values()):
        charts.append(
            histogram("score", "Final scores", "Score", {n: t.scores.counts for n, t in tallies.items()})
        )
    seats = {m.id: f"Seat {m.id.removeprefix(SEAT)}" for m in metrics if m.id.startswith(SEAT)}
    if all(tally.endings for tally in tallies.values()):
        ended = {name: Counter(tally.endings) for name, tally in tallies.items()}
        return [*charts, winner_dots("win_share", len(seats), ended)]
    equal = len({sum(metric in tally.places for metric in seats) for tally in tallies.values()}) == 1
    equal &= len(set(study.game.fair_shares(study.settings))) == 1
    fair = fair_line(list(tallies.values()), len(seats)) if equal else {}
    if len(seats) > 1:
        charts.append(_bars("win_share", "Wins by seat", seats, tallies).model_copy(update=fair))
    if bots := {m.id: m.id.removeprefix(BOT) for m in metrics if m.id.startswith(BOT)}:
        charts.append(
            _bars("bot_share", "Wins by bot, per seat played", bots, tallies).model_copy(update=fair)
        )
    endings = endings_chart(
        {name: {end: tally.estimate(end) for end in ENDINGS} for name, tally in tallies.items()}
    )
    # A lone bar compares nothing, and the headline has its figure.
    if _has_bars(endings) and len(endings.x) * len(endings.series) > 1:
        charts.append(endings)
    for group, kind in dict.fromkeys((m.group, m.kind) for m in metrics if m.group and own):
        members = {m.id: m.label for m in metrics if (m.group, m.kind) == (group, kind)}
        chart = _bars(f"group-{len(charts)}", group, members, tallies)
        share = kind == "share"
        if _has_bars(chart):
            charts.append(
                chart.model_copy(update={"percent": share, "y_label": "Share" if share else "Per game"})
            )
    return charts


def endings_chart(versions: Estimates) -> Chart:
    if any(each.get("ties") for each in versions.values()):
        return _estimate_bars("endings", "Games without a single winner", ENDINGS, versions)
    return _estimate_bars("endings", "Unfinished games", {"unfinished": ENDINGS["unfinished"]}, versions)


def fair_line(tallies: Sequence[Tally], seats: int) -> dict[str, Any]:
    """Unfinished games have no winner, so where there are many the line says what it assumes."""
    many = any((left := tally.estimate("unfinished")) and left.mean > 0.02 for tally in tallies)
    lost = any(tally.lost_by_all() > 0.02 * tally.games for tally in tallies)
    assuming = ", if every game had a winner" if lost else ", if every game finished" * many
    return {"reference": 1 / seats, "reference_label": "Fair share" + assuming}


def _has_bars(chart: Chart) -> bool:
    return any(value for each in chart.series for value in each.values)


def _bars(chart_id: str, title: str, labels: Mapping[str, str], tallies: Mapping[str, Tally]) -> Chart:
    found = {name: {metric: tally.estimate(metric) for metric in labels} for name, tally in tallies.items()}
    return _estimate_bars(chart_id, title, labels, found)


def _estimate_bars(chart_id: str, title: str, labels: Mapping[str, str], versions: Estimates) -> Chart:
    return Chart(
        id=chart_id,
        kind="bars",
        title=title,
        caption=WHISKERS,
        y_label="Share of games",
        x=list(labels.values()),
        series=[series(name, [each.get(metric) for metric in labels]) for name, each in versions.items()],
        percent=True,
    )
