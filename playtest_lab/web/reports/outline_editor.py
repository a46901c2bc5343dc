"""Where a group chooses its report's sections and writes into them."""

from pathlib import Path

import streamlit as st

from playtest_lab.classroom import outlines
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.classroom.outlines import EVERY_METRIC, PAPERS, SECTIONS, Outline
from playtest_lab.reports.sections import other_experiments
from playtest_lab.reports.text import day, shortened
from playtest_lab.web.callbacks import with_value
from playtest_lab.web.context import base_path, refusals, store
from playtest_lab.web.text import plain, show_text

_HINTS = {
    "introduction": "What did you set out to make or find out?",
    "goal": "What should playing it feel like?",
    "rules": "What should a reader notice in the rules?",
    "versions": "How did the game change, and why?",
    "patches": "Which patch mattered most?",
    "experiments": "What were you asking the bots?",
    "playtests": "What did people do that bots did not?",
    "feedback": "What will you do with their advice?",
    "loose-ends": "What would you fix next?",
    "reviews": "What did their game teach you?",
    "notes": "Any ideas you did not get to try?",
    "reflections": "What surprised you? What did you learn?",
    "contributions": "Who did the work no journal counts?",
    "appendix": "Anything else needed to repeat your work?",
}
_EDITOR = {
    "html": '<textarea rows="1" dir="auto"></textarea><p role="status"></p>',
    "js": Path(__file__).with_name("prose.js").read_text(encoding="utf-8"),
    "css": Path(__file__).with_name("prose.css").read_text(encoding="utf-8"),
}


def arrange_report(me: Actor, snapshot: JournalSnapshot, outline: Outline) -> None:
    st.caption(
        "Untick a section to leave it out. What you write opens its section and saves itself. "
        "Start a line with `-`, `1.` or `#` for a bullet, a step or a heading."
    )
    editor = st.components.v2.component(
        "report_prose", html=_EDITOR["html"], js=_EDITOR["js"], css=_EDITOR["css"]
    )
    for section, title in SECTIONS.items():
        with st.container(gap="xxsmall"):
            _tick(me, snapshot.id, outline, section, f"**{title}**")
            if section in outline.hidden:
                continue
            if section == "experiments":
                _experiment_ticks(me, snapshot, outline)
            data = {
                "address": f"{base_path()}/lab/reports/{snapshot.id}/prose/{section}",
                "draftKey": f"playtest-lab:report:{me.person_id}:{snapshot.id}:{section}",
                "section": section,
                "label": f"Your words for {title}",
                "hint": _HINTS[section],
                "text": outline.prose.get(section, ""),
            }
            editor(data=data, key=f"prose-{snapshot.id}-{section}", on_saved_change=lambda: None)
    _tick(me, snapshot.id, outline, EVERY_METRIC, "Print every chart and table of each experiment")
    _paper(me, snapshot.id, outline)
    _history(me, snapshot)


def _experiment_ticks(me: Actor, snapshot: JournalSnapshot, outline: Outline) -> None:
    with st.container(key="report-experiments", gap="xxsmall"):
        for each in other_experiments(snapshot):
            about = f"{each.exhibit.title}. {each.exhibit.headline}"
            _tick(me, snapshot.id, outline, each.id, plain(shortened(about, 110)))


def _tick(me: Actor, journal_id: str, outline: Outline, part: str, label: str) -> None:
    key = f"shown-{part}"

    def save(shown: bool) -> None:
        with refusals():
            outlines.set_shown(store(), me, journal_id, part, shown)

    # Set on every run, so that a teammate's choice shows here too.
    st.session_state[key] = outline.every_metric if part == EVERY_METRIC else part not in outline.hidden
    st.checkbox(label, key=key, on_change=with_value(key, save))


def _paper(me: Actor, journal_id: str, outline: Outline) -> None:
    def save(paper: str) -> None:
        with refusals():
            outlines.set_paper(store(), me, journal_id, paper)

    st.session_state["paper"] = outline.paper
    st.radio(
        "Paper",
        list(PAPERS),
        format_func=PAPERS.__getitem__,
        key="paper",
        on_change=with_value("paper", save),
        horizontal=True,
    )


def _history(me: Actor, snapshot: JournalSnapshot) -> None:
    with st.expander("Earlier drafts of your text"):
        section = st.selectbox("Section", list(SECTIONS), None, SECTIONS.__getitem__, key="history")
        if section is None:
            return
        passages = [each for each in outlines.passage_history(store(), me, snapshot.id, section) if each.text]
        if not passages:
            st.caption("Nothing has been written in this section.")
        for passage in passages:
            about = [f"Draft {passage.revision}", passage.author, day(snapshot, passage.saved_at)]
            st.caption(plain(", ".join(filter(None, about))))
            show_text(passage.text)
