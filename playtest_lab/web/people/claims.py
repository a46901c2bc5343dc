"""Claims as staff see them: who has just taken a place on the roster, and who waits to be let in."""

from collections import Counter

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import membership
from playtest_lab.classroom.access import Actor
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.navigation import link
from playtest_lab.web.text import plain

REFRESH_SECONDS = 3
MAX_LISTED = 60
# A tab in the background goes on refreshing, though nobody sees it.
_VISIBILITY = """
export default function ({ setStateValue }) {
  const report = () => setStateValue("hidden", document.hidden);
  if (document.hidden) report();
  document.addEventListener("visibilitychange", report);
  return () => document.removeEventListener("visibilitychange", report);
}
"""


@st.fragment(run_every=REFRESH_SECONDS)
def show_arrivals(class_id: str) -> None:
    """While this is in view, a first claim needs no tap."""
    probe = st.components.v2.component("tab_visibility", js=_VISIBILITY)
    hidden = probe(key="tab-visibility", on_hidden_change=lambda: None).get("hidden")
    with refusals():
        if not hidden:
            membership.note_joining_screen(store(), actor(), class_id)
        students = [
            member
            for group in membership.class_groups(store(), actor(), class_id)
            for member in group.members
        ]
        joined = sum(member.joined for member in students)
        to_come = f", {len(students) - joined:,} still to come" if joined < len(students) else ""
        st.markdown(f":material/how_to_reg: **{counted(joined, 'student')}** joined{to_come}")
        claims = membership.list_claims(store(), actor(), class_id)
        with st.container():
            _show_waiting(claims)
        if let_in := [each for each in reversed(claims) if each.status != "waiting"]:
            _show_let_in(class_id, let_in)
        elif to_come:
            st.caption("While this screen is open, students on the roster get in at once, and show here.")


@st.fragment(run_every=REFRESH_SECONDS)
def show_waiting(class_id: str) -> None:
    with refusals():
        _show_waiting(membership.list_claims(store(), actor(), class_id))


def count_waiting(me: Actor, class_id: str) -> int:
    return sum(each.status == "waiting" for each in membership.list_claims(store(), me, class_id))


def link_to_waiting(me: Actor) -> None:
    for class_id in sorted(me.staff_of):
        if waiting := count_waiting(me, class_id):
            link("classes", f"**{waiting:,} waiting to join**", **{"class": class_id})


def _show_waiting(claims: list[membership.ClaimInfo]) -> None:
    waiting = [each for each in claims if each.status == "waiting"]
    if not waiting:
        return
    times = Counter(each.name for each in waiting)
    with st.container(gap="xsmall", width=720):
        st.markdown(f"**{len(waiting):,} waiting to be let in.** Their screens show these codes.")
        for claim in waiting[:MAX_LISTED]:
            note = " · has joined before, on another device" if claim.is_return else ""
            note += " · **asked for more than once**" if times[claim.name] > 1 else ""
            # On a phone the buttons wrap, and only the border says whose they are.
            with st.container(border=True, horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(f"**{plain(claim.name)}** `{claim.check_code}`{note}", width="stretch")
                if st.button("Let in", key=f"approve-{claim.id}", type="primary"):
                    membership.approve_claims(store(), actor(), [claim.id])
                    st.rerun()
                if st.button("Refuse", key=f"refuse-{claim.id}"):
                    membership.refuse_claim(store(), actor(), claim.id)
                    st.rerun()
        # A claim that is disputed, or opens someone's existing work, needs a look of its own.
        plain_cases = [
            each.id for each in waiting[:MAX_LISTED] if times[each.name] == 1 and not each.is_return
        ]
        if len(plain_cases) > 1:
            # The ids are fixed as drawn, so that the tap lets in nobody who was not on the screen.
            st.button(
                f"Let in all {len(plain_cases)} who are new",
                key="approve-all",
                on_click=_approve,
                args=(plain_cases,),
            )


def _approve(claim_ids: list[str]) -> None:
    with refusals():
        membership.approve_claims(store(), actor(), claim_ids)


def _show_let_in(class_id: str, claims: list[membership.ClaimInfo]) -> None:
    names = {each.id: each.name for each in claims}
    st.markdown(f"**Just joined:** {plain(', '.join(list(names.values())[:MAX_LISTED]))}")
    with st.popover("Someone took the wrong place", type="tertiary", icon=":material/undo:"):
        st.caption("This signs that student out everywhere. The next request for the place waits for you.")
        wrong = st.selectbox("Whose place?", list(names), None, names.__getitem__, key=f"wrong-{class_id}")
        if st.button("Take the place back", disabled=wrong is None) and wrong:
            membership.refuse_claim(store(), actor(), wrong)
            st.rerun()
