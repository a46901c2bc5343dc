"""The report page, for a group's journal and for a worked example."""

from pathlib import Path

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import experiments, journal, outlines
from playtest_lab.classroom.journal import JournalInfo, JournalSnapshot
from playtest_lab.reports import build_report, group_report
from playtest_lab.reports.render_jobs import StoredReport
from playtest_lab.web.assets import use_stylesheet
from playtest_lab.web.context import actor, store
from playtest_lab.web.experiments import wait_for
from playtest_lab.web.journal.comments import show_section_comments
from playtest_lab.web.journal.example import OWNER
from playtest_lab.web.journal.view import View
from playtest_lab.web.navigation import link
from playtest_lab.web.reports import preview
from playtest_lab.web.reports.outline_editor import arrange_report
from playtest_lab.web.reports.printouts import rule_sheet_button
from playtest_lab.web.text import plain, show_text


def show_group_report(chosen: JournalInfo) -> None:
    me = actor()
    snapshot, outline = journal.snapshot(store(), me, chosen.id), outlines.get_outline(store(), me, chosen.id)
    report = StoredReport(group_report, chosen.id)
    use_stylesheet(Path(__file__).with_name("page.css"))
    st.caption(f"It writes itself from the journal of **{plain(snapshot.title)}**.")
    with preview.download_links(f"reports/{chosen.id}"):
        rule_sheet_button(snapshot.current, paper=outline.paper)
    with st.container():
        warnings = st.container()
        _show_gaps(snapshot)
    with st.container():
        show_section_comments(View(snapshot, chosen.writable))
    if not chosen.writable:
        preview.show_report(report, warnings)
        return
    with st.container(key="report-desk"):
        writing, preview_column = st.columns([2, 3], gap="medium")
    with writing:
        arrange_report(me, snapshot, outline)
    with preview_column:
        preview.show_report(report, warnings)


def _show_gaps(snapshot: JournalSnapshot) -> None:
    if ends := snapshot.loose_ends:
        with st.expander(
            f"Your reader will see {counted(len(ends), 'thing')} still to do", icon=":material/flag:"
        ):
            for end in ends:
                show_text(end.text)
                place = {"entry": end.entry_id} if end.entry_id else {"version": end.version_id}
                link("journal", "Open in the journal", journal=snapshot.id, **place)
    elif not snapshot.bugs and not snapshot.patches:
        st.info("There is little to report yet. Play your game, log a bug, and patch it.")
        link("journal", "Open the journal", journal=snapshot.id)


def show_example_report(game_id: str) -> None:
    link(
        "journal",
        "Read the journal behind this example",
        example=game_id,
    )
    runs = [experiments.start_shared(store(), OWNER, each) for each in journal.example_requests(game_id)]
    if not all(wait_for(run) for run in runs):
        return
    snapshot = journal.example_snapshot(
        game_id, lambda request: experiments.run_shared(store(), OWNER, request)
    )
    report = build_report(snapshot)
    with preview.download_buttons(lambda: report, "example", f"{report.title} lab report"):
        rule_sheet_button(snapshot.current)
    preview.show_report(report)
