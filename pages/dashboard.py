"""The room as it is now: groups against steps, calls for help, and tables."""

import streamlit as st

from playtest_lab.classroom import people, teaching
from playtest_lab.web.context import actor, chosen_class, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people import claims
from playtest_lab.web.teaching import dashboard
from playtest_lab.web.teaching.labels import status
from playtest_lab.web.teaching.picker import chosen_assignment, use_styles
from playtest_lab.web.text import plain

use_styles()
if "projector" in st.query_params:
    info = teaching.get_assignment(store(), actor(), st.query_params.get("assignment", ""))
    dashboard.show_projector(people.get_class(store(), actor(), info.class_id), info)
    st.stop()

st.title("Dashboard", anchor=False)
with st.container(horizontal=True):
    course = chosen_class()
    info = chosen_assignment(course)
here = {"assignment": info.id, "class": course.id}
st.markdown(f"**{plain(info.lab.title)}** :gray[· {plain(status(info))}]")
with st.container(horizontal=True):
    link("dashboard", "Projector view, with no names", **here, projector=1)
    link("discussion", "Discuss the class's work", **{"class": course.id})
    link("labs", "Instructor's notes", lab=info.id)
    link("grading", "Grade", **here)
claims.show_waiting(course.id)
dashboard.show_room(info.id)
