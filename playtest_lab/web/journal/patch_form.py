"""The patch form: change the rules, see the rulebook change, and predict before testing."""

from contextlib import suppress
from typing import Any

import streamlit as st

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.options import changes, read_pairs
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.rules import RulesVersion, patched_rules
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts, form_round, once_key
from playtest_lab.web.journal.entry_editor import bug_picker
from playtest_lab.web.journal.markup import passage, show
from playtest_lab.web.journal.options import option_form
from playtest_lab.web.journal.rulebooks import show_diff
from playtest_lab.web.journal.view import View
from playtest_lab.web.navigation import go
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import queue_toast

RULES_HELP = "Start a line with # for a heading, 1. for a step, or - for a bullet."
_PREDICTION_HINT = "What will change, and by how much? For example: games end about three rounds sooner."


def patch_form(view: View, base: RulesVersion, bug_id: str) -> None:
    key = f"patch-{base.id}"
    with st.container():
        if (current := view.journal.current) != base:
            st.caption(
                plain(f"Your group is now at {current.name}. A patch to v{base.number} starts a branch.")
            )
        bugs = _bugs(view, bug_id, key)
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("1. Change the rules", anchor=False)
        change = _coded_change(base.game, base, key) if base.game else _paper_change(base, key)
    with right:
        st.subheader("2. Read the change", anchor=False)
        with st.container():
            _preview(base, change)
        st.subheader("3. Predict", anchor=False)
        prediction, title = _prediction(key)
        with st.container(horizontal=True):
            saving = st.button("Save the patch", type="primary")
            rewording = not base.game and st.button("Save the rules with no patch", type="tertiary")
        with refusals():
            if saving:
                once = once_key(key, change, prediction)
                made = journal.add_patch(
                    store(),
                    actor(),
                    base.id,
                    prediction=prediction,
                    bugs=bugs,
                    title=title,
                    key=once,
                    **change,
                )
                _leave(view, key, f"The patch made v{made.version.number}. Now test it.", entry=made.entry_id)
            if rewording:
                version = journal.reword_rules(store(), actor(), base.id, change["rulebook"], title)
                _leave(view, key, f"Saved as v{version.number}.", version=version.id)


def explain_form(view: View, version: RulesVersion) -> None:
    """The patch for a version that was made without one."""
    key, parent = f"explain-{version.id}", view.journal.version(version.parent_id or version.id)
    st.markdown(f"The rules changed from v{parent.number} to v{version.number}, and nothing says why yet.")
    show_diff(parent.rulebook, version.rulebook)
    bugs = _bugs(view, "", key)
    prediction, title = _prediction(key)
    if st.button("Save the patch", type="primary"):
        with refusals():
            made = journal.explain_version(store(), actor(), version.id, prediction, bugs, title)
            _leave(view, key, "The patch is in the journal.", entry=made.entry_id)


def _leave(view: View, key: str, toast: str, **params: str) -> None:
    forget_drafts(key)
    queue_toast(toast)
    go("journal", journal=view.journal.id, **params)


def _bugs(view: View, bug_id: str, key: str) -> list[str]:
    with st.container():
        chosen = bug_picker(view.journal, [bug_id], f"{form_round(key)}-bugs-{bug_id}")
        for bug in (each for each in view.journal.bugs if each.id in chosen):
            show(passage(bug.happened, f"Bug {bug.number}"), passage(bug.expected, "Expected"))
    return chosen


def _coded_change(game: GameRef, base: RulesVersion, key: str) -> dict[str, Any]:
    start: dict[str, str] = {}
    with suppress(LabError):
        start = read_pairs(filter(None, st.query_params.get("set", "").split(",")))
    with st.container():
        options = option_form(load_game(game), base.settings, form_round(key), start)
    # In the address, so that a refresh keeps the changes as it keeps the drafts.
    pairs = ",".join(f"{name}={new}" for name, (_, new) in changes(base.settings, options).items())
    if pairs != st.query_params.get("set", ""):
        st.query_params["set"] = pairs
    words = draft_text("No option for it? Write the rule in words", f"{key}-words", height=68)
    dropped = [
        rule
        for n, rule in enumerate(base.house_rules)
        if not st.checkbox(plain(f"Keep the house rule: {rule}"), True, key=f"{form_round(key)}-keep-{n}")
    ]
    return {"options": options, "words": words, "dropped": dropped}


def _paper_change(base: RulesVersion, key: str) -> dict[str, Any]:
    rulebook = draft_text("Rules", f"{key}-rules", base.rulebook, height=360, help=RULES_HELP)
    return {"options": {}, "rulebook": rulebook}


def _preview(before: RulesVersion, change: dict[str, Any]) -> None:
    with refusals():
        after = patched_rules(before, **change)
        if not after.differs_from(before):
            st.caption("Change a rule, and the rulebook's new wording shows here.")
            return
        if before.rulebook == after.rulebook:
            st.warning("With the other options as they are, this change leaves the rulebook as it was.")
        else:
            show_diff(before.rulebook, after.rulebook)
        if after.house_rules != before.house_rules:
            st.info("A rule in words is not simulated. Bots and the board ignore it, so test it with people.")
        elif len(changes(before.settings, after.settings)) > 1:
            st.caption("One change at a time makes it easier to tell which one worked.")


def _prediction(key: str) -> tuple[str, str]:
    prediction = draft_text("Your prediction", f"{key}-prediction", placeholder=_PREDICTION_HINT, height=100)
    return prediction, draft_text("Name the patch (optional)", f"{key}-title", line=True)
