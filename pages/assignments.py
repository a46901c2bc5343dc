"""A student's assignments, or one of them, step by step."""

import streamlit as st

from playtest_lab.classroom import membership, people, teaching
from playtest_lab.web.context import actor, store
from playtest_lab.web.navigation import go, link
from playtest_lab.web.teaching.card import show_card
from playtest_lab.web.teaching.handout import show_assignment, show_preview
from playtest_lab.web.teaching.picker import use_styles

me, wanted = actor(), st.query_params.get("assignment")
use_styles()
if me.role == "guest" and st.query_params.get("code"):
    go("join", code=st.query_params["code"])

with st.container(width=820):
    if me.role == "student" and wanted:
        link("assignments", "All assignments")
        if (
            membership.my_group(store(), me).personal
            and people.get_class(store(), me, me.class_id or "").students_choose_groups
        ):
            link("group", "You are working alone. **Find your group**")
        show_assignment(teaching.my_standing(store(), me, wanted))
        st.stop()
    if me.is_staff and wanted:
        st.info("This is what students get. Its buttons work for them, not here.")
        show_preview(teaching.get_assignment(store(), me, wanted).lab)
        st.stop()

    st.title("Assignments", anchor=False)
    if me.role == "guest":
        st.info("Assignments belong to a class. Join yours, or sign in with your personal code.")
        link("join", "Join a class")
    elif me.is_staff:
        st.info("This is where students find their labs.")
        link("labs", "Assign or preview a lab")
    elif standings := teaching.my_assignments(store(), me):
        for standing in standings:
            show_card(standing)
    else:
        st.info("Nothing is assigned to you now. Meanwhile, try a prototype and look for its flaws.")
        link("play", "Play")
