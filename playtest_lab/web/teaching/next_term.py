"""The dialog that copies a class into a new term."""

from datetime import date, datetime

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.errors import LabError
from playtest_lab.classroom import teaching
from playtest_lab.classroom.limits import NAME_LENGTH
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.teaching import MovedLab, clock
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast


def next_term_button(course: ClassInfo) -> None:
    if st.button("Copy into a new term", icon=":material/event_repeat:"):
        _copy(course)


@st.dialog("Copy into a new term", width="medium")
def _copy(course: ClassInfo) -> None:
    st.markdown(
        f"The new class gets the labs and settings of **{plain(course.name)}**. It gets no students, groups, "
        "work, extensions, other staff or LMS connection. Withdrawn labs are left out."
    )
    name = st.text_input("Name of the new class", max_chars=NAME_LENGTH, placeholder="Game Design, spring")
    with refusals():
        labs = teaching.moved_labs(store(), actor(), course.id, 0)
        days = _days_to_move(labs) if labs else 0
        if days is not None:
            _show_dates(course, teaching.moved_labs(store(), actor(), course.id, days))
        if st.button("Create the new class", type="primary"):
            if days is None:
                raise LabError("Choose the day on which each term starts.")
            st.query_params["class"] = teaching.copy_class(store(), actor(), course.id, name, days)
            rerun_with_toast("This is the new class. Its labs and their dates are under Labs.")


def _days_to_move(labs: list[MovedLab]) -> int | None:
    first = min(moment for lab in labs for moment in (lab.opens, lab.due) if moment).date()
    before, after = st.columns(2)
    old, new = _day(before, "The old term started on", first), _day(after, "The new term starts on", None)
    if old is None or new is None:
        st.caption("Every date moves by the days between these two. Times of day stay the same.")
        return None
    days = (new - old).days
    nearest = round(days / 7) * 7
    if nearest != days and st.checkbox("Keep each lab on its day of the week", True):
        days = nearest
    st.caption(f"Every date moves by {days:,} days. Times of day stay the same, also when the clocks change.")
    return days


def _day(column: DeltaGenerator, label: str, value: date | None) -> date | None:
    return column.date_input(label, value, format="YYYY-MM-DD")


def _show_dates(course: ClassInfo, labs: list[MovedLab]) -> None:
    def told(moment: datetime | None, otherwise: str) -> str:
        return clock.told(moment, course.time_zone) if moment else otherwise

    for lab in labs:
        lines = [f"Opens {told(lab.opens, 'at once')}", f"Due {told(lab.due, 'at no set time')}"]
        if lab.original.group_ids is not None:
            lines.append("It was for chosen groups, and will be for the whole class.")
        st.markdown(f"**{plain(lab.original.lab.title)}**  \n" + plain("\n".join(lines)))
    if not labs:
        st.caption("This class has no labs, so only its settings are copied.")
    if any(lab.due and clock.closing(lab.due, course.time_zone) < now() for lab in labs):
        st.warning("Some of these due dates have passed already. Check the year.")
