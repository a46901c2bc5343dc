"""Sends an assignment's grades to the LMS, and shows what became of each."""

from collections import Counter

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import lms
from playtest_lab.classroom.teaching import GradeSheet, clock
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.navigation import link
from playtest_lab.web.render_throttle import release_render_slot
from playtest_lab.web.text import plain, show_rows

_STATUSES = {
    "failed": "Failed",
    "not linked": "Not linked to the LMS",
    "changed": "Changed since it was sent",
    "not sent": "Not sent yet",
    "sent": "Sent",
    "no grade": "No grade yet",
}


def send_to_lms(sheet: GradeSheet) -> None:
    """It draws nothing for a class that is not connected."""
    info = sheet.assignment
    course = lms.connected_course(store(), actor(), info.class_id)
    if course is None:
        return
    st.subheader(plain(f"Send to {course.title}"), anchor=False)
    lines = lms.score_lines(store(), actor(), info.id)
    times = Counter(each.status for each in lines)
    waiting = sum(times[status] for status in lms.TO_SEND)
    if not info.released:
        kept = " The LMS keeps those that were sent before." * any(each.sent_at for each in lines)
        st.info(f"Release the grades first, because students see what is sent to the LMS.{kept}")
    elif actor().role == "instructor":
        with st.container(horizontal=True):
            label = f"Send {counted(waiting, 'grade')}" if waiting else "Nothing new to send"
            sending = st.button(label, type="primary", disabled=not waiting)
            again = bool(times["sent"]) and st.button("Send all again", type="tertiary")
        if sending or again:
            release_render_slot()
            with refusals():
                with st.spinner("Sending. You can leave this page."):
                    lms.send_grades(store(), actor(), info.id, again=again)
                st.rerun()
    _show_outcome(sheet, lines, times)
    st.subheader("Or fill in a gradebook file", anchor=False)


def _show_outcome(sheet: GradeSheet, lines: list[lms.ScoreLine], times: Counter[lms.Status]) -> None:
    info = sheet.assignment
    if times["failed"]:
        cause = next(each.problem for each in lines if each.status == "failed")
        st.error(plain(f"{counted(times['failed'], 'grade')} failed. It is safe to send again. {cause}"))
    if times["not linked"]:
        st.warning(f"{counted(times['not linked'], 'student')} with a grade cannot be found in the LMS yet.")
        link("classes", "Get the class list, on the LMS tab", **{"class": info.class_id})
    show_rows(
        [
            {
                "Student": each.name,
                "Status": _STATUSES[each.status],
                "Grade": "" if each.points is None else f"{each.points:g} of {each.out_of:g}",
                "Last sent": clock.told(each.sent_at, info.time_zone) if each.sent_at else "",
                "Points sent": "" if each.sent_points is None else f"{each.sent_points:g}",
                "Problem": each.problem,
            }
            for each in sorted(lines, key=lambda each: list(_STATUSES).index(each.status))
        ]
    )
