"""Diagnose: a range of bots plays one version, and `findings` looks through the results."""

from collections import Counter
from dataclasses import asdict

from playtest_engine.exhibits import Chart, Exhibit, Grid
from playtest_engine.experiments import charts
from playtest_engine.experiments.batch_runner import Tallies
from playtest_engine.experiments.findings import Played, findings_from, simple_bots
from playtest_engine.experiments.histograms import winner_dots
from playtest_engine.experiments.metrics import GAP, SEAT
from playtest_engine.experiments.study import Batch, Study
from playtest_engine.experiments.tournament import challenge
from playtest_engine.game import Json
from playtest_engine.wording import counted, either

TABLE_SECONDS = 2.0
CHALLENGE_SECONDS = 6.0
SKILL_SECONDS = 15.0
MAX_CHALLENGE_GAMES = 2_000
FEW_GAMES = 200
AS_GIVEN = "the bots given"
AMONG_RIVALS = "tables of one kind of bot, and each bot in one seat after another among the rest"
CHECKED = (
    "games that never end or are over at once, choices that do not matter, "
    "and rules that never come into play"
)
CHECKED_AMONG_RIVALS = "a favoured seat, too many ties, one dominant strategy, "
MAX_NAMED = 3
_PICTURED = {"unfinished": "unfinished", "gap": GAP, "forced-moves": "forced", "mostly-ties": "ties"}
"""The metric that shows each kind of finding."""


def batches(study: Study) -> list[Batch]:
    """A table of each bot, then each bot as a challenger. Bots named seat by seat also play as named."""
    given = study.request.bots
    names = list(dict.fromkeys(given or study.game.bots))
    tables = [study.arm(f"{name} bots", study.settings, [name], rotate=False) for name in names]
    if len(names) > 1 and len(given) == study.seats:
        # Rotated, or a strong bot would pass for a favoured seat.
        tables.append(study.arm(AS_GIVEN, study.settings, given, rotate=True))
    plan = []
    for arm in tables:
        games = study.games_for(arm, seconds=TABLE_SECONDS)
        slow = not given and games < study.games_for(min(tables, key=study.cost), seconds=TABLE_SECONDS) / 10
        # Asking for many games must not commit anyone to that many with a slow bot they never named.
        wanted = study.request.games or games
        plan.append(Batch([arm], min(games, wanted) if slow else wanted, f"Playing {arm.label}"))
    opponents = [name for name in names if name == "random" or name in simple_bots(study, names)]
    pairings = [(bot, table) for bot in names for table in opponents if bot != table and study.seats > 1]
    for bot, table in pairings:
        arm = challenge(study, bot, table)
        # Whether choices matter at all rests on this one pairing, and search is slow.
        seconds = SKILL_SECONDS if (bot, table) == ("search", "random") else CHALLENGE_SECONDS / len(pairings)
        games = min(study.games_for(arm, seconds=seconds), study.request.games or MAX_CHALLENGE_GAMES)
        plan.append(Batch([arm], (study.request.games if given else None) or games, f"Playing {arm.label}"))
    return plan


def played_from(plan: list[Batch], tallies: Tallies) -> list[Played]:
    return [
        Played(n, batch.arms[0], each[0], challenge=batch.arms[0].mixed and batch.arms[0].label != AS_GIVEN)
        for n, (batch, each) in enumerate(zip(plan, tallies, strict=False))
    ]


def report(study: Study, plan: list[Batch], tallies: Tallies) -> tuple[Json, Exhibit]:
    played = played_from(plan, tallies)
    tables = [each for each in played if not each.challenge]
    findings = findings_from(study, played, complete=len(played) == len(plan))
    games = sum(each.tally.games for each in played)
    headline = (
        f"The bots found {counted(len(findings), 'likely design bug')} in {games:,} games."
        + "".join(f" {finding.title}." for finding in findings[:MAX_NAMED])
        if findings
        else f"The bots found no likely design bug in {games:,} games."
    )
    metrics = [
        m for m in tables[0].tally.metrics if m.id in ("length", "unfinished", "ties", "score", "forced")
    ]
    rows = [[t.arm.label, f"{t.tally.games:,}", *(charts.shown(t.tally, m) for m in metrics)] for t in tables]
    found = Grid(title="Findings", header=["Finding", "Evidence"], rows=[[f.title, f.text] for f in findings])
    picture = _picture(study, tables, {finding.kind for finding in findings})
    notes = [*_shortened(study, plan), *_blind_spots(study, plan)]
    summary = {
        "games": games,
        "notes": notes,
        "findings": [asdict(finding) for finding in findings],
        "tables": [
            {"bots": t.arm.names, "games": t.tally.games}
            | {m.id: estimate.json() for m in metrics if (estimate := t.tally.estimate(m.id))}
            for t in tables
        ],
    }
    return summary, Exhibit(
        title=f"Diagnosis of {study.request.variants[0].label}",
        headline=headline,
        picture=picture,
        charts=[_wins(study, tables) if study.seats > 1 and picture.kind != "dots" else picture],
        grids=[
            *([found] if findings else []),
            Grid(
                title="Results for each kind of bot",
                header=["Table", "Games", *(m.label for m in metrics)],
                rows=rows,
            ),
        ],
        notes=[
            f"Checked for {'gaps in the rules, ' * bool(tables[0].tally.lines.counters)}"
            f"{CHECKED_AMONG_RIVALS * (study.seats > 1)}{CHECKED}.",
            *notes,
            charts.STRUCTURE_NOT_FUN,
        ],
        method=f"{counted(len(plan), 'lineup')} played with seed {study.request.seed}: "
        f"{AMONG_RIVALS if study.seats > 1 else 'each kind of bot alone'}. "
        "Slower bots play fewer games. A finding needs "
        f"its whole interval, widened for the number of checks, to pass a threshold. {charts.INTERVALS}",
    )


def _shortened(study: Study, plan: list[Batch]) -> list[str]:
    asked = study.request.games or 0
    fewer = [batch.games for batch in plan if batch.games < asked]
    if not fewer:
        return []
    return [
        f"To save time, {len(fewer)} of the {len(plan)} lineups played fewer than the {asked:,} games "
        f"asked for, and as few as {min(fewer):,}. Name the bots, and every lineup plays them all."
    ]


def _blind_spots(study: Study, plan: list[Batch]) -> list[str]:
    """What this diagnosis could not have found, so that silence is not taken for a clean bill of health."""
    names = list(dict.fromkeys(name for batch in plan for name in batch.arms[0].names))
    few = [f"{batch.arms[0].label} ({batch.games})" for batch in plan if batch.games < FEW_GAMES]
    notes = []
    if few:
        notes.append(
            f"So few games were played by {either(few[:3] + ['others'] * bool(few[3:]), 'and')} "
            "that only a very big "
            "problem would show there. To play more, name those bots and a number of games."
        )
    if len(names) < 2 or "random" not in names:
        notes.append("Whether choices matter shows only when random and another bot both play.")
    if study.seats > 1 and (len(names) < 2 or not simple_bots(study, names)):
        notes.append("A dominant strategy shows only when a bot with a fixed recipe meets other bots.")
    if not study.game.line_counters(study.settings) and not any(each.rule for each in study.game.measures):
        notes.append("This game counts none of its rules, so an unused one would not show.")
    return notes


def _picture(study: Study, tables: list[Played], found: set[str]) -> Chart:
    """What was found, or else who wins, at a table of each kind of bot."""
    if all(table.tally.endings for table in tables):
        return winner_dots("win_share", study.seats, {t.arm.label: Counter(t.tally.endings) for t in tables})
    name = next((metric for kind, metric in _PICTURED.items() if kind in found), "")
    if study.seats > 1 and not name:
        return _wins(study, tables)
    name, first = name or ("score" if study.game.about.keeps_score else "length"), tables[0].tally
    metric = first.metrics[first.places[name]]
    return Chart(
        id=name,
        kind="bars",
        title=f"{metric.label}, for each kind of bot",
        caption=charts.WHISKERS,
        x=[table.arm.label for table in tables],
        series=[charts.series(metric.label, [table.tally.estimate(name) for table in tables])],
        percent=metric.kind == "share",
        compact=True,
    )


def _wins(study: Study, tables: list[Played]) -> Chart:
    seats = range(1, study.seats + 1)
    are_alike = len(set(study.game.fair_shares(study.settings))) == 1
    return Chart(
        id="win_share",
        kind="bars",
        title="Wins by seat, for each kind of bot",
        caption=f"{charts.WHISKERS} Unfinished games have no winner.",
        y_label="Share of games",
        x=[table.arm.label for table in tables],
        series=[charts.series(f"Seat {n}", [t.tally.estimate(f"{SEAT}{n}") for t in tables]) for n in seats],
        percent=True,
        **(charts.fair_line([table.tally for table in tables], study.seats) if are_alike else {}),
    )
