"""One group's replay or rules, opened from a slide, with no more names than the slide had."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.wording import shorten
from playtest_lab.classroom import experiments, tables
from playtest_lab.classroom.discussion import ClassWork, GroupWork, Showing
from playtest_lab.classroom.journal.rules import RulesVersion, worded_like
from playtest_lab.classroom.journal.sentences import comparable
from playtest_lab.web.context import actor, store
from playtest_lab.web.journal.rulebooks import show_diff, show_rulebook
from playtest_lab.web.render_throttle import release_render_slot
from playtest_lab.web.tables.mount import show_replay
from playtest_lab.web.text import plain


def show_opened(work: ClassWork, showing: Showing, names: bool, top: DeltaGenerator) -> None:
    """Its heading goes into `top`."""
    works = (each for topic in work.topics for each in topic.works)
    group = next((each for each in works if showing.version_id in each.found.versions), None)
    if group is None:
        raise LabError("That journal is no longer in this class.")
    version = group.found.versions[showing.version_id]
    patch = "".join(each.title for each in group.found.patches if each.version_id == version.id)
    heading = f"{group.name}, v{version.number}" + f": {shorten(work.mask(patch), 80)}" * bool(patch)
    top.header(plain(heading), anchor=False)
    if showing.is_replay:
        _show_replay(work, showing, version, names)
    else:
        with st.container(key="discussion-rules"):
            _show_rules(work, group, version)


def _show_rules(work: ClassWork, group: GroupWork, version: RulesVersion) -> None:
    first = version
    while first.parent_id:
        first = group.found.versions[first.parent_id]
    first = worded_like(first, version)
    if first.rulebook != version.rulebook:
        st.subheader(f"What changed since v{first.number}", anchor=False)
        if version.has_sentences:
            show_diff(*map(work.mask, comparable(first, version)))
        else:
            show_diff(work.rulebook(first), work.rulebook(version))
        st.subheader("All the rules", anchor=False)
    show_rulebook(work.rulebook(version))


def _show_replay(work: ClassWork, showing: Showing, version: RulesVersion, names: bool) -> None:
    about: Json
    if showing.table_id:
        about = {"table": showing.table_id}
        replay = tables.table_replay(store(), actor(), showing.table_id)
    else:
        about = {"experiment": showing.experiment_id, "variant": showing.variant, "index": showing.index}
        release_render_slot()
        with st.spinner("Playing that game again…"):
            game = showing.experiment_id, showing.variant, showing.index
            replay = experiments.simulated_replay(store(), actor(), *game)
    if not names:
        players = [{**each, "name": f"Player {seat}"} for seat, each in enumerate(replay.players, 1)]
        replay = replace(replay, players=players, talk=[], rulebook=work.rulebook(version))
    unnamed = work.class_id if version.has_sentences and not names else ""
    show_replay(actor(), replay, showing.move, about, "named" if names else "unnamed", unnamed)
