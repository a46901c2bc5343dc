"""A student's way in: the class code, a name, and the personal code for coming back."""

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import membership, people
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.limits import IDENTIFIER_LENGTH, NAME_LENGTH
from playtest_lab.web import sessions
from playtest_lab.web.context import browser, refusals, store
from playtest_lab.web.people.widgets import show_code
from playtest_lab.web.text import plain

# Joining changes who this tab is, which clears its other state.
_JUST_JOINED = f"{sessions.PERSISTENT_PREFIX}joined"


def ask_for_class(me: Actor) -> None:
    code = st.query_params.get("code", "")
    if code:
        # Looked up once, so that a wrong code counts as one guess however often the page is drawn.
        known = st.session_state.setdefault("doors", {})
        if code not in known:
            known[code] = None
            with refusals():
                known[code] = membership.find_class(store(), browser(), code)
        if known[code]:
            _ask_for_name(me, code, known[code])
            return
    with st.form("class_code", border=False):
        typed = st.text_input(
            "Class code", code, max_chars=20, autocomplete="off", placeholder="Six letters and digits"
        )
        if st.form_submit_button("Next", type="primary") and typed.strip():
            st.session_state.pop("doors", None)
            st.query_params["code"] = typed.strip()
            st.rerun()


def _ask_for_name(me: Actor, code: str, door: membership.JoinInfo) -> None:
    st.subheader(plain(door.class_name), anchor=False)
    name = identifier = ""
    with st.form("join", border=False):
        if door.has_roster:
            label = (
                "Your name, as on the class list" if door.names_only else "Your student id or e-mail address"
            )
            identifier = st.text_input(label, max_chars=IDENTIFIER_LENGTH, autocomplete="off")
        if door.lacks_names or not door.roster_only:
            listed = door.has_roster and not door.lacks_names
            label = "Not on the class list? Your name" if listed else "Your name"
            name = st.text_input(label, max_chars=NAME_LENGTH, autocomplete="name")
        bring = offer_to_bring_work(me)
        if st.form_submit_button("Join", type="primary"):
            with refusals():
                st.session_state[_JUST_JOINED] = membership.join_class(
                    store(), browser(), code, name, identifier=identifier, bring_work=bring
                )
                st.rerun()


def offer_to_bring_work(me: Actor) -> bool:
    """Once a guest signs in, nothing leads back to what they leave behind."""
    journals = membership.my_group(store(), me).journals if me.role == "guest" else 0
    return journals > 0 and st.checkbox(
        f"Bring my work as a guest ({counted(journals, 'journal')})",
        value=True,
        help="In a class, your group and the staff can read it. Untick this if someone else made it.",
    )


def ask_for_personal_code(me: Actor) -> None:
    with st.form("come_back", border=False):
        typed = st.text_input("Personal code", max_chars=40, autocomplete="off", placeholder="XXXX-XXXX-XXXX")
        st.caption(
            "You were shown it when you joined. If it is lost, your instructor can give you a new one."
        )
        bring = offer_to_bring_work(me)
        sent = st.form_submit_button("Sign in", type="primary")
    if sent:
        with refusals():
            membership.come_back(store(), browser(), typed, bring_work=bring)
            sessions.enter("home")


def show_welcome(me: Actor) -> bool:
    """Show someone who has just joined their personal code. False for anyone else."""
    joined: membership.Joined | None = st.session_state.get(_JUST_JOINED)
    if joined is None or joined.actor.person_id != me.person_id:
        return False
    st.success(f"You are in, {plain(me.name)}.", icon=":material/check_circle:")
    show_personal_code(joined.personal_code)
    if st.button("I have saved it", type="primary"):
        del st.session_state[_JUST_JOINED]
        needs_group = membership.my_group(store(), me).personal
        chooses = people.get_class(store(), me, me.class_id or "").students_choose_groups
        sessions.enter("group" if needs_group and chooses else "home")
    return True


def show_personal_code(code: str) -> None:
    st.write("This is your **personal code**. Take a screenshot of it, and keep it to yourself.")
    show_code(code, "personal")
    st.caption("This browser remembers you. The code signs you in on any other, and is shown only now.")
