"""Suggest: the smallest patches that meet a designer's targets, confirmed on fresh seeds and diagnosed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from playtest_engine.errors import EndlessGames, LabError
from playtest_engine.exhibits import Exhibit, Grid
from playtest_engine.experiments import charts, diagnose
from playtest_engine.experiments.batch_runner import BatchRunner
from playtest_engine.experiments.findings import MOSTLY_TIES, OFTEN_SHORT, short_games
from playtest_engine.experiments.side_effects import SideEffects, diagnosis_of
from playtest_engine.experiments.study import Arm, Batch, Study, fresh_seed
from playtest_engine.experiments.tally import Tally
from playtest_engine.experiments.target_checks import TargetCheck, check_tally
from playtest_engine.game import Json, cap_option
from playtest_engine.option_words import patch_in_words
from playtest_engine.options import Option, Settings, Value, unknown
from playtest_engine.wording import counted

MAX_OPTIONS = 3
MAX_TRIES = 400
"""Patches of each size."""
MAX_CONFIRMED = 8
MAX_OFFERED = 3
MAX_DIAGNOSES = 5
"""Full ones, of patches that meet the targets."""
NEAR_MISS_DIAGNOSES = 3
SCREENING_GAMES = 500
SCREENING_SECONDS = 20.0
NEAR = 0.05
"""A screened patch that misses by less than this may only have been unlucky."""
MORE_UNFINISHED = 0.02
NEARBY_STEPS = 4
SPREAD_STEPS = 6


@dataclass(frozen=True)
class Trial:
    patch: Settings
    checks: list[TargetCheck]
    miss: float
    distance: float
    spoiled: bool
    """These bots' own games show a flaw, so it is never offered, whatever targets it meets."""

    def only_pads(self, smaller: "Trial") -> bool:
        """Whether it adds an option that changes no figure."""
        return self.checks == smaller.checks and smaller.patch.items() <= self.patch.items()

    def json(self) -> Json:
        return {"patch": self.patch, "checks": [check.json() for check in self.checks]}


def checked_values(study: Study) -> dict[str, list[Value]]:
    options = study.game.options
    if not study.request.targets:
        raise LabError("A suggestion needs at least one target.")
    for name in study.request.vary.keys() - options.keys():
        raise unknown(f"{study.game.about.title} has no option", name, options)
    return {
        name: [options[name].read(value) for value in values] for name, values in study.request.vary.items()
    }


def batches(study: Study) -> list[Batch]:
    """The most that the search may play, for its limits. What it really plays depends on what it finds."""
    arm = study.arm("", study.settings)
    singles = len(_single_changes(study))
    tries = min(singles, MAX_TRIES) + sum(min(singles**size, MAX_TRIES) for size in range(2, MAX_OPTIONS + 1))
    confirming = (1 + MAX_CONFIRMED * MAX_OPTIONS) * study.games(
        arm, seconds=SCREENING_SECONDS / MAX_CONFIRMED
    )
    diagnoses = [
        replace(batch, games=batch.games * (1 + MAX_DIAGNOSES + 2 * NEAR_MISS_DIAGNOSES))
        for batch in diagnose.batches(diagnosis_of(study, {}))
    ]
    return [Batch([arm], tries * _screening_games(study, arm) + confirming), *diagnoses]


def search(study: Study, runner: BatchRunner) -> tuple[Json, Exhibit]:
    start = study.arm("", study.settings)
    games = study.games(start, seconds=SCREENING_SECONDS / MAX_CONFIRMED)
    screening = min(games, _screening_games(study, start))
    ((base,),) = runner.play([Batch([start], games, "Checking the current rules")], span=(0, 0.04))
    now = trial_of(study, {}, base, base)

    def try_all(patches: Sequence[Settings], count: int, seed: int, doing: str, *span: float) -> list[Trial]:
        plan = [
            Batch([replace(study.arm("", study.settings | patch), seed=seed)], count, doing)
            for patch in patches
        ]
        try:
            played = runner.play(plan, span=(span[0], span[1]))
        except EndlessGames as error:
            rest = [patch for patch in patches if study.settings | patch != error.settings]
            return try_all(rest, count, seed, doing, *span)
        return [trial_of(study, patch, tally, base) for patch, (tally,) in zip(patches, played, strict=True)]

    side_effects = SideEffects(study, runner)
    passed_over: list[tuple[Settings, list[str]]] = []

    def sound(trials: Sequence[Trial], most: int, budget: int) -> list[Trial]:
        """The first few that bring in no flaw, each with other options, within `budget` full diagnoses."""
        found: list[Trial] = []
        for trial in trials:
            if len(found) == most or side_effects.full_diagnoses >= budget:
                break
            if any(each.patch.keys() == trial.patch.keys() for each in found):
                continue
            if any(patch.items() <= trial.patch.items() for patch, _ in passed_over):
                continue  # It would most likely bring the same flaw.
            if flaws := side_effects.of(trial.patch):
                passed_over.append((trial.patch, [each.title for each in flaws]))
            else:
                found.append(trial)
        return found

    offered: list[Trial] = []
    tried: list[Trial] = []
    near_misses: list[Trial] = []
    frontier = [now]
    for size in range(1, MAX_OPTIONS + 1) if now.miss else ():
        at, doing = 0.04 + 0.32 * (size - 1), f"Trying patches of {counted(size, 'option')}"
        screened = try_all(_extended(study, frontier), screening, start.seed, doing, at, at + 0.27)
        earlier, tried = tried, tried + screened
        screened = [trial for trial in screened if not any(trial.only_pads(each) for each in earlier)]
        frontier = sorted(screened, key=lambda trial: (trial.spoiled, trial.miss, trial.distance))
        unspoiled = [trial for trial in frontier if not trial.spoiled]
        hopeful = sorted((t for t in unspoiled if t.miss <= NEAR), key=lambda t: (t.miss > 0, t.distance))
        # The nearest misses are confirmed too, so no figure comes from screening alone.
        ranked = [*hopeful, *(t for t in unspoiled if NEAR < t.miss < now.miss)]
        patches = [trial.patch for trial in _varied(ranked, 2)[:MAX_CONFIRMED]]
        seed = fresh_seed(start.seed, f"confirm {size}")
        confirmed = try_all(patches, games, seed, "Confirming on fresh seeds", at + 0.27, at + 0.32)
        confirmed = [trial for trial in confirmed if not trial.spoiled]
        near_misses += [trial for trial in confirmed if 0 < trial.miss < now.miss]
        met = sorted(
            (t for t in confirmed if not t.miss),
            key=lambda t: (not all(c.sure for c in t.checks), t.distance),
        )
        side_effects.progress = min(at + 0.32, 1)
        if offered := sound(met, MAX_OFFERED, MAX_DIAGNOSES):
            break
    meeting_but_flawed = passed_over[:1]
    near_misses.sort(key=lambda trial: (trial.miss, len(trial.patch)))
    closest = now
    # A single option is less likely to bring a flaw, so those get their turn when the nearest misses fail.
    for trials in () if offered else (near_misses, [each for each in near_misses if len(each.patch) == 1]):
        if found := sound(trials, 1, side_effects.full_diagnoses + NEAR_MISS_DIAGNOSES):
            closest = found[0]
            break
    summary = {
        "games": games,
        "tried": len(tried),
        "already_met": not now.miss,
        "current": [check.json() for check in now.checks],
        "suggestions": [trial.json() for trial in offered],
        "closest": None if offered or closest is now else closest.json(),
        "passed_over": [{"patch": patch, "flaws": flaws} for patch, flaws in passed_over],
    }
    shown = [now, *(offered or ([] if closest is now else [closest]))]
    said = partial(patch_in_words, study.game, start.settings)
    rows = [[said(t.patch) or "No patch", *(f"{c.value}: {c.verdict}" for c in t.checks)] for t in shown]
    refused = [[said(patch), "; ".join(flaws)] for patch, flaws in passed_over]
    screened_how = (
        f"First {len(tried):,} patches were screened on {screening:,} games each: single options, then the "
        "most promising with a second and a third. A patch is passed over if it leaves more games "
        "unfinished, if most of its games are ties, or if Diagnose finds a problem that the current rules "
        "do not have. "
        "The figures for a patch come from fresh seeds, which played no part in choosing it. "
    )
    return summary, Exhibit(
        title=f"Patches to meet targets, from {study.request.variants[0].label}",
        headline=_headline(now, offered, closest, len(tried), meeting_but_flawed, said),
        picture=charts.target_picture({row[0]: t.checks for row, t in zip(rows, shown, strict=True)}),
        grids=[
            Grid(
                title="Against the targets",
                header=["Patch", *(check.text for check in now.checks)],
                rows=rows,
            ),
            *([Grid(title="Passed over", header=["Patch", "New problem"], rows=refused)] if refused else []),
        ],
        notes=["A patch that meets the numbers may still spoil the game. Play it before you keep it."],
        method=f"{counted(games, 'game')} for each row, played by {charts.lineup(start)}, "
        f"starting from seed {start.seed}. {screened_how if tried else ''}{charts.INTERVALS}",
    )


def _headline(
    now: Trial,
    offered: list[Trial],
    closest: Trial,
    tried: int,
    flawed: list[tuple[Settings, list[str]]],
    said: Callable[[Settings], str],
) -> str:
    if not now.miss:
        return "These rules already meet every target."
    if offered:
        return f"The smallest patch found that meets every target is {said(offered[0].patch)}."
    nearest = "".join(
        f" With {said(patch)} the targets are met, but Diagnose then finds: {'; '.join(flaws)}."
        for patch, flaws in flawed
    )
    if closest.patch:
        nearest += f" The closest patch that adds no problem is {said(closest.patch)}."
    return (
        f"No patch of up to {MAX_OPTIONS} options meets every target without adding a problem, among the "
        f"{tried:,} tried.{nearest}"
    )


def trial_of(study: Study, patch: Settings, tally: Tally, base: Tally) -> Trial:
    checks = check_tally(tally, study.request.targets)
    miss = sum(max(check.miss, 1e-6) for check in checks if not check.met)
    # Lowering the cap would otherwise be the easiest way to any length.
    cut_off = tally.total("unfinished") / tally.games - base.total("unfinished") / base.games
    allowed = any(target.metric == "unfinished" for target in study.request.targets)
    ties = tally.estimate("ties")
    short = [short_games(study, each) / each.games > OFTEN_SHORT for each in (base, tally)]
    spoiled = (cut_off > MORE_UNFINISHED and not allowed) or short == [False, True]
    distance = sum(_distance(study.settings[name], new) for name, new in patch.items())
    return Trial(patch, checks, miss, distance, spoiled or bool(ties and ties.mean > MOSTLY_TIES))


def _distance(old: Value, new: Value) -> float:
    if isinstance(old, str) or isinstance(new, str):
        return 0.5
    return abs(new - old) / max(abs(old), abs(new))


def _varied(trials: Sequence[Trial], most: int) -> list[Trial]:
    """The first few trials for each set of options, so that one option's values do not crowd out the rest."""
    kept: list[Trial] = []
    for trial in trials:
        if sum(each.patch.keys() == trial.patch.keys() for each in kept) < most:
            kept.append(trial)
    return kept


def _extended(study: Study, frontier: Sequence[Trial]) -> list[Settings]:
    """The best patches so far, each with one more option."""
    found: list[Settings] = []
    singles = _single_changes(study)
    for trial in _varied(frontier, 2):
        for name, value in singles:
            patch = trial.patch | {name: value}
            if len(found) >= MAX_TRIES:
                return found
            if name not in trial.patch and patch not in found and _possible(study, patch):
                found.append(patch)
    return found


def _possible(study: Study, patch: Settings) -> bool:
    try:
        study.arm("", study.game.settings(options=study.settings | patch))
    except LabError:
        return False
    return True


def _single_changes(study: Study) -> list[tuple[str, Value]]:
    """The number of players and the cap on length are no fix, so they change only when named."""
    options = study.game.options
    fixed = ("players", cap_option(study.game.about.unit, options))
    vary = study.request.vary or {name: [] for name in options if name not in fixed}
    each = [
        (name, v)
        for name, given in vary.items()
        for v in given or _values(options[name], study.settings[name])
    ]
    changes = [(name, value) for name, value in each if value != study.settings[name]]
    return sorted(changes, key=lambda change: _distance(study.settings[change[0]], change[1]))


def _values(option: Option, current: Value) -> list[Value]:
    if option.kind == "choice":
        return list(option.choices)
    here, span = float(current), option.high - option.low
    step = 1 if option.kind == "whole" else span / 20
    values = [here + step * n for n in range(-NEARBY_STEPS, NEARBY_STEPS + 1)] if span <= 100 * step else []
    values += [here * factor for factor in (0.25, 0.5, 0.75, 1.5, 2)]
    values += [option.low + span * n / SPREAD_STEPS for n in range(SPREAD_STEPS + 1)]
    rounded = {round(value) if option.kind == "whole" else round(value, 4) for value in values}
    return [value for value in sorted(rounded) if option.low <= value <= option.high]


def _screening_games(study: Study, arm: Arm) -> int:
    return min(SCREENING_GAMES, study.games_for(arm, seconds=SCREENING_SECONDS / MAX_TRIES))
