"""Bots against bots: a tournament, and the ladder of search budgets that weighs skill against luck."""

from collections.abc import Sequence
from dataclasses import replace

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Chart, Exhibit, Grid
from playtest_engine.experiments import charts
from playtest_engine.experiments.batch_runner import Tallies
from playtest_engine.experiments.estimates import ALPHA, MIN_GAMES, Estimate, share_estimate
from playtest_engine.experiments.histograms import dot_chart, histogram
from playtest_engine.experiments.metrics import BOT
from playtest_engine.experiments.study import Arm, Batch, Study, fresh_seed
from playtest_engine.experiments.tally import Tally
from playtest_engine.game import Json
from playtest_engine.wording import counted

MAX_ENTRANTS = 10
RUNGS = (1 / 16, 1 / 4, 1, 4)
WHOLE_SECONDS = 30.0
LUCKY = 0.1
"""Skill counts for little if it closes less than this part of the gap between a fair share and every win."""


def challenge(study: Study, bot: str, table: str) -> Arm:
    """`bot` in one seat after another, and `table` in all the rest. Alone, in a game for one."""
    label = f"{bot} among {table} bots" if study.seats > 1 else bot
    return study.arm(label, study.settings, [bot, *[table] * (study.seats - 1)], rotate=True)


def solo_metric(study: Study) -> str:
    return "score" if study.game.about.keeps_score else "win_share_seat_1"


def strength(study: Study, arm: Arm, tally: Tally, alpha: float = ALPHA) -> Estimate | None:
    """How well the challenger did."""
    if study.seats == 1:
        return tally.estimate(solo_metric(study), alpha)
    return tally.estimate(f"{BOT}{arm.names[0]}", alpha)


def batches(study: Study) -> list[Batch]:
    names = list(dict.fromkeys(study.request.bots or study.game.bots))
    if not 2 <= len(names) <= MAX_ENTRANTS:
        raise LabError(f"A tournament needs 2 to {MAX_ENTRANTS} different bots, not {len(names)}.")
    tables = names if study.seats > 1 else [""]
    arms = [challenge(study, bot, table) for bot in names for table in tables if bot != table]
    # Each pairing has its own games, so that a bot's results may be pooled.
    arms = [replace(arm, seed=fresh_seed(arm.seed, n)) for n, arm in enumerate(arms)]
    games = study.games(*arms, seconds=WHOLE_SECONDS)
    return [Batch([arm], games, f"Playing {arm.label}") for arm in arms]


def report(study: Study, plan: list[Batch], tallies: Tallies) -> tuple[Json, Exhibit]:
    played = [(batch.arms[0], each[0]) for batch, each in zip(plan, tallies, strict=False)]
    results = [(arm, tally, found) for arm, tally in played if (found := strength(study, arm, tally))]
    pooled = {}
    for name in dict.fromkeys(arm.names[0] for arm, _, _ in results):
        own = [(found, tally.games) for arm, tally, found in results if arm.names[0] == name]
        total = sum(games for _, games in own)
        pooled[name] = share_estimate(sum(f.mean * n for f, n in own), total) if own[1:] else own[0][0]
    ranked = sorted(pooled.items(), key=lambda pair: -pair[1].mean)
    percent, what = _measured(study)
    drawn = [_chart(study, "standings", "Standings", ranked)]
    if study.seats > 1:
        cells = {(arm.names[0], arm.names[1]): found for arm, _, found in results}
        tables = list(dict.fromkeys(name for batch in plan for name in batch.arms[0].names))
        drawn.append(
            Chart(
                id="pairings",
                kind="heatmap",
                title="Each bot against a table of each other",
                x_label="The other seats",
                y_label="Challenger",
                value_label=what,
                x=tables,
                series=[
                    charts.series(name, [cells.get((name, table)) for table in tables]) for name in pooled
                ],
                percent=True,
            )
        )
    each_bot = plan[0].games * len(plan) // len({batch.arms[0].names[0] for batch in plan})
    headline = "No game has given a result yet."
    if ranked:
        headline = (
            f"{ranked[0][0]} comes first. {what}: {charts.in_a_sentence(ranked[0][1], each_bot, percent)}."
        )
        if ranked[1:] and ranked[1][1].high >= ranked[0][1].low:
            headline += f" Its lead over {ranked[1][0]} could still be luck."
    summary = {
        "games": plan[0].games,
        "standings": [{"bot": name, **estimate.json()} for name, estimate in ranked],
        "pairings": [
            {"bot": arm.names[0], "against": arm.names[-1], **found.json()} for arm, _, found in results
        ],
    }
    return summary, Exhibit(
        title=f"Tournament: {study.request.variants[0].label}",
        headline=headline,
        charts=drawn if plan[0].games >= MIN_GAMES else [_dots(study, played)],
        grids=[
            Grid(
                title="Standings",
                header=["Bot", what],
                rows=[[n, charts.with_range(e, each_bot, percent)] for n, e in ranked],
            )
        ],
        method=f"{counted(plan[0].games, 'game')} for each "
        f"{'pairing' if study.seats > 1 else 'bot'}, with "
        f"seeds drawn from seed {study.request.seed}. The challenger takes each seat in turn. "
        f"{charts.INTERVALS}",
    )


def ladder_batches(study: Study) -> list[Batch]:
    budget = study.game.bots["search"].parameters["budget"]
    sizes = {int(min(max(float(budget.default) * rung, budget.low, 1), budget.high)) for rung in RUNGS}
    bots = ["random"] * (study.seats == 1) + [f"search:budget={size}" for size in sorted(sizes)]
    arms = [challenge(study, bot, "random") for bot in bots]
    games = study.games(*arms, seconds=WHOLE_SECONDS)
    return [Batch([arm], games, f"Playing {arm.label}") for arm in arms]


def ladder_report(study: Study, plan: list[Batch], tallies: Tallies) -> tuple[Json, Exhibit]:
    played = [(batch.arms[0], each[0]) for batch, each in zip(plan, tallies, strict=False)]
    rungs = [(arm, found) for arm, tally in played if (found := strength(study, arm, tally))]
    named = [
        (f"Budget {a.bots[0].values['budget']}" if a.bots[0].values else "Random", found)
        for a, found in rungs
    ]
    percent, what = _measured(study)
    all_can_lose = any(tally.lost_by_all() > 0.02 * tally.games for _, tally in played)
    chart = _chart(study, "ladder", "Does thinking harder pay?", named)
    summary = {
        "games": plan[0].games,
        "ladder": [
            {"bot": a.names[0], "budget": a.bots[0].values.get("budget", 0), **e.json()} for a, e in rungs
        ],
    }
    return summary, Exhibit(
        title=f"Skill against luck: {study.request.variants[0].label}",
        headline=_skill(study, [found for _, found in rungs], all_can_lose, plan[0].games)
        if rungs
        else "No game has given a result yet.",
        charts=[
            chart.model_copy(update={"kind": "line", "caption": charts.BAND})
            if plan[0].games >= MIN_GAMES
            else _dots(study, played).model_copy(update={"id": "ladder"})
        ],
        grids=[
            Grid(
                header=["Thinking", what],
                rows=[[name, charts.with_range(found, plan[0].games, percent)] for name, found in named],
            )
        ],
        notes=["A search bot tries out possible futures before each move. Its budget is how many it tries."],
        method=f"{counted(plan[0].games, 'game')} for each budget, with seed {study.request.seed}. "
        + ("The search bot takes each seat in turn, among random bots. " if study.seats > 1 else "")
        + charts.INTERVALS,
    )


def _skill(study: Study, rungs: Sequence[Estimate], all_can_lose: bool, games: int) -> str:
    top, (percent, what) = rungs[-1], _measured(study)
    best, worst = (charts.in_a_sentence(each, games, percent) for each in (top, rungs[0]))
    if study.seats == 1 or all_can_lose:
        # No share of the wins is the fair one, so the budgets are weighed against each other.
        opening = "Skill matters" if top.low > rungs[0].high else "Can’t tell whether skill matters"
        return (
            f"{opening}. {what}: {best} for the bot that thinks hardest, "
            f"{worst} {'at random' if study.seats == 1 else 'for the one that thinks least'}."
        )
    fair = 1 / study.seats
    enough = fair + LUCKY * (1 - fair)
    opening = (
        "Skill matters"
        if top.low > enough
        else "Luck decides most games"
        if top.high < enough
        else "Can’t tell yet"
    )
    deeper = " Thinking harder keeps paying." if len(rungs) > 2 and top.low > rungs[-2].high else ""
    return (
        f"{opening}: the bot that thinks hardest wins {best} against random play, "
        f"where {fair:.0%} is fair.{deeper}"
    )


def _dots(study: Study, played: Sequence[tuple[Arm, Tally]]) -> Chart:
    """A few games of each pairing. A win that was shared counts for its part, rounded."""
    percent, what = _measured(study)
    if not percent:
        return histogram("standings", what, "Score", {arm.label: t.scores.counts for arm, t in played})
    counts = {}
    for arm, tally in played:
        wins = round(found.mean * tally.games) if (found := strength(study, arm, tally)) else 0
        counts[arm.label] = {"Won": wins, "Did not win": tally.games - wins}
    return dot_chart("standings", "Games won", ["Won", "Did not win"], counts)


def _measured(study: Study) -> tuple[bool, str]:
    scored = study.seats == 1 and study.game.about.keeps_score
    return not scored, "Mean score" if scored else "Share of games won"


def _chart(study: Study, chart_id: str, title: str, named: Sequence[tuple[str, Estimate]]) -> Chart:
    percent, what = _measured(study)
    return Chart(
        id=chart_id,
        kind="bars",
        title=title,
        caption=charts.WHISKERS,
        y_label=what,
        x=[name for name, _ in named],
        series=[charts.series(what, [estimate for _, estimate in named])],
        percent=percent,
        reference=1 / study.seats if study.seats > 1 else None,
        reference_label="Fair share",
    )
