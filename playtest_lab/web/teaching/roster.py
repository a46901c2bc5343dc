"""Importing a roster: the preview is the very list that is saved."""

from functools import partial

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import membership
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.sheets.roster import Roster, read_roster, roster_layout
from playtest_lab.classroom.sheets.rows import MAX_BYTES
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.file_preview import check_columns, file_key, say_what_is_missing
from playtest_lab.web.navigation import link
from playtest_lab.web.people.class_setup import tab_button
from playtest_lab.web.text import plain, show_rows, some

MEANINGS = {
    "name": "Whole name",
    "first_name": "First name",
    "last_name": "Last name",
    "id": "Student id",
    "email": "E-mail",
    "login": "Username",
    "group": "Group",
    "role": "Role (staff are left out)",
    "status": "Status (dropped are left out)",
}
MAX_NAMED = 40


def show_import(course: ClassInfo) -> None:
    st.subheader("Import a roster", anchor=False)
    st.write(
        "A roster is optional. With one, each student claims their place by id or e-mail, and grades go back "
        "to your gradebook matched by id. Students never see the list. Importing again keeps all work."
    )
    if (data := _ask_for_roster()) is not None:
        with refusals():
            _preview_and_save(course, data)


def _ask_for_roster() -> bytes | str | None:
    file, paste = st.tabs(["From a file", "Paste a list"])
    upload = file.file_uploader(
        "A file from Canvas, Moodle, Blackboard, Brightspace, Google or any spreadsheet, unedited",
        max_upload_size=MAX_BYTES // 10**6,
    )
    with paste.form("pasted", border=False):
        pasted = st.text_area("Names or e-mail addresses, or cells copied from a spreadsheet", height=180)
        st.form_submit_button("Preview")
    if upload and pasted.strip():
        st.caption("The file is shown. Remove it to use the pasted list.")
    return upload.getvalue() if upload else pasted if pasted.strip() else None


def _preview_and_save(course: ClassInfo, data: bytes | str) -> None:
    key, reading = file_key(data), check_columns(data, roster_layout, MEANINGS)
    roster = read_roster(data, **reading.options)
    if roster.group_choices:
        found = [each for each in roster.group_choices if any(s.group == each for s in roster.students)]
        teams = st.multiselect(
            "Which of these are the lab's groups?", roster.group_choices, found, key=f"teams{key}"
        )
        roster = roster if teams == found else read_roster(data, **reading.options, teams=teams)
    _show(roster)
    save = partial(membership.import_roster, store(), actor(), course.id, roster.students)
    forecast = st.empty()
    with forecast.container():
        regroup = _show_changes(save(trial=True), key)
    say_what_is_missing(reading)
    label = f"Save {counted(len(roster.students), 'student')} to {plain(course.name)}"
    if st.button(label, type="primary", disabled=not reading.settled):
        with refusals():
            _report(save(regroup=regroup))
            forecast.empty()


def _show_changes(changes: membership.RosterChanges, key: str) -> bool:
    """What saving does to the class. True if it may take students out of their groups."""
    adds = f"{counted(changes.added, 'student')}: {some(changes.new, MAX_NAMED)}" if changes.new else "nobody"
    known = f" {counted(changes.matched, 'is', 'are')} in the class already." * bool(changes.matched)
    st.info(plain(f"Saving adds {adds}.{known}"))
    if changes.namesakes:
        st.warning(
            plain(f"Added as another student of a name that the class has: {some(changes.namesakes)}.")
        )
    if changes.unplaced:
        st.warning(
            plain(f"Not given the list's group, as the name fits several students: {some(changes.unplaced)}.")
        )
    if changes.renamed:
        st.info(plain(f"Saving renames {some([f'{old} to {new}' for old, new in changes.renamed])}."))
    if changes.unlisted:
        st.info(plain(f"In the class but not on this list, and staying: {some(changes.unlisted)}."))
    if not changes.moved:
        return False
    st.warning(plain(f"In another group here than on this list: {some(changes.moved)}."))
    hint = "What they wrote with their present group stays with it. Otherwise they stay where they are."
    return st.checkbox("Move them to the list's groups", help=hint, key=f"regroup{key}")


def _show(roster: Roster) -> None:
    for warning in roster.warnings:
        st.warning(plain(warning))
    fields = {"Name": "name", "Student id": "id", "E-mail": "email", "Username": "login", "Group": "group"}
    cells = {title: [getattr(each, name) or "" for each in roster.students] for title, name in fields.items()}
    show_rows({title: column for title, column in cells.items() if any(column)})
    if roster.skipped:
        st.markdown(f"**{counted(len(roster.skipped), 'row')} skipped**")
        rows = [{"Row": each.row, "Why": each.reason, "Text": each.text} for each in roster.skipped]
        show_rows(rows)


def _report(changes: membership.RosterChanges) -> None:
    kept = (
        f" {counted(changes.matched, 'was', 'were')} here already, with all work kept."
        if changes.matched
        else ""
    )
    st.success(f"{counted(changes.added, 'student')} added.{kept} Each claims their place when they join.")
    with st.container(horizontal=True, vertical_alignment="center"):
        link("labs", "**Assign a lab**")
        tab_button("Arrange groups", "Groups", ":material/groups:")
