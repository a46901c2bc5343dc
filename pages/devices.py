"""A student's ways back in, and where their personal link and one-time QR code lead."""

import streamlit as st

from playtest_lab.web.context import actor
from playtest_lab.web.navigation import link
from playtest_lab.web.people import own_devices

me = actor()
with st.container(width=560):
    if key := st.query_params.get("key"):
        own_devices.show_personal_link(me, key)
    elif code := st.query_params.get("pair"):
        own_devices.ask_to_use_code(me, code)
    elif me.role == "student":
        own_devices.show_ways_back(me)
    else:
        st.title("My devices", anchor=False)
        st.info("This page is for the students of a class.")
        link(*(("classes", "Pair a device under Staff") if me.is_staff else ("join", "Join a class")))
