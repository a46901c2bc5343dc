"""Staff assign labs, and read, preview, copy, edit, import and export them."""

import streamlit as st

from playtest_lab.classroom import teaching
from playtest_lab.web.context import actor, chosen_class, store
from playtest_lab.web.teaching import assignment_admin, library
from playtest_lab.web.teaching.picker import use_styles
from playtest_lab.web.text import plain

me = actor()
use_styles()
if "assignment" in st.query_params:
    # A lab has just been assigned from its own page, and its link is in the list.
    st.query_params.pop("lab", None)
if lab_id := st.query_params.get("lab"):
    library.show_lab(teaching.get_lab(store(), me, lab_id))
    st.stop()

st.title("Labs", anchor=False)
course = chosen_class()
if assignments := teaching.list_assignments(store(), me, course.id):
    st.subheader(f"Assigned to {plain(course.name)}", anchor=False)
    assignment_admin.show_assignments(course, assignments)
    st.subheader("Labs to assign", anchor=False)
else:
    st.write(f"Assign one to {plain(course.name)}, and you get a link and QR code that lead students to it.")
if me.role == "instructor":
    library.new_lab_button()
library.show_shelf(course, assignments)
if me.role == "instructor":
    library.import_form()
    library.show_games_folder()
