"""Options in plain words: a sentence for a value or a change, a short name, and those that do nothing."""

from collections.abc import Mapping
from functools import lru_cache

from playtest_engine.catalog import built_in_games, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.written_settings import sentences_of_play
from playtest_engine.options import Option, Value, changes
from playtest_engine.printed_rules import option_sentence
from playtest_engine.wording import either, in_words

Values = Mapping[str, Value]


def rule_in_words(game: Game | None, settings: Values, name: str) -> str:
    """`A player who cannot play draws a card`. `game` is None if it can no longer be loaded."""
    if game is None or name not in game.options:
        return f"{in_words(name)} is {_value(settings[name])}"
    source = _wording_of(game, name)
    option, values = source.options[name], _accepted(source, settings)
    if name not in values:
        return rule_in_words(None, settings, name)
    values = source.defaults | values
    said = option.alone or option.says
    sentence = option_sentence(option, said, source.rules_type.of(values), values) if said else ""
    # A student's `says` may be a scrap of a longer sentence, such as "3 points".
    if sentence and (option.alone or (sentence.endswith(".") and not sentence[0].islower())):
        return sentence.removesuffix(".")
    return _without_a_sentence(game, option, values[name])


def changes_in_words(game: Game | None, before: Values, after: Values) -> list[str]:
    """A sentence for each option that differs: `Deal 7 cards to each player (was 12)`."""
    lines = []
    for name, (old, _) in changes(before, after).items():
        is_chance = isinstance(game, RulebookGame) and _is_chance(game, name)
        was = "" if isinstance(old, str) else f" (was {old:.0%})" if is_chance else f" (was {_value(old)})"
        lines.append(rule_in_words(game, after, name) + was)
    return lines


def patch_in_words(game: Game | None, settings: Values, patch: Values) -> str:
    """The rules that `patch` would give, each in quotation marks, for use inside a sentence."""
    return either([f"“{rule_in_words(game, {**settings, **patch}, name)}”" for name in patch], "and")


def rule_name(game: Game | None, name: str, value: Value) -> str:
    """A few words for an option at this value, to name a version by: `Hands of 7`."""
    option = _wording_of(game, name).options[name] if game and name in game.options else None
    if option and (called := option.called) and _accepts(option, value):
        return called.format(value) if isinstance(called, str) else called[option.meaning(value)]
    if value in ("yes", "no"):
        return f"{'With' if value == 'yes' else 'Without'} {in_words(name).lower()}"
    return f"{in_words(name)} {_value(value)}"


def preset_name(game: Game, preset: str) -> str:
    names = built_in_games().get(game.about.id, game).about.preset_names
    return names.get(preset) or in_words(preset.replace("-", " "))


def idle_options(game: Game, settings: Values) -> frozenset[str]:
    """The options that do nothing while the others are as they are, such as the order of a play at once."""
    return _idle(game, tuple(_accepted(game, settings).items()))


@lru_cache(maxsize=256)
def _idle(game: Game, settings: tuple[tuple[str, Value], ...]) -> frozenset[str]:
    try:
        values = game.settings(options=dict(settings))
        rules = game.rulebook(values)
    except LabError:
        return frozenset()
    return frozenset(name for name, each in game.options.items() if _is_idle(game, values, rules, each))


def _is_idle(game: Game, values: dict[str, Value], rules: str, option: Option) -> bool:
    """Whether no other value would change the rules that people read."""
    own_line = f"- {option.help.removesuffix('.')} is "

    def played(text: str) -> str:
        return "\n".join(line for line in text.splitlines() if not line.startswith(own_line))

    if isinstance(game, RulebookGame):
        if option.help.removesuffix(".").removeprefix("The ").lower() in played(rules).lower():
            return False
    elif not callable(option.says):
        return False
    others: tuple[Value, ...] = option.choices or (option.read(option.low), option.read(option.high))
    others = tuple(each for each in others if each != values[option.name])
    try:
        return all(played(game.rulebook(values | {option.name: each})) == played(rules) for each in others)
    except LabError:
        return False


def _wording_of(game: Game, name: str) -> Game:
    """A built-in game's words also fit its rulebook, for as long as that keeps all its sentences."""
    built_in = built_in_games().get(game.about.id)
    if built_in and isinstance(game, RulebookGame) and name in built_in.options:
        theirs, ours = built_in.options[name], game.options[name]
        if set(ours.choices) == set(theirs.choices) and _keeps_sentences(game, built_in):
            return built_in
    return game


@lru_cache(maxsize=64)
def _keeps_sentences(game: RulebookGame, built_in: Game) -> bool:
    template = rulebook_of(built_in)
    kept = {each.text for each in sentences_of_play(game)}
    return template is not None and all(each.text in kept for each in sentences_of_play(template))


def _without_a_sentence(game: Game, option: Option, value: Value) -> str:
    name = option.name
    if name in game.about.house_rules:
        called = game.about.house_rules[name].removesuffix(".")
        return f"The house rule “{called}” is {'on' if value == 'yes' else 'off'}"
    if name == f"max_{game.about.unit}s" or name == "max_turns":
        return f"The game is stopped after {_value(value)} {game.about.unit}s"
    is_written = isinstance(game, RulebookGame)
    subject = game.options[name].help.removesuffix(".") if is_written else option.label
    if set(option.choices) == {"yes", "no"}:
        return f"{subject} is {'on' if value == 'yes' else 'off'}"
    if option.kind == "choice" and is_written:
        return f'{subject} is "{_value(value)}"'
    return f"{subject} is {f'{value:.0%}' if is_written and _is_chance(game, name) else _value(value)}"


def _is_chance(game: Game, name: str) -> bool:
    return name in game.options and game.options[name].kind == "number"


def _accepted(game: Game, settings: Values) -> dict[str, Value]:
    """Stored settings may be older than the game's declarations."""
    options = game.options
    return {key: value for key, value in settings.items() if key in options and _accepts(options[key], value)}


def _accepts(option: Option, value: Value) -> bool:
    try:
        return option.read(value) == value
    except LabError:
        return False


def _value(value: Value) -> str:
    return value.replace("_", " ") if isinstance(value, str) else f"{value:,.10g}"
