"""Instructors export or erase a student or a class, and take a backup."""

import streamlit as st

from playtest_lab.classroom import membership
from playtest_lab.web.context import actor, chosen_class, store
from playtest_lab.web.people import data_admin

me = actor()
st.title("Data", anchor=False)
data_admin.warn_of_missed_backups()
if membership.is_owner(store(), me):
    data_admin.offer_backup(me)
course = chosen_class()
if me.role != "instructor":
    st.info("Only an instructor can export or erase a class's data.")
    st.stop()

one, everyone = st.columns(2, border=True)
with one:
    data_admin.offer_student(me, course)
with everyone:
    data_admin.offer_class(me, course)
