"""Checks a lab against the games on this server, before it is saved or assigned."""

from collections.abc import Iterator
from contextlib import contextmanager

from playtest_engine.catalog import all_games, load_game, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, read_targets
from playtest_engine.experiments.target_checks import known_targets
from playtest_engine.game import Game
from playtest_engine.language.files import template_ref
from playtest_engine.language.problems import RulebookError
from playtest_engine.options import read_values, unknown
from playtest_engine.wording import either
from playtest_lab.classroom.experiments.runs import within_limits
from playtest_lab.classroom.journal import example_games
from playtest_lab.classroom.journal.rules import RulesVersion, coded_rules, still_declared
from playtest_lab.classroom.teaching.lab import (
    ANY_GAME,
    PAPER,
    Lab,
    MeetTargets,
    NamesRules,
    Read,
    Simulate,
    Task,
    WritePatch,
)
from playtest_lab.classroom.teaching.lab_fields import LabFault, nearest_line
from playtest_lab.classroom.teaching.lab_file import lab_text, parse_lab


def read_lab(given: bytes | str) -> Lab:
    """A lab that can be taught here, or a refusal with its line and cause."""
    lab = parse_lab(lab_text(given))
    game = _own_game(lab) if lab.rulebook else _installed_game(lab)
    _check_rules(lab, game, "header", lab.header)
    for step in lab.steps:
        _check_task(lab, game, f"step {step.id}", step.task)
    return lab


def require_right_units(lab: Lab) -> None:
    """Not a part of `read_lab`, so that a file with this fault can be imported and corrected in the form."""
    for step in lab.steps:
        if lab.game_id and isinstance(step.task, MeetTargets):
            for at, text in enumerate(step.task.targets):
                with _blaming(lab, f"step {step.id}", "targets", at):
                    read_targets(text, lab.game.about)


def _installed_game(lab: Lab) -> Game | None:
    games = all_games()
    with _blaming(lab, "header", "game"):
        if lab.game_id and lab.game_id not in games:
            raise unknown("There is no game", lab.game_id, [*games, PAPER, ANY_GAME])
    return games.get(lab.game_id or "")


def _own_game(lab: Lab) -> Game:
    try:
        return lab.game
    except RulebookError as error:
        first = error.problems[0]
        cause = f"In line {first.line} of the rulebook: {first.text}"
        raise LabFault(lab.lines["rulebook",] + first.line, cause) from None


def targets_request(rules: RulesVersion, task: MeetTargets, seed: int) -> Request:
    return Request(
        kind="simulate",
        game=rules.game_id or "",
        variants=[rules.variant("Your rules")],
        bots=task.bots,
        games=task.games,
        seed=seed,
        targets=task.ranges(),
    )


@contextmanager
def _blaming(lab: Lab, *path: str | int) -> Iterator[None]:
    try:
        yield
    except LabError as error:
        raise LabFault(nearest_line(lab.lines, path), error) from None


def _check_rules(lab: Lab, game: Game | None, where: str, named: NamesRules) -> None:
    with _blaming(lab, where, "preset" if named.preset else "options"):
        if game is None and (named.preset or named.options):
            raise LabError("Presets and options need a lab about one game, named in the header.")
    if game is None:
        return
    with _blaming(lab, where, "preset"):
        game.settings(named.preset)
    for name, value in named.options.items():
        with _blaming(lab, where, "options", name):
            read_values(game.options, {name: value}, game.about.title, "option")
    with _blaming(lab, where, "options"):
        lab.settings(named if isinstance(named, Task) else None)


def _check_task(lab: Lab, game: Game | None, where: str, task: Task) -> None:
    with _blaming(lab, where, "do"):
        if lab.header.game == PAPER and isinstance(task, Simulate | MeetTargets):
            raise LabError("Bots cannot play a paper game, so this lab cannot simulate or check targets.")
        if game and not game.capabilities.has_bots and isinstance(task, Simulate | MeetTargets):
            raise LabError("This rulebook has no sentences for play, so bots cannot simulate or check it.")
    with _blaming(lab, where, "show"):
        if isinstance(task, Read) and task.show == "example" and lab.game_id not in example_games():
            raise LabError("This lab's game has no worked example to show.")
    with _blaming(lab, where, "bot"):
        if game and isinstance(task, Simulate) and task.bot and task.bot not in game.bots:
            raise unknown(f"{game.about.title} has no bot", task.bot, game.bots)
    if isinstance(task, NamesRules):
        _check_rules(lab, game, where, task)
    if isinstance(task, MeetTargets):
        _check_targets(lab, game, where, task)
    if isinstance(task, MeetTargets | WritePatch) and task.sentences:
        _check_sentences(lab, game, where, task)


def _check_sentences(lab: Lab, game: Game | None, where: str, task: MeetTargets | WritePatch) -> None:
    rulebook = rulebook_of(game) if game else load_game(template_ref("blank"))
    with _blaming(lab, where, "sentences"):
        if rulebook is None:
            raise LabError("This lab's game has no rulebook in sentences, so only its options can change.")
        if isinstance(task, WritePatch):
            return
        if not task.bots:
            raise LabError(f"With sentences: yes, name the bots too. Choose {either(list(rulebook.bots))}.")
    with _blaming(lab, where, "bots"):
        for name in (bot.partition(":")[0].strip() for bot in task.bots):
            if name not in rulebook.bots:
                raise unknown("With new sentences there is no bot", name, rulebook.bots)
    with _blaming(lab, where, "fixed"):
        for name in set(task.fixed) - rulebook.options.keys():
            raise unknown("With new sentences there is no option", name, rulebook.options)
    if game:
        with _blaming(lab, where, "targets"):
            known_targets(rulebook, still_declared(rulebook, lab.settings()), task.ranges())


def _check_targets(lab: Lab, game: Game | None, where: str, task: MeetTargets) -> None:
    for at, text in enumerate(task.targets):
        with _blaming(lab, where, "targets", at):
            targets = read_targets(text)
            if game:
                known_targets(game, lab.settings(), targets)
    with _blaming(lab, where, "targets"):
        task.ranges()
    for at, name in enumerate(task.fixed):
        with _blaming(lab, where, "fixed", at):
            if game is None:
                raise LabError("Options can be fixed only in a lab about one game, named in the header.")
            if name not in game.options:
                raise unknown(f"{game.about.title} has no option", name, game.options)
    if game:
        with _blaming(lab, where, "bots"):
            game.lineup(lab.settings(), task.bots)
        with _blaming(lab, where, "games"):
            within_limits(targets_request(coded_rules(game, lab.settings()), task, seed=0), margin=1)
