"""What the class's groups have published."""

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.web.context import actor, chosen_class, store
from playtest_lab.web.drafts import settle_drafts
from playtest_lab.web.journal.class_comparison import show_comparison
from playtest_lab.web.journal.gallery import show_published, show_shelf
from playtest_lab.web.journal.markup import use_styles
from playtest_lab.web.navigation import link

use_styles()
wanted = st.query_params.get("version", "")
settle_drafts("gallery", f"gallery {wanted}")
st.title("Gallery", anchor=False)
me = actor()
class_id = chosen_class().id if me.is_staff else me.class_id
if class_id is None:
    st.info("The gallery is where the groups of a class play and review each other's games.")
    link("join", "Join a class")
    st.stop()

published = journal.gallery(store(), me, class_id)
opened = next((each for each in published if each.version.id == wanted), None)
if opened:
    show_published(opened, me.is_staff)
    st.stop()
if wanted:
    st.info("That version is not in the gallery now.")
if not published:
    st.info("Nothing is published yet. A group publishes a version from its journal, under Rules.")
if not me.is_staff and not any(each.ours for each in published):
    link("journal", "Publish a version of your game", write="publish")
if not published:
    st.stop()

shelf, compared = st.tabs(["Published games", "Compare patches"], key="gallery-tab", on_change="rerun")
if compared.open:
    with compared:
        show_comparison(published)
else:
    with shelf:
        show_shelf(published)
