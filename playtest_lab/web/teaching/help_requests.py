"""Asking for help on a lab, and answering."""

import streamlit as st

from playtest_lab.classroom import teaching
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.teaching import Dashboard, Standing, clock
from playtest_lab.classroom.teaching.help_requests import MAX_HELP_LENGTH, HelpReply
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts
from playtest_lab.web.text import plain, show_text
from playtest_lab.web.toasts import rerun_with_toast

MAX_CALLS = 8


def help_button(standing: Standing) -> None:
    me, assignment_id = actor(), standing.assignment.id
    if standing.asked_for_help:
        if st.button("Help is called. Cancel?", icon=":material/front_hand:", type="primary"):
            teaching.close_help(store(), me, assignment_id, me.group_id)
            st.rerun()
        return
    with st.popover("Ask for help", icon=":material/front_hand:"), st.form("help", border=False):
        text = st.text_input("What about? (optional)", max_chars=MAX_HELP_LENGTH)
        if st.form_submit_button("Call the staff", type="primary"):
            with refusals():
                teaching.ask_for_help(store(), me, assignment_id, text)
                rerun_with_toast("Your group is on the staff's dashboard.")


def show_replies(standing: Standing) -> None:
    replies = teaching.help_replies(store(), actor(), standing.assignment.id)
    new, older = [each for each in replies if each.is_new], [each for each in replies if not each.is_new]
    # One slot whatever it holds, so that what follows keeps its place.
    with st.container():
        if new:
            with st.container(border=True):
                for reply in new:
                    _show_reply(reply)
                if st.button("We have read it", type="primary"):
                    teaching.mark_replies_read(store(), actor(), standing.assignment.id)
                    st.rerun()
        if older:
            with st.expander(f"Answers from the staff ({len(older)})", icon=":material/chat:"):
                for reply in older:
                    _show_reply(reply)


def _show_reply(reply: HelpReply) -> None:
    if reply.question:
        st.caption(f"You asked: {plain(reply.question)}")
    st.markdown(f"**{plain(reply.author or 'The staff')} answered:**")
    show_text(reply.text)


def show_calls(board: Dashboard) -> None:
    for call in board.calls[:MAX_CALLS]:
        key = f"help-{call.id}"
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=key):
            said = f" {plain(call.text)}" if call.text else ""
            lab = "" if call.assignment_id == board.assignment.id else f", on {plain(call.lab)}"
            waited = clock.span(now() - call.at)
            st.markdown(
                f":red[:material/front_hand:] **{plain(call.group)}**, {waited} ago{lab}.{said}",
                width="stretch",
            )
            with st.popover("Answer", key=f"box-{key}"), st.form(f"form-{key}", border=False):
                text = draft_text("Your answer", key)
                if st.form_submit_button("Send the answer", type="primary"):
                    with refusals():
                        teaching.answer_help(store(), actor(), call.assignment_id, call.id, text)
                        forget_drafts(key)
                        rerun_with_toast("Sent.")
            if st.button("Helped", key=f"helped-{call.assignment_id}-{call.group_id}"):
                teaching.close_help(store(), actor(), call.assignment_id, call.group_id)
                st.rerun()
