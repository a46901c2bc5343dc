"""Staff import a class list."""

import streamlit as st

from playtest_lab.classroom import membership
from playtest_lab.web.context import actor, chosen_class, refusals, store
from playtest_lab.web.people.places import offer_removal
from playtest_lab.web.teaching import roster

st.title("Roster", anchor=False)
course = chosen_class()
st.write(
    "A roster is optional. With one, each student claims their place by id or e-mail, and grades go back "
    "to your gradebook matched by id. Students never see the list. Importing again keeps all work."
)
if (data := roster.ask_for_roster()) is not None:
    with refusals():
        roster.preview_and_save(course, data)
offer_removal(actor(), membership.class_groups(store(), actor(), course.id))
