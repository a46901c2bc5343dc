"""Staff arrange a class's groups, and help a student who is locked out."""

from zoneinfo import ZoneInfo

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import membership, people
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.limits import GROUP_SIZE, NAME_LENGTH
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.people.places import offer_removal
from playtest_lab.web.people.widgets import group_labels, member_labels, show_code
from playtest_lab.web.text import plain, show_rows, some
from playtest_lab.web.toasts import rerun_with_toast

_NEW, _ALONE = "new", "alone"


def arrange_groups(me: Actor, course: people.ClassInfo, groups: list[membership.GroupInfo]) -> None:
    students = member_labels(member for group in groups for member in group.members)
    shared = [group for group in groups if not group.personal]
    alone = [students[member.id] for group in groups if group.personal for member in group.members]
    rows = [(group.name, [students[member.id] for member in group.members]) for group in shared]
    rows += [("Working alone", alone)] if alone else []
    show_rows(
        [{"Group": name, "Size": len(names), "Members": ", ".join(names)} for name, names in rows],
        column_config={"Size": st.column_config.NumberColumn(width=50)},
    )
    shuffling, moving = st.columns(2)
    with shuffling:
        _shuffle(course, [group for group in shared if group.members])
    with moving:
        _move(me, course, students, shared)
    for group in groups:
        if not group.members:
            _settle_empty(me, group, [other for other in groups if other.members])


def _shuffle(course: people.ClassInfo, present: list[membership.GroupInfo]) -> None:
    with st.form("shuffle"):
        st.subheader("Shuffle", anchor=False)
        size = st.number_input("Students in a group", 2, GROUP_SIZE, 4)
        everyone = st.checkbox(
            "Break up the present groups too", help="Their journals stay with them, for you to hand on."
        )
        sent = st.form_submit_button("Shuffle into groups")
    if sent and everyone and present:
        _confirm_shuffle(course, size, present)
    elif sent:
        _deal(course, size, everyone=False)


@st.dialog("Break up the groups?")
def _confirm_shuffle(course: people.ClassInfo, size: int, present: list[membership.GroupInfo]) -> None:
    names = some([group.name for group in present])
    st.markdown(f"This breaks up **{counted(len(present), 'group')}**, and cannot be undone: {plain(names)}.")
    st.markdown(
        "- Students keep their labs, extensions, hand-ins and grades.\n"
        "- Journals and lab answers stay with the old groups until you give them to new ones.\n"
        "- The old groups' calls for help are closed."
    )
    with st.container(horizontal=True):
        agreed = st.button("Break them up and shuffle", type="primary")
        if st.button("Keep the groups"):
            st.rerun()
    if agreed:
        _deal(course, size, everyone=True)


def _deal(course: people.ClassInfo, size: int, *, everyone: bool) -> None:
    with refusals():
        made = membership.shuffle_groups(store(), actor(), course.id, size, everyone=everyone)
        rerun_with_toast(f"Made {counted(made, 'group')}.")


def _move(
    me: Actor, course: people.ClassInfo, students: dict[str, str], shared: list[membership.GroupInfo]
) -> None:
    targets = {_NEW: "A new group", **{group.id: group.name for group in shared}, _ALONE: "Working alone"}
    moves = st.session_state.get("moves", 0)
    with st.form(f"move_{moves}"):
        st.subheader("Move", anchor=False)
        chosen = st.multiselect("Students", students, format_func=students.__getitem__)
        target = st.selectbox("To", targets, format_func=targets.__getitem__)
        name = st.text_input("Name, if the group is new", max_chars=NAME_LENGTH, autocomplete="off")
        if st.form_submit_button("Move them"):
            with refusals():
                if target == _NEW:
                    membership.create_group(store(), me, course.id, name, chosen)
                else:
                    membership.move_students(store(), me, chosen, None if target == _ALONE else target)
                st.session_state["moves"] = moves + 1
                rerun_with_toast(f"Moved {counted(len(chosen), 'student')}.")


def _settle_empty(me: Actor, group: membership.GroupInfo, others: list[membership.GroupInfo]) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"), refusals():
        work = [counted(group.journals, "journal")] * bool(group.journals) + [
            "lab answers"
        ] * group.has_answers
        holds = f", and keeps {' and '.join(work)}" if work else ""
        st.markdown(f"**{plain(group.name)}** has no members{holds}.", width="stretch")
        if not work and group.on_record:
            st.caption("It stays for its hand-ins and grades.", width="content")
            return
        if not work:
            if st.button("Remove", key=f"drop_{group.id}"):
                membership.remove_group(store(), me, group.id)
                rerun_with_toast("Removed.")
            return
        names = group_labels(others)
        heir = st.selectbox(
            "Give its work to",
            names,
            None,
            names.__getitem__,
            key=f"heir_{group.id}",
            width=240,
            help="Those who wrote a journal and are now in another group get their own copy of it.",
        )
        if st.button("Give", key=f"give_{group.id}", disabled=heir is None) and heir:
            copies = membership.give_work(store(), me, group.id, heir)
            more = f" Its authors in other groups got {counted(copies, 'copy', 'copies')}." if copies else ""
            rerun_with_toast(f"{names[heir]} now has that work.{more}")


def show_students(me: Actor, course: people.ClassInfo, groups: list[membership.GroupInfo]) -> None:
    students = member_labels(member for group in groups for member in group.members)
    rows = {member.id: (member, group) for group in groups for member in group.members}
    show_rows([_student_row(*rows[each], label, course.time_zone) for each, label in students.items()])
    offer_removal(me, groups)
    chosen = st.selectbox("Help a student", students, None, students.__getitem__, width=480)
    if chosen is None:
        st.caption("Choose a student to give them a new personal code, or to correct their name.")
        return
    if st.button("Reset their personal code", help="It signs them out everywhere. Their work stays."):
        with refusals():
            code = membership.reset_personal_code(store(), me, chosen)
            st.success(f"Give {plain(students[chosen])} this code to enter under *Join a class*.")
            show_code(code, "student")
    with st.form(f"rename_{chosen}", border=False, width=480):
        name = st.text_input("Name", rows[chosen][0].name)
        if st.form_submit_button("Correct the name"):
            with refusals():
                membership.rename_student(store(), me, chosen, name)
                rerun_with_toast("Renamed.")


def _student_row(
    member: membership.Member, group: membership.GroupInfo, label: str, zone: str
) -> dict[str, str]:
    seen = f"{member.last_seen.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M}" if member.last_seen else ""
    return {
        "Name": label,
        "Group": "" if group.personal else group.name,
        "Id": member.student_id,
        "E-mail": member.email,
        "Last here": seen if member.joined else "has not joined",
    }
