"""Each kind of step's buttons. With no standing they are a preview, and do nothing."""

import streamlit as st

from playtest_lab.classroom import journal, teaching
from playtest_lab.classroom.teaching import Lab, Standing, Step, StepState
from playtest_lab.classroom.teaching import lab as tasks
from playtest_lab.web.context import actor, store
from playtest_lab.web.journal import show_rulebook
from playtest_lab.web.navigation import MENU, go, link
from playtest_lab.web.teaching import answers, hand_in_form, lab_links, targets


def show_actions(lab: Lab, state: StepState, standing: Standing | None) -> None:
    step = state.step
    match task := step.task:
        case tasks.Read():
            _read(lab, state, task, standing)
        case tasks.AnswerQuestion():
            answers.show_question(step, standing)
        case tasks.MeetTargets():
            targets.show_targets(lab, step, task, standing)
        case tasks.HandInReport():
            hand_in_form.show_hand_in(lab, standing)
        case tasks.Play() if standing:
            with st.container():
                if step.id == _next_game(standing):
                    lab_links.show_group_tables(step.id)
            _tools(lab, step, standing)
        case _:
            _tools(lab, step, standing)


def _next_game(standing: Standing) -> str | None:
    waiting = (each.step for each in standing.progress.steps if not each.done)
    return next((step.id for step in waiting if isinstance(step.task, tasks.Play)), None)


def _tools_for(lab: Lab, task: tasks.Task, on_screen: bool) -> list[tuple[str, str, dict[str, str]]]:
    """Each button's label, its page, and what that page is told besides the rules version."""
    match task:
        case tasks.Play() if lab.header.game == tasks.PAPER:
            paper = [("Record a game", "paper", {}), ("Print the rules", "journal", {"part": "rules"})]
            return [("Open a table for your group", "tables", {}), *paper] if on_screen else paper
        case tasks.Play() if lab.game_id and lab.game.seats(lab.settings(task)) == 1:
            return [("Play", "play", {}), ("Play from a classmate's seed", "tables", {})]
        case tasks.Play() if lab.rulebook and not lab.game.capabilities.has_bots:
            return [("Open a table for your group", "tables", {})]
        case tasks.Play():
            return [("Open a table for your group", "tables", {}), ("Play against bots", "play", {})]
        case tasks.LogBugs():
            return [("Log a bug", "journal", {"write": "bug"})]
        case tasks.WritePatch(decided=True):
            return [("Decide in the journal", "journal", {}), ("Write a patch", "patch", {})]
        case tasks.WritePatch():
            return [("Write a patch", "patch", {}), ("Test and decide in the journal", "journal", {})]
        case tasks.Simulate():
            given = {"tool": task.tool, "bot": task.bot}
            return [("Set up the experiment", "experiments", {k: v for k, v in given.items() if v})]
        case tasks.WriteReview():
            publishing = [("Publish your game", "journal", {"write": "publish"})] * task.publish
            return [*publishing, ("Open the gallery", "gallery", {})]
    return []


def _tools(lab: Lab, step: Step, standing: Standing | None) -> None:
    pressed, on_screen = None, bool(standing and standing.progress.game_id)
    with st.container(horizontal=True):
        for at, (label, page, params) in enumerate(_tools_for(lab, step.task, on_screen)):
            if st.button(
                label,
                key=f"tool-{step.id}-{at}",
                type="secondary" if at else "primary",
                icon=f":material/{MENU[page].icon}:",
                disabled=standing is None,
            ):
                pressed = page, params
    if pressed and standing:
        page, params = pressed
        if page == "gallery":
            go(page)
        version = teaching.version_for_step(store(), actor(), standing.assignment.id, step.id)
        if page == "journal" and not params:
            go(page, journal=version.journal_id)
        go(page, version=version.id, **params)


def _read(lab: Lab, state: StepState, task: tasks.Read, standing: Standing | None) -> None:
    journal_id = standing and standing.progress.journal_id
    if task.show == "example":
        link("journal", "Open the worked example", example=lab.game_id)
    elif task.show == "rules" and lab.game_id:
        with st.container(border=True):
            show_rulebook(lab.game.rulebook(lab.settings()))
    elif task.show == "rules" and journal_id:
        version_id = journal.get_journal(store(), actor(), journal_id).current_version_id
        with st.container(border=True):
            show_rulebook(journal.get_version(store(), actor(), version_id).rulebook)
    if state.done:
        return
    if (
        st.button("Done, next step", key=f"read-{task.id}", type="primary", disabled=not standing)
        and standing
    ):
        teaching.mark_read(store(), actor(), standing.assignment.id, task.id)
        st.query_params.pop("step", None)
        st.rerun()
