"""How a student gets in on another device: a one-time QR code, a personal link, or a new personal code."""

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import membership
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.membership.devices import PAIRING_MINUTES
from playtest_lab.web import sessions
from playtest_lab.web.context import browser, public_url, refusals, show_qr, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people.join_form import offer_to_bring_work, show_personal_code
from playtest_lab.web.people.widgets import show_code
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast


def show_ways_back(me: Actor) -> None:
    st.title("My devices", anchor=False)
    with refusals():
        with st.container(border=True):
            _offer_one_time_code(me)
        with st.container(border=True):
            st.subheader("Come back later", anchor=False)
            st.write("Your personal link signs you in every time. A new link replaces your old one.")
            if st.button("Make my personal link", icon=":material/bookmark:"):
                st.query_params["key"] = membership.new_personal_link(store(), me)
                st.rerun()
        with st.expander("I lost my code, or a device"):
            if st.button("Replace my personal code"):
                show_personal_code(membership.renew_my_code(store(), me))
            if st.button("Sign out my other devices"):
                membership.sign_out_other_devices(store(), me, browser())
                rerun_with_toast("They are signed out, and your personal link no longer works.")


def _offer_one_time_code(me: Actor) -> None:
    st.subheader("Sign in on another device now", anchor=False)
    st.write("This also works for another browser on this phone, if you joined inside a QR scanner app.")
    if st.button("Show a one-time code", type="primary", icon=":material/qr_code_2:"):
        code = membership.new_pairing_code(store(), me, browser(), me.person_id)
        st.write(
            f"Scan this with the other device. It works once, for {PAIRING_MINUTES} minutes. "
            "Let nobody else scan it."
        )
        show_qr(public_url("devices", pair=code))
        st.write("Or choose **Join a class** there, then **I have joined before**, and type:")
        show_code(code, "pairing")


def show_personal_link(me: Actor, key: str) -> None:
    """Opening it signs nobody in, so that a link which someone sends cannot make you act as them unseen."""
    st.title("Personal link", anchor=False)
    # Looked up once, so that a dead link counts as one guess however often the page is drawn.
    known = st.session_state.setdefault("personal_links", {})
    if key not in known:
        try:
            known[key] = membership.open_personal_link(store(), browser(), key)
        except LabError as error:
            known[key] = str(error)
    owner = known[key]
    if isinstance(owner, str):
        st.error(plain(owner), icon=":material/link_off:")
        link(*(("join", "Sign in with a code") if me.role == "guest" else ("devices", "Make a new link")))
    elif owner.person_id == me.person_id:
        link("home", f"**Continue as {plain(me.name)}**")
        st.write("**Bookmark this page,** or copy its address. Anyone who has it can sign in as you.")
        st.code(public_url("devices", key=key), language=None, wrap_lines=True)
        st.caption("On a shared computer, sign out when you leave. That also cancels this link.")
    elif me.role == "guest":
        bring = offer_to_bring_work(me)
        if st.button(f"Sign in as {plain(owner.name)}", type="primary"):
            with refusals():
                membership.use_personal_link(store(), browser(), key, bring_work=bring)
                sessions.enter("home")
    else:
        _already_signed_in(me)


def ask_to_use_code(me: Actor, code: str) -> None:
    """It takes a tap, because some scanners and chat apps open a link only to preview it."""
    st.title("Sign in on this device", anchor=False)
    if me.role != "guest":
        _already_signed_in(me)
        return
    st.write("Continue only if this code came from your own other device.")
    bring = offer_to_bring_work(me)
    if st.button("Sign in", type="primary"):
        with refusals():
            membership.pair_device(store(), browser(), code, bring_work=bring)
            sessions.enter("home")


def _already_signed_in(me: Actor) -> None:
    st.info(f"This browser is signed in as **{plain(me.name)}**. If that is not you, sign out in the menu.")
    link("home", "Continue")
