"""One entry, opened: all of it, its evidence, and what to do with it next."""

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.loop import base_for, left_in_force
from playtest_lab.classroom.journal.search import all_entries, entry_name
from playtest_lab.classroom.journal.sentences import bots_can_compare, comparable
from playtest_lab.classroom.journal.snapshot import Bug, Entry, Note, Patch, Playtest, Results, Survey
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.journal.cards import show_card
from playtest_lab.web.journal.comments import show_entry_comments
from playtest_lab.web.journal.entry_editor import (
    COLLIDED,
    edit_form,
    show_history,
    verdict_form,
    verdict_was_open,
)
from playtest_lab.web.journal.evidence import evidence_form, offer_experiments, show_evidence
from playtest_lab.web.journal.feed import show_entries
from playtest_lab.web.journal.results import show_games
from playtest_lab.web.journal.rulebooks import show_diff
from playtest_lab.web.journal.surveys import observer_form, survey_form
from playtest_lab.web.journal.view import View, page_button, play_button
from playtest_lab.web.navigation import link


def show_entry(view: View, entry_id: str) -> None:
    entries = all_entries(view.journal)
    entry = next((each for each in entries if each.id == entry_id), None)
    if entry is None:
        st.info("That entry is not in this journal. If it was deleted, restore it under More.")
        return
    if view.writable and (seen := st.query_params.get("edit")):
        edit_form(view, entry, seen)
        return
    with st.container(border=True):
        if st.query_params.get("collided"):
            st.warning(COLLIDED)
        show_card(view, entry, brief=False)
    if not view.is_example:
        _actions(view, entry)
    if isinstance(entry, Patch):
        _patch_parts(view, entry)
    show_evidence(view, entry)
    if isinstance(entry, Results):
        show_games(entry.games)
    if isinstance(entry, Playtest) and entry.table_id:
        survey_form(entry.table_id)
        observer_form(entry.table_id)
    if view.writable and isinstance(entry, Bug | Patch | Note):
        with st.expander("Add evidence", icon=":material/attach_file:"):
            evidence_form(view, entry)
    show_entry_comments(view, entry.id)
    if entry.revision > 1:
        with st.expander("Edit history", icon=":material/history:"):
            show_history(view, entry)
    if related := [each for each in entries if _related(entry, each)]:
        st.subheader("Related", anchor=False)
        show_entries(view, related, f"related-{entry.id}")


def _related(entry: Entry, other: Entry) -> bool:
    if isinstance(entry, Bug):
        return other.id in entry.patch_ids
    if isinstance(entry, Patch):
        played = isinstance(other, Playtest | Results) and other.version_id == entry.version_id
        return played or other.id in entry.bug_ids
    table_id = getattr(entry, "table_id", "")
    tables = {getattr(other, "table_id", ""), *(each.table_id for each in other.evidence)}
    return bool(table_id) and other is not entry and table_id in tables


def _actions(view: View, entry: Entry) -> None:
    rights = journal.entry_rights(store(), actor(), entry.id)
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        if view.writable and isinstance(entry, Bug):
            params = {"version": base_for(view.journal, entry), "bug": entry.id}
            style = "primary" if entry.is_open else "secondary"
            page_button("Patch this bug", "patch-bug", "patch", params, type=style, icon=":material/build:")
        if view.writable and isinstance(entry, Patch):
            _test_buttons(view, entry)
        if isinstance(entry, Playtest | Survey | Note) and entry.table_id:
            link("replay", "Watch the replay", table=entry.table_id)
        if rights.edit and view.writable:
            view.button("Edit", "edit", {"entry": entry.id, "edit": entry.revision}, icon=":material/edit:")
        deleting = rights.delete and st.button("Delete", icon=":material/delete:", type="tertiary")
    if deleting:
        with refusals():
            journal.delete_entry(store(), actor(), entry.id)
            st.session_state["just_deleted"] = (view.journal.id, entry.id, entry_name(entry))
            view.done()


def _test_buttons(view: View, patch: Patch) -> None:
    if patch.verdict == "revise":
        params = {"version": patch.version_id, "bug": patch.bug_ids[0] if patch.bug_ids else None}
        page_button("Write the revision", "revise", "patch", params, type="primary", icon=":material/build:")
    first = "secondary" if patch.tested else "primary"
    version = view.journal.version(patch.version_id)
    compared = patch.base_id and bots_can_compare(view.journal.version(patch.base_id), version)
    if compared:
        params = {"version": patch.version_id, "patch": patch.id}
        page_button(
            "Compare with bots", "compare", "experiments", params, type=first, icon=":material/science:"
        )
    label = "Play it" if version.game else ""
    play_button(version, "play-it", label, type="secondary" if compared else first)


def _patch_parts(view: View, patch: Patch) -> None:
    if patch.base_id:
        before, after = view.journal.version(patch.base_id), view.journal.version(patch.version_id)
        st.markdown(f"**How the rulebook changes, v{before.number} → v{after.number}**")
        show_diff(*comparable(before, after))
    if not view.writable:
        return
    with st.container():
        offer_experiments(view, patch)
        if (undoing := left_in_force(view.journal, patch)) is not None:
            st.warning("Later patches were built on this one, so its change is still in your current rules.")
            pairs = ",".join(f"{name}={value}" for name, value in undoing.items())
            link("patch", "Take it out", version=view.journal.current_version_id, set=pairs or None)
    if patch.tested and (not patch.verdict or verdict_was_open(patch)):
        verdict_form(view, patch)
