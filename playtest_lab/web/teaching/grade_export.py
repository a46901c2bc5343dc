"""After grading: release, the zip of reports, and grades back into a gradebook."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import teaching
from playtest_lab.classroom.sheets import gradebook
from playtest_lab.classroom.sheets.rows import MAX_BYTES
from playtest_lab.classroom.sheets.students import Student
from playtest_lab.classroom.sheets.writer import csv_bytes, xlsx_bytes
from playtest_lab.classroom.teaching import GradeSheet
from playtest_lab.reports import FORMATS, file_name
from playtest_lab.reports.hand_ins import reports_zip
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.file_preview import check_columns, file_key, say_what_is_missing
from playtest_lab.web.lms.grades_tab import send_to_lms
from playtest_lab.web.teaching.grade_form import overruns
from playtest_lab.web.teaching.roster import MEANINGS
from playtest_lab.web.text import plain, show_rows, some
from playtest_lab.web.toasts import rerun_with_toast

ON_SCREEN = ("Name", "Group", "Points", "Out of", "Adjustment", "Handed in", "Late", "Receipt", "Note")
NEW_COLUMN = -1
_DOWNLOAD = ":material/download:"


def show_grades(sheet: GradeSheet) -> None:
    info = sheet.assignment
    _warn(sheet)
    with st.container(horizontal=True, vertical_alignment="center"), refusals():
        label = "Hide the grades again" if info.released else "Release the grades"
        if actor().role == "instructor" and st.button(
            label, type="secondary" if info.released else "primary"
        ):
            teaching.release_grades(store(), actor(), info.id, not info.released)
            rerun_with_toast(
                "Grades are hidden." if info.released else "Each student can now see their own grade."
            )
        st.caption("Each student sees their own grade." if info.released else "Students see no grade yet.")
    header, rows = sheet.table()
    # A criterion may have the name of another column.
    first = header.index("Note") + 1
    criteria = range(first, first + len(info.lab.header.rubric))
    columns = {title: at for at, title in enumerate(header) if at not in criteria}
    shown = {title: [_cell(row[columns[title]]) for row in rows] for title in ON_SCREEN}
    show_rows(shown | {"Name": [line.label for group in sheet.groups for line in group.students]})
    with st.container(horizontal=True):
        for label, write, suffix in (("CSV", csv_bytes, ".csv"), ("Excel", xlsx_bytes, ".xlsx")):
            name = file_name(info.lab.title, "grades", suffix=suffix)
            st.download_button(label, partial(write, header, rows), name, on_click="ignore", icon=_DOWNLOAD)


def fill_gradebook(sheet: GradeSheet) -> None:
    _warn(sheet)
    send_to_lms(sheet)
    st.write(
        "Download the gradebook from Canvas, Moodle, Blackboard or Brightspace, and drop it here unedited. "
        "You get the same file back with these grades in it, to upload there."
    )
    upload = st.file_uploader("Your gradebook file", max_upload_size=MAX_BYTES // 10**6)
    if upload is None:
        return
    lab, data = sheet.assignment.lab, upload.getvalue()
    reading = check_columns(
        data, gradebook.gradebook_layout, MEANINGS, unused="Grades, or other", folded=True
    )
    book = gradebook.inspect_gradebook(data, **reading.options)
    titles = {
        each.index: each.title + (f" (out of {each.out_of:g})" if each.out_of else "")
        for each in book.columns
    }
    titles |= {NEW_COLUMN: "A new column"} if book.can_add_column else {}
    named = [at for at, title in enumerate(titles.values()) if lab.title.casefold() in title.casefold()]
    # No guess among other columns: a wrong one would overwrite another assignment's grades.
    usual = named[0] if named else 0 if len(titles) == 1 else None
    st.caption(plain(f"{book.system or 'A spreadsheet'}, with {counted(len(book.students), 'student')}."))
    column = st.selectbox("The column for these grades", list(titles), usual, titles.__getitem__, width=520)
    if column is None:
        return
    title = st.text_input("Its title", lab.title, width=520) if column == NEW_COLUMN else None
    chosen = None if column == NEW_COLUMN else column
    stated = any(each.out_of for each in book.columns if each.index == column)
    maximum = None
    if not (book.states_new_maximum if column == NEW_COLUMN else stated):
        maximum = st.number_input(
            f"The most points that this column can have in {book.system or 'your gradebook'}",
            0.01,
            1e6,
            None,
            1.0,
            "%g",
            key=f"maximum-{file_key(data)}-{column}",
            width=520,
        )
        st.caption(f"The file does not say. Grades here are out of {lab.out_of:g}, and are scaled to it.")
        if maximum is None:
            return
    fill = partial(
        gradebook.fill_gradebook,
        data,
        sheet.for_gradebook(),
        chosen,
        new_title=title,
        out_of=lab.out_of,
        maximum=maximum,
        **reading.options,
    )
    filled = fill()
    if same := [pair for at, pair in enumerate(filled.alike) if _is_same(*pair, f"{file_key(data)}-{at}")]:
        filled = fill(same=same)
    for warning in filled.warnings:
        st.warning(plain(warning))
    if filled.ungraded:
        st.info(plain(f"In the file with no grade here, so left as they were: {_names(filled.ungraded)}."))
    label = f"Download it with {counted(filled.filled, 'grade')} filled in"
    say_what_is_missing(reading)
    ready = bool(filled.filled) and reading.settled
    st.download_button(label, filled.data, upload.name, type="primary", icon=_DOWNLOAD, disabled=not ready)


def _is_same(ours: Student, theirs: Student, key: str) -> bool:
    label = plain(f"{ours.name} in this class is {theirs.name} in the file")
    return st.checkbox(label, key=f"same-{key}-{ours.name}")


def zip_reports(sheet: GradeSheet) -> None:
    info, handed = sheet.assignment, sum(bool(each.receipts) for each in sheet.groups)
    if not handed:
        st.info("No group has handed in yet.")
        return
    st.write("Each group's last hand-in, with a list of receipts and late marks. Reflections stay here.")
    format = st.pills("Format", list(FORMATS), default="pdf", format_func=FORMATS.__getitem__, required=True)
    if st.button(f"Pack {counted(handed, 'report')}", type="primary"):
        bar = st.progress(0.0, "Packing…")
        data = reports_zip(store(), actor(), info.id, format, bar.progress)
        bar.empty()
        name = file_name(info.lab.title, "reports", suffix=".zip")
        st.download_button(
            "Download the zip", data, name, "application/zip", on_click="ignore", icon=_DOWNLOAD
        )


def _warn(sheet: GradeSheet) -> None:
    """What to look at again before grades leave this page."""
    if waiting := sum(bool(each.receipts) and not each.graded for each in sheet.groups):
        st.warning(f"{counted(waiting, 'hand-in is', 'hand-ins are')} not fully graded yet.")
    if left_out := [s.label for group in sheet.groups for s in group.students if group.why_ungraded(s)]:
        st.warning(
            plain(f"In a graded group, but with no grade: {some(left_out)}. See their group under Mark.")
        )
    if again := [each.name for each in sheet.handed_in_since]:
        st.warning(plain(f"Handed in after grading, so the marks are for earlier work: {some(again)}."))
    if stale := [each.name for each in sheet.on_earlier_rubric]:
        total = sheet.assignment.lab.out_of
        st.warning(
            plain(f"Graded on an earlier rubric, and scaled to this one's total of {total:g}: {some(stale)}.")
        )
    if adjusted := [text for group in sheet.groups for text in overruns(group)]:
        st.warning(plain("\n".join(adjusted)))


def _cell(value: object) -> str:
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _names(students: Sequence[Student]) -> str:
    return some([each.name for each in students])
