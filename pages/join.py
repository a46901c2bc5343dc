"""Join a class with its code, or come back to it with a personal code."""

import streamlit as st

from playtest_lab.classroom import people
from playtest_lab.web.context import actor, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people import join_form
from playtest_lab.web.text import plain

me = actor()
with st.container(width=560):
    st.title("Join a class", anchor=False)
    if me.role == "guest":
        if join_form.show_claim(me):
            st.stop()
        first_time, again = st.tabs(["First time", "I have joined before"])
        with first_time:
            join_form.ask_for_class(me)
        with again:
            join_form.ask_for_personal_code(me)
    elif not join_form.show_welcome(me):
        where = f" in {plain(people.get_class(store(), me, me.class_id).name)}" if me.class_id else ""
        st.info(
            f"This browser is signed in as **{plain(me.name)}**{where}. "
            "To join as someone else, or to join another class, first sign out in the menu."
        )
        link("home", "Carry on")
