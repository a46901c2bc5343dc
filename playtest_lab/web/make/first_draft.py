"""The editor for a game that is still being written. Nothing here asks for a prediction."""

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import RulesVersion
from playtest_lab.classroom.journal.previews import Preview
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.journal.rule_changes import edit_text
from playtest_lab.web.navigation import go, link
from playtest_lab.web.reports import print_and_play_button
from playtest_lab.web.toasts import queue_toast


def show_first_draft(base: RulesVersion) -> None:
    actions = st.container(key="make-actions", gap="xsmall")
    change = edit_text(base)
    preview = change.preview()
    with actions:
        on_screen = bool((preview.rules or base).game)
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            playing = on_screen and st.button(
                "Save and play", type="primary", icon=":material/playing_cards:"
            )
            saving = st.button("Save", type="secondary" if on_screen else "primary")
            print_and_play_button(base)
            link("journal", "Journal", journal=base.journal_id)
        st.caption(_state(preview))
        with refusals():
            if playing or saving:
                if preview.problem:
                    raise LabError(preview.problem)
                version = journal.save_rules(store(), actor(), base.id, **change.arguments)
                change.saved_as(version)
                queue_toast(f"Saved as v{version.number}.")
                go("play" if playing else "make", version=version.id)


def _state(preview: Preview) -> str:
    """How far the game has come, and the step that takes it further."""
    if preview.rules is None:
        return "Your changes are kept. Mend the marked lines, and then you can play."
    if preview.rules.game is None:
        return "These rules are only words, so you play them on paper. Add pieces to play on a screen."
    if not preview.has_bots:
        return "You can play at a free table, and move the pieces yourself. For bots, add what a turn is."
    if preview.rules.worded_rules:
        return "You can play this, but bots skip the rules marked “In words”. Tap one to find its sentence."
    return "People and bots can play this."
