"""Record games played at a real table. With no game of your own yet, start one in words."""

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.rules import is_own_game
from playtest_lab.web.context import actor, store
from playtest_lab.web.journal import choose_journal
from playtest_lab.web.journal.paper import show_recording
from playtest_lab.web.journal.versions import version_picker
from playtest_lab.web.journal.view import open_view
from playtest_lab.web.make.start import FROM_WORDS, show_start
from playtest_lab.web.navigation import link
from playtest_lab.web.text import plain

me = actor()
if not {"journal", "version", "new"} & set(st.query_params):
    own = [each for each in journal.list_journals(store(), me) if is_own_game(each.game_id)]
    st.query_params.update({"journal": own[0].id} if own else {"new": "1"})

if "new" in st.query_params:
    show_start(FROM_WORDS)
    st.stop()

st.title("Record a game", anchor=False)
chosen = choose_journal()
if chosen is None:
    st.stop()
with st.container(horizontal=True):
    link("journal", plain(f"Journal of {chosen.title}"), journal=chosen.id)
    link("make", "Make a game")
if not chosen.writable:
    st.info("Only its own group can record games in this journal.")
    st.stop()

shown = open_view(chosen).journal
with st.container(width=720):
    version_id = version_picker("The rules that you played", shown.versions, chosen.current_version_id)
show_recording(shown, journal.get_version(store(), me, version_id))
