"""How staff get in: the first key, a passphrase or staff code, or a one-time code for a phone."""

import streamlit as st

from playtest_lab.classroom import membership
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.limits import MAX_PASSPHRASE_LENGTH, NAME_LENGTH, SHORTEST_PASSPHRASE
from playtest_lab.classroom.membership.devices import PAIRING_MINUTES
from playtest_lab.web import sessions
from playtest_lab.web.context import actor, browser, public_url, refusals, show_qr, store
from playtest_lab.web.people.join_form import offer_to_bring_work
from playtest_lab.web.people.widgets import show_code
from playtest_lab.web.text import plain

NOT_ENCRYPTED = "This connection is not encrypted, so passphrases and staff codes are not used here."


def show_ways_in() -> None:
    """Over plain HTTP there is no field for a lasting secret, since refusing one comes too late."""
    first_time, plain_http = membership.needs_passphrase(store()), browser().plain_http
    if "pair" in st.query_params:
        _pairing_form()
        return
    if first_time:
        _key_form(plain_http)
    elif plain_http:
        st.info(NOT_ENCRYPTED, icon=":material/lock_open:")
        _pairing_form()
    else:
        _passphrase_form()
    if first_time and not plain_http:
        with st.expander("I have a staff code"):
            _passphrase_form()
    if first_time or not plain_http:
        with st.expander("I have a pairing code"):
            _pairing_form()


def _key_form(plain_http: bool) -> None:
    if plain_http:
        st.info(
            f"{NOT_ENCRYPTED} To set a passphrase, open this page on the server's own computer. "
            "If that has no browser, the key from its terminal signs this device in without one."
        )
    else:
        st.write(
            "The terminal in which Playtest Lab was started shows a key. Use it once to set a passphrase."
        )
    with st.form("set_up", border=False):
        key = st.text_input(
            "Instructor key", max_chars=40, autocomplete="off", placeholder="XXXX-XXXX-XXXX-XXXX"
        )
        name = st.text_input("Your name", max_chars=NAME_LENGTH, autocomplete="name")
        passphrase = None
        if not plain_http:
            passphrase = st.text_input(
                "New passphrase",
                type="password",
                max_chars=MAX_PASSPHRASE_LENGTH,
                placeholder=f"{SHORTEST_PASSPHRASE} characters or more, used nowhere else",
            )
        sent = st.form_submit_button("Use the key" if plain_http else "Set the passphrase", type="primary")
    if sent:
        with refusals():
            membership.use_instructor_key(store(), browser(), key, name, passphrase)
            sessions.enter("classes")


def _passphrase_form() -> None:
    with st.form("sign_in", border=False):
        secret = st.text_input("Passphrase or staff code", type="password", autocomplete="current-password")
        bring = offer_to_bring_work(actor())
        sent = st.form_submit_button("Sign in", type="primary")
    if sent:
        with refusals():
            membership.sign_in_staff(store(), browser(), secret, bring_work=bring)
            sessions.enter("classes")
    st.caption("Forgotten it? On the server's computer, run `playtest-lab reset-passphrase`.")


def _pairing_form() -> None:
    with st.form("pair", border=False):
        # Too short for a passphrase or a staff code, so that neither is sent by mistake.
        scanned = st.query_params.get("pair", "")[:9]
        code = st.text_input(
            "Pairing code", scanned, max_chars=9, autocomplete="off", placeholder="XXXX-XXXX"
        )
        bring = offer_to_bring_work(actor())
        sent = st.form_submit_button("Pair this device", type="primary")
    if sent:
        with refusals():
            membership.pair_device(store(), browser(), code, bring_work=bring)
            sessions.enter("classes")
    st.caption(
        "To get a code, sign in on the server's own computer and press **Classes → Staff → Pair a device**. "
        "Or run `playtest-lab pair` there."
    )


def show_pairing_code(me: Actor, member: membership.StaffMember) -> None:
    code = membership.new_pairing_code(store(), me, browser(), member.id)
    st.success(
        f"Scan this, or enter the code under *For instructors*. It signs one device in as "
        f"{plain(member.name)}, within {PAIRING_MINUTES} minutes. Do not show it on the projector."
    )
    show_code(code, "pairing")
    show_qr(public_url("instructor", pair=code), with_address=False)
