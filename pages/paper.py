"""Add a game that exists only on paper, and record games played at a real table."""

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.web.context import actor, store
from playtest_lab.web.journal import choose_journal
from playtest_lab.web.journal.paper import prototype_form, show_recording
from playtest_lab.web.journal.versions import version_picker
from playtest_lab.web.journal.view import open_view
from playtest_lab.web.navigation import link
from playtest_lab.web.text import plain

me = actor()
if not {"journal", "version", "new"} & set(st.query_params):
    on_paper = [each for each in journal.list_journals(store(), me) if each.game_id is None]
    st.query_params.update({"journal": on_paper[0].id} if on_paper else {"new": "1"})

if "new" in st.query_params:
    st.title("Add a paper prototype", anchor=False)
    st.caption(
        "No code needed. It gets versions, bugs, patches, surveys, charts and a report like any other game."
    )
    prototype_form()
    st.stop()

st.title("Record a game", anchor=False)
chosen = choose_journal()
if chosen is None:
    st.stop()
with st.container(horizontal=True):
    link("journal", plain(f"Journal of {chosen.title}"), journal=chosen.id)
    link("paper", "Add a paper prototype", new=1)
if not chosen.writable:
    st.info("Only its own group can record games in this journal.")
    st.stop()

shown = open_view(chosen).journal
with st.container(width=720):
    version_id = version_picker("The rules that you played", shown.versions, chosen.current_version_id)
show_recording(shown, journal.get_version(store(), me, version_id))
