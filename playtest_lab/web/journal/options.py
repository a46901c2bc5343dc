"""A form made from a game's option declarations."""

from collections.abc import Mapping

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.option_words import idle_options, rule_in_words
from playtest_engine.options import Option, Settings, Value, changes
from playtest_lab.web.text import plain

_MAX_LISTED = 4


def option_form(
    game: Game, settings: Settings, key: str, start: Mapping[str, object] | None = None
) -> Settings:
    """Every option's value, after the person's changes to `settings`. `start` fills some changes in.

    Each value is within its range; `game.settings` says whether they work together.
    """
    declared = game.options
    values = _usable(declared, settings, game.defaults)
    if not declared:
        st.caption("This game declares no options.")
        return values
    # Only the first run's `start` counts, since the caller may keep the changes there.
    first = st.session_state.setdefault(f"{key}-start", _usable(declared, start or {}, values))
    started = [name for name in changes(values, first) if name in declared]
    picked = st.session_state.get(f"{key}-which", started)
    # The fields are drawn later, but what they hold decides which other options matter.
    now = values | {
        name: st.session_state.get(f"{key}-{name}", first[name]) for name in picked if name in first
    }
    idle = idle_options(game, now) - {*picked, *started}
    chosen = st.pills(
        "Which rules do you want to change?",
        [name for name in declared if name not in idle],
        selection_mode="multi",
        default=started,
        format_func=lambda name: plain(rule_in_words(game, values, name)),
        key=f"{key}-which",
    )
    edited = dict(values)
    for name in (each for each in declared if each in chosen):
        with st.container(border=True, gap="xsmall", key=f"{key}-box-{name}"):
            edited[name] = _field(game, values, name, first.get(name, values[name]), f"{key}-{name}")
            if declared[name].kind != "choice":
                st.caption(plain(f"{declared[name].help} {_range(declared[name])}"))
    return edited


def _usable(declared: Mapping[str, Option], given: Mapping[str, object], otherwise: Settings) -> Settings:
    """`given` where it suits the declarations, which may have changed since it was stored."""
    values = dict(otherwise)
    for name in given.keys() & declared.keys():
        try:
            values[name] = declared[name].read(given[name])
        except LabError:
            continue
    return values


def _field(game: Game, values: Settings, name: str, value: Value, key: str) -> Value:
    option = game.options[name]
    label = plain(option.label)
    if option.kind == "whole":
        return int(st.number_input(label, int(option.low), int(option.high), int(value), key=key, width=220))
    if option.kind == "number":
        step = 0.05 if option.high - option.low <= 2 else 0.5
        low, high = float(option.low), float(option.high)
        return round(st.number_input(label, low, high, float(value), step, "%g", key=key, width=220), 9)
    place = option.choices.index(str(value))
    said = {each: rule_in_words(game, values | {name: each}, name) for each in option.choices}
    if len(set(said.values())) < len(said):
        said = {each: each.replace("_", " ") for each in said}
    if len(option.choices) > _MAX_LISTED:
        return st.selectbox(label, option.choices, place, said.__getitem__, key=key)
    return st.radio(label, option.choices, place, lambda each: plain(said[each]), key=key)


def _range(option: Option) -> str:
    return f"From {option.low:g} to {option.high:,g}."
