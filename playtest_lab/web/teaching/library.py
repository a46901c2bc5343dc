"""The shelf of labs, and one lab opened to read, preview, copy, edit or export."""

from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.catalog import all_games, built_in_games, game_problems
from playtest_engine.errors import LabError
from playtest_engine.text_files import decode
from playtest_engine.wording import counted
from playtest_lab.classroom import teaching
from playtest_lab.classroom.data_admin.game_files import games_folder
from playtest_lab.classroom.journal.sentences import said_in
from playtest_lab.classroom.people import ClassInfo, get_class
from playtest_lab.classroom.teaching import Lab, LabFile
from playtest_lab.classroom.teaching.lab import ANY_GAME, PAPER
from playtest_lab.classroom.teaching.lab_fields import LabFault
from playtest_lab.classroom.teaching.lab_file import MAX_BYTES, lab_text, parse_lab
from playtest_lab.classroom.teaching.lab_form import file_of
from playtest_lab.reports import file_name
from playtest_lab.web.context import actor, chosen_class, refusals, store
from playtest_lab.web.file_preview import choose_encoding
from playtest_lab.web.navigation import go, link
from playtest_lab.web.teaching import lab_editor
from playtest_lab.web.teaching.assignment_admin import HELD_OPEN, assign_dialog, let_dialog_close, unsaved_key
from playtest_lab.web.teaching.handout import show_preview
from playtest_lab.web.text import plain

AROUND = 2
_KINDS = {"own": "Your own lab", "assigned": "This class's copy"}


def show_shelf(course: ClassInfo, assignments: list[teaching.AssignmentInfo]) -> None:
    let_dialog_close()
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
                    if file.kind == "own":
                        link("labs", "Edit", lab=file.id, edit=1)


def _summary(file: LabFile) -> str:
    lab, games = file.lab, all_games()
    titles = {PAPER: "A game that they make, with no code", ANY_GAME: "A game of their own"}
    if lab.rulebook:
        titles, games = {lab.header.game: said_in(lab.rulebook, "game") or "Its own rulebook"}, {}
    game = (titles | {key: each.about.title for key, each in games.items()}).get(
        lab.header.game, lab.header.game
    )
    kind = _KINDS.get(file.kind) or f"Lab {file.id.partition('-')[0]}"
    parts = [kind, game, f"{lab.header.minutes} min", counted(len(lab.steps), "step")]
    return " · ".join(filter(None, parts))


def _assign_button(course: ClassInfo, file: LabFile, row: DeltaGenerator) -> None:
    may = actor().role == "instructor" and file.kind != "assigned"
    if may and row.button("Assign", key=f"assign-{file.id}", type="primary"):
        if lab_editor.unsaved_form(file):
            try:
                lab_editor.save_edits(file)
            except LabError as error:
                raise LabError(f"Not assigned: correct your edits first. {error}") from None
            st.toast("Your edits are saved, and students will get them.")
            st.session_state[unsaved_key(file.id)] = False
            file = teaching.get_lab(store(), actor(), file.id)
            # On a slow connection the form sends its edits again, which would close the dialog.
            st.session_state[HELD_OPEN] = file.id
        assign_dialog(course, file)
    elif may and st.session_state.get(HELD_OPEN) == file.id:
        assign_dialog(course, file)


def new_lab_button() -> None:
    with refusals():
        if st.button("Write a new lab", icon=":material/add:"):
            go("labs", lab=teaching.add_lab(store(), actor(), teaching.first_lab()), edit=1)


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


def _class_of(file: LabFile) -> ClassInfo:
    """An assignment's copy has one class, so a list of classes over it would mislead."""
    if file.kind != "assigned":
        return chosen_class()
    course = get_class(store(), actor(), teaching.get_assignment(store(), actor(), file.id).class_id)
    st.caption(plain(f"Class: {course.name}"))
    return course


def show_lab(file: LabFile) -> None:
    me, course = actor(), _class_of(file)
    link("labs", "All labs")
    heading, buttons, notices = st.container(), st.container(horizontal=True), st.container()
    with notices, refusals():
        lab_editor.answer_request(file)
        _assign_button(course, teaching.get_lab(store(), me, file.id), buttons)
    # Either may have saved the edits.
    file = teaching.get_lab(store(), me, file.id)
    heading.subheader(plain(file.lab.title), anchor=False)
    heading.caption(plain(_summary(file)))
    typed, fault = _typed_file(file)
    st.session_state[unsaved_key(file.id)] = bool(typed or fault)
    with notices, refusals():
        if me.role == "instructor" and buttons.button("Copy and edit", icon=":material/content_copy:"):
            if fault:
                raise LabError(f"Not copied: correct your edits first. {fault}")
            copy = teaching.add_lab(store(), me, typed) if typed else teaching.copy_lab(store(), me, file.id)
            go("labs", lab=copy, edit=1)
    with buttons, refusals():
        st.download_button(
            "Export",
            typed or file.source,
            file_name(file.lab.title, suffix=".md"),
            "text/markdown",
            help=plain(f"Correct this first. {fault}")
            if fault
            else "The file includes the instructor's notes.",
            icon=":material/download:",
            disabled=bool(fault),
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
    shown = parse_lab(typed) if typed else file.lab
    with notes, st.container(width=820):
        st.markdown(shown.notes or "This lab has no notes.", anchors=False)
    with preview, st.container(width=820):
        if fault:
            st.warning(
                plain(f"This is the lab as it was last saved, because your edits have a fault. {fault}")
            )
        elif typed:
            st.info("This shows your edits, which are not saved yet. Save them under **Edit**.")
        show_preview(shown)
    if editor:
        with editor[0], refusals():
            lab_editor.show_form(course, file)


def _typed_file(file: LabFile) -> tuple[str, str]:
    """The file that the form's unsaved edits make, or else their fault. Both are empty if it has none."""
    try:
        form = lab_editor.unsaved_form(file)
        return file_of(form) if form else "", ""
    except LabError as error:
        return "", str(error)


def _checked(given: bytes | str) -> Lab | None:
    """The lab, or else its fault with the lines around it."""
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
