"""Staff grade hand-ins, release the grades, and take them to a gradebook."""

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import teaching
from playtest_lab.web.context import actor, chosen_class, refusals, store
from playtest_lab.web.navigation import link
from playtest_lab.web.teaching import grade_export, grading_desk
from playtest_lab.web.teaching.picker import chosen_assignment
from playtest_lab.web.text import plain

st.title("Grading", anchor=False)
with st.container(horizontal=True):
    info = chosen_assignment(chosen_class())
sheet = teaching.grade_sheet(store(), actor(), info.id)
if not sheet.groups:
    st.info("Nobody has joined this class yet.")
    link("labs", "Show the assignment's link", assignment=info.id)
    st.stop()

handed, graded = sum(bool(g.receipts) for g in sheet.groups), sum(g.graded for g in sheet.groups)
totals = f"{counted(len(sheet.groups), 'group')}, {handed} handed in, {graded} graded"
flags = {"handed in after grading": sheet.handed_in_since, "on an earlier rubric": sheet.on_earlier_rubric}
badges = "".join(f" :orange-badge[{len(groups)} {flag}]" for flag, groups in flags.items() if groups)
st.markdown(f"**{plain(info.lab.title)}** :gray[· {totals}]{badges}")
parts = {
    "Mark": grading_desk.grade_groups,
    "Grades and release": grade_export.show_grades,
    "To your gradebook": grade_export.fill_gradebook,
    "All reports": grade_export.zip_reports,
}
tabs = dict(zip(parts, st.tabs(list(parts), key="grading_tab", on_change="rerun"), strict=True))
shown = next((label for label, tab in tabs.items() if tab.open), "Mark")
with tabs[shown], refusals():
    parts[shown](sheet)
