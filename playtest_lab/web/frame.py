"""What surrounds every page: the menu, who is signed in, the way back to a lab, the sample's label."""

import time
from contextlib import suppress
from pathlib import Path

import streamlit as st

from playtest_lab.classroom import people
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.people.identity import PRESENCE_STEP
from playtest_lab.classroom.people.sample import step_in
from playtest_lab.classroom.store import StorageFault
from playtest_lab.web import sessions, site
from playtest_lab.web.assets import picture, use_scripts, use_stylesheet
from playtest_lab.web.context import actor, browser, refusals, remembering_actor, store
from playtest_lab.web.drafts import report_saved_drafts
from playtest_lab.web.journal.comments import link_to_new_comments
from playtest_lab.web.journal.picker import note_page
from playtest_lab.web.navigation import current_page, go, link
from playtest_lab.web.people.claims import link_to_waiting
from playtest_lab.web.people.join_form import link_to_claim
from playtest_lab.web.render_throttle import render_slot
from playtest_lab.web.streamlit_internals import forget_old_widgets
from playtest_lab.web.teaching.lab_links import show_link_to_lab
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import show_queued_toast

ART = Path(__file__).parent / "art"
SCRIPTS = [
    Path(__file__).with_name(name) for name in ("other_tabs.js", "taps.js", "page_top.js", "unsaved_text.js")
]
MENU_WIDTH = 232
_WITHOUT_NEWS = ("play", "replay", "discussion")
_SIGN_OUT_STAFF = "Your work stays. To come back you need your passphrase or staff code."
_SIGN_OUT_STUDENT = (
    "Your work stays. To come back, use your personal code or your course's website. "
    "If you opened your personal link in this browser, that link will stop working."
)


def show_page() -> None:
    forget_old_widgets()
    icon = picture(ART / "icon.svg")
    st.set_page_config(layout="wide", page_icon=icon, initial_sidebar_state=MENU_WIDTH)
    use_stylesheet(ART / "frame.css")
    st.logo(picture(ART / "logo.svg"), icon_image=icon, size="large")
    with render_slot(), remembering_actor(), refusals():
        me = actor()
        page = current_page(me.role)
        st.set_page_config(page_title=f"{page.title} · Playtest Lab")
        note_page(page.url_path)
        _show_account(me)
        sessions.track_tab(browser().token, me.person_id)
        use_scripts(*SCRIPTS)
        report_saved_drafts()
        _mark_present(me)
        if site.is_demo():
            _label_sample(me)
        if me.role == "student":
            show_link_to_lab(me, page.url_path)
        elif me.role == "guest":
            # The slot is always drawn, so that the page below keeps its place when the link comes or goes.
            with st.container():
                if page.url_path != "join":
                    link_to_claim()
        news = st.empty()
        wants_news = me.role != "guest" and page.url_path not in _WITHOUT_NEWS
        had_news = wants_news and link_to_new_comments(me, news)
        show_queued_toast()
        page.run()
        if had_news:
            # The page may have shown them.
            link_to_new_comments(me, news)


def show_fault(_: Exception) -> bool:
    """What a page shows when our own code fails. The traceback goes to the terminal only."""
    st.error(
        "This page ran into a fault in Playtest Lab. Saved work is safe. Reload to try again; "
        "the server's terminal has the details.",
        icon=":material/error:",
    )
    return True


def _mark_present(me: Actor) -> None:
    # A full disk must not stop anyone from reading, nor a locked database hold up every click.
    if time.monotonic() >= st.session_state.get("presence_due", 0.0):
        st.session_state["presence_due"] = time.monotonic() + PRESENCE_STEP.total_seconds()
        with suppress(StorageFault):
            people.mark_present(store(), me)


def _show_account(me: Actor) -> None:
    with st.sidebar:
        if me.role == "guest":
            st.caption("You are a guest. Your work is only available in this browser.")
            warning = "A guest cannot sign in again, so export any journal that you want to keep."
        else:
            st.caption(f"**{plain(me.name)}**, {me.role}")
            warning = _SIGN_OUT_STUDENT if me.role == "student" else _SIGN_OUT_STAFF
        with st.container():
            if me.role == "student":
                link("devices", "My devices")
            link_to_waiting(me)
        with st.popover("Sign out", icon=":material/logout:", type="tertiary"):
            st.write(warning)
            leaving = st.button("Sign out of this browser", type="primary")
    if leaving:
        sessions.sign_out(browser().token)


def _label_sample(me: Actor) -> None:
    with st.container(key="sample", horizontal=True, vertical_alignment="center"):
        st.markdown("**Sample class.** Its people and work are made up, and nothing done here is kept.")
        if me.role != "instructor" and st.button("Look as the instructor"):
            step_in(store(), browser(), "instructor")
            go("dashboard")
        if me.role != "student" and st.button("Look as a student"):
            step_in(store(), browser(), "student")
            go("assignments")
