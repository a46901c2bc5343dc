"""Writes settings into a rulebook's text, and tells a change of settings from a change of sentences."""

import re
from collections.abc import Iterator

from playtest_engine.language.game import RulebookGame
from playtest_engine.language.header import slug
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.options import Option, Settings, Value
from playtest_engine.wording import either

_SETTINGS = ("number_setting", "chance_setting", "switch_setting", "variant_setting")


def text_with_settings(game: RulebookGame, settings: Settings) -> str:
    """The game's text, with these as its usual settings. Every line keeps its number."""
    usual = game.settings()
    changed = {name: value for name, value in settings.items() if usual.get(name, value) != value}
    lines = re.split(r"\r\n|\r|\n", game.text)
    for name, sentence in _declarations(game):
        if name in changed:
            said = _said(sentence, game.options[name], changed.pop(name))
            lines[sentence.line - 1] = lines[sentence.line - 1].replace(sentence.text, said, 1)
    text = "\n".join(lines)
    # Only the cap on length has a usual value that the text need not state.
    for cap in changed.values():
        text = f"{text.rstrip()}\n\nThe game is stopped after {cap} {game.about.unit}s.\n"
    return text


def apart_from_settings(game: RulebookGame) -> list[str]:
    """The text's lines without the values of its settings, for comparing with another text's."""
    lines = re.split(r"\r\n|\r|\n", game.text)
    for name, sentence in _declarations(game):
        option = game.options[name]
        shape = f"{name} {option.kind} {option.low} {option.high} {sorted(option.choices)}"
        is_cap = bool(sentence.node and sentence.node.is_a("length_cap"))
        lines[sentence.line - 1] = lines[sentence.line - 1].replace(sentence.text, "" if is_cap else shape, 1)
    return [line.rstrip(" .") for line in lines if line.strip(" .")]


def sentences_of_play(game: RulebookGame) -> list[Sentence]:
    """All but free text, those on how pieces look, and those that give a setting its value."""
    settings = {sentence for _, sentence in _declarations(game)}
    settings |= set(
        walk([each for each in game.parsed.sentences if each.node and each.node.is_a("looks_of")])
    )
    return [each for each in game.parsed.sentences if each not in settings and each.label in ("", "row")]


def _declarations(game: RulebookGame) -> Iterator[tuple[str, Sentence]]:
    """Each option with the sentence that gives its usual value."""
    seen = set()
    sections = [each for each in game.parsed.sections if not (each.node and each.node.is_a("bot_heading"))]
    for sentence in walk(sections):
        name, node = "", sentence.node
        if node and node.is_a(*_SETTINGS):
            name = slug(node["new_setting"].words)
        elif node and node.is_a("house_rule"):
            name = slug(node["quoted"].words)
        elif node and node.is_a("player_count"):
            name = "players"
        elif node and node.is_a("length_cap"):
            name = f"max_{game.about.unit}s"
        # A later sentence is a house rule's own value for the setting.
        if name in game.options and name not in seen:
            seen.add(name)
            yield name, sentence


def _said(sentence: Sentence, option: Option, value: Value) -> str:
    node = sentence.node
    assert node
    low, high = int(option.low), int(option.high)
    if node.is_a("player_count"):
        return f"{low} to {high}, usually {value}"
    if node.is_a("length_cap"):
        return f"The game is stopped after {value} {option.name.removeprefix('max_')}"
    if node.is_a("house_rule"):
        return f'House rule "{node["quoted"].words}"' + ", off" * (value == "no")
    start = f"The {node['new_setting'].words} is"
    if node.is_a("number_setting"):
        return f"{start} {value}, from {low} to {high}"
    if node.is_a("chance_setting"):
        return f"{start} {round(float(value) * 100)}%"
    if node.is_a("switch_setting"):
        return f"{start} {'on' if value == 'yes' else 'off'}"
    variants = sorted(option.meanings, key=lambda each: each != option.meaning(value))
    return f"""{start} {either([f'"{each}"' for each in variants])}"""
