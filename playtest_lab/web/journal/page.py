"""The journal page. Its address says which part shows, so a refresh, Back and a shared link all work."""

import time

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import comments, journal
from playtest_lab.classroom.journal import JournalInfo
from playtest_lab.classroom.journal.loop import is_being_written
from playtest_lab.web.callbacks import with_value
from playtest_lab.web.context import actor, store
from playtest_lab.web.drafts import settle_drafts
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.journal.comments import button_to_comments, show_all_comments
from playtest_lab.web.journal.entry import show_entry
from playtest_lab.web.journal.entry_forms import bug_form, note_form, review_form
from playtest_lab.web.journal.feed import show_entries, show_feed
from playtest_lab.web.journal.markup import meta, show, use_styles
from playtest_lab.web.journal.more_tab import show_more
from playtest_lab.web.journal.own_questions import questions_form
from playtest_lab.web.journal.sent_entries import link_to_sent
from playtest_lab.web.journal.steps import show_loose_ends, show_next_step
from playtest_lab.web.journal.versions import PUBLISHED, publish_form, show_versions, version_picker
from playtest_lab.web.journal.view import View, act, move_within, open_view, page_button, play_button
from playtest_lab.web.navigation import link
from playtest_lab.web.outside.link_panel import show_links
from playtest_lab.web.text import plain

POLL_SECONDS = 4
PARTS = ("entries", "rules", "feedback", "more")
FORMS = {
    "bug": "Log a bug",
    "note": "Write a note",
    "review": "Review another game",
    "publish": "Publish your game",
}


def show_journal(info: JournalInfo) -> None:
    view = open_view(info)
    writing = st.query_params.get("write", "") if view.writable else ""
    begin(view)
    if writing in FORMS:
        _write(view, writing)
        return
    said = comments.count_comments(store(), actor(), info.id)
    if "comments" in st.query_params:
        back_button(view)
        with st.container(width=720):
            show_all_comments(view)
    elif entry_id := st.query_params.get("entry"):
        back_button(view)
        show_entry(view, entry_id)
    else:
        _overview(view, said)
    if not st.query_params.get("edit"):
        _follow_changes(info.id, view.mark, said, time.monotonic() + POLL_SECONDS / 2)


def begin(view: View) -> None:
    use_styles()
    place = [view.journal.id, *(st.query_params.get(name, "") for name in ("entry", "edit", "write"))]
    settle_drafts("journal", " ".join(place))


def back_button(view: View) -> None:
    view.button(plain(view.journal.title), "back", {}, type="tertiary", icon=":material/arrow_back:")


@st.fragment(run_every=POLL_SECONDS)
def _follow_changes(journal_id: str, drawn: str, said: int, not_before: float) -> None:
    # It also runs as part of the page, which has only just read the mark.
    if time.monotonic() < not_before:
        return
    try:
        changed = journal.change_mark(store(), actor(), journal_id) != drawn
        changed = changed or comments.count_comments(store(), actor(), journal_id) != said
    except LabError:
        changed = True
    if changed:
        st.rerun()


def _overview(view: View, said: int) -> None:
    shown = view.journal
    with st.container(gap=None):
        st.title(plain(shown.title), anchor=False)
        group = shown.group if shown.class_name else ""
        states = ["imported" * (shown.origin == "import"), "read-only" * (not view.writable)]
        show(meta("Design journal", group, f"now at {shown.current.name}", *states))
    # One slot whatever it holds, so that what follows keeps its place, and its half-typed text.
    with st.container():
        _offer_undo(view)
        show_next_step(view)
        _shortcuts(view, said)
        show_loose_ends(view)
        if view.writable:
            link_to_sent()
    show_parts(view)


def _offer_undo(view: View) -> None:
    journal_id, entry_id, name = st.session_state.get("just_deleted", ("", "", ""))
    if journal_id != view.journal.id:
        return
    if entry_id not in [each.id for each in journal.deleted_entries(store(), actor(), journal_id)]:
        del st.session_state["just_deleted"]
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"{name} was deleted.")
        act(
            "Undo", "undo", journal.restore_entry, entry_id, toast=f"{name} restored.", icon=":material/undo:"
        )
        st.button("Dismiss", type="tertiary", on_click=lambda: st.session_state.pop("just_deleted", None))


def _shortcuts(view: View, said: int) -> None:
    shown = view.journal
    here = {"version": shown.current_version_id}
    with st.container(horizontal=True, gap="xsmall"):
        if view.writable:
            play_button(shown.current, "play")
            view.button("Log a bug", "log-bug", {"write": "bug"}, icon=":material/bug_report:")
            if is_being_written(shown):
                page_button("Edit the rules", "edit-rules", "make", here, icon=":material/edit:")
            else:
                page_button("Patch", "patch", "patch", here, icon=":material/build:")
            view.button("Note", "note", {"write": "note"}, icon=":material/edit_note:")
            if shown.current.has_bots:
                page_button("Experiment", "simulate", "experiments", here, icon=":material/science:")
        page_button("Report", "report", "report", view.address, icon=":material/description:")
        button_to_comments(view, said)


def show_parts(view: View) -> None:
    asked = st.query_params.get("part") or ("rules" if "version" in st.query_params else "")
    part = asked if asked in PARTS else PARTS[0]
    key, address = f"part-{part}", view.address
    st.segmented_control(
        "Part of the journal",
        PARTS,
        default=part,
        format_func=str.capitalize,
        required=True,
        key=key,
        on_change=with_value(key, lambda picked: move_within(address, part=picked)),
        label_visibility="collapsed",
        width="stretch",
    )
    {"entries": show_feed, "rules": show_versions, "feedback": _feedback, "more": show_more}[part](view)


def _feedback(view: View) -> None:
    shown = view.journal
    for exhibit in (shown.survey_exhibit, shown.questions_exhibit, shown.results_exhibit):
        if exhibit:
            st.subheader(exhibit.title, anchor=False)
            show_exhibit(exhibit, exhibit.title)
    if not shown.survey_exhibit:
        st.caption(
            "Players are asked a few questions after each game. Their answers are charted here by version."
        )
    if view.writable:
        questions_form(view)
        link("paper", "Record a game or a survey from a real table", version=shown.current_version_id)
    if not view.is_example:
        show_links(view)
        st.subheader("Reviews of your game", anchor=False)
        show_entries(view, shown.reviews_received[::-1], "received")
        if not shown.reviews_received:
            st.caption("None yet. Publish a version under Rules, and your class can play and review it.")
    st.subheader("Reviews of other games", anchor=False)
    show_entries(view, shown.reviews_written[::-1], "written")
    if view.writable:
        if actor().class_id:
            link("gallery", "Find a game to review in the gallery")
        view.button("Review a game from outside the gallery", "review-other", {"write": "review"})


def _write(view: View, kind: str) -> None:
    shown, key = view.journal, f"new-{kind}-{view.journal.id}"
    back_button(view)
    with st.container(width=720):
        st.title(FORMS[kind], anchor=False)
        if kind == "publish":
            version_id = version_picker("Which rules?", shown.versions, shown.current_version_id)
            if publish_form(shown.version(version_id)):
                view.done(PUBLISHED, version=version_id)
            return
        if kind == "review":
            entry_id = review_form(shown.current_version_id, key, in_gallery=False)
        else:
            version_id = version_picker("In which rules?", shown.versions, shown.current_version_id)
            entry_id = (bug_form if kind == "bug" else note_form)(version_id, key)
    if entry_id:
        view.done(f"The {kind} is in the journal.", entry=entry_id if kind == "bug" else "")
