"""The LMS tab of a class: connect it to a course, and keep its list of students level with the LMS's."""

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import lms, membership
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.web.context import refusals, store
from playtest_lab.web.lms.registration_form import show_registrations
from playtest_lab.web.people.widgets import member_labels, show_code
from playtest_lab.web.render_throttle import release_render_slot
from playtest_lab.web.text import plain, some
from playtest_lab.web.toasts import rerun_with_toast


def show_lms(me: Actor, chosen: ClassInfo) -> None:
    is_owner = membership.is_owner(store(), me)
    with st.container(width=760), refusals():
        if course := lms.connected_course(store(), me, chosen.id):
            _show_connected(me, chosen, course)
        elif lms.has_platform(store()):
            _offer_connection(me, chosen)
        else:
            st.write(
                "Connect Canvas, Moodle or another learning management system (LMS). Students then open "
                "their labs from your course with no code, and you send the grades back with one button."
            )
            if not is_owner:
                st.info("The instructor who runs this server must register your LMS first.")
        if is_owner:
            show_registrations()


def _offer_connection(me: Actor, chosen: ClassInfo) -> None:
    if me.role != "instructor":
        st.info("This class is not connected to your LMS. An instructor can connect it.")
        return
    st.write(
        "In your LMS course, open Playtest Lab or add it as an external tool. The page that opens asks "
        "for a connection code."
    )
    _offer_code(me, chosen)
    for course in lms.my_courses(store(), me):
        if st.button(plain(f"This class is another section of {course.title}"), key=f"section-{course.id}"):
            lms.add_section(store(), me, chosen.id, course.id)
            rerun_with_toast("The class is connected.")


def _offer_code(me: Actor, chosen: ClassInfo) -> None:
    if st.button("Make a connection code"):
        show_code(lms.new_connection_code(store(), me, chosen.id), "lms")
        st.caption(f"It works once, for {lms.CODE_MINUTES} minutes. Whoever types it can sign in as you.")


def _show_connected(me: Actor, chosen: ClassInfo, course: lms.CourseInfo) -> None:
    members = [each for group in membership.class_groups(store(), me, chosen.id) for each in group.members]
    linked = lms.linked_students(store(), me, chosen.id)
    st.success(plain(f"Connected to {course.title}."), icon=":material/link:")
    st.write(f"{len(linked)} of {counted(len(members), 'student')} are linked to their LMS account.")
    key = f"lms-roster-{chosen.id}"
    if st.button(
        "Get the class list from the LMS", type="secondary" if key in st.session_state else "primary"
    ):
        release_render_slot()
        with refusals(), st.spinner("Asking the LMS…"):
            st.session_state[key] = lms.fetch_roster(store(), me, chosen.id)
    if key in st.session_state:
        with refusals():
            _review_roster(me, chosen, course, key)
    with st.expander("A student has two accounts"), refusals():
        _move_link(me, member_labels(members), linked)
    with st.expander("The LMS asks me for a connection code"):
        _offer_code(me, chosen)
    if me.role == "instructor":
        with st.expander("Disconnect this class"):
            st.write(
                "All work stays. Students will need a personal code, which you can give under *Students*."
            )
            if st.button("Disconnect"):
                lms.disconnect_class(store(), me, chosen.id)
                rerun_with_toast("The class is disconnected.")


def _review_roster(me: Actor, chosen: ClassInfo, course: lms.CourseInfo, key: str) -> None:
    members: list[lms.LmsMember] = st.session_state[key]
    plan = lms.plan_roster(store(), me, chosen.id, members)
    labels = {
        each.subject: f"{each.shown_name} ({each.email or each.subject[-6:]})" for each in plan.unplaced
    }
    with st.form(f"form-{key}"):
        st.write(
            f"The LMS lists {counted(len(members), 'student')}. This class has {len(plan.known)} of them."
        )
        if plan.dropped:
            st.info(plain(f"No longer in the LMS's list: {some(plan.dropped)}. They stay, with their work."))
        same = {}
        if plan.unlinked and labels:
            st.markdown(
                "**Who are these students in the LMS?** Check each one: it decides who signs in as them."
            )
            for person_id, name in plan.unlinked.items():
                guess = list(labels).index(plan.same_name[person_id]) if person_id in plan.same_name else None
                same[person_id] = st.selectbox(
                    plain(name),
                    labels,
                    guess,
                    labels.__getitem__,
                    f"same-{person_id}",
                    placeholder="Not listed",
                )
        adding = list(labels)
        if labels and len(course.sections) > 1:
            adding = st.multiselect("Add to this section", labels, format_func=labels.__getitem__)
            st.caption("The others choose their section when they first open Playtest Lab.")
        elif labels:
            st.caption("Everyone else in the list gets a place in this class.")
        if st.form_submit_button("Save the class list", type="primary"):
            pairs = {person_id: subject for person_id, subject in same.items() if subject}
            lms.save_roster(store(), me, chosen.id, members, pairs, adding)
            del st.session_state[key]
            rerun_with_toast("The class list is saved.")


def _move_link(me: Actor, names: dict[str, str], linked: set[str]) -> None:
    st.write("This happens if someone joined with a code, and later told the LMS page that they were new.")
    with st.form("move-lms-link", border=False):
        extra = st.selectbox(
            "The account that the LMS opens now",
            [each for each in names if each in linked],
            None,
            names.__getitem__,
        )
        real = st.selectbox(
            "The account with their work",
            [each for each in names if each not in linked],
            None,
            names.__getitem__,
        )
        if st.form_submit_button("Link the LMS to the account with their work") and extra and real:
            lms.move_lms_link(store(), me, extra, real)
            rerun_with_toast(f"The LMS now opens the account of {names[real]}.")
