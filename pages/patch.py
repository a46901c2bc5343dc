"""Change the rules, and predict what the change will do."""

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.loop import base_for
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.journal import choose_journal
from playtest_lab.web.journal.markup import use_styles
from playtest_lab.web.journal.patch_form import explain_form, patch_form
from playtest_lab.web.journal.versions import version_picker
from playtest_lab.web.journal.view import open_view
from playtest_lab.web.navigation import link
from playtest_lab.web.teaching.defaults import first_rules
from playtest_lab.web.text import plain

use_styles()
st.title("Write a patch", anchor=False)
if game_id := st.query_params.pop("game", ""):
    with refusals():
        st.query_params["version"] = first_rules(game_id) or journal.version_for(store(), actor(), game_id).id
chosen = choose_journal()
if chosen is None:
    st.stop()
link("journal", plain(f"Back to the journal of {chosen.title}"), journal=chosen.id)
if not chosen.writable:
    st.info("Only its own group can patch this game.")
    st.stop()

view = open_view(chosen)
bug = next((each for each in view.journal.bugs if each.id == st.query_params.get("bug")), None)
usual = base_for(view.journal, bug) if bug else chosen.current_version_id
explaining = "explain" in st.query_params
label = "The version to explain" if explaining else "The rules to change"
version = view.journal.version(version_picker(label, view.journal.versions, usual))

if explaining:
    explain_form(view, version)
else:
    patch_form(view, version, bug)
