"""The second half of Suggest: tries the cookbook's rules, each alone, and offers the best as sentences."""

from contextlib import suppress
from dataclasses import dataclass, replace

from playtest_engine.catalog import rulebook_of
from playtest_engine.errors import EndlessGames, LabError
from playtest_engine.exhibits import Exhibit, Grid
from playtest_engine.experiments import charts
from playtest_engine.experiments.batch_runner import BatchRunner
from playtest_engine.experiments.side_effects import OFTEN
from playtest_engine.experiments.study import ROUND_COUNTS, Arm, Batch, Study, fresh_seed
from playtest_engine.experiments.suggest import MAX_OFFERED, SCREENING_GAMES, Trial, trial_of
from playtest_engine.experiments.tally import Tally
from playtest_engine.experiments.target_checks import known_targets
from playtest_engine.game import Json
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.house_rules import with_house_rules
from playtest_engine.language.matcher.cookbook import Entry, entries
from playtest_engine.language.matcher.facts import facts_of
from playtest_engine.wording import counted, either

MAX_RULES = 24
MAX_CONFIRMED = 5
SECONDS = 8.0
"""Of declared cost, for screening, and again for confirming."""
TOO_SLOW = 60.0
CLOSER = 0.75
"""A rule that misses a target is offered only if it leaves at most this share of the miss."""
_DOING = "Trying new rules from the cookbook"


@dataclass(frozen=True)
class _Tried:
    entry: Entry
    arm: Arm
    trial: Trial

    def json(self) -> Json:
        said = {"name": self.entry.name, "purpose": self.entry.purpose, "sentence": self.entry.plain}
        return said | {"checks": [check.json() for check in self.trial.checks]}


def batches(study: Study) -> list[Batch]:
    """The most that it may play, for the limits on a run."""
    if study.request.vary or rulebook_of(study.game) is None:
        return []
    arm = study.arm("", study.settings)
    return [
        Batch(
            [arm], (1 + MAX_RULES) * _screening_games(study, arm) + (1 + MAX_CONFIRMED) * _games(study, arm)
        )
    ]


def added(study: Study, runner: BatchRunner, summary: Json, exhibit: Exhibit) -> tuple[Json, Exhibit]:
    """Naming the options that may change keeps the search to those."""
    summary = summary | {"rules": [], "rules_tried": 0}
    book = rulebook_of(study.game)
    if book is None or study.request.vary or study.functions or summary["already_met"]:
        return summary, exhibit
    try:
        own, notes = _as_rulebook(study, book)
    except LabError as error:
        return summary, _with(exhibit, notes=[*exhibit.notes, f"No new rules were tried. {error}"])
    start = own.arm("", own.settings)
    own, arms = _with_cookbook(own, book, start)
    runner.workers.prepare(own)
    player = _Player(own, BatchRunner(own, runner.workers, runner.watch), start)
    player.runner.games = runner.games
    screening, games = _screening_games(own, start), _games(own, start)
    now, screened = player.play(arms, screening, start.seed)
    hopeful = sorted(
        (each for each in screened if each.trial.miss < now.miss), key=lambda each: each.trial.miss
    )
    confirming = {each.entry: each.arm for each in hopeful[:MAX_CONFIRMED]}
    now, confirmed = player.play(confirming, games, fresh_seed(start.seed, "confirm rules"))
    helpful = (each for each in confirmed if each.trial.miss < CLOSER * now.miss)
    best = sorted(helpful, key=lambda each: each.trial.miss)[:MAX_OFFERED]
    summary |= {"rules": [each.json() for each in best], "rules_tried": len(arms)}
    if not best:
        none = f"None of the {len(arms)} new rules that were tried from the cookbook came much closer."
        return summary, _with(exhibit, notes=[*exhibit.notes, none, *notes] if arms else exhibit.notes)
    rows = [("No new rule", now), *((each.entry.plain.replace("\n", " "), each.trial) for each in best)]
    grid = Grid(
        title="With a new rule",
        header=["Rule", *(check.text for check in now.checks)],
        rows=[[said, *(f"{c.value}: {c.verdict}" for c in trial.checks)] for said, trial in rows],
    )
    if best[0].trial.miss:
        headline = f"{exhibit.headline} A new rule comes closer than no patch: “{rows[1][0]}”"
    elif summary["suggestions"]:
        headline = f"{exhibit.headline} A new rule meets them too: “{rows[1][0]}”"
    else:
        headline = f"A new rule meets every target: “{rows[1][0]}” {exhibit.headline}"
    return summary, _with(
        exhibit,
        headline=headline,
        grids=[*exhibit.grids, grid],
        notes=[*exhibit.notes, *notes],
        method=f"{exhibit.method} {counted(len(arms), 'new rule')} "
        f"from the cookbook were screened, each alone, on "
        f"{screening:,} games by {charts.lineup(start)}. Their "
        f"figures come from {games:,} games on fresh seeds. A rule "
        "is passed over if it leaves more games unfinished, makes most of them ties, or often opens a gap. "
        "New rules are not diagnosed.",
    )


def _with(exhibit: Exhibit, **fields: object) -> Exhibit:
    return exhibit.model_copy(update=fields)


def _screening_games(study: Study, arm: Arm) -> int:
    return min(SCREENING_GAMES, _games(study, arm), study.games_for(arm, seconds=SECONDS / MAX_RULES))


def _games(study: Study, arm: Arm) -> int:
    most = study.games_for(arm, seconds=SECONDS / MAX_CONFIRMED)
    return min(most, study.request.games or most)


def _as_rulebook(study: Study, book: RulebookGame) -> tuple[Study, list[str]]:
    """The same study of the game's rulebook, with what a reader must know of that."""
    request, title, notes = study.request, study.game.about.title, list[str]()
    settings, bots = study.settings, request.bots
    if book.ref != study.game.ref:
        changed = [name for name, value in settings.items() if value != study.game.options[name].default]
        if lacking := [name for name in changed if name not in book.options]:
            raise LabError(f"They need the rulebook of {title}, which has no setting {either(lacking)}.")
        settings = book.settings(options={name: settings[name] for name in settings if name in book.options})
        notes.append(f"With and without a new rule, {title} was played from its rulebook in sentences.")
        if lacking := [name for name in dict.fromkeys(bots) if name.partition(":")[0] not in book.bots]:
            bots = [book.about.default_bot if name in lacking else name for name in bots]
            notes.append(
                f"That rulebook has no bot {either(lacking)}, so {book.about.default_bot} played it."
            )
    variant = request.variants[0].model_copy(update={"game": book.ref, "settings": settings})
    fields = {"variants": [variant], "bots": bots, "targets": known_targets(book, settings, request.targets)}
    own = replace(study, request=request.model_copy(update=fields), loaded={book.ref: book})
    if MAX_RULES * ROUND_COUNTS[-1] * own.cost(own.arm("", settings)) > TOO_SLOW:
        raise LabError("These bots are too slow for that.")
    return own, notes


def _with_cookbook(study: Study, book: RulebookGame, start: Arm) -> tuple[Study, dict[Entry, Arm]]:
    loaded, arms = dict(study.loaded), {}
    for entry in entries(facts_of(book.text))[:MAX_RULES]:
        with suppress(LabError):
            game = with_house_rules(book, [entry.plain], suggests=False)
            settings = game.settings(options=start.settings)
            loaded[game.ref] = game
            arms[entry] = replace(
                start, game=game.ref, settings=settings, bots=game.lineup(settings, start.names)
            )
    return replace(study, loaded=loaded), arms


@dataclass(frozen=True)
class _Player:
    study: Study
    runner: BatchRunner
    start: Arm

    def play(self, arms: dict[Entry, Arm], games: int, seed: int) -> tuple[Trial, list[_Tried]]:
        """The rules as they are, and each new rule that does not spoil the game, all on the same deals."""
        base, tried = self._tally(self.start, games, seed), []
        for entry, arm in arms.items():
            with suppress(EndlessGames):
                tally = self._tally(arm, games, seed)
                trial = trial_of(self.study, {}, tally, base)
                if not trial.spoiled and _gaps(tally, OFTEN) <= _gaps(base, 0):
                    tried.append(_Tried(entry, arm, trial))
        return trial_of(self.study, {}, base, base), tried

    def _tally(self, arm: Arm, games: int, seed: int) -> Tally:
        return self.runner.play([Batch([replace(arm, seed=seed)], games, _DOING)], span=(1, 1))[0][0]


def _gaps(tally: Tally, often: float) -> set[tuple[int, str]]:
    return {(gap.line, gap.what) for gap in tally.lines.gaps() if gap.share >= often}
