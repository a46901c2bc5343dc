"""Staff create classes, show the code for joining, and arrange groups."""

import streamlit as st

from playtest_lab.classroom import membership
from playtest_lab.web.context import actor, chosen_class, store
from playtest_lab.web.lms.class_tab import show_lms
from playtest_lab.web.people import class_setup, group_admin
from playtest_lab.web.teaching.next_term import next_term_button
from playtest_lab.web.text import plain

me = actor()
if me.role == "instructor" and not me.staff_of:
    st.title("Your first class", anchor=False)
    st.write("Name it, and you get a code that students join with. They need no account.")
    class_setup.new_class_form(me)
    st.stop()

heading = st.container(horizontal=True, vertical_alignment="center")
course = chosen_class()
heading.title(plain(course.name), anchor=False)
if me.role == "instructor":
    with heading.popover("New class", icon=":material/add:"):
        class_setup.new_class_form(me)
        st.caption("Or keep this class's labs and settings, with new dates and no students:")
        next_term_button(course)

# Only the open tab is drawn, so that it is current and the roster stays off a projected Joining tab.
labels = ["Joining", "Groups", "Students", "Staff", "LMS", *(["Settings"] if me.role == "instructor" else [])]
tabs = dict(zip(labels, st.tabs(labels, key="class_tab", on_change="rerun"), strict=True))
shown = next((label for label, tab in tabs.items() if tab.open), "Joining")
with tabs[shown]:
    if shown == "Joining":
        class_setup.show_joining(me, course)
    elif shown == "Staff":
        class_setup.show_staff(me, course)
    elif shown == "LMS":
        show_lms(me, course)
    elif shown == "Settings":
        class_setup.show_settings(me, course)
    elif not (groups := membership.class_groups(store(), me, course.id)):
        st.info("Nobody is here yet. Show students the code under *Joining*, or import a roster.")
    elif shown == "Groups":
        group_admin.arrange_groups(me, course, groups)
    else:
        group_admin.show_students(me, course, groups)
