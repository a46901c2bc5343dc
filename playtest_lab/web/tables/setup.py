"""The form that opens a table."""

from dataclasses import dataclass

import streamlit as st

from playtest_engine.catalog import all_games
from playtest_engine.game import NO_BOTS, Game
from playtest_engine.option_words import preset_name
from playtest_engine.options import Settings
from playtest_lab.classroom import journal, people, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.tables import Place, model
from playtest_lab.web.context import refusals, store
from playtest_lab.web.navigation import go
from playtest_lab.web.tables.address import whole_number
from playtest_lab.web.text import plain

CLASSMATES, BOTS, ONE_DEVICE = "With classmates", "Against bots", "Pass and play"
ME, CLASSMATE, HERE = "Me", "A classmate", "Someone on this device"
TIMERS = (0, 15, 30, 60, 120, 300)


@dataclass(frozen=True)
class RulesChoice:
    """A version, or a preset that becomes one only when its table opens."""

    name: str
    settings: Settings
    version: journal.RulesVersion | None = None
    preset: str | None = None


def show_setup(actor: Actor) -> None:
    game, rules = _choose_rules(actor)
    seats = game.seats(rules.settings)
    seed = position = ""
    pace, timer, class_id, places = "normal", 0, None, [Place("person")]
    if seats == 1:
        seed = st.text_input("Seed (optional)", max_chars=19, help="The same seed gives the same start.")
    else:
        places = _choose_places(game, seats)
        row = st.container(horizontal=True)
        if game.capabilities.has_bots:
            pace = row.selectbox("Bots' speed", list(model.PACES), 1, str.capitalize)
        if any(place.kind == "open" for place in places):
            if game.capabilities.has_bots:
                timer = row.selectbox(
                    "Time for a move",
                    TIMERS,
                    format_func=lambda seconds: f"{seconds} seconds" if seconds else "No limit",
                    help="When it runs out, a bot plays that seat until its player takes it back.",
                )
            if actor.is_staff and (classes := {c.id: c.name for c in people.list_classes(store(), actor)}):
                class_id = row.selectbox("For the class", list(classes), format_func=classes.__getitem__)
    if game.about.has_positions:
        position = st.text_area("Start from a position (optional)", max_chars=model.POSITION_LENGTH)
    if st.button("Open the table", type="primary"):
        with refusals():
            table_id = tables.open_table(
                store(),
                actor,
                (rules.version or journal.version_for(store(), actor, game.about.id, rules.preset)).id,
                places,
                pace=pace,
                timer=timer,
                seed=whole_number(seed, "The seed") if seed.strip() else None,
                position=position if position.strip() else None,
                class_id=class_id,
            )
            go("play", table=table_id)


def _choose_rules(actor: Actor) -> tuple[Game, RulesChoice]:
    games, asked = all_games(), None
    if version_id := st.query_params.get("version"):
        with refusals():
            version = journal.get_version(store(), actor, version_id)
            tables.playable(version)
            asked = version
    titles = {game_id: game.about.title for game_id, game in games.items()}
    # A group's own game is known by its journal, since it is not installed.
    journals = {each.id: each for each in journal.list_journals(store(), actor) if each.game_id}
    keys = {each.id: each.game_id if each.game_id in games else each.id for each in journals.values()}
    titles |= {key: journals[key].title for key in journals if keys[key] == key}
    first = st.query_params.get("game")
    if asked:
        first = str(asked.game_id) if asked.game_id in games else asked.journal_id
        titles.setdefault(first, asked.title)
    ids, row = list(titles), st.container(horizontal=True)
    key = row.selectbox("Game", ids, ids.index(first) if first in ids else 0, titles.__getitem__)
    own = [each for each in journals.values() if keys[each.id] == key]
    choices = _rules_for(actor, games.get(key), own, asked if key == first else None)
    chosen = choices[row.selectbox("Rules", list(choices), format_func=lambda key: choices[key].name)]
    return tables.playable(chosen.version) if chosen.version else games[key], chosen


def _rules_for(
    actor: Actor,
    game: Game | None,
    journals: list[journal.JournalInfo],
    asked: journal.RulesVersion | None,
) -> dict[str, RulesChoice]:
    """The version asked for, else the current one; then the group's others, then unused presets."""
    versions = [asked] if asked else []
    for each in journals:
        newest_first = [v for v in journal.list_versions(store(), actor, each.id)[::-1] if v.game]
        versions += sorted(newest_first, key=lambda version: version.id != each.current_version_id)
    several = len({version.journal_id for version in versions}) > 1
    choices = {
        v.id: RulesChoice(f"{v.name} ({v.title})" if several else v.name, v.settings, v) for v in versions
    }
    if game is None:
        return choices
    if not journals and all(game.about.presets.values()):
        choices["usual"] = RulesChoice("The usual rules", game.settings())
    for preset in game.about.presets:
        settings = game.settings(preset)
        if not any(rules.settings == settings for rules in choices.values()):
            choices[f"preset {preset}"] = RulesChoice(preset_name(game, preset), settings, preset=preset)
    return choices


def _choose_places(game: Game, seats: int) -> list[Place]:
    ways = [CLASSMATES, BOTS, ONE_DEVICE]
    if not game.capabilities.has_bots:
        ways.remove(BOTS)
        st.info(NO_BOTS)
    way = st.radio("Who plays", ways, int("game" in st.query_params and BOTS in ways), horizontal=True)
    bots = {f"Bot: {name}": name for name in game.bots}
    usual, places = tables.usual_bots(game, seats), []
    people_choices = {CLASSMATES: [ME, CLASSMATE, HERE], BOTS: [ME], ONE_DEVICE: [ME, HERE]}[way]
    options = [*people_choices, *bots]
    grid = st.container(horizontal=True)
    for seat in range(seats):
        other = {CLASSMATES: CLASSMATE, ONE_DEVICE: HERE}.get(way) or f"Bot: {game.bot(usual[seat]).name}"
        cell, key = grid.container(width=210), f"{game.about.id}-{way}-{seat}"
        who = cell.selectbox(f"Seat {seat + 1}", options, options.index(other if seat else ME), key=key)
        if who in bots:
            cell.caption(plain(game.bots[bots[who]].help))
            same = game.bot(usual[seat]).name == bots[who]
            places.append(Place("bot", usual[seat] if same else bots[who]))
        elif who == HERE or (who == ME and way == ONE_DEVICE):
            unnamed = f"Player {seat + 1}" if who == HERE else ""
            name = cell.text_input(
                f"Name in seat {seat + 1}",
                max_chars=model.LABEL_LENGTH,
                placeholder=unnamed,
                key=f"name-{key}",
            )
            places.append(Place("person", label=name.strip() or unnamed))
        else:
            places.append(Place("person" if who == ME else "open"))
    st.caption("The number of players is one of the rules, so a patch changes it.")
    return places
