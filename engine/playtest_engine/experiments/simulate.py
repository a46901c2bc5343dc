"""Simulate: every metric of one rules version."""

from playtest_engine.exhibits import Exhibit, Grid
from playtest_engine.experiments import charts
from playtest_engine.experiments.batch_runner import Tallies
from playtest_engine.experiments.estimates import ALPHA, MIN_GAMES
from playtest_engine.experiments.metrics import BOT, NEED_RIVALS, SEAT, all_metrics, not_applicable
from playtest_engine.experiments.study import Arm, Batch, Study
from playtest_engine.experiments.tally import Spread, Tally
from playtest_engine.experiments.target_checks import check_tally
from playtest_engine.figures import figure, out_of
from playtest_engine.game import Json
from playtest_engine.wording import counted

HEADLINE_METRICS = ("length", "unfinished", "ties", "score", "choices", "forced", "lead_changes", "comebacks")
MAX_GAP_EXAMPLES = 3


def batches(study: Study) -> list[Batch]:
    arm = study.variant_arms()[0]
    return [Batch([arm], study.games(arm))]


def report(study: Study, plan: list[Batch], tallies: Tallies) -> tuple[Json, Exhibit]:
    arm, tally = plan[0].arms[0], tallies[0][0]
    metrics = charts.telling(tally.metrics, [tally])
    rows = [[metric.label, charts.shown(tally, metric), metric.definition] for metric in metrics]
    reasons = not_applicable(study.game, arm.settings)
    rows += [
        [metric.label, "does not apply", reasons[metric.id].capitalize() + "."]
        for metric in all_metrics(study.game, arm.settings)
        if metric.id in reasons and (len(arm.bots) > 1 or metric.id not in NEED_RIVALS)
    ]
    notes = [charts.STRUCTURE_NOT_FUN]
    if arm.mixed and not arm.rotate:
        notes.insert(0, "Each bot kept its seat, so rotate the seats to tell a good seat from a good bot.")
    exhibit = Exhibit(
        title=f"{study.game.about.title}: {arm.label}",
        headline=_headline(study, arm, tally),
        charts=charts.main_charts(study, {arm.label: tally}, own=True),
        grids=[
            *charts.target_grids(study, {arm.label: tally}),
            *charts.gap_grids({arm.label: tally}),
            Grid(title="Every metric", header=["Metric", "Result (95% interval)", "Definition"], rows=rows),
        ],
        notes=notes,
        method=f"{counted(tally.games, 'game')} played by {charts.lineup(arm)}, "
        f"with seed {arm.seed}. " + charts.INTERVALS,
    )
    return summarise(study, arm, tally) | {"examples": examples(tally, 0)}, exhibit


def summarise(study: Study, arm: Arm, tally: Tally) -> Json:
    metrics = metric_table(tally)
    summary = {
        "games": tally.games,
        **headline_estimates(metrics),
        "label": arm.label,
        "options": arm.settings,
        "bots": arm.names,
        "seed": arm.seed,
        "rotate": arm.rotate,
        "unit": study.game.about.unit,
        "metrics": metrics,
        "not_applicable": not_applicable(study.game_of(arm), arm.settings),
        "distributions": {"length": _listed(tally.lengths), "score": _listed(tally.scores)},
    }
    if gaps := tally.lines.gaps():
        summary["gaps"] = [gap.json() for gap in gaps]
    checks = check_tally(tally, study.request.targets)
    return summary | ({"targets": [check.json() for check in checks]} if checks else {})


def metric_table(tally: Tally, defined: bool = True) -> dict[str, Json]:
    return {
        metric.id: {"label": metric.label, "percent": metric.kind == "share", **estimate.json()}
        | ({"definition": metric.definition} if defined else {})
        for metric in tally.metrics
        if (estimate := tally.estimate(metric.id))
    }


def headline_estimates(metrics: dict[str, Json]) -> Json:
    """The public keys of a summary, from estimates by metric id."""
    bare = {name: {end: each[end] for end in ("mean", "low", "high")} for name, each in metrics.items()}
    by_bot = {name.removeprefix(BOT): each for name, each in bare.items() if name.startswith(BOT)}
    return {
        **{name: bare[name] for name in HEADLINE_METRICS if name in bare},
        "win_share": [each for name, each in bare.items() if name.startswith(SEAT)],
        **({"win_share_by_bot": by_bot} if by_bot else {}),
    }


def examples(tally: Tally, variant: int, suffix: str = "") -> list[Json]:
    first = tally.lengths.first
    found = {"Shortest game": first[min(first)], "Longest game": first[max(first)]}
    named = {"unfinished": "An unfinished game", "ties": "A tie", "comebacks": "A comeback"}
    found |= {label: tally.examples[metric] for metric, label in named.items() if metric in tally.examples}
    gaps = tally.lines.gaps()[:MAX_GAP_EXAMPLES]
    found |= {f"A gap at {tally.lines.cite(gap.line)}": gap.game for gap in gaps}
    return [{"label": label + suffix, "variant": variant, "index": index} for label, index in found.items()]


def _listed(spread: Spread) -> list[list[float]]:
    """Each value, the number of games that had it, and the first of them."""
    return [
        [int(value) if value.is_integer() else value, spread.counts[value], spread.first[value]]
        for value in sorted(spread.counts)
    ]


def _headline(study: Study, arm: Arm, tally: Tally) -> str:
    def games(hits: float) -> str:
        few = tally.games < MIN_GAMES
        return f"{out_of(hits, tally.games)} games" if few else f"{figure(hits / tally.games, True)} of games"

    sentences = []
    if length := tally.estimate("length"):
        sentences.append(f"Games last {figure(length.mean)} {study.game.about.unit}s on average.")
        if length.high - length.low > length.mean > 0 and tally.games >= MIN_GAMES:
            sentences.append("That could be far off, because there are too few games; run more.")
    if score := tally.estimate("score"):
        sentences.append(f"The average score is {figure(score.mean)}.")
    if unfinished := tally.total("unfinished"):
        sentences.append(f"{games(unfinished)} never finish.")
    seats = len(arm.bots)
    lost = tally.lost_by_all()
    if seats > 1 and lost:
        sentences.append(f"{games(lost)} end with no winner.")
    if seats > 1 and unfinished + lost < tally.games and tally.games >= MIN_GAMES:
        best = max(range(1, seats + 1), key=lambda seat: tally.total(f"{SEAT}{seat}"))
        fair = sum(tally.total(f"{SEAT}{seat + 1}") for seat in range(seats)) / tally.games / seats
        strict = tally.estimate(f"{SEAT}{best}", ALPHA / seats)
        if strict and strict.low > fair:
            sentences.append(f"Seat {best} wins most often: {games(tally.total(f'{SEAT}{best}'))}.")
        else:
            sentences.append("No seat wins clearly more than its share.")
    return " ".join(sentences)
