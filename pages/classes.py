"""Staff create classes, show the code for joining, import rosters, and arrange groups."""

import streamlit as st

from playtest_lab.classroom import membership
from playtest_lab.web.context import actor, chosen_class, store
from playtest_lab.web.lms.class_tab import show_lms
from playtest_lab.web.people import class_setup, group_admin
from playtest_lab.web.teaching.next_term import next_term_button
from playtest_lab.web.teaching.roster import show_import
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
    with heading:
        class_setup.new_class_button(me)
        next_term_button(course)

# Only the open tab is drawn, so that it is current and the roster stays off a projected Joining tab.
labels = ["Joining", "Groups", "Students", "Staff", "LMS", *(["Settings"] if me.role == "instructor" else [])]
tabs = dict(zip(labels, st.tabs(labels, key=class_setup.TAB, on_change="rerun"), strict=True))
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
    elif shown == "Students":
        # The import comes first, so that the list above it has whoever was just saved.
        listing = st.container()
        show_import(course)
        if groups := membership.class_groups(store(), me, course.id):
            with listing:
                group_admin.show_students(me, course, groups)
    elif groups := membership.class_groups(store(), me, course.id):
        group_admin.arrange_groups(me, course, groups)
    else:
        st.info("Nobody is here yet. Show the code under *Joining*, or import a roster under *Students*.")
