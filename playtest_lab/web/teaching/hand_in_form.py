"""The end of a lab, for a student: handing in, receipts, the reflection and the grade."""

import streamlit as st

from playtest_engine.wording import either, plural
from playtest_lab.classroom import journal, teaching
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.teaching import Lab, Standing, clock
from playtest_lab.classroom.teaching.facts import suits
from playtest_lab.classroom.teaching.grades import OwnGrade
from playtest_lab.reports.hand_ins import hand_in_report, handed_in_report
from playtest_lab.reports.render_jobs import StoredReport
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts
from playtest_lab.web.journal.picker import journal_labels
from playtest_lab.web.navigation import link
from playtest_lab.web.reports import download_links, show_font_warnings
from playtest_lab.web.teaching import answers
from playtest_lab.web.text import plain, show_text
from playtest_lab.web.toasts import rerun_with_toast


def show_hand_in(lab: Lab, standing: Standing | None) -> None:
    if standing is None:
        st.button("Hand in for the group", type="primary", disabled=True)
        reflection_form(lab, None)
        return
    info, progress = standing.assignment, standing.progress
    show_receipts(standing)
    if standing.left_out:
        st.info(
            "Your group has handed in, but you were not part of that copy. Hand in a new copy that includes "
            "you, or ask your instructor to count you in. Your instructor decides your grade."
        )
    steps = dict(enumerate(progress.steps[:-1], 1))
    unsaved = {n: state.step for n, state in steps.items() if answers.is_unsaved(standing, state.step)}
    with st.container():
        if left := [n for n, state in steps.items() if not state.done and n not in unsaved]:
            advice = "Hand in again if you do more." if progress.handed_in_at else "You can hand in anyway."
            st.warning(f"Not done yet: {_numbered(left)}. {advice}")
        if unsaved:
            st.info(f"What you typed in {_numbered(list(unsaved))} is not saved yet. Handing in saves it.")
    if info.is_late(standing.person_id, now()):
        st.caption("The due time has passed, so a copy handed in now is marked late.")
    # A teammate may start another game between the drawing of this page and the press of its button.
    shown = st.session_state.get(_shown_key(info.id))
    st.session_state[_shown_key(info.id)] = progress.journal_id
    with refusals():
        _choose_journal(standing)
    again = progress.handed_in_at is not None
    with st.container(horizontal=True, vertical_alignment="center"):
        label = (
            "Hand in again"
            if again
            else "Hand in a new copy"
            if standing.left_out
            else "Hand in for the group"
        )
        sent = st.button(label, type="secondary" if again else "primary", icon=":material/send:")
        if progress.journal_id:
            link("report", "Look over the report", journal=progress.journal_id)
    st.caption("This freezes your report and answers as they are now. Earlier copies are always kept.")
    if sent:
        with refusals(), st.spinner("Freezing your report…"):
            for step in unsaved.values():
                answers.save_answer(standing, step)
            if shown and (shown != progress.journal_id or info.lab.game_id is None):
                teaching.choose_journal(store(), actor(), info.id, shown)
            receipt = hand_in_report(store(), actor(), info.id)
            st.query_params.pop("step", None)
            rerun_with_toast(f"Handed in. Your receipt is {receipt.code}.")
    reflection_form(lab, standing)


def _shown_key(assignment_id: str) -> str:
    return f"hand-in-of-{assignment_id}"


def _numbered(steps: list[int]) -> str:
    return f"{plural(len(steps), 'step')} {either([str(n) for n in steps], 'and')}"


def _choose_journal(standing: Standing) -> None:
    """A group may have made several games, or each brought a journal of the lab's. One is handed in."""
    me, info, current = actor(), standing.assignment, standing.progress.journal_id
    labels = journal_labels(
        [each for each in journal.list_journals(store(), me) if suits(info.lab, each.game_id)]
    )
    if len(labels) > 1 and current and current in labels:
        kind = "journals of this game" if info.lab.game_id else "games"
        label = f"Your group has {len(labels)} {kind}. The one to hand in:"
        chosen = st.selectbox(
            label, labels, list(labels).index(current), labels.__getitem__, key=f"journal-{current}"
        )
        if chosen != current:
            teaching.choose_journal(store(), me, info.id, chosen)
            st.session_state[_shown_key(info.id)] = chosen
            st.rerun()


def show_receipts(standing: Standing) -> None:
    me, info = actor(), standing.assignment
    receipts = {each.id: each for each in teaching.my_receipts(store(), me, info.id)}
    if not receipts:
        return
    shown = next(iter(receipts.values()))
    if len(receipts) > 1:
        shown = receipts[
            st.selectbox("Copies handed in", list(receipts), 0, lambda key: copy_name(receipts[key]))
        ]
    when = clock.told(shown.at, info.time_zone)
    st.success(
        f"**Receipt {shown.code}**  \nCopy {shown.number}, handed in by {plain(shown.by)} on {plain(when)}"
        + (", **late**." if shown.late else "."),
        icon=":material/receipt_long:",
    )
    download_links(f"hand-ins/{shown.id}")
    show_font_warnings(StoredReport(handed_in_report, shown.id))


def copy_name(receipt: teaching.Receipt) -> str:
    return f"Copy {receipt.number} · {receipt.code}{' · late' * receipt.late}"


def reflection_form(lab: Lab, standing: Standing | None) -> None:
    if not lab.reflection:
        return
    st.markdown(f"**Your own reflection.** {plain(lab.reflection)}")
    label = "Only you and the staff can read this"
    if standing is None:
        st.text_area(label, disabled=True)
        return
    me, info = actor(), standing.assignment
    saved, key = teaching.my_reflection(store(), me, info.id), f"reflection {info.id}"
    with st.form("reflection", border=False):
        text = draft_text(label, key, saved.text if saved else "", height=160)
        if st.form_submit_button("Hand in my reflection", type="secondary" if saved else "primary"):
            with refusals():
                teaching.reflect(store(), me, info.id, text)
                forget_drafts(key)
                rerun_with_toast("Your reflection is handed in.")
    if saved:
        st.caption(plain(f"Handed in on {clock.told(saved.at, info.time_zone)}."))


def show_grade(grade: OwnGrade | None) -> None:
    if grade is None:
        return
    with st.container(border=True):
        st.metric("Your grade", f"{grade.points:g} of {grade.group.out_of:g}")
        for mark in grade.group.marks:
            st.markdown(f"**{plain(mark.name)}: {mark.points:g} of {mark.out_of:g}.** {plain(mark.comment)}")
        if grade.group.comment:
            show_text(grade.group.comment)
        if grade.adjustment or grade.note:
            points = f": {grade.adjustment:+g}" if grade.adjustment else ""
            st.markdown(f"**For you alone{points}.** {plain(grade.note)}")
