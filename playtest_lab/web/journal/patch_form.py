"""The patch form: change the rules, see the rulebook change, and predict before testing."""

from typing import NoReturn

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.journal.loop import is_being_written
from playtest_lab.classroom.journal.predictions import Prediction
from playtest_lab.classroom.journal.previews import Preview, measured_as
from playtest_lab.classroom.journal.rules import RulesVersion, is_own_game
from playtest_lab.classroom.journal.sentences import comparable
from playtest_lab.classroom.journal.snapshot import Bug
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts, form_round, once_key
from playtest_lab.web.journal.entry_editor import bug_picker
from playtest_lab.web.journal.markup import element, passage, show
from playtest_lab.web.journal.prediction import prediction_form
from playtest_lab.web.journal.rule_changes import change_form, show_preview
from playtest_lab.web.journal.rulebooks import show_diff
from playtest_lab.web.journal.view import View
from playtest_lab.web.navigation import go, link
from playtest_lab.web.teaching.defaults import bot_for_tool
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import queue_toast

_NEXT = "read-the-change"


def patch_form(view: View, base: RulesVersion, bug: Bug | None) -> None:
    key = f"patch-{base.id}"
    with st.container():
        if (current := view.journal.current) != base:
            st.caption(
                plain(f"Your group is now at {current.name}. A patch to v{base.number} starts a branch.")
            )
        if is_being_written(view.journal):
            link("make", "Still writing your game? **Change it with no prediction**", version=base.id)
        bugs = _bugs(view, bug.id if bug else "", key)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.subheader("1. Change the rules", anchor=False)
        change = change_form(base, key, bug)
        preview = change.preview()
        # On a phone, the next steps are below the whole rulebook.
        with st.container(key="patch-next"):
            if preview.is_change:
                show(element("a", "Next: read and predict ↓", href=f"#{_NEXT}"))
    with right, st.container(key="patch-side"):
        st.subheader("2. Read the change", anchor=_NEXT)
        with st.container():
            show_preview(preview)
        st.subheader("3. Predict", anchor=False)
        prediction, title = _prediction(measured_as(base, preview), bugs, key)
        with st.container(horizontal=True):
            on_screen = bool((preview.rules or base).game)
            testing = on_screen and st.button("Save and test", type="primary", icon=":material/science:")
            saving = st.button("Save the patch", type="secondary" if on_screen else "primary")
            rewording = is_own_game(base.game_id) and st.button("Save with no prediction", type="tertiary")
        with refusals():
            if (testing or saving or rewording) and preview.problem:
                raise LabError(preview.problem)
            if testing or saving:
                made = journal.add_patch(
                    store(),
                    actor(),
                    base.id,
                    prediction=prediction,
                    bugs=[each.id for each in bugs],
                    title=title,
                    key=once_key(key, change.arguments, prediction),
                    **change.arguments,
                )
                change.saved_as(made.version)
                if testing:
                    _test(view, key, made, preview)
                _leave(view, key, f"The patch made v{made.version.number}. Now test it.", entry=made.entry_id)
            if rewording:
                if not preview.is_change:
                    raise LabError("The rules are the same as before, so there is nothing to save.")
                version = journal.save_rules(
                    store(), actor(), base.id, label=title or "reworded", **change.arguments
                )
                change.saved_as(version)
                _leave(view, key, f"Saved as v{version.number}.", version=version.id)


def _test(view: View, key: str, made: journal.NewPatch, preview: Preview) -> NoReturn:
    """Bots test what they can, and people the rest."""
    saved = f"The patch made v{made.version.number}."
    forget_drafts(key)
    if not preview.testable:
        queue_toast(f"{saved} Bots cannot compare this change, so test it by playing.")
        go("play", version=made.version.id)
    try:
        bot = bot_for_tool(made.version.game_id or "", "compare")
        started = experiments.compare_patch(store(), actor(), made, bot)
    except LabError as error:
        _leave(view, key, f"{saved} Its test did not start. {error}", entry=made.entry_id)
    queue_toast(saved)
    go("experiments", experiment=started)


def explain_form(view: View, version: RulesVersion) -> None:
    """The patch for a version that was made without one."""
    key, parent = f"explain-{version.id}", view.journal.version(version.parent_id or version.id)
    st.markdown(f"The rules changed from v{parent.number} to v{version.number}, and nothing says why yet.")
    show_diff(*comparable(parent, version))
    bugs = _bugs(view, "", key)
    prediction, title = _prediction(parent, bugs, key)
    if st.button("Save the patch", type="primary"):
        with refusals():
            ids = [each.id for each in bugs]
            made = journal.explain_version(store(), actor(), version.id, prediction, ids, title)
            _leave(view, key, "The patch is in the journal.", entry=made.entry_id)


def _leave(view: View, key: str, toast: str, **params: str) -> NoReturn:
    forget_drafts(key)
    queue_toast(toast)
    go("journal", journal=view.journal.id, **params)


def _bugs(view: View, bug_id: str, key: str) -> list[Bug]:
    with st.container():
        chosen = bug_picker(view.journal, [bug_id], f"{form_round(key)}-bugs-{bug_id}")
        bugs = [each for each in view.journal.bugs if each.id in chosen]
        for bug in bugs:
            show(passage(bug.happened, f"Bug {bug.number}"), passage(bug.expected, "Expected"))
    return bugs


def _prediction(version: RulesVersion, bugs: list[Bug], key: str) -> tuple[Prediction, str]:
    prediction = prediction_form(version, bugs, key)
    return prediction, draft_text("A short name for this version (optional)", f"{key}-title", line=True)
