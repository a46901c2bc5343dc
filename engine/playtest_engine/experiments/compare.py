"""Compare: versions on the same seeds, what each option contributes, and whether other bots agree."""

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Exhibit, Grid
from playtest_engine.experiments import charts, explain, qualifiers, simulate
from playtest_engine.experiments.batch_runner import Tallies
from playtest_engine.experiments.differences import Difference, changes_from
from playtest_engine.experiments.estimates import MIN_GAMES, Estimate
from playtest_engine.experiments.metrics import BOT, SEAT, Metric
from playtest_engine.experiments.study import Arm, Batch, Study
from playtest_engine.experiments.tally import Tally
from playtest_engine.experiments.versions import fork_notes
from playtest_engine.game import Json
from playtest_engine.wording import counted, either

CORRECTION = (
    "Every version plays the same seeds, and differences are taken game by game. Their intervals are widened "
    "(Bonferroni) so that all of them hold together 95% of the time. "
    "A difference is too small to matter when "
    "its whole interval is within 3% of the base value, "
    "or within 3 points for a share (1 for unfinished games)."
)
MAIN = ("length", "unfinished", "ties", "score")
MAX_SENTENCES = 3


def batches(study: Study) -> list[Batch]:
    arms = study.variant_arms()
    if len(arms) < 2:
        raise LabError(
            "A comparison needs a second version, such as a patch that changes an option. "
            "In a command, add --patch NAME=VALUE, --house-rule SENTENCE or --with OTHER.rules."
        )
    if len(units := {f"{study.game_of(arm).about.unit}s" for arm in arms}) > 1:
        raise LabError(f"These versions count length differently, in {either(sorted(units), 'and')}.")
    main = Batch(arms, study.games(*arms))
    return [main, *(explain.batches(study, main) if study.request.explain and len(arms) == 2 else [])]


def require_different(study: Study) -> None:
    base, *others = study.variant_arms()
    if not all(base.has_rules_of(arm) for arm in others):
        return
    if len({tuple(variant.worded_rules) for variant in study.request.variants}) > 1:
        raise LabError(
            "These versions differ only in rules written in words, which bots cannot follow. "
            "Play the versions with people to test that change."
        )
    raise LabError("These versions have the same rules, so there is nothing to compare; change one first.")


def report(study: Study, plan: list[Batch], tallies: Tallies) -> tuple[Json, Exhibit]:
    arms, played = plan[0].arms, tallies[0]
    named = {arm.label: tally for arm, tally in zip(arms, played, strict=True)}
    changes = changes_from(played[0], played[1:])
    versions = [simulate.summarise(study, arm, tally) for arm, tally in zip(arms, played, strict=True)]
    for version, found in zip(versions[1:], changes, strict=True):
        version["changes"] = {metric: change.json() for metric, change in found.items()}
        version["difference"] = simulate.headline_estimates(version["changes"])
    extra, extra_grids, notes = explain.report(plan[1:], tallies[1:], changes[0])
    forked = fork_notes(arms[0].game)
    summary = {
        "base": versions[0],
        "patched": versions[1],
        "difference": versions[1]["difference"],
        "versions": versions,
        "examples": [
            example
            for n, (label, tally) in enumerate(named.items())
            for example in simulate.examples(tally, n, f" of {label}")
        ],
        **extra,
        **({"notes": forked} if forked else {}),
    }
    if len(arms) == 2:
        headline = _no_test(arms[0], arms[1], played[0], played[1]) or _conclusion(
            study, played[0], played[1], changes[0]
        )
    else:
        each = zip(arms[1:], played[1:], changes, strict=True)
        lines = [
            f"{arm.label}: "
            + (_no_test(arms[0], arm, played[0], tally) or _conclusion(study, played[0], tally, found, 1))
            for arm, tally, found in each
        ]
        headline = "\n".join([f"Against {arms[0].label}:", *lines])
    metrics = charts.telling(charts.every_metric(played), played)
    main = [metric for metric in metrics if metric.id in MAIN or metric.id.startswith((SEAT, BOT))]
    rest = [metric for metric in metrics if metric not in main]
    if len(arms) == 2:
        tables = [
            _table("What changed", main, named, changes[0]),
            _table("Other metrics", rest, named, changes[0]),
        ]
    else:
        tables = [_side_by_side(named, [metric for metric in main if metric.id in MAIN])]
        for arm, found in zip(arms[1:], changes, strict=True):
            pair = {label: named[label] for label in (arms[0].label, arm.label)}
            tables.append(_table(f"What changed in {arm.label}", metrics, pair, found))
    exhibit = Exhibit(
        title=f"“{arms[1].label}” against “{arms[0].label}”"
        if len(arms) == 2
        else f"{len(arms)} versions compared",
        headline=headline,
        charts=charts.main_charts(study, named),
        grids=[
            *charts.target_grids(study, named),
            tables[0],
            *extra_grids,
            *charts.gap_grids(named),
            *tables[1:],
            charts.definitions(metrics),
        ],
        notes=[*forked, *notes, charts.STRUCTURE_NOT_FUN],
        method=f"{counted(played[0].games, 'game')} of each version, "
        f"played by {charts.lineup(arms[0])}, "
        f"with seed {arms[0].seed}. {charts.INTERVALS} {CORRECTION}",
    )
    return summary, exhibit


def _table(
    title: str, metrics: list[Metric], named: dict[str, Tally], changes: dict[str, Difference]
) -> Grid:
    rows = []
    for metric in metrics:
        change = changes.get(metric.id)
        judged = [change.text, change.words] if change else ["–", "not in both versions"]
        rows.append([metric.label, *(charts.shown(tally, metric) for tally in named.values()), *judged])
    return Grid(title=title, header=["Metric", *named, "Difference", "Verdict"], rows=rows)


def _side_by_side(named: dict[str, Tally], metrics: list[Metric]) -> Grid:
    rows = [[label, *(charts.shown(tally, metric) for metric in metrics)] for label, tally in named.items()]
    return Grid(title="Side by side", header=["Version", *(metric.label for metric in metrics)], rows=rows)


def _no_test(base: Arm, patched: Arm, before: Tally, after: Tally) -> str:
    """Why these games say nothing of the change, if they do not."""
    if base.has_rules_of(patched):
        return qualifiers.SAME_RULES
    if after.games >= MIN_GAMES and after.equals(before):
        return (
            f"All {after.games:,} games went the same way in both versions. These bots ignore the change, or "
            "it never came up, so test it with other bots or with people."
        )
    return ""


def _conclusion(
    study: Study, base: Tally, patched: Tally, changes: dict[str, Difference], most: int = MAX_SENTENCES
) -> str:
    telling = charts.telling([change.metric for change in changes.values()], [base, patched])
    changes = {metric.id: changes[metric.id] for metric in telling}
    changed = [change for change in changes.values() if change.verdict == "changed"]
    changed.sort(key=lambda change: -abs(change.difference.mean) / change.matters)
    first = [changes[name] for name in ("score", "length", "unfinished") if changes.get(name) in changed]
    first += [change for change in changed if change.metric.id.startswith((SEAT, BOT))][:1]
    first += [change for change in changed if change.metric.id == "ties"]
    if first:
        return " ".join(_sentence(study, base, patched, change) for change in first[:most])
    waiting = [change for change in changes.values() if change.more_games]
    main = [c for c in waiting if c.metric.id in MAIN or c.metric.id.startswith((SEAT, BOT))]
    if main:
        more = max(change.more_games for change in main)
        opening = f"Can’t tell yet whether length or results changed: that needs about {more:,} more games."
    else:
        results = "in who wins" if f"{SEAT}2" in base.places else "in results"
        opening = f"Any change in length or {results} is too small to matter."
    return " ".join([opening, *(_sentence(study, base, patched, change) for change in changed[: most - 1])])


def _sentence(study: Study, base: Tally, patched: Tally, change: Difference) -> str:
    metric, difference = change.metric, change.difference
    up = difference.mean > 0
    size = difference if up else Estimate(-difference.mean, -difference.high, -difference.low)
    mean, low, high = size.parts()
    interval = f" ({low} to {high})" if low != high else ""
    if metric.id == "length":
        unit = study.game.about.unit
        return f"Games {'last' if up else 'end'} {mean} {unit}s {'longer' if up else 'sooner'}{interval}."
    if metric.id == "score":
        return f"Scores are {mean} points {'higher' if up else 'lower'}{interval}."
    estimates = (tally.estimate(metric.id) for tally in (base, patched))
    before, after = (each.parts(metric.kind == "share")[0] for each in estimates if each)
    if metric.id.startswith(SEAT) and f"{SEAT}2" in base.places:
        return f"{metric.label} {after} of games, {'up' if up else 'down'} from {before}."
    return f"{metric.label}: {after}, {'up' if up else 'down'} from {before}."
