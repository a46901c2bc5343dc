"""A step's targets, and checking a version against them."""

import streamlit as st

from playtest_lab.classroom import journal, teaching
from playtest_lab.classroom.teaching import Lab, Standing, Step
from playtest_lab.classroom.teaching.lab import MeetTargets
from playtest_lab.classroom.teaching.targets import why_not_checked
from playtest_lab.web.context import actor, store
from playtest_lab.web.experiments.progress import show_progress
from playtest_lab.web.navigation import go
from playtest_lab.web.text import plain

EARLIER = 5


def show_targets(lab: Lab, step: Step, task: MeetTargets, standing: Standing | None) -> None:
    st.markdown("**Targets**\n" + "".join(f"\n- {plain(text)}" for text in task.targets))
    bots = f" played by {', '.join(task.bots)} bots" if task.bots else " played by bots"
    names = ", ".join(lab.fixed_options(task)).replace("_", " ")
    fixed = f" Leave these as they start: {names}." if names else ""
    if lab.game_id:
        fixed += " You may add sentences." if task.sentences else " Change only options."
    st.caption(plain(f"Checked on {task.games:,} games{bots}, with deals that you do not choose.{fixed}"))
    if standing is None:
        st.button("Check these rules", key=f"check-{step.id}", type="primary", disabled=True)
        return
    me, assignment_id = actor(), standing.assignment.id
    if run := teaching.running_check(me, assignment_id, step.id):
        show_progress(run)
        return
    _show_attempts(
        [each for each in teaching.my_attempts(store(), me, assignment_id) if each.step_id == step.id]
    )
    version = _choose_version(step, task, standing)
    with st.container(horizontal=True):
        checking = st.button("Check these rules", key=f"check-{step.id}", type="primary")
        patching = st.button("Write a patch", key=f"repatch-{step.id}", icon=":material/build:")
    if checking or patching:
        version = version or teaching.version_for_step(store(), me, assignment_id, step.id)
        if patching:
            go("patch", version=version.id)
        teaching.check_targets(store(), me, assignment_id, step.id, version.id).is_over(within=1)
        st.query_params["step"] = step.id
        st.rerun()


def _choose_version(step: Step, task: MeetTargets, standing: Standing) -> journal.RulesVersion | None:
    if not (journal_id := standing.progress.journal_id):
        return None
    versions = {each.id: each for each in journal.list_versions(store(), actor(), journal_id)}
    current = journal.get_journal(store(), actor(), journal_id).current_version_id
    chosen = st.selectbox(
        "The rules to check",
        list(versions),
        list(versions).index(current),
        lambda each: versions[each].name,
        key=f"checked-{step.id}-{current}",
    )
    if reason := why_not_checked(standing.assignment.lab, task, versions[chosen]):
        st.info(plain(reason))
    elif versions[chosen].worded_rules:
        st.caption(
            "Bots cannot follow rules in words, so the result will say that it was played without them."
        )
    return versions[chosen]


def _show_attempts(attempts: list[teaching.Attempt]) -> None:
    if not attempts:
        return
    last, *earlier = attempts
    if last.problem:
        st.error(plain(f"{last.version} could not be checked. {last.problem}"))
    else:
        lines = [
            f"- **{'Met' if met else 'Missed'}.** {plain(text)}. Measured: {plain(value)}."
            for text, value, met in last.checks
        ]
        verdict = "meets every target." if last.met else "is not there yet."
        (st.success if last.met else st.warning)(
            "\n".join([f"**{plain(last.version)}** {verdict}\n", *lines])
        )
    for each in earlier[:EARLIER]:
        met = sum(check[2] for check in each.checks)
        st.caption(
            plain(f"Earlier, {each.version}: " + (each.problem or f"{met} of {len(each.checks)} met."))
        )
