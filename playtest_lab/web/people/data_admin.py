"""Backups, exports and erasure, as an instructor meets them."""

from collections.abc import Callable

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import membership, people
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.data_admin import daily_backups, erasure
from playtest_lab.web.context import download_link, refusals, store
from playtest_lab.web.people.widgets import member_labels
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast

_MISSED = "backups missed by an erasure"


def offer_backup(me: Actor) -> None:
    with st.container(border=True):
        st.subheader("Backup", anchor=False)
        st.write(
            "One file with every class, journal, photo, hand-in and grade. Keep it private, and on another "
            "disk. To bring it back, stop the server and run `playtest-lab restore FILE`."
        )
        st.caption(_daily_state())
        with st.container(horizontal=True):
            download_link("Download a backup", "backup")
            with st.popover("Clear out guests"):
                st.write(
                    f"Erases guests who have been away for {erasure.IDLE_GUEST.days} days, and their work."
                )
                if st.button("Erase them for good"):
                    with refusals():
                        erased = erasure.erase_idle_guests(store(), me)
                        _finish(erased, f"Erased {counted(erased.count, 'guest')}.")


def _daily_state() -> str:
    days, files = daily_backups.days_kept(), daily_backups.daily_backups(store().folder)
    if not days:
        return "Daily backups are turned off on this server."
    last = f"The last is from {daily_backups.day_of(files[-1]):%d %B %Y}." if files else "There is none yet."
    return f"The server also makes one each day, and keeps it for {counted(days, 'day')}. {last}"


def offer_student(me: Actor, course: people.ClassInfo) -> None:
    st.subheader("One student", anchor=False)
    members = {
        each.id: each for group in membership.class_groups(store(), me, course.id) for each in group.members
    }
    labels = member_labels(members.values())
    chosen = st.selectbox("Student", labels, None, labels.__getitem__)
    if chosen is None:
        st.caption("Choose a student to export or erase what is held on them.")
        return
    name = members[chosen].name
    download_link("Export their data", f"students/{chosen}/export")
    _confirm_erasing(
        "this student",
        name,
        "Their name, details, private work and journals still theirs alone are erased. What they wrote "
        "with a group stays, unsigned, in handed-in reports too. Their name stays in text that people typed, "
        "and in backups that you downloaded.",
        lambda typed: erasure.erase_student(store(), me, chosen, typed),
    )


def offer_class(me: Actor, course: people.ClassInfo) -> None:
    st.subheader("The whole class", anchor=False)
    st.write(f"Every journal, game, hand-in and grade of **{plain(course.name)}**.")
    st.caption("Hand-ins are exported as data. To keep PDFs, download them from Grading before you erase.")
    download_link("Export the class", f"classes/{course.id}/export")
    _confirm_erasing(
        "this class",
        course.name,
        "Its students, their work and their grades are erased. Backups that you downloaded keep them.",
        lambda typed: erasure.erase_class(store(), me, course.id, typed),
    )


def _confirm_erasing(what: str, name: str, effect: str, erase: Callable[[str], erasure.Erased]) -> None:
    with (
        st.expander(f"Erase {what}", icon=":material/delete_forever:"),
        st.form(f"erase {what}", border=False),
    ):
        st.warning(f"{effect} This cannot be undone.")
        typed = st.text_input(f"To confirm, type **{plain(name)}**", autocomplete="off")
        if st.form_submit_button(f"Erase {what} for good"):
            with refusals():
                _finish(erase(typed), "Erased.")


def _finish(erased: erasure.Erased, news: str) -> None:
    if erased.missed:
        st.session_state[_MISSED] = erased.missed
    rerun_with_toast(news)


def warn_of_missed_backups() -> None:
    """After an erasure, for as long as the files are there."""
    folder = store().folder / "backups"
    if left := [name for name in st.session_state.get(_MISSED, []) if (folder / name).exists()]:
        st.warning(
            plain(
                "These automatic backups could not be changed, so they may still hold what you erased. "
                f"Delete them from the folder backups in the server's data folder: {', '.join(left)}."
            )
        )
