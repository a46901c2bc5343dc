"""The Rules part of the journal: the tree of versions, any one's rulebook, and the diff between any two."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from playtest_engine.wording import shorten
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import RulesVersion
from playtest_lab.classroom.journal.sentences import comparable
from playtest_lab.web.callbacks import with_value
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts
from playtest_lab.web.journal.comments import show_rule_comments
from playtest_lab.web.journal.markup import meta, passage, show
from playtest_lab.web.journal.rulebooks import show_diff, show_rulebook
from playtest_lab.web.journal.tree import show_tree
from playtest_lab.web.journal.view import View, act, page_button, play_button
from playtest_lab.web.navigation import link
from playtest_lab.web.reports import print_and_play_button, rule_sheet_button
from playtest_lab.web.toasts import rerun_with_toast

TALL_TREE = 9
PUBLISHED = "Published to your class."


def version_picker(label: str, versions: Sequence[RulesVersion | RulesVersion], default_id: str) -> str:
    """The version that the address names, with a box to choose another. A refresh keeps the choice."""
    names = {each.id: shorten(each.name, 60) for each in reversed(versions)}
    chosen = st.query_params.get("version", "")
    chosen = chosen if chosen in names else default_id
    # Pinned, so that a teammate's new version does not change what a half-filled form is about.
    if st.query_params.get("version") != chosen:
        st.query_params["version"] = chosen
    if len(names) > 1:
        key = f"version-picker-{chosen}"
        st.selectbox(
            label,
            list(names),
            list(names).index(chosen),
            names.__getitem__,
            key=key,
            on_change=with_value(key, lambda picked: st.query_params.update(version=picked)),
            filter_mode=None,
        )
    return chosen


def show_versions(view: View) -> None:
    shown = view.journal
    left, right = st.columns([2, 3], gap="medium")
    with right:
        version = shown.version(version_picker("Version", shown.versions, shown.current_version_id))
        show(meta(version.author, view.when(version.created_at)), passage(version.credit))
        _actions(view, version)
        _comparison(view, version)
        show_rule_comments(view, version)
        with st.container(border=True):
            show_rulebook(version.rulebook)
    with left, st.container(height=440 if len(shown.versions) > TALL_TREE else "content", border=False):
        show_tree(shown, version.id)


def _actions(view: View, version: RulesVersion) -> None:
    here: dict[str, Any] = {"version": version.id}
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        # The buttons above the journal's parts already do these for the current version.
        if view.writable and version.id != view.journal.current_version_id:
            play_button(version, "play-version")
            if version.has_bots:
                page_button("Experiment", "simulate-version", "experiments", here, icon=":material/science:")
            page_button("Patch this version", "patch-version", "patch", here, icon=":material/build:")
            toast = f"v{version.number} is now the current version."
            act("Use these rules now", "make-current", journal.make_current, version.id, toast=toast)
        rule_sheet_button(version)
        print_and_play_button(version)
        if view.writable:
            _rename(version)
            _publishing(version)


def _rename(version: RulesVersion) -> None:
    with st.popover("Rename", key=f"rename-box-{version.id}-{version.label}"):
        key = f"label-{version.id}"
        label = draft_text("A short name for this version", key, version.label, line=True)
        if st.button("Save the name", key="rename"):
            with refusals():
                journal.rename_version(store(), actor(), version.id, label)
                forget_drafts(key)
                rerun_with_toast("Renamed.")


def _publishing(version: RulesVersion) -> None:
    if version.published:
        act("Unpublish", "unpublish", journal.unpublish, version.id, toast="Taken out of the gallery.")
        link("gallery", "See it in the gallery", version=version.id)
    elif actor().class_id:
        with st.popover("Publish", icon=":material/share:"):
            if publish_form(version):
                rerun_with_toast(PUBLISHED)


def publish_form(version: RulesVersion) -> bool:
    """True once it is published."""
    st.caption("Your class will see this version's rules and the prototype's photos, but not your entries.")
    key = f"publish-{version.id}"
    note = draft_text("What should they look out for? (optional)", key, version.published_note)
    if st.button("Publish to the class", key="publish", type="primary"):
        with refusals():
            journal.publish(store(), actor(), version.id, note)
            forget_drafts(key)
            return True
    return False


def _comparison(view: View, version: RulesVersion) -> None:
    others = {each.id: each for each in reversed(view.journal.versions) if each.id != version.id}
    if not others:
        return
    other = st.selectbox(
        f"What v{version.number} changes, compared with",
        list(others),
        list(others).index(version.parent_id) if version.parent_id in others else None,
        lambda each: shorten(others[each].name, 60),
        key=f"against-{version.id}",
        placeholder="Choose a version",
        filter_mode=None,
    )
    if other:
        show_diff(*comparable(others[other], version))
