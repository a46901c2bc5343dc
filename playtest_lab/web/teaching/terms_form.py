"""The fields that say when a lab opens and is due, and who has it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.wording import either
from playtest_lab.classroom import membership
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.teaching import Terms, clock
from playtest_lab.web.context import actor, store
from playtest_lab.web.people.widgets import group_labels, member_labels
from playtest_lab.web.text import plain

END_OF_DAY = time(23, 59)
FAR_AHEAD = timedelta(days=270)
"""Longer than any term, and short enough to catch a date in the wrong year."""


@dataclass(frozen=True)
class Choices:
    groups: dict[str, str]
    students: dict[str, str]
    """These two give labels by id."""
    group_of: dict[str, str]


@dataclass(frozen=True)
class TypedMoment:
    value: datetime | None
    lacks_date: bool
    """A time was typed, and no date."""


def choices_on_offer(class_id: str, chosen: Collection[str] = ()) -> Choices:
    groups = membership.class_groups(store(), actor(), class_id)
    return Choices(
        group_labels([each for each in groups if each.members or each.id in chosen]),
        member_labels(member for each in groups for member in each.members),
        {member.id: each.id for each in groups for member in each.members},
    )


@dataclass(frozen=True)
class TypedTerms:
    terms: Terms
    confirmed: bool
    fault: str


def moment_field(
    label: str, value: datetime | None, usual: time, empty: str | None = None, key: str = ""
) -> TypedMoment:
    day_column, time_column = st.columns([3, 2])
    had, key = value.time() if value else None, f"{label} {value} {key}"
    day = day_column.date_input(
        label, value and value.date(), key=f"on {key}", help=empty, format="YYYY-MM-DD"
    )
    at = time_column.time_input(
        "At", had, key=f"at {key}", step=60, help=f"Leave it empty for {usual:%H:%M}."
    )
    # Clearing the date of a stored moment removes that moment, time and all.
    return TypedMoment(
        datetime.combine(day, usual if at is None else at) if day else None, not day and at not in (None, had)
    )


def confirm_far_date(
    what: str,
    value: datetime | None,
    stored: datetime | None,
    zone: str,
    past_is_usual: bool = False,
    key: str = "",
) -> bool:
    """In a form. False until someone confirms a new date that is probably a mistake."""
    if value is None or value == stored:
        return True
    ahead = clock.closing(value, zone) - now()
    if -FAR_AHEAD * past_is_usual < ahead < FAR_AHEAD:
        return True
    distance = f"{clock.span(ahead)} {'from now' if ahead > timedelta() else 'ago'}"
    st.warning(plain(f"{what}, {clock.told(value, zone)}, is {distance}. Correct it, or tick the box."))
    return st.checkbox("Yes, use this date", key=f"confirm {what} {value} {key}")


def terms_form(classes: Sequence[tuple[ClassInfo, Terms, Choices]], button: str) -> dict[str, Terms] | None:
    """By class, once the form is sent. Each has its own fields, since sections meet on different days."""
    typed, several = {}, len(classes) > 1
    with st.form("terms", border=False):
        for course, terms, choices in classes:
            with st.container(border=several, key=f"terms-of-{course.id}"):
                if several:
                    st.markdown(f"**{plain(course.name)}**")
                typed[course] = _fields(course, terms, choices)
        confirmed = [each.confirmed for each in typed.values()]
        undated = [course.name for course, each in typed.items() if each.terms.due is None]
        if 0 < len(undated) < len(typed):
            st.warning(plain(f"There is no due date for {either(undated, 'and')}. Add one, or tick the box."))
            confirmed.append(st.checkbox("Yes, with no due date"))
        sent = st.form_submit_button(button, type="primary")
    if not (sent and all(confirmed)):
        return None
    for course, each in typed.items():
        if each.fault:
            raise LabError(f"{course.name}: " * several + each.fault)
    return {course.id: each.terms for course, each in typed.items()}


def _fields(course: ClassInfo, terms: Terms, choices: Choices) -> TypedTerms:
    # A widget with a key ignores a new starting value, so the key says what it starts from.
    key, zone = f"{course.id} {terms}", course.time_zone
    due = moment_field("Due", terms.due, END_OF_DAY, "Leave it empty for no due time.", key)
    opens = moment_field("Opens", terms.opens, time(0, 0), "Leave it empty to open now.", key)
    st.caption(f"Both dates are optional. Times are in the class's time zone, {plain(zone)}.")
    narrow = terms.group_ids is not None
    groups = st.multiselect(
        "For",
        choices.groups,
        [each for each in choices.groups if each in (terms.group_ids or [])],
        choices.groups.__getitem__,
        key=f"for {key}",
        placeholder="Choose groups" if narrow else "The whole class",
    )
    students: list[str] = []
    if narrow:
        students = st.multiselect(
            "Also for these students",
            choices.students,
            [each for each in choices.students if each in (terms.person_ids or [])],
            choices.students.__getitem__,
            help="A student who leaves a chosen group keeps the lab, and is listed here.",
        )
    # A lab for chosen groups widens only when asked to, never because its list has become empty.
    everyone = st.checkbox("Give it to the whole class instead") if narrow else not groups
    earlier = st.checkbox(
        "Count games, bugs and patches from before it opens", terms.earlier_work_counts, key=f"earlier {key}"
    )
    confirmed = [
        confirm_far_date("The due date", due.value, terms.due, zone, key=key),
        confirm_far_date("The opening date", opens.value, terms.opens, zone, past_is_usual=True, key=key),
    ]
    undated = "Due" if due.lacks_date else "Opens" if opens.lacks_date else ""
    return TypedTerms(
        Terms(opens.value, due.value, None if everyone else groups, earlier, students),
        all(confirmed),
        undated and f"{undated} has a time but no date. Choose the date, or clear the time.",
    )
