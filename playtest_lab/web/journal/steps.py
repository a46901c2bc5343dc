"""The next step of the loop, and what else is left to do."""

from typing import Any

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import JournalSnapshot, NextStep
from playtest_lab.classroom.journal.loop import step_for
from playtest_lab.web.context import actor, store
from playtest_lab.web.journal.markup import element, passage, show
from playtest_lab.web.journal.snapshot_cache import latest_snapshot
from playtest_lab.web.journal.view import View, one_page, page_button, play_button
from playtest_lab.web.navigation import link
from playtest_lab.web.text import plain

LOOP = {
    "Play": ["play"],
    "Bug": ["bug"],
    "Patch": ["patch", "explain"],
    "Test": ["test", "verdict"],
    "Report": ["report"],
}
ENDS_A_PAGE = 8


def _destination(shown: JournalSnapshot, step: NextStep) -> tuple[str, dict[str, Any]]:
    version, here = {"version": step.version_id}, {"journal": shown.id}
    play = ("play" if shown.version(step.version_id or shown.current_version_id).game else "paper", version)
    simulated = any(each.id == step.entry_id and each.simulated for each in shown.patches)
    places: dict[str, tuple[str, dict[str, Any]]] = {
        "play": play,
        "bug": ("journal", {**here, "write": "bug"}),
        "patch": ("patch", {**version, "bug": step.entry_id}),
        "explain": ("patch", {**version, "explain": 1}),
        "test": ("experiments", {**version, "patch": step.entry_id}) if simulated else play,
        "verdict": ("journal", {**here, "entry": step.entry_id}),
        "report": ("report", here),
    }
    return places[step.stage]


def show_next_step(view: View) -> None:
    step = journal.next_step(view.journal)
    stages = [element("li", name, aria_current="step" * (step.stage in each)) for name, each in LOOP.items()]
    page, params = _destination(view.journal, step)
    with st.container(key="next-step", gap="small"):
        show(
            element("ol", *stages, css="jn-loop", aria_label="The loop"),
            element("div", f"Next: {step.title}", css="jn-name jn-lead"),
            passage(step.why),
        )
        if not view.writable:
            return
        with st.container(horizontal=True, gap="xsmall"):
            label = {"experiments": "Compare with bots", "paper": "Record a game"}.get(page, step.title)
            page_button(label, "take-step", page, params, type="primary")
            if page == "experiments":
                play_button(view.journal.version(step.version_id), "step-play", "Play it")


def show_loose_ends(view: View) -> None:
    ends = view.journal.loose_ends
    if not ends:
        return
    with st.expander(f"{counted(len(ends), 'thing')} still to do", icon=":material/flag:", key="loose-ends"):
        rows = st.container()
        for end in ends[one_page(len(ends), ENDS_A_PAGE, "ends")]:
            with rows.container(horizontal=True, vertical_alignment="center"):
                show(passage(end.text))
                if view.writable:
                    step = step_for(view.journal, end)
                    key = f"tie-{end.kind}-{end.entry_id or end.version_id}"
                    page_button(step.title.split()[0], key, *_destination(view.journal, step))


def next_step_line(journal_id: str) -> None:
    """A link to a journal's next step, for other pages."""
    shown, _ = latest_snapshot(store(), actor(), journal_id)
    step = journal.next_step(shown)
    page, params = _destination(shown, step)
    link(page, plain(f"Next: {step.title}"), **params)
