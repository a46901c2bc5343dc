"""A built-in game that gains a sentence goes on as its rulebook. This is what that changes for bots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playtest_engine.catalog import built_in_games, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.game_ref import GameRef
from playtest_engine.option_words import rule_name
from playtest_engine.options import Settings
from playtest_engine.wording import either, plural


@dataclass(frozen=True, repr=False)
class Rules:
    """One version from a journal, whole: its game, its settings and its rules in words."""

    game: Game
    settings: Settings
    name: str
    worded_rules: Sequence[str] = ()

    def __repr__(self) -> str:
        return f"<The rules of {self.game.about.title}, {self.name}. Give them to lab.play or an experiment.>"

    def options_with(self, preset: object, options: Mapping[str, Any]) -> dict[str, Any]:
        """Its settings that are not the game's usual ones, then `options`."""
        if preset:
            raise LabError(f"{self.name} has its own settings, so it takes no preset. Use options= instead.")
        usual = self.game.defaults
        return {name: value for name, value in self.settings.items() if usual[name] != value} | dict(options)


def forked_from(ref: GameRef | None) -> Game | None:
    """The built-in game that this text began as."""
    return built_in_games().get(ref.id) if ref and ref.language else None


def played_together(games: Sequence[Game]) -> list[Game]:
    """If any is a text, built-in games play from their rulebooks, so that a seed deals the same cards."""
    has_text = any(game.ref.language for game in games)
    return [(rulebook_of(game) if has_text else None) or game for game in games]


def lost_options(game: Game, settings: Settings, played_as: Game) -> list[str]:
    """In words, the options that a built-in game has changed and that its rulebook cannot follow."""
    return [
        rule_name(game, name, value)
        for name, value in settings.items()
        if name in game.options and name not in played_as.options and value != game.options[name].default
    ]


def shared_bots(games: Sequence[Game]) -> list[str]:
    return [name for name in games[0].bots if all(name in game.bots for game in games)]


def usual_bot(games: Sequence[Game]) -> str:
    """The built-in game's own choice, if all of these have that bot."""
    usual = (forked_from(games[0].ref) or games[0]).about.default_bot
    return usual if usual.partition(":")[0] in shared_bots(games) else games[0].about.default_bot


def usual_opponents(game: Game) -> tuple[str, ...]:
    """A fork keeps those of its game's opponents that it has."""
    built_in = (forked_from(game.ref) or game).about.opponents
    return tuple(name for name in built_in if name.partition(":")[0] in game.bots) or game.about.opponents


def missing_bots(games: Sequence[Game]) -> str:
    """A sentence naming the built-in game's bots that cannot play these. Empty if all can."""
    built_in = next(filter(None, (forked_from(game.ref) for game in games)), None)
    lacking = [name for name in built_in.bots if name not in shared_bots(games)] if built_in else []
    if not built_in or not lacking:
        return ""
    return (
        f"The {plural(len(lacking), 'bot')} {either(lacking, 'and')} can only play {built_in.about.title} "
        "with no new sentences."
    )
