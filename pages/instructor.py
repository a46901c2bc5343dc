"""Where staff sign in, and where the first instructor sets a passphrase."""

import streamlit as st

from playtest_lab.classroom import membership
from playtest_lab.classroom.limits import MAX_PASSPHRASE_LENGTH, NAME_LENGTH, SHORTEST_PASSPHRASE
from playtest_lab.web import sessions
from playtest_lab.web.context import actor, browser, refusals, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people.join_form import offer_to_bring_work
from playtest_lab.web.text import plain


def set_passphrase() -> None:
    st.write("The terminal in which Playtest Lab was started shows a key. Use it once to set a passphrase.")
    with st.form("set_up", border=False):
        key = st.text_input(
            "Instructor key", max_chars=40, autocomplete="off", placeholder="XXXX-XXXX-XXXX-XXXX"
        )
        name = st.text_input("Your name", max_chars=NAME_LENGTH, autocomplete="name")
        passphrase = st.text_input(
            "New passphrase",
            type="password",
            max_chars=MAX_PASSPHRASE_LENGTH,
            placeholder=f"{SHORTEST_PASSPHRASE} characters or more, used nowhere else",
        )
        sent = st.form_submit_button("Set the passphrase", type="primary")
    if sent:
        with refusals():
            membership.use_instructor_key(store(), browser(), key, name, passphrase)
            sessions.enter("classes")


def sign_in() -> None:
    with st.form("sign_in", border=False):
        secret = st.text_input("Passphrase or staff code", type="password", autocomplete="current-password")
        bring = offer_to_bring_work(actor())
        sent = st.form_submit_button("Sign in", type="primary")
    if sent:
        with refusals():
            membership.sign_in_staff(store(), browser(), secret, bring_work=bring)
            sessions.enter("classes")
    st.caption("Forgotten it? On the server's computer, run `playtest-lab reset-passphrase`.")


me = actor()
with st.container(width=560):
    st.title("For instructors", anchor=False)
    if me.is_staff:
        st.info(f"You are signed in as **{plain(me.name)}**.")
        link("classes", "Go to your classes")
    elif membership.needs_passphrase(store()):
        set_passphrase()
        with st.expander("I have a staff code"):
            sign_in()
    else:
        sign_in()
