"""How a student joins: the class code, a name, and the personal code for coming back."""

from dataclasses import dataclass

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import membership, people
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.limits import IDENTIFIER_LENGTH, NAME_LENGTH
from playtest_lab.web import sessions
from playtest_lab.web.context import browser, refusals, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people.widgets import show_code
from playtest_lab.web.text import plain

# Joining changes who this tab is, which clears its other state.
_JUST_JOINED = f"{sessions.PERSISTENT_PREFIX}joined"
_QUESTION = "is_this_you"
WAIT_SECONDS = 2


@dataclass(frozen=True)
class _Question:
    message: str
    candidates: list[membership.Candidate]
    name: str
    """The name to join under if the answer is no. It is empty after a claim by id."""
    bring: bool


def ask_for_class(me: Actor) -> None:
    code = st.query_params.get("code", "")
    if code:
        # Looked up once, so that a wrong code counts as one guess however often the page is drawn.
        known = st.session_state.setdefault("classes_by_code", {})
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
            st.session_state.pop("classes_by_code", None)
            st.query_params["code"] = typed.strip()
            st.rerun()


def _ask_for_name(me: Actor, code: str, info: membership.JoinInfo) -> None:
    st.subheader(plain(info.class_name), anchor=False)
    if _QUESTION in st.session_state:
        _ask_who(code, st.session_state[_QUESTION])
        return
    name = identifier = ""
    with st.form("join", border=False):
        if info.has_roster:
            label = (
                "Your name, as on the class list" if info.names_only else "Your student id or e-mail address"
            )
            identifier = st.text_input(label, max_chars=IDENTIFIER_LENGTH, autocomplete="off")
        if info.lacks_names or not info.roster_only:
            listed = info.has_roster and not info.lacks_names
            label = "Not on the class list? Your name" if listed else "Your name"
            name = st.text_input(label, max_chars=NAME_LENGTH, autocomplete="name")
        bring = offer_to_bring_work(me)
        if st.form_submit_button("Join", type="primary"):
            with refusals():
                _join(code, name, identifier, bring)


def _join(code: str, name: str, identifier: str, bring: bool, namesake: bool = False) -> None:
    st.session_state.pop(_QUESTION, None)
    try:
        result = membership.join_class(
            store(), browser(), code, name, identifier=identifier, bring_work=bring, namesake=namesake
        )
    except membership.IsThisYou as asked:
        new_name = "" if identifier.strip() else name
        st.session_state[_QUESTION] = _Question(str(asked), asked.candidates, new_name, bring)
    else:
        if isinstance(result, membership.Joined):
            st.session_state[_JUST_JOINED] = result
    st.rerun()


def _ask_who(code: str, question: _Question) -> None:
    st.info(f"{plain(question.message)} **Is this you?**")
    several = len(question.candidates) > 1
    with refusals():
        for number, each in enumerate(question.candidates, 1):
            where = (
                f"in {plain(each.group)}"
                if each.group
                else "with no group"
                if each.joined
                else "on the class list"
            )
            label = f"Yes, I am number {number}, {where}" if several else "Yes, that is me"
            if st.button(label, key=f"me-{number}", type="primary"):
                membership.ask_to_return(store(), browser(), code, each.person_id, bring_work=question.bring)
                del st.session_state[_QUESTION]
                st.rerun()
        if question.name and st.button("No, I am someone else with the same name"):
            _join(code, question.name, "", question.bring, namesake=True)
    if st.button("Go back", type="tertiary"):
        del st.session_state[_QUESTION]
        st.rerun()


def show_claim(me: Actor) -> bool:
    """What a browser sees once it has asked to be let in. False for any other."""
    claim = membership.my_claim(store(), browser())
    if claim is None:
        return False
    if claim.status == "approved":
        st.session_state[_JUST_JOINED] = membership.finish_claim(store(), browser())
        st.rerun()
    if claim.status == "refused":
        st.warning("Your instructor did not let this device in. Talk to them, then try again.")
    else:
        st.info("**Your instructor needs to let you in.** If they ask, show them this code.")
        show_code(claim.check_code, "check")
        st.caption("This page continues by itself. You can also close it, and come back in this browser.")
        _wait_for_staff()
        with st.expander("Joined before? Your personal code lets you in now"):
            ask_for_personal_code(me)
    if st.button("Start again", type="tertiary"):
        membership.withdraw_claim(store(), browser())
        st.rerun()
    return True


@st.fragment(run_every=WAIT_SECONDS)
def _wait_for_staff() -> None:
    claim = membership.my_claim(store(), browser())
    if claim is None or claim.status != "waiting":
        st.rerun()


def link_to_claim() -> None:
    """For a guest who asked to be let in, and has since gone to another page."""
    if claim := membership.my_claim(store(), browser()):
        let_in = claim.status == "approved"
        link(
            "join",
            "**You have been let in. Finish joining**" if let_in else "See your request to join a class",
        )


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
            "You were shown it when you joined. A one-time code from **My devices** on your other device "
            "works too. If you have neither, your instructor can give you a new code."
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
    st.caption("For a link to bookmark, or to sign in a laptop by QR code, open **My devices** in the menu.")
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
