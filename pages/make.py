"""Start a game of your own, and write its first rules."""

import streamlit as st

from playtest_lab.classroom.journal.loop import is_being_written
from playtest_lab.web.journal.picker import named_journal
from playtest_lab.web.journal.view import open_view
from playtest_lab.web.make.first_draft import show_first_draft
from playtest_lab.web.make.start import show_start
from playtest_lab.web.navigation import go, link
from playtest_lab.web.text import plain

chosen = named_journal()
if chosen is None:
    show_start()
    st.stop()
if not chosen.writable:
    go("journal", journal=chosen.id)

shown = open_view(chosen).journal
asked = st.query_params.get("version")
version = next((each for each in shown.versions if each.id == asked), shown.current)
if not is_being_written(shown):
    go("patch", version=version.id)
# Pinned, so that a teammate's save does not change the draft under this editor.
if asked != version.id:
    st.query_params["version"] = version.id

st.title(plain(shown.title), anchor=False)
with st.container():
    if version != shown.current:
        link(
            "make", plain(f"Your group has saved v{shown.current.number}. Open it"), version=shown.current.id
        )
show_first_draft(version)
