"""From a request to its result: checking, playing and reporting, the same way wherever the workers are."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments import (
    compare,
    diagnose,
    explore,
    qualifiers,
    simulate,
    suggest,
    suggested_rules,
    sweep,
    tournament,
)
from playtest_engine.experiments.batch_runner import BatchRunner, Progress, Tallies, Workers
from playtest_engine.experiments.request import Request, Variant
from playtest_engine.experiments.result import MAX_CACHED_COUNTS, MAX_CACHED_GAMES, Result
from playtest_engine.experiments.study import Arm, Batch, Study
from playtest_engine.experiments.target_checks import known_targets
from playtest_engine.experiments.workers import workers_for
from playtest_engine.game import Game, Json
from playtest_engine.rows import Rows
from playtest_engine.wording import either

COMPILING = "Compiling the rules for fast play, which happens only once"
METHOD = 2
"""Raise it when the same games would give other intervals, findings or suggestions.

A result stored under an earlier method is never reused, and only its means are expected to come again.
"""

_PLANS: dict[str, Callable[[Study], list[Batch]]] = {
    "simulate": simulate.batches,
    "compare": compare.batches,
    "diagnose": diagnose.batches,
    "sweep": sweep.batches,
    "suggest": lambda study: [*suggest.batches(study), *suggested_rules.batches(study)],
    "explore": explore.batches,
    "skill": tournament.ladder_batches,
    "tournament": tournament.batches,
}
_REPORTS: dict[str, Callable[[Study, list[Batch], Tallies], tuple[Json, Exhibit]]] = {
    "simulate": simulate.report,
    "compare": compare.report,
    "diagnose": diagnose.report,
    "sweep": sweep.report,
    "skill": tournament.ladder_report,
    "tournament": tournament.report,
}


def study_of(
    request: Request,
    games: Sequence[Game] = (),
    path: str | None = None,
    functions: Mapping[str, Callable[..., Any]] | None = None,
    to_run: bool = True,
) -> Study:
    """Check a request against its games, and write it in one way, so that equal runs look equal.

    `games` gives each variant's game where the caller holds it already, such as a class in a notebook.
    Unless it is `to_run`, a comparison of equal rules is allowed, since the games of a stored one still open.
    """
    kind, functions = request.kind, functions or {}
    if kind != "compare" and len(request.variants) > 1:
        raise LabError("Only a comparison takes more than one version.")
    games = games or [load_game(ref) for ref in request.refs]
    variants: list[Variant] = []
    for n, (variant, each) in enumerate(zip(request.variants, games, strict=True), 1):
        each.require_bots()
        settings = each.settings(options=variant.settings)
        worded = list(dict.fromkeys([*each.worded_rules(settings), *variant.worded_rules]))
        label = qualifiers.marked(variant.label.strip() or f"Version {n}", worded)
        while any(label == other.label for other in variants):
            label = f"{label[:290]} ({n})"
        checked = {"label": label, "settings": settings, "game": each.ref, "worded_rules": worded}
        variants.append(variant.model_copy(update=checked | {"bots_version": each.about.bots_version}))
    game = games[0]
    request = request.model_copy(update={"game": game.about.id, "variants": variants})
    study = Study(request, {each.ref: each for each in games}, path, functions)
    bots = [name if name in functions else str(game.bot(name)) for name in request.bots]
    for variant, each in zip(variants[1:], games[1:], strict=True):
        names = dict.fromkeys(name.partition(":")[0] for name in bots if name not in functions)
        if lacking := [name for name in names if name not in each.bots]:
            raise LabError(
                f"The version “{variant.label}” has no bot {either(lacking)}; name bots that all have."
            )
    if not bots and kind not in ("diagnose", "skill", "tournament"):
        bots = [game.about.default_bot]
    judged = kind in ("simulate", "compare", "suggest")
    study = _updated(
        study,
        bots=[] if kind == "skill" else bots,
        targets=known_targets(game, variants[0].settings, request.targets) if judged else [],
        vary=request.vary if kind in ("sweep", "suggest") else {},
        timed=request.timed if kind == "explore" else [],
        metric=request.metric if kind in ("sweep", "compare") else "length",
    )
    if kind in ("sweep", "suggest"):
        study = _updated(study, vary=(sweep if kind == "sweep" else suggest).checked_values(study))
    if kind == "sweep":
        study = _updated(study, metric=sweep.metric_id(study))
    if kind == "compare":
        study = _updated(study, metric=compare.question_id(study))
    plan = plan_of(study)
    if kind == "compare" and to_run:
        compare.require_different(study)
    # Elsewhere the number differs from batch to batch, and stays for the plan to choose.
    return study if kind in ("diagnose", "suggest", "explore") else _updated(study, games=plan[0].games)


def _updated(study: Study, **fields: Any) -> Study:
    return replace(study, request=study.request.model_copy(update=fields))


def plan_of(study: Study) -> list[Batch]:
    return _PLANS[study.request.kind](study)


def size_of(study: Study) -> tuple[int, float]:
    """The most games that a study may play, and rough seconds for them on one core."""
    plan = plan_of(study)
    return sum(b.games * len(b.arms) for b in plan), sum(b.games * study.cost(*b.arms) for b in plan)


def run_study(
    study: Study, workers: Workers, watch: Callable[[Progress], None] | None = None, cache_games: bool = False
) -> Result:
    """`cache_games` holds a small run's rows for `Result.frame`, which otherwise plays them again."""
    runner, kind = BatchRunner(study, workers, watch), study.request.kind
    runner.watch(Progress(0, 0, COMPILING))
    workers.prepare(study)
    runner.watch(Progress(0, 0, "Playing"))
    cached: list[list[Rows]] = []

    if kind == "suggest":
        summary, exhibit = suggested_rules.added(study, runner, *suggest.search(study, runner))
        patches = [each["patch"] for each in (*summary["suggestions"], summary["closest"]) if each]
        arms = [study.arm("", study.settings | patch) for patch in patches]
    elif kind == "explore":
        summary, exhibit = explore.run(study, runner)
        arms = study.variant_arms()
    else:
        plan, report = plan_of(study), _REPORTS[kind]
        arms = [arm for batch in plan for arm in batch.arms]
        games, width = plan[0].games * len(plan[0].arms), len(study.game.counter_names)
        is_small = games <= MAX_CACHED_GAMES and games * width <= MAX_CACHED_COUNTS
        if cache_games and kind in ("simulate", "compare") and is_small:
            runner.on_rows = lambda batch, rows: None if batch else cached.append(rows)

        def early(so_far: Tallies) -> Exhibit:
            return qualifiers.qualified(study, *report(study, plan, so_far))[1]

        summary, exhibit = report(study, plan, runner.play(plan, early))
    # A sweep or a suggestion may switch on a house rule that is partly in words.
    worded = [study.game_of(arm).worded_rules(arm.settings) for arm in arms]
    summary, exhibit = qualifiers.qualified(study, summary | {"method": METHOD}, exhibit, worded)
    command = "" if study.functions else study.request.command(study.path, study.other_paths)
    return Result(study, summary, exhibit.model_copy(update={"command": command}), cached)


def run_request(
    request: Request,
    game: Game | None = None,
    workers: int | None = None,
    watch: Callable[[Progress], None] | None = None,
) -> Result:
    """Run a request from this process. A server queues its requests instead."""
    study = study_of(request, [game] * len(request.variants) if game else ())
    with workers_for(study, workers) as pool:
        return run_study(study, pool, watch)


def simulated_arm(study: Study, variant: int, index: int) -> Arm:
    """The arm that played a game. `variant` counts through all of the study's arms, its versions first."""
    arms = [(arm, batch.games) for batch in plan_of(study) for arm in batch.arms]
    if study.request.kind == "suggest" or not (0 <= variant < len(arms) and 0 <= index < arms[variant][1]):
        raise LabError("This experiment has no such game.")
    return arms[variant][0]


def is_outdated(request: Request) -> bool:
    """Whether other code than today's played a stored request, so that its games may now go differently."""
    for variant, ref in zip(request.variants, request.refs, strict=True):
        with suppress(LabError):  # A game that is gone cannot be run again either.
            about = load_game(ref).about
            if ref.digest not in ("", about.version) or variant.bots_version not in ("", about.bots_version):
                return True
    return False


def unchanged_study(request: Request) -> Study:
    """The study of a stored request, unless its games may now go differently."""
    study = study_of(request, to_run=False)
    if is_outdated(request):
        raise LabError(
            "The code of the game or its bots has changed since this experiment; "
            "run it again to open its games."
        )
    return study
