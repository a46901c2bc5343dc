"""The shelf of labs, and one lab opened to read, preview, copy, edit or export."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.catalog import all_games, built_in_games, game_problems
from playtest_engine.errors import LabError
from playtest_engine.text_files import decode
from playtest_engine.wording import counted
from playtest_lab.classroom import teaching
from playtest_lab.classroom.data_admin.game_files import games_folder
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.teaching import Lab, LabFile
from playtest_lab.classroom.teaching.lab import ANY_GAME, PAPER
from playtest_lab.classroom.teaching.lab_fields import LabFault
from playtest_lab.classroom.teaching.lab_file import MAX_BYTES, lab_text
from playtest_lab.reports import file_name
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts, text_key
from playtest_lab.web.file_preview import choose_encoding
from playtest_lab.web.navigation import go, link
from playtest_lab.web.revisions import saving, started_from
from playtest_lab.web.teaching.assignment_admin import assign_dialog, unsaved_key
from playtest_lab.web.teaching.handout import show_preview
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast

AROUND = 2
_KINDS = {"own": "Your own lab", "assigned": "This class's copy"}


def show_shelf(course: ClassInfo, assignments: list[teaching.AssignmentInfo]) -> None:
    assigned = {each.lab_id for each in assignments if not each.withdrawn}
    with st.container(horizontal=True, key="lab-shelf"):
        for file in teaching.list_labs(store(), actor()):
            with st.container(border=True, gap="xsmall"):
                st.markdown(f"#### {plain(file.lab.title)}", anchors=False)
                st.caption(plain(_summary(file)))
                if file.id in assigned:
                    st.badge("Assigned to this class", icon=":material/check:", color="gray")
                st.markdown("\n".join(f"- {plain(aim)}" for aim in file.lab.header.aims))
                st.space("stretch")
                with (row := st.container(horizontal=True, vertical_alignment="center")):
                    _assign_button(course, file, row)
                    link("labs", "Read and preview", lab=file.id)


def _summary(file: LabFile) -> str:
    lab, games = file.lab, all_games()
    titles = {PAPER: "A game that they make, with no code", ANY_GAME: "A game of their own"}
    game = (titles | {key: each.about.title for key, each in games.items()}).get(
        lab.header.game, lab.header.game
    )
    kind = _KINDS.get(file.kind) or f"Lab {file.id.partition('-')[0]}"
    parts = [kind, game, f"{lab.header.minutes} min", counted(len(lab.steps), "step")]
    return " · ".join(filter(None, parts))


def _assign_button(course: ClassInfo, file: LabFile, row: DeltaGenerator) -> None:
    may = actor().role == "instructor" and file.kind != "assigned"
    if may and row.button("Assign", key=f"assign-{file.id}", type="primary"):
        if (text := _unsaved_text(file)) is not None:
            if not _save(file, text):
                st.error("Not assigned: correct your edits first.")
                return
            st.toast("Your edits are saved, and students will get them.")
            file = teaching.get_lab(store(), actor(), file.id)
        assign_dialog(course, file)


def _unsaved_text(file: LabFile) -> str | None:
    """What the editor on this page holds, if someone has changed it."""
    key = _editor_key(file)
    text: str | None = st.session_state.get(text_key(key))
    return None if text in (file.source, st.session_state.get(f"{key} began as")) else text


def _editor_key(file: LabFile) -> str:
    return f"lab {file.id}"


def _save(file: LabFile, text: str, assignment_ids: Sequence[str] = ()) -> bool:
    """False if the text has a fault, which is shown."""
    if not _checked(text):
        return False
    key = _editor_key(file)
    seen = started_from(key, file.revision, text_key(key))
    with saving(key):
        teaching.save_lab(store(), actor(), file.id, text, seen, assignment_ids)
    forget_drafts(key)
    st.session_state.pop(unsaved_key(file.id), None)
    return True


def import_form() -> None:
    with st.expander("Import a lab file", icon=":material/upload:"), refusals():
        upload = st.file_uploader(f"A Markdown lab file, up to {MAX_BYTES // 1000} kB", max_upload_size=1)
        if upload is None:
            return
        given: bytes | str = upload.getvalue()
        guess = None
        with suppress(LabError):  # Reading it as a lab gives the better message.
            guess = decode(upload.getvalue())
        if encoding := choose_encoding(guess, upload.file_id):
            given = decode(upload.getvalue(), encoding).text
            st.text("\n".join([line[:200] for line in given.splitlines() if not line.isascii()][:5]))
        if lab := _checked(given):
            st.success(plain(f"{lab.title}: {counted(len(lab.steps), 'step')}, {lab.out_of:g} points."))
            if st.button("Add it to my labs", type="primary"):
                go("labs", lab=teaching.add_lab(store(), actor(), given))


def show_games_folder() -> None:
    problems = game_problems()
    label = "Students' own games" + (
        f" :red[· {counted(len(problems), 'file')} left out]" if problems else ""
    )
    with st.expander(label, expanded=bool(problems), icon=":material/folder_code:"):
        st.write("To add a game written in Python, put its file in this folder on the server, and reload.")
        st.code(str(games_folder(store().folder).absolute()), language=None, wrap_lines=True)
        st.caption("Read it first: it runs with the server's own rights. Create the folder if it is missing.")
        if added := [game.about.title for key, game in all_games().items() if key not in built_in_games()]:
            st.markdown(f"On offer from there: {plain(', '.join(added))}.")
        for problem in problems:
            st.error(plain(problem), icon=":material/error:")


def show_lab(course: ClassInfo, file: LabFile) -> None:
    me = actor()
    link("labs", "All labs")
    st.subheader(plain(file.lab.title), anchor=False)
    st.caption(plain(_summary(file)))
    buttons, notices, typed = st.container(horizontal=True), st.container(), _unsaved_text(file)
    with notices, refusals():
        _assign_button(course, file, buttons)
    # Assigning may have saved the edits.
    file = teaching.get_lab(store(), me, file.id)
    with notices, refusals():
        copying = me.role == "instructor" and buttons.button("Copy and edit", icon=":material/content_copy:")
        if copying and typed is None:
            go("labs", lab=teaching.copy_lab(store(), me, file.id), edit=1)
        if copying and typed is not None and _checked(typed):
            go("labs", lab=teaching.add_lab(store(), me, typed), edit=1)
    with buttons, refusals():
        name, notice = file_name(file.lab.title, suffix=".md"), "The file includes the instructor's notes."
        st.download_button(
            "Export", typed or file.source, name, "text/markdown", help=notice, icon=":material/download:"
        )
        if file.kind == "own":
            with st.popover("Delete"):
                st.write("Its assignments have their own copies, and go on.")
                if st.button("Delete this lab", type="primary"):
                    teaching.delete_lab(store(), me, file.id)
                    go("labs")
    editable = me.role == "instructor" and file.kind != "shipped"
    labels = ["Instructor's notes", "As a student", *["Edit"] * editable]
    notes, preview, *editor = st.tabs(
        labels,
        default=labels[-1] if editable and "edit" in st.query_params else None,
        # Otherwise a copy opens on the tab that was open in its original.
        key=f"lab-tabs-{file.id}",
    )
    with notes, st.container(width=820):
        st.markdown(file.lab.notes or "This lab has no notes.", anchors=False)
    with preview, st.container(width=820):
        show_preview(file.lab)
    if editor:
        with editor[0], refusals():
            _edit(course, file)


def _edit(course: ClassInfo, file: LabFile) -> None:
    me, key = actor(), _editor_key(file)
    started_from(key, file.revision, text_key(key))
    if text_key(key) not in st.session_state:
        st.session_state[f"{key} began as"] = file.source
    copies = [each for each in teaching.list_assignments(store(), me, course.id) if each.lab_id == file.id]
    st.caption("Keep each step's `id`, and groups keep what they did for it. No edit deletes any work.")
    verdict = st.container()
    # Not in a form, which would hide the text from Assign, Copy and Export until it was saved.
    with st.container(key="lab-source"):
        text = draft_text("The lab file", key, file.source, height=560)
        apart = any(teaching.get_lab(store(), me, each.id).source != file.source for each in copies)
        label = (
            f"Also change it for {plain(course.name)}, where it is assigned"
            + " (this replaces a copy that differs)" * apart
        )
        spread = bool(copies) and st.checkbox(label, not apart)
        sent = st.button("Check and save", type="primary")
    st.session_state[unsaved_key(file.id)] = _unsaved_text(file) is not None
    if sent:
        with verdict:
            saved = _save(file, text, [each.id for each in copies if spread])
        if saved:
            rerun_with_toast("Saved. See it under “As a student”.")
        st.error("Not saved: the fault is shown above the file.")
    elif st.session_state[unsaved_key(file.id)]:
        st.caption(":orange[Not saved yet.]")


def _checked(given: bytes | str) -> Lab | None:
    """The lab, or else its fault with the lines around it, since a text box has no line numbers."""
    try:
        return teaching.read_lab(given)
    except LabError as error:
        st.error(plain(error), icon=":material/error:")
        if isinstance(error, LabFault) and "control character" not in str(error):
            rows = list(enumerate(lab_text(given).split("\n"), 1))[
                max(0, error.line - 1 - AROUND) : error.line + AROUND
            ]
            st.code(
                "\n".join(f"{'→' if n == error.line else ' '}{n:4}  {row[:200]}" for n, row in rows), None
            )
        return None
