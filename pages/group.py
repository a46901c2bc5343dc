"""A student's group."""

import streamlit as st

from playtest_lab.classroom import membership, people
from playtest_lab.web.context import actor, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people import own_group
from playtest_lab.web.text import plain

me = actor()
st.title("My group", anchor=False)
if me.class_id is None:
    st.info("Groups are for the students of a class.")
    if me.is_staff:
        link("classes", "Arrange your class's groups")
    else:
        link("join", "Join a class")
    st.stop()

course, group = people.get_class(store(), me, me.class_id), membership.my_group(store(), me)
st.caption(plain(course.name))
if not group.personal:
    if st.query_params.get("code", group.code) != group.code:
        st.info("That link invites you to another group. To take it up, leave this one first.")
    members, invitation = st.columns(2, gap="large")
    with members:
        st.subheader(plain(group.name), anchor=False)
        own_group.show_members()
        link("assignments", "Go to your assignments")
        own_group.change_group(me, group, may_leave=course.students_choose_groups)
    if course.students_choose_groups:
        with invitation:
            own_group.invite(group)
elif course.students_choose_groups:
    own_group.find_group(me)
    link("assignments", "Work alone for now")
else:
    st.info("Your instructor sets the groups. Until then you work alone, and that work will come with you.")
    link("assignments", "Go to your assignments")
