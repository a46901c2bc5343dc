"""Headings and settings

A rulebook starts with `Game:` and its title. `By:`, `Goal:`, `Note:` and `Ruling:` also take any words, which
are printed and never played. `In words:` is a rule that only people can follow, such as “Shout when you have
one card”: tables show it, and every result says that bots played without it.
"""

from playtest_engine.language.header import Header, Persona, slug
from playtest_engine.language.limits import (
    LANGUAGE_VERSION,
    MAX_BOT_SETTINGS,
    MAX_LENGTH,
    MAX_NUMBER,
    MAX_PLAYERS,
)
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.values import Mistake
from playtest_engine.options import Option, Value

_SWITCH = {"choices": ("yes", "no"), "meanings": (True, False)}


@form("section", "players {players_lines}", example="Players: 2 to 4, usually 3")
def players_heading(h: Header, n: Node) -> None:
    """How many can play. It becomes the option `players`."""
    h.read(h.sentence.children)


@form("players", "{low:numeral} [[to/or] {high:numeral} | or more] [player] [, usually {usual:numeral}]")
def player_count(h: Header, n: Node) -> None:
    low = n["low"].number
    high = MAX_PLAYERS if n.says("more") else (n.get("high") or n["low"]).number
    usual = (n.get("usual") or n["low"]).number
    if not 1 <= low <= high <= MAX_PLAYERS:
        raise Mistake(n, f"A game can have from 1 to {MAX_PLAYERS} players, with the smaller number first.")
    if not low <= usual <= high:
        raise Mistake(n["usual"], f"The usual number of players must be from {low} to {high}.")
    h.add_option(
        Option("players", "whole", usual, "How many people play.", low, high, says="{players} play.")
    )


@form("section", "settings {setting_lines}", example="Settings:\n  The goal is 50, from 10 to 200.")
def settings_heading(h: Header, n: Node) -> None:
    """Each setting becomes an option that a patch can change: “the hand size” is `hand_size`."""
    h.read(h.sentence.children)


@form(
    "setting",
    "the {new_setting} is {usual:numeral} [, (from {low:numeral} to | between {low:numeral} and) "
    "{high:numeral}]",
    example="The goal is 50, from 10 to 200.",
)
def number_setting(h: Header, n: Node) -> None:
    """A number, with the range in which it may be changed."""
    usual = n["usual"].number
    low, high = (
        (n["low"].number, n["high"].number) if n.get("low") else (min(0, 10 * usual), max(10, 10 * usual))
    )
    if not low <= usual <= high:
        raise Mistake(n["usual"], f"{usual} is not from {low} to {high}.")
    if abs(usual) > MAX_NUMBER or (n.get("low") and max(-low, high) > MAX_NUMBER):
        raise Mistake(n["usual"], f"Numbers can be {MAX_NUMBER:,} at most.")
    name = n["new_setting"].words
    h.add_option(
        Option(slug(name), "whole", usual, f"The {name}.", max(low, -MAX_NUMBER), min(high, MAX_NUMBER))
    )


@form("setting", "the {new_setting} is {usual:numeral} %", example="The risk is 25%.")
def chance_setting(h: Header, n: Node) -> None:
    """A chance. As an option it runs from 0 to 1."""
    if not 0 <= n["usual"].number <= 100:
        raise Mistake(n["usual"], "A chance is from 0% to 100%.")
    name = n["new_setting"].words
    h.add_option(Option(slug(name), "number", n["usual"].number / 100, f"The {name}.", 0, 1))


@form("setting", "the {new_setting} is on/off", example="The bonus rule is off.")
def switch_setting(h: Header, n: Node) -> None:
    """A switch. Test it with “If the bonus rule is on”."""
    name = n["new_setting"].words
    h.add_option(Option(slug(name), "choice", "yes" if n.says("on") else "no", f"The {name}.", **_SWITCH))  # type: ignore[arg-type]


@form("setting", "the {new_setting} is {variants}", example='The pace is "slow", "steady" or "fast".')
def variant_setting(h: Header, n: Node) -> None:
    """A choice among variants. The first is the usual one. Test it with “If the pace is "fast"”."""
    words = tuple(each.words for each in n["variants"].listed())
    choices, name = tuple(map(slug, words)), n["new_setting"].words
    if len(set(choices)) < len(choices) or not all(choices):
        raise Mistake(n["variants"], "Each variant needs a name of its own.")
    h.add_option(Option(slug(name), "choice", choices[0], f"The {name}.", choices=choices, meanings=words))


@form("variants", "{item:quoted} [, [or] {more:variants}]")
def variant_list(h: Header, n: Node) -> None: ...


@form("section", "pieces/components {piece_lines}", example="Pieces:\n  A counter called the bank.")
def pieces_heading(h: Header, n: Node) -> None:
    """All that the game is played with. A name must be declared here before a rule can use it."""


@form(
    "section",
    "house rule {quoted} [, off] {member_lines}",
    example='House rule "Queens bite":\n  When a player plays a Queen, the next player draws 2 cards.',
)
def house_rule(h: Header, n: Node) -> None:
    """Rules, settings and pieces behind one switch, here `queens_bite`. It starts on, unless it says
    `off`. It can also give a setting another value (“The target is 50.”), and explain a named step, value or
    adjective afresh."""
    name, sentence = n["quoted"].words, h.sentence
    option = Option(slug(name), "choice", "no" if n.says("off") else "yes", f"House rule: {name}.", **_SWITCH)  # type: ignore[arg-type]
    h.add_option(option)
    h.house_rules[option.name], h.house_rule = sentence, option.name
    h.read(sentence.children)
    h.house_rule = ""


@form(
    "section", "preset {quoted} {preset_lines}", example='Preset "quick":\n  The target is 20.\n  3 players.'
)
def preset_heading(h: Header, n: Node) -> None:
    """A named set of values for settings, switches and house rules."""
    h.presets[name := slug(n["quoted"].words, "-")] = {}
    h.read(h.sentence.children, name)


@form(
    "preset",
    "(the {name:new_setting} | {name:quoted}) is ({numeral} [%] | {quoted} | on | off)",
    "{numeral} players",
)
def preset_value(h: Header, n: Node, preset: str) -> None:
    value: Value = slug(n["quoted"].words) if n.get("quoted") else "on" if n.says("on") else "off"
    if numeral := n.get("numeral"):
        value = numeral.number / 100 if n.says("%") else numeral.number
    h.preset_lines.append((preset, h.sentence, slug(n["name"].words) if n.get("name") else "players", value))


@form("section", "bot {quoted} {advice_lines}", example='Bot "Plays high":\n  Play the highest card.')
def bot_heading(h: Header, n: Node) -> None:
    """A bot with a character of its own, here `plays-high`. It may have settings, which become its
    parameters."""
    name = slug(n["quoted"].words, "-")
    if not name or name in (*h.personas, "random", "sensible", "search"):
        raise Mistake(n["quoted"], "Give this bot a name that no other bot has.")
    h.personas[name] = h.persona = persona = Persona(n["quoted"].words, h.sentence)
    h.read(h.sentence.children)
    h.persona = None
    if len(persona.settings) > MAX_BOT_SETTINGS:
        h.sentence = persona.sentence
        raise Mistake(n, f"A bot can have {MAX_BOT_SETTINGS} settings at most.")


@form(
    "section",
    "the game is stopped/unfinished after {numeral} turns/rounds",
    example="The game is stopped after 300 turns.",
)
def length_cap(h: Header, n: Node) -> None:
    """A game that gets this far is unfinished. It is the option `max_turns` or `max_rounds`, usually
    1,000."""
    if not 1 <= n["numeral"].number <= MAX_LENGTH:
        raise Mistake(n["numeral"], f"A game can be stopped after 1 to {MAX_LENGTH:,} turns or rounds.")
    h.cap = (n["numeral"].number, "turn" if n.says("turn") else "round", h.sentence)


@form("section", "language {version_lines}", example="Language: 1")
def language_heading(h: Header, n: Node) -> None:
    """The version of the rule language that the text is written in. A text without this line is version 1."""
    h.read(h.sentence.children)


@form("version", "{numeral}")
def language_version(h: Header, n: Node) -> None:
    if not 1 <= n["numeral"].number <= LANGUAGE_VERSION:
        raise Mistake(
            n, f"This Playtest Lab knows the rule language up to version {LANGUAGE_VERSION}. Upgrade it."
        )
