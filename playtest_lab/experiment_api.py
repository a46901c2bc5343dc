"""Experiments from Python. The command line calls these too."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, Unpack

from playtest_engine.arguments import FIXED_ARGUMENTS, as_bots, as_list, as_mapping, as_text, plain
from playtest_engine.catalog import all_games, as_game, find_game, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, Result, Target, Variant, make_request, read_targets
from playtest_engine.experiments.batch_runner import Progress
from playtest_engine.experiments.charts import pairs
from playtest_engine.experiments.pipeline import run_study, study_of
from playtest_engine.experiments.request import DEFAULT_SEED
from playtest_engine.experiments.request_file import open_request
from playtest_engine.experiments.study import Study
from playtest_engine.experiments.sweep import MAX_POINTS
from playtest_engine.experiments.versions import (
    Side,
    require_of_rulebook,
    versions_of,
    versions_of_texts,
    with_sentences,
    without_and_with_house_rules,
)
from playtest_engine.experiments.workers import workers_for
from playtest_engine.forks import Rules, forked_from, lost_options, played_together, usual_bot
from playtest_engine.game import Game
from playtest_engine.language.problems import RulebookError
from playtest_engine.options import unknown

GameName: TypeAlias = str | os.PathLike[str] | Game | Rules
BotName: TypeAlias = str | Callable[..., Any]
Patch: TypeAlias = Mapping[str, object]
Targets: TypeAlias = str | Sequence[str | Target]

QUIET_SECONDS = 1.0


class Run(TypedDict, total=False):
    """What every experiment accepts."""

    preset: str | None
    options: Patch | None
    bots: BotName | Sequence[BotName] | None
    games: int | None
    seed: int
    rotate: bool
    workers: int | None
    scheduler: str | None
    progress: bool


def simulate(game: GameName, *, targets: Targets = (), **run: Unpack[Run]) -> Result:
    """Bots play one version of `game`, an id, a template, a game's file, or a journal's `rules(n)`.

    `preset` and `options` choose the rules. `bots` is one bot for all seats or one for each: a name such as
    "distracted:attention=0.7", or a function of (view, memory, actions). `rotate` moves them round the table.
    `games`, `seed` and `workers` are whole numbers, and `scheduler` is the address of a Dask cluster.
    """
    return experiment("simulate", game, run, targets=targets)


def compare(
    game: GameName,
    patch: Patch | Rules | Sequence[Patch | Rules] = (),
    *,
    other: GameName | Sequence[GameName] = (),
    house_rules: str | Sequence[str] = (),
    labels: Sequence[str] = (),
    targets: Targets = (),
    explain: bool = True,
    metric: str = "length",
    **run: Unpack[Run],
) -> Result:
    """The rules with and without `patch`, or each of several patches, on the same seeds. See `simulate`.

    `house_rules` are sentences to add, and `other` is another rulebook. With none of the three, a rulebook is
    compared with and without its own house rules. A journal's `rules(n)` can be the game, a patch or `other`.
    The result opens with `metric`.
    """
    changed: dict[str, Any] = {"patch": patch, "other": other, "house_rules": house_rules}
    return experiment(
        "compare", game, run, **changed, labels=labels, targets=targets, explain=explain, metric=metric
    )


def diagnose(game: GameName, **run: Unpack[Run]) -> Result:
    """Likely design bugs, found by every kind of bot or by the kinds in `bots`. See `simulate`."""
    return experiment("diagnose", game, run)


def sweep(
    game: GameName, vary: Mapping[str, Iterable[object]], *, metric: str = "length", **run: Unpack[Run]
) -> Result:
    """Every metric at each value of one or two options or bot parameters. See `simulate`."""
    return experiment("sweep", game, run, vary=vary, metric=metric)


def suggest(
    game: GameName,
    targets: Targets,
    *,
    vary: Mapping[str, Iterable[object]] | Sequence[str] = (),
    **run: Unpack[Run],
) -> Result:
    """The smallest patches that meet targets such as "8 to 12 rounds". `vary` limits what may change."""
    ranges = vary if isinstance(vary, Mapping) else {str(name): () for name in as_list(vary)}
    return experiment("suggest", game, run, targets=targets, vary=ranges)


def explore(game: GameName, *, timed: Sequence[tuple[float, float]] = (), **run: Unpack[Run]) -> Result:
    """How the lead moves, what winners do, and how long a player waits. See `simulate`.

    `timed` gives the length and the minutes of games that people played, for an estimate in minutes.
    """
    return experiment("explore", game, run, timed=as_list(timed))


def skill(game: GameName, **run: Unpack[Run]) -> Result:
    """Skill against luck: search bots with growing budgets against random ones. See `simulate`."""
    return experiment("skill", game, run)


def tournament(game: GameName, **run: Unpack[Run]) -> Result:
    """Each of `bots` against a table of each other, seats rotating. One bot meets all the built-in ones."""
    return experiment("tournament", game, run)


def experiment(
    kind: str,
    game: GameName,
    run: Run,
    *,
    patch: Patch | Rules | Sequence[Patch | Rules] = (),
    other: GameName | Sequence[GameName] = (),
    house_rules: str | Sequence[str] = (),
    labels: Sequence[str] = (),
    targets: Targets = (),
    vary: Mapping[str, Iterable[object]] | None = None,
    guarded: bool = False,
    **fields: Any,
) -> Result:
    for name in run.keys() - Run.__annotations__.keys():
        raise unknown(f"{kind} has no argument", name, Run.__annotations__)
    for name in run.keys() & FIXED_ARGUMENTS.get(kind, ()):
        raise LabError(f"{kind} seats the bots itself, so it takes no {name}.")
    found, path = _find(game, guarded)
    preset, options = as_text(run.get("preset"), "preset"), as_mapping(run.get("options"), "options")
    saved = [each for each in (*as_list(patch), *as_list(other)) if isinstance(each, Rules)]
    patches = [as_mapping(each, "patch") for each in as_list(patch) if not isinstance(each, Rules)]
    others = [_find(each, guarded) for each in as_list(other) if not isinstance(each, Rules)]
    sentences = [as_text(each, "A house rule") or "" for each in as_list(house_rules)]
    first = game if isinstance(game, Rules) else None
    asked = dict(options)
    if first and not saved:
        options = first.options_with(preset, options)
    if saved:
        if patches or others or sentences:
            raise LabError(
                "Compare with a journal's rules, or with patches and sentences, but not with both."
            )
        start = first or Rules(found, found.settings(preset), preset or "default rules")
        versions = _saved_sides([start, *saved], preset if first else None, options)
        named = [each for each in as_bots(run.get("bots")) if isinstance(each, str)]
        require_of_rulebook(forked_from(found.ref) or found, versions[0].game, None, [], named)
    elif others or sentences:
        base, texts = _texts(found, path, others, sentences)
        named = [each for each in as_bots(run.get("bots")) if isinstance(each, str)]
        require_of_rulebook(found, base[1], preset, [*options, *(k for each in patches for k in each)], named)
        if not run.get("bots") and all(found.about.default_bot in each.bots for _, each in (base, *texts)):
            run = run | Run(bots=found.about.default_bot)
        versions = versions_of_texts(base, texts, preset, options, patches)
    else:
        own = (
            without_and_with_house_rules(found, preset, options) if kind == "compare" and not patches else []
        )
        versions = own or versions_of(found, preset, options, patches)
    found, worded = versions[0].game, [first.worded_rules if first else ()] * len(versions)
    if saved:
        worded[1:] = [each.worded_rules for each in saved]
    elif first:
        versions[0] = replace(versions[0], label=", ".join([first.name, *filter(None, [pairs(asked)])]))
    if (first or saved) and not run.get("bots") and kind not in ("diagnose", "skill", "tournament"):
        run = run | Run(bots=usual_bot([each.game for each in versions]))
    bots, functions = _bots(found, run.get("bots"))
    if kind == "tournament" and len(bots) == 1:
        bots += [name for name in found.bots if name not in bots]
    variants = _variants(versions, as_list(labels), worded)
    for n, rules in enumerate([start, *saved] if saved else []):
        lost = lost_options(rules.game, rules.settings, versions[n].game)
        variants[n] = variants[n].model_copy(update={"lost_options": lost})
    request = make_request(
        kind=kind,
        game=found.about.id,
        variants=variants,
        bots=bots,
        games=plain(run.get("games")),
        seed=plain(run.get("seed", DEFAULT_SEED)),
        rotate=plain(run.get("rotate", False)),
        targets=_targets(targets, versions[0].game),
        vary={name: _values(values) for name, values in as_mapping(vary, "vary").items()},
        **fields,
    )
    study = study_of(request, [each.game for each in versions], path, functions)
    return _play(replace(study, other_paths=[given for _, given in others]), run, guarded)


def _saved_sides(saved: Sequence[Rules], preset: str | None, options: Mapping[str, Any]) -> list[Side]:
    """Each keeps its own settings, and `options` change them all."""
    sides = []
    for rules, game in zip(saved, played_together([each.game for each in saved]), strict=True):
        own = {name: value for name, value in rules.options_with(preset, {}).items() if name in game.options}
        sides.append(Side(rules.name, game, game.settings(options={**own, **options})))
    return sides


def _texts(
    game: Game, path: str | None, others: Sequence[tuple[Game, str | None]], sentences: Sequence[str]
) -> tuple[tuple[str, Game], list[tuple[str, Game]]]:
    """Both sides of a comparison of texts, with their labels. A built-in game plays from its rulebook."""
    if others and sentences:
        raise LabError("Compare with another rulebook or with house rules, but not with both at once.")
    if sentences:
        base, patched = with_sentences(game, sentences)
        return ("as written", base), [patched]
    first, *rest = [
        (name or each.about.id, rulebook_of(each) or each) for each, name in ((game, path), *others)
    ]
    for name, each in rest:
        if not each.ref.language:
            raise LabError(f"{name} is not a rulebook in sentences; compare with a .rules file.")
    return first, rest


def rerun(file: str | os.PathLike[str]) -> Result:
    """Play the experiment that `result.save` wrote to `file`. It holds the text of any rulebook."""
    if not isinstance(file, str | os.PathLike):
        raise LabError("Give rerun the name of a file, in quotes.")
    return rerun_request(open_request(Path(file)))


def rerun_request(request: Request, game: GameName | None = None) -> Result:
    """Play a stored request again. `game` stands in for the game of every variant."""
    if game is None:
        return _play(study_of(request), {})
    found, path = _find(game, guarded=False)
    texts = {ref for ref in request.refs if ref.language}
    if texts and (len(set(request.refs)) > 1 or not found.ref.language):
        raise LabError("This experiment holds its own sentences, so rerun it without naming a game.")
    return _play(study_of(request, [found] * len(request.variants), path), {})


def _play(study: Study, run: Run, guarded: bool = False) -> Result:
    scheduler = as_text(run.get("scheduler"), "scheduler")
    with (
        workers_for(study, plain(run.get("workers")), scheduler, guarded) as workers,
        progress_bar(run.get("progress", True)) as watch,
    ):
        return run_study(study, workers, watch, cache_games=True)


def _find(game: GameName, guarded: bool) -> tuple[Game, str | None]:
    if isinstance(game, Rules):
        return game.game, None
    if found := as_game(game):
        return found, None
    name = os.fspath(game) if isinstance(game, os.PathLike) else str(game)
    if name in (games := all_games()):
        return games[name], None
    try:
        return find_game(name, paths=True, guarded=guarded), name
    except RulebookError as error:
        error.args = (f"{name} cannot be played.\n{error}",)  # A comparison may have several files.
        raise


def _bots(
    game: Game, given: BotName | Sequence[BotName] | None
) -> tuple[list[str], dict[str, Callable[..., Any]]]:
    names: list[str] = []
    functions: dict[str, Callable[..., Any]] = {}
    for bot in as_bots(given):
        if not callable(bot):
            names.append(str(bot))
            continue
        stem = name = getattr(bot, "__name__", "bot").strip("<>")
        while name in game.bots or functions.get(name, bot) is not bot:
            name = f"my_{stem}" if name == stem and stem in game.bots else f"{name}'"
        functions[name] = bot
        names.append(name)
    return names, functions


def _variants(
    versions: Sequence[Side], labels: Sequence[str], worded: Sequence[Sequence[str]]
) -> list[Variant]:
    if labels and len(labels) != len(versions):
        raise LabError(f"Give {len(versions)} labels: one for the base, and one for each patch.")
    return [
        Variant(str(labels[n] if labels else each.label)[:300], each.settings, worded_rules=list(worded[n]))
        for n, each in enumerate(versions)
    ]


def _targets(given: object, game: Game) -> list[Any]:
    return [
        target
        for each in as_list(given)
        for target in (read_targets(each, game.about) if isinstance(each, str) else [each])
    ]


def _values(given: object) -> list[Any]:
    values = as_list(given, MAX_POINTS + 1)
    return [("yes" if value else "no") if isinstance(value, bool) else value for value in values]


@contextmanager
def progress_bar(wanted: bool) -> Iterator[Callable[[Progress], None] | None]:
    """A line that appears only if the run is slow, in a notebook or on a terminal, and leaves no trace."""
    if not wanted or not ("ipykernel" in sys.modules or sys.stderr.isatty()):
        yield None
        return
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    latest, done = [Progress(0, 0, "Starting")], threading.Event()

    def draw() -> None:
        width = 0
        while not done.wait(QUIET_SECONDS / 4 if width else QUIET_SECONDS):
            now = latest[0]
            line = f"{'█' * round(now.share * 20):░<20} {now.share:.0%}, {now.games:,} games. {now.doing}"
            print(
                "\r" + (line if now.games else f"{now.doing}…")[:79].ljust(79),
                end="",
                file=stream,
                flush=True,
            )
            width = 79
        if width:
            print("\r" + " " * width + "\r", end="", file=stream, flush=True)

    drawing = threading.Thread(target=draw, daemon=True)
    drawing.start()
    try:
        yield lambda progress: latest.__setitem__(0, progress)
    finally:
        done.set()
        drawing.join()
