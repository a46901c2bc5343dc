"""Where staff sign in, and where the first instructor sets a passphrase."""

import streamlit as st

from playtest_lab.web.context import actor
from playtest_lab.web.navigation import link
from playtest_lab.web.people.staff_sign_in import show_ways_in
from playtest_lab.web.text import plain

me = actor()
with st.container(width=560):
    st.title("For instructors", anchor=False)
    if me.is_staff:
        st.info(f"You are signed in as **{plain(me.name)}**.")
        link("classes", "Go to your classes")
    else:
        show_ways_in()
