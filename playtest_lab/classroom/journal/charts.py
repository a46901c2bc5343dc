"""What people said and what happened at real tables, by version, with the intervals that bots' games get."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from playtest_engine.exhibits import PALETTE, Chart, Exhibit, Grid
from playtest_engine.experiments.charts import WHISKERS, series, with_range
from playtest_engine.experiments.estimates import MIN_GAMES, Estimate, mean_estimate, share_estimate
from playtest_engine.experiments.histograms import dot_chart, ending, length_histogram, winner_dots
from playtest_engine.figures import figure, figures
from playtest_engine.wording import counted, shorten
from playtest_lab.classroom.journal.fields import QUESTIONS
from playtest_lab.classroom.journal.people_answers import welch_difference
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.snapshot import Results, Survey
from playtest_lab.classroom.link_room import OUTSIDE

Games = Sequence[Mapping[str, Any]]
MAX_CHARTED = len(PALETTE)
MAX_DOTTED = 3
"""Versions in a survey's chart of dots, which has a row for each question of each."""
NOTHING = "–"


def answered_on(number: int, survey: Survey) -> str:
    """`v2 (another group)`. A lone student's group bears their name, which erasure could not find here."""
    source = OUTSIDE if survey.from_group == OUTSIDE else "another group"
    return f"v{number} ({source})" if survey.from_group else f"v{number}"


def outside_note(surveys: Sequence[Survey]) -> list[str]:
    count = sum(each.from_group == OUTSIDE for each in surveys)
    return [f"Answers from {OUTSIDE}: {count} of {len(surveys)}."] if count else []


def survey_exhibit(versions: Sequence[RulesVersion], surveys: Sequence[Survey]) -> Exhibit | None:
    answers: dict[str, list[Survey]] = defaultdict(list)
    for survey in surveys:
        if survey.ratings:
            answers[survey.version_id].append(survey)
    rated = [each for each in versions if each.id in answers]
    if not rated:
        return None
    means = {
        scale: [_mean([s.ratings[scale] for s in answers[v.id] if scale in s.ratings], 1, 5) for v in rated]
        for scale in QUESTIONS
    }
    latest = {scale: each[-1].mean for scale, each in means.items() if each[-1]}
    weakest, strongest = min(latest, key=latest.__getitem__), max(latest, key=latest.__getitem__)
    spread = (
        f"highest for {strongest} ({latest[strongest]:.1f} of 5) "
        f"and lowest for {weakest} ({latest[weakest]:.1f})"
    )
    if latest[weakest] == latest[strongest]:
        spread = f"{latest[weakest]:.1f} of 5 on every question answered"
    many = [n for n, each in enumerate(rated) if len(answers[each.id]) >= MIN_GAMES][-MAX_CHARTED:]
    few = {_name(each): answers[each.id] for each in rated if len(answers[each.id]) < MIN_GAMES}
    chart = Chart(
        id="survey",
        kind="bars",
        title="Survey answers by version",
        caption=f"Average agreement, from 1 to 5. {WHISKERS}",
        y_label="Agreement (1 to 5)",
        x=[_name(rated[n]) for n in many],
        series=[series(scale.capitalize(), [each[n] for n in many]) for scale, each in means.items()],
    )
    rows = [
        [
            _name(version),
            str(len(answers[version.id])),
            *(_text(each[n], len(answers[version.id])) for each in means.values()),
        ]
        for n, version in enumerate(rated)
    ]
    drawn = [chart] * bool(many) + [_survey_dots(few)] * bool(few)
    return Exhibit(
        title="What players said",
        headline=f"Players rate v{rated[-1].number} {spread}, "
        f"in {counted(len(answers[rated[-1].id]), 'answer')}.",
        charts=drawn[::-1] if _name(rated[-1]) in few else drawn,
        unfolded=len(drawn),
        grids=[Grid(header=["Version", "Answers", *map(str.capitalize, QUESTIONS)], rows=rows)],
        notes=[f"With under {MIN_GAMES} answers for a version, read a difference as a hint."] * bool(few)
        + outside_note([each for each in surveys if each.ratings]),
        method="Players rate each statement from 1 (not at all) to 5 (completely). "
        + " ".join(f"{scale.capitalize()}: “{question}”" for scale, question in QUESTIONS.items())
        + (
            " Intervals are Student's t, cut to the scale. They treat answers as independent, which those"
            " from one table or one person are not quite."
        )
        * bool(many),
    )


def _survey_dots(answers: Mapping[str, Sequence[Survey]]) -> Chart:
    shown = list(answers.items())[-MAX_DOTTED:]
    counts = {
        scale.capitalize() + f", {name}" * (len(shown) > 1): given
        for scale in QUESTIONS
        for name, surveys in shown
        if (given := Counter(str(each.ratings[scale]) for each in surveys if scale in each.ratings))
    }
    title = "Survey answers" + (f" for {shown[0][0]}" if len(shown) == 1 else "")
    scale = "1 is not at all, 5 is completely"
    return dot_chart("survey-dots", title, [*"12345"], counts, scale, "Each dot is one answer.")


def results_summary(games: Games, unit: str) -> str:
    parts = [f"{counted(len(games), 'game')} at a real table"]
    for name, noun in (("length", unit), ("minutes", "minute")):
        if values := _values(games, name):
            average = counted(round(statistics.fmean(values), 1), noun)
            parts.append(average + (" on average" if len(values) > 1 else ""))
    if unfinished := sum(not game["finished"] for game in games):
        parts.append(f"{unfinished} unfinished" if len(games) > 1 else "unfinished")
    elif len(games) == 1 and (winners := games[0]["winners"]):
        parts.append(
            "won" if games[0]["players"] == 1 else "won by seat " + " and seat ".join(map(str, winners))
        )
    return ", ".join(parts) + "."


def results_exhibit(
    versions: Sequence[RulesVersion], results: Sequence[Results], unit: str
) -> Exhibit | None:
    by_id: dict[str, list[Mapping[str, Any]]] = defaultdict(list)
    for each in results:
        by_id[each.version_id] += each.games
    played = [each for each in versions if each.id in by_id]
    if not played:
        return None
    every = {_name(each): by_id[each.id] for each in played}
    charted = dict(list(every.items())[-MAX_CHARTED:])
    many = {name: games for name, games in charted.items() if len(games) >= MIN_GAMES}
    charts = [
        _histogram(charted, "length", unit),
        _histogram(charted, "minutes", "minute"),
        _winner_dots({name: games for name, games in charted.items() if name not in many}),
        _seat_chart(many),
        _endings_chart(many),
    ]
    columns = {f"Length in {unit}s": "length", "Minutes": "minutes", "Score": "score"}
    columns = {
        title: name for title, name in columns.items() if any(_values(g, name) for g in every.values())
    }
    endings = _ending_names(every)
    rows = [
        [name, str(len(games))]
        + [
            _text(_mean(_values(games, each), -math.inf if each == "score" else 0), len(_values(games, each)))
            for each in columns.values()
        ]
        + [with_range(_endings(games)[each], len(games), percent=True) for each in endings]
        for name, games in every.items()
    ]
    few = min(map(len, every.values())) < MIN_GAMES
    return Exhibit(
        title="Games at a real table",
        headline=_headline(played, by_id, unit),
        charts=[chart for chart in charts if chart],
        grids=[Grid(header=["Version", "Games", *columns, *endings], rows=rows)],
        notes=[f"With under {MIN_GAMES} games of a version, read a difference as a hint."] if few else [],
        method=f"From {MIN_GAMES} games on, each figure has its 95% interval:"
        " Student's t for means, Welch's for a difference, and"
        " Clopper-Pearson for shares. Each of k winners gets 1/k of a win. A seat's share leaves out games"
        " that had no such seat, and finished games with no winner recorded.",
    )


def _headline(played: Sequence[RulesVersion], games: Mapping[str, Games], unit: str) -> str:
    last = played[-1]
    before = next((each for each in played if each.id == last.parent_id), played[max(0, len(played) - 2)])
    for name, noun in (("length", unit), ("minutes", "minute")):
        old, new = _values(games[before.id], name), _values(games[last.id], name)
        if before != last and old and new:
            was, now = figures([statistics.fmean(old), statistics.fmean(new)])
            change = welch_difference(old, new)
            doubt = " That could be chance." * (change is None or change.low <= 0 <= change.high)
            return (
                f"Games went from {was} {noun}s in v{before.number} ({counted(len(old), 'game')}) "
                f"to {now} in v{last.number} ({counted(len(new), 'game')}).{doubt}"
            )
        if len(new) > 1:
            mean = figure(statistics.fmean(new))
            return f"{counted(len(new), 'game')} of v{last.number} lasted {mean} {noun}s on average."
    return f"v{last.number}: {results_summary(games[last.id], unit)}"


def _histogram(charted: Mapping[str, Games], name: str, unit: str) -> Chart | None:
    lengths = {label: values for label, games in charted.items() if (values := _values(games, name))}
    if not lengths:
        return None
    chart = length_histogram(lengths, unit, "Games played at a real table, unfinished ones included.")
    return chart if name == "length" else chart.model_copy(update={"id": name, "title": "Time at the table"})


def _winner_dots(charted: Mapping[str, Games]) -> Chart | None:
    """Without the finished games whose winner nobody wrote down."""
    seats, endings = _most_seats(charted), {}
    for name, games in charted.items():
        known = [(sorted({seat - 1 for seat in g["winners"]}), g["finished"]) for g in games]
        if ended := Counter(ending(won, over, True, seats) for won, over in known if won or not over):
            endings[name] = ended
    return winner_dots("winners", seats, endings) if endings else None


def _seat_chart(charted: Mapping[str, Games]) -> Chart | None:
    every = [game for games in charted.values() for game in games]
    seats = range(1, _most_seats(charted) + 1)
    if len(seats) < 2 or not any(game["winners"] for game in every):
        return None
    sizes = {game["players"] for game in every}
    return Chart(
        id="seats",
        kind="bars",
        title="Wins by seat",
        caption=f"Seat 1 moves first. {WHISKERS}",
        y_label="Share of wins",
        x=[f"Seat {seat}" for seat in seats],
        series=[series(name, [_win_share(games, seat) for seat in seats]) for name, games in charted.items()],
        percent=True,
        reference=1 / len(seats) if sizes == {len(seats)} else None,
        reference_label="Fair share",
    )


def _win_share(games: Games, seat: int) -> Estimate | None:
    known = [g for g in games if (g["winners"] or not g["finished"]) and (g["players"] or seat) >= seat]
    wins = sum(1 / len(set(game["winners"])) for game in known if seat in game["winners"])
    return share_estimate(wins, len(known)) if known else None


def _most_seats(versions: Mapping[str, Games]) -> int:
    every = [game for games in versions.values() for game in games]
    return max((seat for game in every for seat in (game["players"] or 1, *game["winners"])), default=1)


def _ending_names(versions: Mapping[str, Games]) -> list[str]:
    return ["Ties", "Unfinished"] if _most_seats(versions) > 1 else ["Unfinished"]


def _endings(games: Games) -> dict[str, Estimate]:
    ties = sum(len(set(game["winners"])) > 1 for game in games)
    unfinished = sum(not game["finished"] for game in games)
    return {"Ties": share_estimate(ties, len(games)), "Unfinished": share_estimate(unfinished, len(games))}


def _endings_chart(charted: Mapping[str, Games]) -> Chart | None:
    endings = _ending_names(charted)
    shares = {name: [_endings(games)[each] for each in endings] for name, games in charted.items()}
    if not any(share.mean for each in shares.values() for share in each):
        return None
    return Chart(
        id="endings",
        kind="bars",
        title="Ties and unfinished games" if "Ties" in endings else "Unfinished games",
        caption=WHISKERS,
        y_label="Share of games",
        x=endings,
        series=[series(name, each) for name, each in shares.items()],
        percent=True,
    )


def _values(games: Games, name: str) -> list[float]:
    return [game[name] for game in games if game[name] is not None]


def _mean(values: Sequence[float], least: float, most: float = math.inf) -> Estimate | None:
    if not values:
        return None
    estimate = mean_estimate(values)
    return replace(estimate, low=max(least, estimate.low), high=min(most, estimate.high))


def _text(estimate: Estimate | None, count: int) -> str:
    return with_range(estimate, count) if estimate else NOTHING


def _name(version: RulesVersion) -> str:
    return shorten(version.name, 24)
