"""Compare: versions on the same seeds, what each option contributes, and whether other bots agree."""

from collections.abc import Sequence

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Exhibit, Grid
from playtest_engine.experiments import charts, explain, leads, luck, qualifiers, simulate
from playtest_engine.experiments.answers import Answer, fairness_answer, metric_answers, with_doubt
from playtest_engine.experiments.batch_runner import Tallies
from playtest_engine.experiments.concerns import concern_named, concerns_for
from playtest_engine.experiments.differences import Difference, changes_from
from playtest_engine.experiments.estimates import MIN_GAMES
from playtest_engine.experiments.metrics import BOT, SEAT, Metric
from playtest_engine.experiments.study import Arm, Batch, Study
from playtest_engine.experiments.tally import Tally
from playtest_engine.experiments.versions import fork_notes
from playtest_engine.game import Json
from playtest_engine.options import unknown
from playtest_engine.wording import counted, either

CORRECTION = (
    "Every version plays the same seeds, so each game is compared with its twin. Checking many things at "
    "once gives more false alarms, so the ranges of the differences are made wider to allow for that "
    "(Bonferroni). "
    "A difference is too small to matter when its whole range is within 3% of the figure before, "
    "or within 3 points for a share (1 for unfinished games)."
)
MAIN = ("length", "unfinished", "ties", "score")
READING = (
    "“Changed” means that chance is very unlikely to explain the difference. “Too small to matter” means "
    "that any difference is tiny. “Can’t tell yet” means that more games are needed."
)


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
    follow_ups = explain.batches(study, main) if study.request.explain and len(arms) == 2 else []
    return [main, *follow_ups, *(luck.batches(study, main) if study.request.metric == "luck" else [])]


def question_id(study: Study) -> str:
    """The id of the concern that the request names, by its id, its name or its metric."""
    asked = study.request.metric
    if asked == "length":
        return asked
    known = {
        name: concern
        for variant, ref in zip(study.request.variants, study.request.refs, strict=True)
        for name, concern in concerns_for(study.loaded[ref], variant.settings).items()
    }
    for name, concern in known.items():
        if asked and asked.lower() in (name.lower(), concern.name.lower(), concern.metric.lower()):
            return name
    raise unknown(
        "This comparison cannot measure", asked, [each.metric or name for name, each in known.items()]
    )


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
    end = sum(batch.purpose != luck.PURPOSE for batch in plan)
    extra, extra_grids, notes = explain.report(study, plan[1:end], tallies[1:end], changes[0])
    answers = [
        _answers(study, (arms[0], arms[n]), (played[0], played[n]), found)
        for n, found in enumerate(changes, 1)
    ]
    for n, each in enumerate(answers, 1):
        if lucky := luck.answer(plan[end:], tallies[end:], n):
            each["luck"] = lucky
    forked = fork_notes(arms[0].game)
    summary = {
        "base": versions[0],
        "patched": versions[1],
        "difference": versions[1]["difference"],
        "versions": versions,
        "answers": [{name: answer.model_dump() for name, answer in each.items()} for each in answers],
        "examples": [
            example
            for n, (label, tally) in enumerate(named.items())
            for example in simulate.examples(tally, n, f" of {label}")
        ],
        **extra,
        **({"notes": forked} if forked else {}),
    }
    conclusions = [_conclusion(study, each) for each in answers]
    lines = [
        _line(lead, said, _no_test(arms[0], arm, played[0], tally))
        for arm, tally, (lead, said) in zip(arms[1:], played[1:], conclusions, strict=True)
    ]
    drawn = charts.main_charts(study, named)
    headline, opening = lines[0], leads.opening(answers[0], conclusions[0][0], drawn)
    if len(arms) > 2:
        labelled = (f"{arm.label}: {line}" for arm, line in zip(arms[1:], lines, strict=True))
        headline, opening = "\n".join([f"Against {arms[0].label}:", *labelled]), {}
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
        **opening,
        charts=drawn,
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
        f"with seed {arms[0].seed}. {charts.INTERVALS} {CORRECTION}{luck.method(plan[end:])}",
    )
    return summary, exhibit


def _table(
    title: str, metrics: list[Metric], named: dict[str, Tally], changes: dict[str, Difference]
) -> Grid:
    rows = []
    for metric in metrics:
        change = changes.get(metric.id)
        judged = [change.text, change.words] if change else ["–", "not in both versions"]
        if change and change.games < MIN_GAMES:
            judged = ["–", "can’t tell yet: too few games"]
        rows.append([metric.label, *(charts.shown(tally, metric) for tally in named.values()), *judged])
    return Grid(
        title=title,
        header=["Metric", *named, "Difference", "Verdict"],
        rows=rows,
        caption=READING * (title != "Other metrics"),
    )


def _side_by_side(named: dict[str, Tally], metrics: list[Metric]) -> Grid:
    rows = [[label, *(charts.shown(tally, metric) for metric in metrics)] for label, tally in named.items()]
    return Grid(title="Side by side", header=["Version", *(metric.label for metric in metrics)], rows=rows)


def _line(lead: Answer, said: str, no_test: str) -> str:
    if lead.id != "luck" or no_test == qualifiers.SAME_RULES:
        return no_test or said
    # Luck has games of its own, and a careful bot may notice a change that random ones ignore.
    return f"{said} {no_test}".strip() if lead.verdict == "identical" else said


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


def _answers(
    study: Study, arms: Sequence[Arm], played: Sequence[Tally], changes: dict[str, Difference]
) -> dict[str, Answer]:
    """For a base and one other version."""
    telling = charts.telling([change.metric for change in changes.values()], played)
    found = metric_answers(
        played[0], played[1], {m.id: changes[m.id] for m in telling}, study.game.about.unit
    )
    wins = [[tally.total(name) for name in tally.places if name.startswith(SEAT)] for tally in played]
    if len(wins[0]) != len(wins[1]):  # Of course a seat wins less at a bigger table.
        found = {name: each for name, each in found.items() if not name.startswith(SEAT)}
    fair = [study.game_of(arm).fair_shares(arm.settings) for arm in arms]
    if fairness := fairness_answer(wins, fair, played[1].games):
        is_identical = found["length"].verdict == "identical"
        found["fairness"] = fairness.model_copy(update={"verdict": "identical"}) if is_identical else fairness
    return found


def _conclusion(study: Study, answers: dict[str, Answer]) -> tuple[Answer, str]:
    """The answer to lead with, and what to say of it."""
    asked = study.request.metric
    lead = leads.most_telling(answers)
    if asked != "length" and asked in answers:
        return answers[asked], with_doubt(answers[asked])
    said = with_doubt(lead) if lead.games >= MIN_GAMES else lead.sentence
    return lead, said if asked == "length" else f"{leads.unmeasured(concern_named(asked))} {said}"
